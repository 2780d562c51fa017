"""A curve: a function between two values of x, and what is done where it has no value.

A lone point takes the height beside it, a hole is patched with its limit, and a stretch is refused.
"""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.polynomial.polynomial import polyfit, polyval

from helpers.integration._formula.tree import Formula
from helpers.kit.engine.experiment import Array
from helpers.kit.inputs import InputError, quoted

OnArrays: TypeAlias = Callable[[Array], Any]

LARGEST = 1e100
"""The limit on every x and y, which keeps areas and their squares from overflowing."""

MOST_HOLES = 12
SETTLING, JITTERING = 6, 16
"""How many steps towards a hole show that the heights settle, and then that they jitter."""


def usable(values: Any) -> Any:
    """Whether numbers are within the limit. nan is not."""
    return np.abs(values) <= LARGEST


def written(number: float, digits: int = 10) -> str:
    """A number with no needless zeros, which a formula box can read back.

    >>> written(-2.0), written(0.1 + 0.2)
    ('−2', '0.3')
    """
    return f"{number + 0.0:.{digits}g}".replace("-", "−")


def runs_of(holds: Array, length: int) -> list[slice]:
    """Each run of True that is at least so long.

    >>> runs_of(np.array([True, False, True, True]), 2)
    [slice(2, 4, None)]
    """
    edges = np.diff(holds, prepend=False, append=False).nonzero()[0].reshape(-1, 2)
    return [slice(start, stop) for start, stop in edges.tolist() if stop - start >= length]


def zoom(f: OnArrays, xs: Array, values: Array, choose: OnArrays) -> tuple[float, float]:
    """The x and value whose index `choose` gives, after looking ever more closely round it."""
    for _ in range(6):
        best = choose(values)
        left, x, right = xs.take([best - 1, best, best + 1], mode="clip")
        xs = np.union1d(np.linspace(left, x, 65), np.linspace(x, right, 65))
        values = f(xs)
    return float(xs[choose(values)]), float(values[choose(values)])


class Span(NamedTuple):
    """A stretch of the x axis or the y axis."""

    low: float
    high: float

    def __str__(self) -> str:
        return f"from {self.about(self.low, 10)} to {self.about(self.high, 10)}"

    @property
    def length(self) -> float:
        return self.high - self.low

    @property
    def finest(self) -> float:
        """The least distance worth looking at, even near 0, where floats lie closest."""
        return 1e-30 * min(self.length, 1)

    def about(self, place: float, digits: int = 4) -> str:
        """A place, with enough digits to tell where in the span it is.

        >>> Span(0, 2).about(math.pi / 2), Span(1000, 1001).about(1000.25)
        ('1.571', '1000.25')
        """
        shared = math.log10(max(map(abs, self)) / abs(self.length)) if self.length else 0
        return written(place, min(max(int(shared) + 4, digits), 16))

    def within(self, *places: Array) -> Array:
        """The ends and those of the places that lie between them, in order."""
        every = np.concatenate([self, *places]) + 0.0  # Adding 0 turns −0 into 0.
        return np.unique(every[(self.low <= every) & (every <= self.high)])


class Patch(NamedTuple):
    """A polynomial that stands in for a curve from a hole to a little way along one side."""

    hole: float
    reach: float
    """Negative for the left side."""
    terms: tuple[float, ...]
    noise: float
    """How far the heights in and beside the patch may be out."""


