"""Boggle: roll boards, find every word on them, and search for the best board.

Start with rules.py: the board, the scoring and the search in plain Python. solver.py searches with
a trie, and _fast.py solves hundreds of boards at once. _input.py and word_files read what you give.
"""

from helpers.boggle import rules
from helpers.boggle._input import read_board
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
    "rules",
    "simulate",
    "solve",
    "standard_words",
]
