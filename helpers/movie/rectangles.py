"""Rectangles: checking them, and finding smaller ones inside them."""

import math
import numbers
from typing import NamedTuple

from helpers.kit.inputs import InputError, quoted

_EXAMPLE = "Try left=0, bottom=0, right=16, top=9."


class Edges(NamedTuple):
    """A rectangle, in the order that draw_frame takes it. Make one with edges()."""

    left: float
    bottom: float
    right: float
    top: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    def part(self, u0: float, v0: float, u1: float, v1: float) -> "Edges":
        """Where a piece of the unit square lands in this rectangle.

        >>> tuple(edges(10, 0, 14, 2).part(0.5, 0, 1, 0.5))
        (12.0, 0.0, 14.0, 1.0)
        """
        left, right = (self.left + u * self.width for u in (u0, u1))
        bottom, top = (self.bottom + v * self.height for v in (v0, v1))
        return Edges(left, bottom, right, top)

    def letterbox(self, shape: float) -> "Edges":
        """The largest centred rectangle inside this one whose width over height is shape.

        >>> tuple(edges(0, 0, 8, 8).letterbox(2))
        (0.0, 2.0, 8.0, 6.0)
        """
        across = min(shape * self.height / self.width, 1) / 2
        up = min(self.width / shape / self.height, 1) / 2
        return self.part(0.5 - across, 0.5 - up, 0.5 + across, 0.5 + up)


def edges(left: object, bottom: object, right: object, top: object) -> Edges:
    """Read a rectangle, refusing one that is empty, reversed or not finite.

    >>> edges(-4, -3, 0, 0).width
    4.0
    """
    given = {"left": left, "bottom": bottom, "right": right, "top": top}
    found = Edges(*(finite(value, f"The {name} edge", _EXAMPLE) for name, value in given.items()))
    for low, high, length in [("left", "right", "width"), ("bottom", "top", "height")]:
        start, size = getattr(found, low), getattr(found, length)
        if size == 0:
            problem = f"is empty: {low} and {high} are both {start:g}"
        elif size < 0:
            problem = f"is reversed: {low} ({start:g}) must be less than {high} ({start + size:g})"
        elif math.isinf(size):
            problem = f"is too large: its {length} is not a finite number"
        else:
            continue
        raise InputError(f"The rectangle {problem}. {_EXAMPLE}")
    return found


def finite(value: object, name: str, example: str = "Try 0.5.") -> float:
    """Read an ordinary number: not text, not infinite, not NaN.

    >>> finite(3, "The radius")
    3.0
    """
    if isinstance(value, float | numbers.Real) and not isinstance(value, bool):
        try:
            if math.isfinite(value):
                return float(value)
        except OverflowError:
            pass  # A whole number too large for a float is as bad as infinity.
    raise InputError(f"{name} must be a finite number, not {quoted(value)}. {example}")
