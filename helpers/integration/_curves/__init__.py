"""A curve: a typed formula or a Python function, between two values of x."""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np

from helpers.integration._curves.gaps import Patch, patches_for, refusal_for_gaps
from helpers.integration._curves.spans import (
    LARGEST,
    Ends,
    Span,
    closing_in,
    infinity,
    pair,
    read_end,
    read_span,
    round_places,
    usable,
    within,
    written,
)
from helpers.integration._formula import parse
from helpers.integration._formula.tokens import Offer, offering
from helpers.integration._formula.tree import Formula
from helpers.kit.engine.experiment import Array
from helpers.kit.inputs import InputError, quoted

Function: TypeAlias = str | Callable[[Any], Any]


@dataclass(frozen=True)
class Curve:
    """A function over a span of x. Make one with read_curve()."""

    name: str
    """A formula as it was read, or the name of a Python function."""
    function: Callable[[Any], Any]
    x: Span
    takes_arrays: bool = True
    patches: tuple[Patch, ...] = ()

    def __str__(self) -> str:
        return f"{self.name}, x {self.x}"

    @property
    def is_formula(self) -> bool:
        """If so, its values can never change, and what is learnt about it can be kept."""
        return isinstance(self.function, Formula)

    @property
    def noise(self) -> float:
        """How far rounding error beside a hole may move a height."""
        return max((patch.noise for patch in self.patches), default=0)

    @property
    def blur(self) -> float:
        """How far that may move the area."""
        return sum(patch.noise * min(abs(patch.reach), self.x.length) for patch in self.patches)

    @property
    def landmarks(self) -> Array:
        """Round numbers, and those in the formula: e^(-(3x - 1000)^2) peaks at 1000/3."""
        typed = np.array(re.findall(r"\d+\.?\d*(?:e[-+]?\d+)?", self.name)[:12], float)
        with np.errstate(all="ignore"):
            ratios = np.divide.outer([*typed, math.pi, math.e], [1, *typed]).ravel()
        return within(self.x, round_places(self.x), ratios, -ratios)

    def raw(self, xs: Array) -> Array:
        """The function's values, with nan or an infinity wherever it has none."""
        with np.errstate(all="ignore"):
            if self.takes_arrays:
                # A Python function may change its argument, as x *= 2 does.
                values = np.asarray(self.function(xs if self.is_formula else xs.copy()))
            else:
                values = np.array([_one_value(self.function, x) for x in xs.tolist()], float)
        if np.iscomplexobj(values):
            values = np.where(values.imag == 0, values.real, np.nan)
        values = (
            values.astype(float, copy=False) if values.ndim else np.full(xs.shape, values, float)
        )
        for patch in self.patches:
            values = patch.over(xs, values)
        return values

    def heights(self, xs: Array) -> Array:
        """The function's values, all finite.

        One bad point has no area, so it borrows the height beside it. A bad stretch is refused.
        """
        values = self.raw(xs)
        return values if usable(values.min()) and usable(values.max()) else self.mend(xs, values)

    def mend(self, xs: Array, values: Array) -> Array:
        """Replace the raw values that are not usable heights."""
        mended = self._borrow(xs, values, turn=sum(self.x) / 2)
        if (bad := xs[~usable(mended)]).size:
            raise self._refusal(bad[:1])
        return mended

    def _borrow(self, xs: Array, values: Array, turn: float) -> Array:
        """Replace unusable values with those just to the right, or from x = turn on, the left."""
        mended, way = values.copy(), np.where(xs < turn, 1, -1)
        least = np.maximum(1e-9 * min(self.x.length, 1), 4 * np.spacing(np.abs(xs)))
        if (bad := ~usable(mended)).any():
            mended[bad] = self.raw((xs + way * least)[bad])
        # Rounding gives a pole some width: 1 - cos x is exactly 0 for every x up to 10⁻⁸.
        if (bad := np.abs(mended) > LARGEST).any():
            mended[bad] = self.raw((xs + way * self._pole_width)[bad])
        return mended

    @property
    def _pole_width(self) -> float:
        return 1e-4 * min(self.x.length, 1)

    def _refusal(self, bad: Array) -> InputError:
        xs = within(self.x, np.linspace(*self.x, 4097), self.landmarks, closing_in(self.x, 2), bad)
        values = self.raw(xs)
        turns = self.x.low + self._pole_width, self.x.high - self._pole_width
        has_value = np.all([usable(self._borrow(xs, values, turn)) for turn in turns], axis=0)
        return refusal_for_gaps(self.name, self.raw, xs, has_value, self._overflows)

    def _overflows(self, x: float) -> bool:
        """Whether a step on the way to the value is too large, as in e^x / (1 + e^x)."""
        with np.errstate(all="ignore", over="raise"), suppress(ValueError, ZeroDivisionError):
            try:
                self.function(np.array([x]) if self.takes_arrays else x)
            except (FloatingPointError, OverflowError):
                return True
        return False


