"""Integration without chance: rules that measure a curve at evenly spaced points."""

import numpy as np

from helpers.integration.curves import Curve


def trapezoid(curve: Curve, strips: int) -> float:
    """Join the heights at the strips' edges with straight lines.

    >>> from helpers.integration.curves import read_curve
    >>> trapezoid(read_curve("x^2", (0, 2)), 2)
    3.0
    """
    heights = curve.heights(np.linspace(*curve.x, strips + 1))
    return float(heights.sum() - (heights[0] + heights[-1]) / 2) * curve.x.length / strips


def simpson(curve: Curve, strips: int) -> float:
    """Join the heights with a parabola over each pair of strips, whose number must be even.

    That comes to the trapezoid rule, corrected by a third of what halving its strips changed.
    """
    fine, coarse = trapezoid(curve, strips), trapezoid(curve, strips // 2)
    return fine + (fine - coarse) / 3
