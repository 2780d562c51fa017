"""Reading the keyword exact: a number, a distribution by value or label, or one of SciPy's."""

from collections import defaultdict
from collections.abc import Mapping
from decimal import Decimal
from math import inf, nan, sqrt
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from helpers.kit.engine.experiment import Array
from helpers.kit.inputs import InputError, quoted
from helpers.kit.trials.distribution import Tail
from helpers.kit.trials.results import Form, Kind

MOST_VALUES = 10**6
_ROUNDING = 0.005
"""How far a probability that was typed with two decimals may be out."""


class Spread(NamedTuple):
    """How a number varies. Whatever is not known is nan."""

    deviation: float = nan
    low: float = nan
    median: float = nan
    high: float = nan


SHARES = (0.025, 0.5, 0.975)
"""How much lies below a spread's low, median and high."""


class Law(NamedTuple):
    """The exact distribution of a number: some values with their chances, or SciPy's curve."""

    values: Array
    chances: Array
    curve: Any = None
    mean: float = nan
    spread: Spread = Spread()

    def chance_of(self, tail: Tail) -> float:
        """The probability of a tail, or nan if some values were left out."""
        if self.curve:
            return float(sum(self.curve.cdf(b) - self.curve.cdf(a) for a, b in tail.spans))
        return nan if np.isnan(self.spread.low) else float(self.chances @ tail.holds(self.values))


class Known(NamedTuple):
    """What is known exactly of a trial."""

    values: dict[str, float]
    """By quantity."""
    law: Law | None = None
    correlation: float = nan


def read_exact(exact: Any, form: Form, tail: Tail) -> Known:
    """What exact says of results that have this form.

    >>> read_exact({1: 0.75, 5: 0.25}, Form("a number", {"f": "a number"}), Tail(at_least=2)).values
    {'f': 2.0, 'at least 2': 0.25}
    """
    if exact is None or exact is False:
        return Known({})
    exact = dict(exact.items()) if hasattr(exact, "items") else exact  # A dict or a Series.
    is_joint = isinstance(exact, dict) and {type(key) for key in exact} == {tuple}
    if form.kind in ("a tuple", "a dict"):
        return _joint(exact, form) if is_joint else _by_part(exact, form)
    if form.kind == "a path" and is_joint:
        exact = _margin(exact, [path[-1] for path in exact])
    [(name, kind)] = form.columns.items()
    known = _one(exact, name, kind, "")
    if known.law and tail.name:
        known.values[tail.name] = known.law.chance_of(tail)
    return known._replace(values={k: v for k, v in known.values.items() if not np.isnan(v)})


def _one(exact: Any, name: str, kind: Kind, prefix: str) -> Known:
    if kind == "text":
        if not isinstance(exact, Mapping) or not all(isinstance(key, str) for key in exact):
            raise InputError(
                f"{name} gives text, so exact must be a dict from text to probability, such as "
                f'{{"heads": 0.5, "tails": 0.5}}, not {quoted(exact)}.'
            )
        return Known({f"{prefix}{label!s}": p for label, p in _chances(exact).items()})
    if kind == "True or False":
        return Known({name: _chance(exact)})
    if hasattr(exact, "cdf"):
        law = _from_scipy(exact)
    elif isinstance(exact, Mapping):
        if not (exact and all(isinstance(key, Real | Decimal) for key in exact)):
            raise InputError(
                f"{name} gives a number, so exact must be its mean, or a dict from number to "
                f"probability, such as {{0: 0.5, 1: 0.5}}, not {quoted(exact)}."
            )
        law = _by_value(*np.array(sorted((_number(x), p) for x, p in _chances(exact).items())).T)
    else:
        return Known({name: _number(exact)})
    return Known({name: law.mean} if abs(law.mean) < inf else {}, law)


def _by_value(values: Array, chances: Array) -> Law:
    if abs(chances.sum() - 1) > 1e-6:
        return Law(values, chances)
    mean, below = float(values @ chances), np.cumsum(chances)
    # A share that falls exactly between two values is given their midpoint, as a die's median is.
    ends = [values[np.searchsorted(below, np.add(SHARES, nudge))] for nudge in (-1e-12, 1e-12)]
    deviation = sqrt((values - mean) ** 2 @ chances)
    return Law(values, chances, None, mean, Spread(deviation, *np.mean(ends, axis=0)))


