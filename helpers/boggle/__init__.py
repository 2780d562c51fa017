"""Boggle: roll boards, find every word on them, and search for the best board.

Start with rules.py: the board, the scoring and the search in plain Python. solver.py searches with
a trie, and _fast.py solves many boards at once. _input.py and word_files.py read what you give.
"""

from helpers.boggle import rules
from helpers.boggle._input import read_board
from helpers.boggle.climber import climb
from helpers.boggle.simulation import dice_faces, roll, roll_many, simulate
from helpers.boggle.solver import count_paths, solve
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
