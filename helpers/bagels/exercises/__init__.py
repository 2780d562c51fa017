"""The Bagels lesson's exercises, and the milestones of its assignment."""

from helpers.bagels.exercises.counting import GUESSES_NEEDED, MEAN_PILE
from helpers.bagels.exercises.playing import PLAY_GUESSER, PLAY_RESPONDER
from helpers.bagels.exercises.practice import IS_SECRET, WRONG_REPLIES
from helpers.bagels.exercises.replying import MAKE_SECRET, NARROW, RESPOND
from helpers.bagels.exercises.strategy import MY_STRATEGY
from helpers.kit.checking.exercise import Exercises

__all__ = ["check", "hint", "solution"]

EXERCISES = Exercises(
    IS_SECRET,
    WRONG_REPLIES,
    MEAN_PILE,
    GUESSES_NEEDED,
    MY_STRATEGY,
    milestones=[MAKE_SECRET, RESPOND, PLAY_RESPONDER, NARROW, PLAY_GUESSER],
)
check, hint, solution = EXERCISES.check, EXERCISES.hint, EXERCISES.solution
