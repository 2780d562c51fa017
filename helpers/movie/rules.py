"""The two ideas behind a moveable movie: where a point goes, and how far an action has got.

A scene is drawn once, in the unit square, where u runs across and v runs up from 0 to 1. Mapping
its points to a rectangle moves it anywhere. Making them depend on the frame number n sets it going.
"""

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

FRAMES = 144
"""The length of the lesson's movies, and of any other unless its length is given."""

FRAME_SECONDS = 0.08

WIDTH, HEIGHT = SHEET = (16, 9)
"""The lesson's scenes are laid out on a sheet of this size, and keep every shape on it."""


def between(start: float, end: float, share: float) -> float:
    """The number that is this share of the way from start to end.

    >>> between(10, 20, 0.25)
    12.5
    """
    return start + share * (end - start)


class Edges(NamedTuple):
    """A rectangle, in the order that draw_frame takes it."""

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

    def point(self, u: float, v: float) -> tuple[float, float]:
        """Where a point of the unit square lands in this rectangle.

        >>> Edges(10, 2, 18, 6).point(0.5, 0.5)
        (14.0, 4.0)
        """
        return between(self.left, self.right, u), between(self.bottom, self.top, v)

    def part(self, u0: float, v0: float, u1: float, v1: float) -> "Edges":
        """Where a piece of the unit square lands, given two of its corners.

        >>> Edges(10, 0, 14, 2).part(0.5, 0.0, 1.0, 0.5)
        Edges(left=12.0, bottom=0.0, right=14.0, top=1.0)
        """
        return Edges(*self.point(u0, v0), *self.point(u1, v1))

    def letterbox(self, shape: float) -> "Edges":
        """The largest centred rectangle inside this one whose width over height is shape.

        >>> tuple(Edges(0, 0, 8, 8).letterbox(2))
        (0.0, 2.0, 8.0, 6.0)
        """
        across = min(shape * self.height / self.width, 1) / 2
        up = min(self.width / shape / self.height, 1) / 2
        return self.part(0.5 - across, 0.5 - up, 0.5 + across, 0.5 + up)


def progress(n: float, start: float, end: float) -> float:
    """0 until frame start, 1 from frame end, and rising steadily between them.

    >>> progress(5, 10, 20), progress(15, 10, 20), progress(99, 10, 20)
    (0.0, 0.5, 1.0)
    """
    return min(max((n - start) / (end - start), 0.0), 1.0)


def eased(share: float) -> float:
    """Progress that starts slowly and ends slowly, as real things move.

    >>> eased(0.25), eased(0.5), eased(1.0)
    (0.15625, 0.5, 1.0)
    """
    return share * share * (3 - 2 * share)


def keyed(n: float, keys: Mapping[int, float]) -> float:
    """A value that is given at a few key frames, and eases from each to the next.

    >>> [keyed(n, {0: 1, 4: 3}) for n in (0, 1, 2, 9)]
    [1.0, 1.3125, 2.0, 3.0]
    """
    value = float(keys[min(keys)])
    for (start, before), (end, after) in pairwise(keys.items()):
        if n > start:
            value = between(before, after, eased(progress(n, start, end)))
    return value
