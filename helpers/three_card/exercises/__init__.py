"""Checks for the three-card lesson. Start at lesson.py, or at milestones.py for the assignment."""

from helpers.kit.checking.exercise import Exercises
from helpers.three_card.exercises.lesson import LESSON
from helpers.three_card.exercises.milestones import MILESTONES

__all__ = ["check", "hint", "solution"]

EXERCISES = Exercises(*LESSON, milestones=MILESTONES)
check, hint, solution = EXERCISES.check, EXERCISES.hint, EXERCISES.solution
