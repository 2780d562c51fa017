"""Boggle: roll boards, find every word on them, and search for the best board."""

from helpers.boggle.board import read_board
from helpers.boggle.climber import climb
from helpers.boggle.dice import dice_faces, roll
from helpers.boggle.search_steps import count_paths
from helpers.boggle.simulation import roll_many, simulate
from helpers.boggle.solver import solve
from helpers.boggle.word_files import load_words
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
