"""The Bagels lesson's pictures."""

from helpers.bagels.plots.board import going_dark
from helpers.bagels.plots.results import slides as slides

__all__ = ["going_dark"]
