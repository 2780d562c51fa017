"""Boggle: roll boards, find every word on them, and search for the best board."""

from helpers.boggle.board import read_board
from helpers.boggle.climbing import climb
from helpers.boggle.dice import dice_faces, roll
from helpers.boggle.loading import load_words
from helpers.boggle.simulation import roll_many, simulate
from helpers.boggle.solving import solve
from helpers.boggle.stepping import count_paths
from helpers.boggle.words import standard_words

__all__ = [
    "climb",
    "count_paths",
    "dice_faces",
    "load_words",
    "read_board",
    "roll",
    "roll_many",
    "simulate",
    "solve",
    "standard_words",
]
