"""A curve: a typed formula or a Python function, between two values of x."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from helpers.engine.experiment import Array
from helpers.inputs import InputError, Number, quoted
from helpers.integration.formula import parse

Function: TypeAlias = str | Callable[[Any], Any]
Ends: TypeAlias = Sequence[Number]

LARGEST = 1e100
"""The limit on every x and y, which keeps areas and their squares from overflowing."""


def written(number: float, digits: int = 10) -> str:
    """A number with no needless zeros, which a formula box can read back.

    >>> written(-2.0), written(0.1 + 0.2)
    ('−2', '0.3')
    """
    return f"{number + 0.0:.{digits}g}".replace("-", "−")


class Span(NamedTuple):
    """A stretch of the x axis or the y axis."""

    low: float
    high: float

    @property
    def length(self) -> float:
        return self.high - self.low

    def __str__(self) -> str:
        return f"from {written(self.low)} to {written(self.high)}"


def read_end(value: object, name: str) -> float:
    """Read a finite number, which as text may be a formula without x.

    >>> read_end("pi/2", "x") == math.pi / 2
    True
    """
    try:
        if isinstance(value, str):
            formula = parse(value)
            with np.errstate(all="ignore"):
                number = float(formula(0.0)) if formula.is_constant else math.nan
        else:
            number = math.nan if isinstance(value, bool) else float(np.asarray(value).item())
    except (ValueError, TypeError, OverflowError):
        number = math.nan
    if not abs(number) <= LARGEST:
        raise InputError(
            f"Each end of {name} must be a finite number within ±10^100, not {quoted(value)}. "
            "Try 2, -0.5 or pi."
        )
    return number


def read_span(ends: object, name: str) -> Span:
    """Read the low and high ends of x or of y.

    >>> read_span([0, "2"], "x")
    Span(low=0.0, high=2.0)
    """
    pair = ends.tolist() if isinstance(ends, np.ndarray) else ends
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise InputError(f"{name} must be a pair (low, high), not {quoted(ends)}. Try (0, 2).")
    span = Span(*(read_end(end, name) for end in pair))
    if span.length < 0:
        raise InputError(f"{name} runs backwards, {span}. Try {Span(span.high, span.low)}.")
    if span.length <= max(1e-12 * max(map(abs, span)), 1 / LARGEST):
        side = "width" if name == "x" else "height"
        amount = "too little" if span.length else "no"
        raise InputError(f"With {name} {span}, the rectangle has {amount} {side}. Try 0 to 2.")
    return span


@dataclass(frozen=True)
class Curve:
    """A function over a span of x. Make one with read_curve()."""

    name: str
    function: Callable[[Any], Any]
    x: Span
    takes_arrays: bool = True

    def __str__(self) -> str:
        return f"{self.name}, x {self.x}"

    def raw(self, xs: Array) -> Array:
        """The function's values, with nan or an infinity wherever it has none."""
        with np.errstate(all="ignore"):
            if not self.takes_arrays:
                return np.array([_one_value(self.function, x) for x in xs.tolist()], float)
            values = np.asarray(self.function(xs))
        if np.iscomplexobj(values):
            values = np.where(values.imag == 0, values.real, np.nan)
        return values.astype(float, copy=False) if values.ndim else np.full(xs.shape, float(values))

    def heights(self, xs: Array) -> Array:
        """The function's values, all finite.

        One bad point has no area, so it borrows the height beside it. A bad stretch is refused.
        """
        values = self.raw(xs)
        return values if _usable(values.min()) and _usable(values.max()) else self.mend(xs, values)

    def mend(self, xs: Array, values: Array) -> Array:
        """Replace the raw values that are not usable heights."""
        bad = ~_usable(values)
        if not bad.any():
            return values
        step = max(1e-9 * self.x.length, 4 * math.ulp(max(map(abs, self.x))))
        beside = xs[bad] + np.where(xs[bad] < sum(self.x) / 2, step, -step)
        mended = values.copy()
        mended[bad] = self.raw(beside)
        if not (usable := _usable(mended[bad])).all():
            raise self._refusal(float(beside[~usable].min()))
        return mended

    def _refusal(self, bad_x: float) -> InputError:
        """Name the stretch around bad_x in which the function has no usable value."""
        value = self.raw(np.array([bad_x]))[0]
        trouble = "undefined" if np.isnan(value) else "infinite, or too large to use,"
        start, stop = (self._edge(bad_x, end) for end in self.x)
        if start and stop:
            where = f"from about x = {start} to {stop}"
        elif start or stop:
            where = f"beyond about x = {start}" if start else f"below about x = {stop}"
        else:
            return InputError(
                f"{self.name} is {trouble} for x {self.x}. Try other ends, or a formula like x^2."
            )
        good = (written(self.x.low), start) if start else (stop, written(self.x.high))
        return InputError(f"{self.name} is {trouble} {where}. Try x from {good[0]} to {good[1]}.")

    def _edge(self, bad_x: float, end: float) -> str:
        """The nearest x on the way to this end where the function has a value, or ""."""
        start, good = bad_x, end
        for attempt in range(5):
            xs = np.linspace(bad_x, good, 257)
            usable = _usable(self.raw(xs))
            if not usable[:-1].any() and attempt == 0:
                return ""
            first = max(int(usable.argmax()), 1)
            bad_x, good = xs[first - 1], xs[first]
        # Round towards the good side, so that the ends suggested in a refusal will be accepted.
        unit = math.copysign(10.0 ** (math.floor(math.log10(self.x.length)) - 5), end - start)
        return written(math.ceil(good / unit - 1e-5) * unit)


def read_curve(f: Function, x: Ends) -> Curve:
    """Read a formula or a function of one number, and the ends of x.

    >>> print(read_curve(math.sin, (0, 3)))
    sin(x), x from 0 to 3
    """
    if isinstance(f, str):
        return Curve(" ".join(f.split()), parse(f), read_span(x, "x"))
    if not callable(f):
        raise InputError(f"f must be a formula or a function, not {quoted(f)}. Try 'x^2'.")
    span, name = read_span(x, "x"), getattr(f, "__name__", "")
    name = f"{name if name.isidentifier() else 'f'}(x)"
    on_arrays = Curve(name, _OnCopy(f), span)
    return on_arrays if _works_on_arrays(on_arrays) else Curve(name, f, span, takes_arrays=False)


@dataclass(frozen=True)
class _OnCopy:
    """Shields an array from a function that changes its argument, as x *= 2 does."""

    function: Callable[[Any], Any]

    def __call__(self, xs: Any) -> Any:
        return self.function(xs.copy())


def _works_on_arrays(curve: Curve) -> bool:
    """Whether an array gives the same answers as its numbers do one by one."""
    xs = curve.x.low + curve.x.length * np.array([0.43, 0.07, 0.93, 0.61, 0.29])
    try:
        together = curve.raw(xs)
        apart = np.concatenate([curve.raw(xs[i : i + 1]) for i in range(len(xs))])
        with np.errstate(all="ignore"):
            is_elementwise = np.shape(curve.function(xs)) == xs.shape
        return is_elementwise and np.allclose(together, apart, atol=0, equal_nan=True)
    except Exception:
        return False  # A real fault in the function is reported when it is given one number.


def _one_value(function: Callable[[Any], Any], x: float) -> float:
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


def _usable(values: Any) -> Any:
    return np.abs(values) <= LARGEST
