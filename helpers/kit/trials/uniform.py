"""What random.random() gives while a trial is counted: a number that is not yet decided.

Comparing it with p is a choice between two branches, of chances p and 1 - p. It remembers which
side it fell, so a second comparison divides only what is left. Any use that needs its digits is
refused. That is enough for random.choices, random.uniform and int(6 * random.random()).
"""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import floor, isfinite
from numbers import Rational
from typing import Any, NoReturn, TypeAlias

Ratio: TypeAlias = Fraction | int


@dataclass
class Draw:
    """One call of random.random(), which is known to lie between two ends."""

    toss: Callable[[Fraction], bool]
    """Takes a branch that has this chance, or the other."""
    refuse: Callable[[], NoReturn]
    ends: tuple[Ratio, Ratio] = (0, 1)


class Uniform:
    """A draw, times a scale, plus a shift."""

    __array_ufunc__ = None  # So NumPy's numbers leave a comparison to this class.

    def __init__(self, draw: Draw, scale: Ratio = 1, shift: Ratio = 0) -> None:
        self._draw, self._scale, self._shift = draw, scale, shift

    def __lt__(self, bound: Any) -> bool:
        draw = self._draw
        if not _is_fixed(bound):
            draw.refuse()
        chance, below, above = _divided(draw.ends, self._scale, self._shift, bound)
        is_below = bool(chance) if type(chance) is int else draw.toss(chance)
        draw.ends = below if is_below else above
        return is_below

    def __gt__(self, bound: Any) -> bool:
        return not self < bound

    __le__, __ge__ = __lt__, __gt__  # A tie has no chance.

    def __add__(self, other: Any) -> "Uniform":
        return Uniform(self._draw, self._scale, self._shift + self._ratio(other))

    def __mul__(self, other: Any) -> "Uniform | float":
        factor = self._ratio(other)
        return Uniform(self._draw, self._scale * factor, self._shift * factor) if factor else 0.0

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> "Uniform":
        return Uniform(self._draw, -self._scale, -self._shift)

    def __sub__(self, other: Any) -> "Uniform":
        return self + -self._ratio(other)

    def __rsub__(self, other: Any) -> "Uniform":
        return -self + self._ratio(other)

    def __truediv__(self, other: Any) -> "Uniform | float":
        return self * Fraction(1, self._ratio(other))

    def __floor__(self) -> int:
        low, high = sorted([floor(self._shift), floor(self._shift + self._scale)])
        return low + bisect_right(range(low + 1, high + 1), self)

    def __int__(self) -> int:
        return floor(self) + (self < 0)

    def _ratio(self, other: Any) -> Ratio:
        if not (_is_fixed(other) and isfinite(other)):
            self._draw.refuse()
        return as_meant(other)

    def _needs_digits(self, *_: object) -> NoReturn:
        self._draw.refuse()

    # These raise no ordinary error, which the trial might catch, and give no answer of object's.
    __eq__ = __hash__ = __bool__ = __float__ = __repr__ = __format__ = _needs_digits
    __abs__ = __round__ = __pow__ = __rpow__ = __rtruediv__ = __floordiv__ = _needs_digits
    __mod__ = __getattr__ = __reduce_ex__ = _needs_digits


def _is_fixed(number: object) -> bool:
    return isinstance(number, float | Rational) and number == number


@lru_cache(4096, typed=True)
def as_meant(number: Any) -> Ratio:
    """The fraction that a float stands for, without the rounding of its last digit.

    >>> as_meant(0.1), as_meant(18 / 38), as_meant(1 - 0.95), as_meant(1e-30) * 10**30
    (Fraction(1, 10), Fraction(9, 19), Fraction(1, 20), Fraction(1, 1))
    """
    if isinstance(number, Rational):
        meant = Fraction(int(number.numerator), int(number.denominator))
    else:
        meant = Fraction(repr(float(number)))
        for largest, rounding in [(10**6, 5e-16 * max(abs(number), 1)), (10**10, 0)]:
            simple = meant.limit_denominator(largest)
            if simple and abs(float(simple) - number) <= rounding:
                meant = min(meant, simple, key=lambda each: each.denominator)
                break
    return meant.numerator if meant.denominator == 1 else meant


@lru_cache(4096)
def _divided(ends: tuple[Ratio, Ratio], scale: Ratio, shift: Ratio, bound: Any) -> tuple[Any, ...]:
    """The chance of being below a bound, which is an int if certain, and the ends either way."""
    low, high = ends
    cut = Fraction(as_meant(bound) - shift, scale) if isfinite(bound) else bound * scale
    if not low < cut < high:
        return int((cut >= high) == (scale > 0)), ends, ends
    share = (cut - low) / (high - low)
    return (share, (low, cut), (cut, high)) if scale > 0 else (1 - share, (cut, high), (low, cut))