@dataclass(frozen=True)
class Curve:
    """A function over a span of x. Its name is a formula as it was read, or a Python name."""

    name: str
    function: Callable[[Any], Any]
    x: Span
    takes_arrays: bool = True
    patches: tuple[Patch, ...] = ()
    noise: float = 0
    """How far rounding error beside a hole may move a height."""
    blur: float = 0
    """How far that may move the area."""

    def __str__(self) -> str:
        return f"{self.name}, x {self.x}"

    @property
    def is_formula(self) -> bool:
        """If so, its values never change, and it is safe to call with any x."""
        return isinstance(self.function, Formula)

    @property
    def landmarks(self) -> Array:
        """Where people put a curve's features: at round numbers, and at those in its formula."""
        decimals = np.round(np.linspace(*self.x, 1001), 2 - math.floor(math.log10(self.x.length)))
        small = np.arange(-8, 9) * math.pi / 2, np.arange(-100, 101), np.arange(-20, 21) / 10
        return self.x.within(decimals, *small, self.typed_places)

    @property
    def typed_places(self) -> Array:
        """The formula's numbers and their ratios: e^(-(3x - 1000)^2) peaks at 1000/3."""
        typed = np.array(re.findall(r"\d+\.?\d*(?:e[-+]?\d+)?", self.name)[:12], float)
        with np.errstate(all="ignore"):
            ratios = np.divide.outer([*typed, math.pi, math.e], [1, *typed]).ravel()
        return self.x.within(ratios, -ratios)

    def cuts(self, count: int) -> Array:
        """So many even steps, the landmarks, and places ever closer to each end and to 0."""
        x, ratio = self.x, 1 + 512 / count
        near = x.length * ratio ** -np.arange(1.0, math.log(x.length / x.finest, ratio))
        even = np.linspace(*x, count + 1)
        return x.within(even, self.landmarks, x.low + near, x.high - near, near, -near)

    def raw(self, xs: Array) -> Array:
        """The function's values, with nan or an infinity wherever it has none."""
        with np.errstate(all="ignore"):
            if self.takes_arrays:  # A Python function may change its argument, as x *= 2 does.
                values = np.asarray(self.function(xs.ravel() if self.is_formula else xs.flatten()))
            else:
                values = np.array([_one_value(self.function, x) for x in xs.ravel().tolist()])
        if np.iscomplexobj(values):
            values = np.where(values.imag == 0, values.real, np.nan)
        values = values.reshape(xs.shape) if values.ndim else np.full(xs.shape, values)
        values = values.astype(float, copy=bool(self.patches))
        for hole, reach, terms, _ in self.patches:
            inside = (min(hole, hole + reach) <= xs) & (xs <= max(hole, hole + reach))
            values[inside] = polyval((xs[inside] - hole) / reach, terms)
        return values

    def heights(self, xs: Array) -> Array:
        """The function's values, all finite. A lone point has no area, so it borrows a height."""
        values = self.raw(xs)
        if usable(values.min()) and usable(values.max()):
            return values
        values = self._borrow(xs, values, turn=sum(self.x) / 2)
        if (bad := xs[~usable(values)]).size:
            raise self._refusal(bad[:1])
        return values

    def patched(self) -> "Curve":
        """The curve with its holes patched. They are looked for at the ends and the landmarks."""
        places = self.landmarks
        nudge = np.minimum(1e-3 * min(self.x.length, 1), self.x.high - places)
        here, beside = self.raw(places), self.raw(places + nudge)
        suspects = (~usable(here) | (here == 0)) & usable(beside) & (beside != 0)
        holes = sorted({*self.x, *places[suspects][:MOST_HOLES].tolist()})
        found = (self._patch(hole, end) for hole in holes for end in self.x if end != hole)
        patches = tuple(filter(None, found))
        noise = max((patch.noise for patch in patches), default=0)
        blur = sum(patch.noise * min(abs(patch.reach), self.x.length) for patch in patches)
        return replace(self, patches=patches, noise=noise, blur=blur)

    def _patch(self, hole: float, end: float) -> Patch | None:
        """(1 - cos x) / x² tends to ½ at 0, but a computer finds nothing left of 1 - cos x there.

        On the way in, the heights settle and then jitter. From there, a polynomial takes over.
        """
        room = max(abs(end - hole), self.is_formula)
        distances = math.copysign(min(room, 4), end - hole) * 0.7 ** np.arange(1, 110)
        distances = distances[np.abs(distances) > 4 * np.spacing(abs(hole))]
        if len(distances) < SETTLING + JITTERING:
            return None
        values = self.raw(hole + np.append(distances, 0))
        heights = np.where(usable(values), values, 0)[:-1]
        steps = np.diff(heights)
        turns = np.sign(steps[1:]) != np.sign(steps[:-1])
        shrinks = ~turns & (np.abs(steps[1:]) < 0.95 * np.abs(steps[:-1]))
        if not usable(values[-1]):  # The curve may be level, as (1 - cos²x) / sin²x is.
            shrinks |= np.abs(steps[1:]) < 1e-12 * np.abs(heights[2:])
        for last in (run.stop for run in runs_of(shrinks, SETTLING)):
            calm, size = abs(steps[last]), np.abs(heights[: last + 1]).max()
            stray = np.abs(heights[last:] - heights[last]).max()
            jitters = turns[last : last + JITTERING].sum() >= 3
            if jitters and calm < 1e-4 * size and stray > max(100 * calm, 1e-9 * size):
                reach, spots = float(4 * distances[last]), np.linspace(1, 4, 40)
                if abs(4 * reach) <= room and usable(ys := self.raw(hole + reach * spots)).all():
                    noise, terms = min(_fit(spots, ys, degree) for degree in (2, 4, 6))
                    return Patch(hole, reach, terms, noise)
        return None

    def _borrow(self, xs: Array, values: Array, turn: float) -> Array:
        """Replace unusable values with those just to the right, or from x = turn on, the left."""
        mended, way, scale = values.copy(), np.where(xs < turn, 1, -1), min(self.x.length, 1)
        least = np.maximum(1e-9 * scale, 4 * np.spacing(np.abs(xs)))
        if (bad := ~usable(mended)).any():
            mended[bad] = self.raw((xs + way * least)[bad])
        # Rounding gives a pole some width: 1 - cos x is exactly 0 for every x up to 10⁻⁸.
        if (bad := np.abs(mended) > LARGEST).any():
            mended[bad] = self.raw((xs + way * 1e-4 * scale)[bad])
        return mended

    def _refusal(self, bad: Array) -> InputError:
        """Say where the values are missing, and suggest the longest stretch that has them."""
        xs, margin = self.x.within(self.cuts(4096), bad), 1e-4 * min(self.x.length, 1)
        # A lone bad point can borrow from either side, but the edge of a gap cannot.
        values, turns = self.raw(xs), (self.x.low + margin, self.x.high - margin)
        has_value = np.all([usable(self._borrow(xs, values, turn)) for turn in turns], axis=0)
        runs = [xs[run] for run in runs_of(has_value, 3)]
        troubles = dict.fromkeys(self._trouble(xs[gap][:1]) for gap in runs_of(~has_value, 1)[:2])
        cause = f"{self.name} is {' or '.join(troubles)}"
        if not runs:
            return InputError(f"{cause} for x {self.x}. Try other ends, or a formula like x^2.")
        *ends, (low, high) = (
            (self._edge(xs, run, -1), self._edge(xs, run, 1))
            for run in (*runs[:4], max(runs, key=np.ptp))
        )
        gaps = [f"below about x = {ends[0][0]}"] * (self.x.low not in runs[0])
        gaps += [f"from about x = {one[1]} to {other[0]}" for one, other in pairwise(ends)]
        gaps += [f"beyond about x = {ends[-1][1]}"] * (self.x.high not in runs[-1])
        where = " and ".join(gaps[:2]) + ", among other places" * (len(gaps) > 2)
        return InputError(f"{cause} {where}. Try x from {low} to {high}.")

    def _trouble(self, x: Array) -> str:
        """Why the one x in this array has no usable value."""
        if not np.isnan(self.raw(x)[0]):
            return "infinite, or too large to use,"
        errors: list[str] = []
        with np.errstate(all="call", call=lambda kind, _: errors.append(kind)):
            self.function(x) if self.takes_arrays else _one_value(self.function, x.item())
        return "out of reach, as a part of it overflows," if "overflow" in errors else "undefined"

    def _edge(self, xs: Array, run: Array, way: int) -> str:
        """Where the values stop, to the left (way −1) or right (1) of this run of the xs."""
        if not (beyond := xs[way * xs > (way * run).max()]).size:
            return written(self.x[way > 0], 15)

        def has_value(places: Array) -> Array:
            return np.asarray(usable(self.raw(way * places)))

        # A place that borrowed its value can lie past the edge, so start from one that did not.
        ends = np.array([(way * run)[usable(self.raw(run))].max(), (way * beyond).min()])
        good, _ = zoom(has_value, ends, has_value(ends), lambda has: max(has.argmin() - 1, 0))
        if abs(good) < 1e-12 * min(np.ptp(run), 1):
            return "0"
        # Round towards the good side, so that the ends suggested in a refusal will be accepted.
        unit = 10.0 ** (math.floor(math.log10(min(abs(good), 10 * np.ptp(run))) + 1e-9) - 4)
        return written(way * math.floor(good / unit + 1e-6) * unit, 15)


def _fit(spots: Array, heights: Array, degree: int) -> tuple[float, tuple[float, ...]]:
    """A polynomial's noise and terms. Each degree fits more closely, but magnifies error more."""
    terms = polyfit(spots, heights, degree)
    return 3.5**degree * float(np.abs(polyval(spots, terms) - heights).max()), tuple(terms.tolist())


def _one_value(function: Callable[[Any], Any], x: float) -> complex:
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
    if isinstance(value, np.ndarray | np.generic) and value.size == 1:
        value = value.item()
    if not isinstance(value, int | Fraction | Decimal | float | complex):
        raise InputError(
            f"The function gave {quoted(value)} at x = {written(x, 6)}. "
            "It should return a number, like lambda x: x * x."
        )
    return math.inf if value.real > LARGEST or value.real < -LARGEST else complex(value)