def read_curve(f: Function, x: Ends) -> Curve:
    """Read a formula or a function of one number, and the ends of x.

    >>> print(read_curve(math.sin, (0, 3)))
    sin(x), x from 0 to 3
    """
    if not (isinstance(f, str) or callable(f)):
        raise InputError(f"f must be a formula or a function, not {quoted(f)}. Try 'x^2'.")
    span = read_x(f, x)
    if isinstance(f, str):
        return _typed(f, span)
    name = getattr(f, "__name__", "")
    curve = Curve(f"{name if name.isidentifier() else 'f'}(x)", f, span)
    return _patched(curve if _works_on_arrays(curve) else replace(curve, takes_arrays=False))


def read_x(f: Function, x: Ends) -> Span:
    """Read the ends of x. If no rectangle can have them, offer an integral of the same value."""
    start, stop = (infinity(end) or read_end(end, "x") for end in pair(x, "x"))
    low, high = sorted((start, stop))
    is_endless = math.isinf(low) or math.isinf(high)
    if start == stop or (start < stop and not is_endless):
        return read_span(x, "x")
    name = parse(f).reading if isinstance(f, str) else "f(x)"
    ends = tuple(end if isinstance(end, str) else written(float(end), 15) for end in x)[::-1]
    cause = f"x runs backwards, from {ends[1]} to {ends[0]}, which changes the sign of an integral."
    if is_endless:
        # Putting edge + tan(x) for x squeezes the axis, and dividing by cos(x)² makes up for that.
        edge = next((end for end in (low, high) if math.isfinite(end)), 0)
        stretched = f"({edge:.15g} + math.tan(x))" if edge else "(math.tan(x))"
        name = "({})/math.cos(x)**2".format(re.sub(r"\(x\)|\bx\b", stretched, name))
        ends = ("-pi/2" if math.isinf(low) else "0", "pi/2" if math.isinf(high) else "0")
        cause = "No rectangle reaches infinity, but this area can be squeezed into a finite one."
    name = f"-({name})" if start > stop else name
    offer = Offer(parse(name).reading if isinstance(f, str) else f"lambda x: {name}", ends)
    raise offering(f"{cause} For the value that you asked for, try {offer}.", offer)


@lru_cache(maxsize=64)
def _typed(text: str, span: Span) -> Curve:
    formula = parse(text)
    return _patched(Curve(formula.reading, formula, span))


def _patched(curve: Curve) -> Curve:
    found = patches_for(curve.raw, curve.x, curve.landmarks, may_stray=curve.is_formula)
    return replace(curve, patches=found)


def _works_on_arrays(curve: Curve) -> bool:
    """Whether an array gives the same answers as its numbers do one by one."""
    xs = curve.x.low + curve.x.length * np.array([0.43, 0.07, 0.93, 0.61, 0.29])
    try:
        together = curve.raw(xs)
        apart = np.concatenate([curve.raw(xs[i : i + 1]) for i in range(len(xs))])
        with np.errstate(all="ignore"):
            is_elementwise = np.shape(curve.function(xs.copy())) == xs.shape
        return is_elementwise and np.allclose(together, apart, atol=0, equal_nan=True)
    except Exception:
        return False  # A real fault in the function is reported when it is given one number.


def _one_value(function: Callable[[Any], Any], x: float) -> float:
    """The function's value at x, with nan or an infinity if it has none."""
    try:
        value = function(x)
    except OverflowError:
        return math.inf
    except (ValueError, ZeroDivisionError):
        return math.nan
    except Exception as error:
        raise InputError(
            f"The function raised {type(error).__name__} at x = {written(x, 6)}: {error}. "
            "It should take one number and return one, like lambda x: x * x."
        ) from error
    if isinstance(value, float):
        return value
    if isinstance(value, complex):
        return math.nan if value.imag else value.real
    if isinstance(value, np.ndarray | np.generic) and value.size == 1:
        value = value.item()
    if not isinstance(value, int | float | Fraction | Decimal):
        raise InputError(
            f"The function gave {quoted(value)} at x = {written(x, 6)}. "
            "It should return a number, like lambda x: x * x."
        )
    return math.inf if value > LARGEST or value < -LARGEST else float(value)
