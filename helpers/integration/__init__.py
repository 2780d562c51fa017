"""Monte Carlo integration: the area under a curve, from darts and the methods that beat them."""

from helpers.integration.darts import suggest_y, throw
from helpers.integration.simulation import CurveWarning, integrate

__all__ = ["CurveWarning", "integrate", "suggest_y", "throw"]