def _from_scipy(curve: Any) -> Law:
    """SciPy's older distributions have ppf and std, and its newer ones spell them otherwise."""
    try:
        quantile = getattr(curve, "ppf", None) or curve.icdf
        deviation = getattr(curve, "std", None) or curve.standard_deviation
        mean, spread = float(curve.mean()), Spread(float(deviation()), *quantile(SHARES).tolist())
        if np.isnan(spread.median):
            raise ValueError("its parameters are out of range")
    except (TypeError, ValueError, AttributeError) as error:
        raise InputError(
            f"exact must be one distribution with its parameters, such as scipy.stats.norm(0, 1) "
            f"({error})."
        ) from error
    if not (hasattr(curve, "pmf") and curve.pmf(spread.median) > 0):
        return Law(quantile([0.002, 0.998]), np.zeros(2), curve, mean, spread)
    low = quantile(1e-12)
    high = low + MOST_VALUES if curve.cdf(low + MOST_VALUES) < 1 - 1e-12 else quantile(1 - 1e-12)
    values = np.arange(low, high + 1)
    return _by_value(values, curve.pmf(values))._replace(mean=mean)


def _by_part(exact: Any, form: Form) -> Known:
    if isinstance(exact, tuple | list) and len(exact) == len(form.columns):
        exact = dict(zip(form.columns, exact, strict=True))
    if not isinstance(exact, dict) or not exact.keys() <= form.columns.keys():
        raise InputError(
            f"The trial gives {', '.join(form.columns)}, so exact must be a tuple or a dict with "
            f"something for each of those, or True, not {quoted(exact)}."
        )
    parts = (_one(x, k, form.columns[k], f"{k}: ") for k, x in exact.items() if x is not None)
    return Known({name: value for part in parts for name, value in part.values.items()})


def _joint(exact: dict[tuple[Any, ...], Any], form: Form) -> Known:
    """From the chance of each combination, as exact() gives it."""
    if {len(key) for key in exact} != {len(form.columns)} or sum(_chances(exact).values()) < 0.999:
        raise InputError("A joint distribution for exact must list every combination of the parts.")
    rows = [
        dict(key if isinstance(key[0], tuple) else zip(form.columns, key, strict=True))
        for key in exact
    ]
    margins: dict[str, Any] = {}
    for name, kind in form.columns.items():
        margin = _margin(exact, [row[name] for row in rows])
        margins[name] = margin.get(True, 0) if kind == "True or False" else margin
    known = _by_part(margins, form)
    if len(margins) != 2 or "text" in form.columns.values():
        return known
    pairs = np.array([list(row.values()) for row in rows], float)
    (xx, xy), (_, yy) = np.cov(pairs.T, aweights=list(_chances(exact).values()), ddof=0)
    return known._replace(correlation=round(xy / sqrt(xx * yy), 12) if xx * yy else nan)


def _margin(exact: dict[Any, Any], values: list[Any]) -> dict[Any, Any]:
    """The chance of each value, given one for each result in exact."""
    margin: dict[Any, Any] = defaultdict(int)
    for value, chance in zip(values, exact.values(), strict=True):
        margin[value] += chance
    return margin


def _chances(exact: Mapping[Any, object]) -> dict[Any, float]:
    chances = {key: _chance(value) for key, value in exact.items()}
    if (total := sum(chances.values())) > 1 + _ROUNDING * len(chances):
        raise InputError(
            f"The probabilities in exact add up to {total:.3g}. A trial has one result, so they "
            "can add up to 1 at most."
        )
    return chances


def _chance(value: object) -> float:
    if not -1e-9 <= (number := _number(value)) <= 1 + 1e-9:
        raise InputError(f"exact must be a probability, from 0 to 1, not {quoted(value)}.")
    return min(max(number, 0.0), 1.0)


def _number(value: object) -> float:
    if not isinstance(value, Real | Decimal) or not abs(number := float(value)) < inf:
        raise InputError(f"exact must be a number, such as 1 / 6, not {quoted(value)}.")
    return number
