"""The Boggle lesson's pictures."""

from helpers.boggle.plots.boards import board
from helpers.boggle.plots.experiments import slides as slides
from helpers.boggle.plots.search import growth

__all__ = ["board", "growth"]
