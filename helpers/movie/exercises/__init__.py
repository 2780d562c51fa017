"""Checks for the movie lesson. Start at lesson.py, or at milestones.py for the assignment."""

from helpers.kit.checking.exercise import Exercises
from helpers.movie.exercises.lesson import LESSON
from helpers.movie.exercises.milestones import MILESTONES

__all__ = ["check", "hint", "solution"]

EXERCISES = Exercises(*LESSON, milestones=MILESTONES)
check, hint, solution = EXERCISES.check, EXERCISES.hint, EXERCISES.solution
