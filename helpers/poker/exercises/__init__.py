"""Checks for the poker lesson. Start at lesson.py, or at milestones.py for the assignment."""

from helpers.kit.checking.exercise import Exercises
from helpers.poker.exercises.lesson import LESSON
from helpers.poker.exercises.milestones import MILESTONES

__all__ = ["check", "hint", "solution"]

EXERCISES = Exercises(*LESSON, milestones=MILESTONES)
check, hint, solution = EXERCISES.check, EXERCISES.hint, EXERCISES.solution
