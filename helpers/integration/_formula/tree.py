"""A formula as a tree of allowed operations: its values, and how it is written out."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np


def _one_over(function: np.ufunc) -> Callable[..., Any]:
    return lambda x, out=None: np.divide(1, function(x), out=out)


def _power(base: Any, exponent: Any, out: Any = None) -> Any:
    """As in a calculus course, an odd root of a negative number is real."""
    if isinstance(exponent, float) and math.isfinite(exponent):
        if exponent == 2:  # Squaring is many times faster than a general power.
            return np.square(base, out=out)
        top, bottom = Fraction(exponent).limit_denominator(999).as_integer_ratio()
        if bottom > 1 and bottom % 2 and math.isclose(top / bottom, exponent, rel_tol=1e-14):
            return np.copysign(np.abs(base) ** exponent, base if top % 2 else 1, out=out)
    return np.power(base, exponent, out=out)


CONSTANTS = {"pi": math.pi, "e": math.e}
_TRIGONOMETRIC = ("sin", "cos", "tan", "sinh", "cosh", "tanh")
_RECIPROCALS = ("csc", "sec", "cot", "csch", "sech", "coth")
_OTHERS = ("sqrt", "cbrt", "abs", "exp", "log10", "log2", "floor", "ceil", "sign", "mod")
FUNCTIONS: dict[str, Callable[..., Any]] = {
    **{name: getattr(np, name) for name in (*_TRIGONOMETRIC, *_OTHERS)},
    **{f"arc{name}": getattr(np, f"arc{name}") for name in _TRIGONOMETRIC},
    **{r: _one_over(getattr(np, t)) for r, t in zip(_RECIPROCALS, _TRIGONOMETRIC, strict=True)},
    "ln": np.log,
    "min": np.minimum,
    "max": np.maximum,
}
"""The only functions that a formula can call."""

_SIGNS = {"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "negative": np.negative}
_OPERATIONS: dict[str, Callable[..., Any]] = {"^": _power, **_SIGNS, **FUNCTIONS}
_ALGEBRAIC = ("sqrt", "cbrt", "abs")
_UNDO_POWERS = ("sqrt", "cbrt", "ln", "log2", "log10")
_PROBES = np.outer([-1, 1], np.geomspace(1.1e-3, 1.3e3, 40)).ravel()


@dataclass(frozen=True)
class Formula:
    """A function of x: x itself, a number, a constant, or a named operation on other formulas."""

    head: float | str
    parts: tuple["Formula", ...] = ()

    def __call__(self, x: Any) -> Any:
        if isinstance(self.head, float):
            return self.head
        if not self.parts:
            return x if self.head == "x" else CONSTANTS[self.head]
        operation, values = _OPERATIONS[self.head], [part(x) for part in self.parts]
        for value in values:
            # Writing over an array that was only a step on the way keeps the work in the cache.
            if isinstance(value, np.ndarray) and value is not x and value.dtype == float:
                return operation(*values, out=value)
        return operation(*values)

    @cached_property
    def heads(self) -> set[float | str]:
        """Every number, name and sign in it."""
        return {self.head}.union(*(part.heads for part in self.parts))

    @property
    def is_constant(self) -> bool:
        """Whether x appears nowhere in it."""
        return "x" not in self.heads

    @property
    def value(self) -> float:
        """The number that it stands for, or NaN if it depends on x."""
        with np.errstate(all="ignore"):
            return float(self(0.0)) if self.is_constant else math.nan

    @cached_property
    def oddness(self) -> int:
        """How much in it nobody would write.

        >>> Formula("/", (Formula("x"), Formula(1.0))).oddness
        3
        """
        return _oddness_of_step(self) + sum(part.oddness for part in self.parts)

    def is_same_function(self, other: "Formula") -> bool:
        """Whether the two have the same values, as (e^x)/1 and e^(x/1) have."""
        if self.head == other.head and len(self.parts) == len(other.parts):
            unlike = [(a, b) for a, b in zip(self.parts, other.parts, strict=True) if a != b]
            if len(unlike) < 2:  # What they share could drown the difference, so leave it out.
                return all(a.is_same_function(b) for a, b in unlike)
        with np.errstate(all="ignore"):
            ours, theirs = self(_PROBES), other(_PROBES)
        is_telling = np.any(np.isfinite(ours) & (ours != 0))
        return bool(is_telling) and np.allclose(ours, theirs, 1e-12, 0, equal_nan=True)

    @property
    def reading(self) -> str:
        """The formula with brackets that leave no doubt. Parsing this gives the same formula.

        >>> Formula("negative", (Formula("^", (Formula("x"), Formula(2.0))),)).reading
        '-(x^2)'
        """
        if not self.parts:
            return str(self.head).removesuffix(".0")
        texts = [part.reading for part in self.parts]
        if self.head in FUNCTIONS:
            return f"{self.head}({', '.join(texts)})"
        if self.head in ("+", "-"):
            joined = self.parts[1].head in ("+", "-") or texts[1].startswith("-")
            left = f"({texts[0]})" if self.parts[0]._looks_open else texts[0]
            right = f"({texts[1]})" if self.parts[1]._looks_open or joined else texts[1]
            return f"{left} {self.head} {right}"
        texts = [t if self._stands_bare(i) else f"({t})" for i, t in enumerate(texts)]
        return f"-{texts[0]}" if self.head == "negative" else str(self.head).join(texts)

    @property
    def _looks_open(self) -> bool:
        """Whether it could seem to take in its neighbours, as the fraction in 1/x + 1 could."""
        over_x = self.head == "/" and not self.parts[1].is_constant
        return over_x or (self.head in ("/", "^") and _oddness_of_step(self) > 0)

    def _stands_bare(self, place: int) -> bool:
        """Whether this part of a product, quotient, power or negative needs no brackets."""
        part = self.parts[place]
        if not part.parts or part.head in FUNCTIONS:
            return not part.parts or self.head != "^"
        if part.head == "^":
            # x^2*x is clear, but e^2*x is not.
            return self.head == "*" and not (part.is_constant or part._looks_open)
        if part.head == "negative":
            return self.head in ("*", "/") and place == 0
        return self.head == "*" and place == 0 and part.head == "*"


def _oddness_of_step(step: Formula) -> int:
    """3 for a step that does nothing, and 1 for one that a writer would have tidied away."""
    if not step.parts:
        return 0
    first, last = step.parts[0], step.parts[-1]
    if step.head == "/":  # x/1; x/x^2, 8/4, 1/(x + 1/x)
        whole = [int(p.head) for p in step.parts if isinstance(p.head, float) and p.head % 1 == 0]
        cancels = _factors(first) & _factors(last) or (len(whole) == 2 and math.gcd(*whole) > 1)
        return 3 if last.value == 1 else bool(cancels) + ("/" in last.heads)
    if step.head == "^" and 1 in (first.value, last.value):  # 1^2, e^1
        return 3 if first.value == 1 else 1
    if step.head in FUNCTIONS and step.is_constant:  # √4, sin 1; √2, sin 2
        return 3 if step.value % 1 == 0 or last.value == 1 else 1
    if step.head in ("+", "-", "*"):  # 2 + 1, x + x
        numbers = isinstance(first.head, float) and isinstance(last.head, float)
        return numbers or first.head == last.head == "x"
    undoes = step.head in _UNDO_POWERS and last.head in ("exp", "^")  # √x², ln e^x
    nests = _is_transcendental(step) and _holds_transcendental(last)
    return undoes + nests  # The second is sin(x + cos x), where sin x + cos x is likelier.


def _is_transcendental(step: Formula) -> bool:
    is_call = step.head in FUNCTIONS and step.head not in _ALGEBRAIC
    return (is_call or step.head == "^") and not step.parts[-1].is_constant


def _holds_transcendental(formula: Formula) -> bool:
    return _is_transcendental(formula) or any(map(_holds_transcendental, formula.parts))


def _factors(formula: Formula) -> set[Formula]:
    """What it is a product of, or a power of: 2 and x for 2x³."""
    if formula.head in ("*", "negative"):
        return set().union(*map(_factors, formula.parts))
    is_power = formula.head in ("sqrt", "cbrt", "^") and not _is_transcendental(formula)
    return _factors(formula.parts[0]) if is_power and not formula.is_constant else {formula}
