"""The Boggle lesson's panels. Those that take words accept a list, or the word_list() panel."""

from helpers.boggle.panels.boards import play, solver, stepper, trie
from helpers.boggle.panels.experiments import climber, convergence, likeliest, scores
from helpers.boggle.panels.lists import word_list

__all__ = [
    "climber",
    "convergence",
    "likeliest",
    "play",
    "scores",
    "solver",
    "stepper",
    "trie",
    "word_list",
]
