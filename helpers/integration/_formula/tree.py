"""A formula as a tree of allowed operations: its values, and how it is written out."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np


def _one_over(function: np.ufunc) -> Callable[..., Any]:
    return lambda x, out=None: np.divide(1, function(x), out=out)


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


def _even_power(base: Any, exponent: float, out: Any = None) -> Any:
    size = np.abs(base, out=out, dtype=float)
    return np.power(size, exponent, out=size if np.ndim(size) else None)


def _odd_power(base: Any, exponent: float, out: Any = None) -> Any:
    if np.min(base, initial=0) >= 0:
        return np.power(base, exponent, out=out)
    return np.copysign(_even_power(base, exponent), base, out=out)


_POWERS: dict[str, Callable[..., Any]] = {
    "^": np.power,
    "square": lambda base, _, out=None: np.square(base, out=out),
    "even power": _even_power,
    "odd power": _odd_power,
}
_OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "negative": np.negative,
    **_POWERS,
    **FUNCTIONS,
}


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

    @property
    def is_constant(self) -> bool:
        """Whether x appears nowhere in it."""
        return self.head != "x" and all(part.is_constant for part in self.parts)

    @property
    def value(self) -> float:
        """The number that it stands for, or NaN if it depends on x."""
        with np.errstate(all="ignore"):
            return float(self(0.0)) if self.is_constant else math.nan

    @property
    def reading(self) -> str:
        """The formula with brackets that leave no doubt. Parsing this gives the same formula.

        >>> Formula("negative", (raised(Formula("x"), Formula(2.0)),)).reading
        '-(x^2)'
        """
        if not self.parts:
            return str(self.head).removesuffix(".0")
        texts = [part.reading for part in self.parts]
        if self.head in FUNCTIONS:
            return f"{self.head}({', '.join(texts)})"
        if self.head in ("+", "-"):
            joined = self.parts[1].head in ("+", "-") or texts[1].startswith("-")
            return f"{texts[0]} {self.head} " + (f"({texts[1]})" if joined else texts[1])
        texts = [t if self._stands_bare(i) else f"({t})" for i, t in enumerate(texts)]
        if self.head == "negative":
            return f"-{texts[0]}"
        return ("^" if self.head in _POWERS else str(self.head)).join(texts)

    def _stands_bare(self, place: int) -> bool:
        """Whether this part of a product, quotient, power or negative needs no brackets."""
        part = self.parts[place]
        if not part.parts or part.head in FUNCTIONS:
            return not part.parts or self.head not in _POWERS
        if part.head in _POWERS:
            return self.head == "*" and not part.is_constant  # x^2*x is clear, but e^2*x is not.
        if part.head == "negative":
            return self.head in ("*", "/") and place == 0
        return self.head == "*" and place == 0 and part.head == "*"


def raised(base: Formula, exponent: Formula) -> Formula:
    """A power. As in a calculus course, an odd root of a negative number is real.

    >>> float(raised(Formula("x"), Formula(1 / 3))(-8))
    -2.0
    """
    head, value = "^", exponent.value
    if value == 2:
        head = "square"  # Squaring is many times faster than a general power.
    elif math.isfinite(value):
        top, bottom = Fraction(value).limit_denominator(999).as_integer_ratio()
        if bottom > 1 and bottom % 2 and math.isclose(top / bottom, value, rel_tol=1e-14):
            head = "odd power" if top % 2 else "even power"
    return Formula(head, (base, exponent))


def root(radicand: Formula, index: Formula) -> Formula:
    """The nth root."""
    if name := {2.0: "sqrt", 3.0: "cbrt"}.get(index.value):
        return Formula(name, (radicand,))
    return raised(radicand, Formula("/", (Formula(1.0), index)))


def logarithm(argument: Formula, base: Formula) -> Formula:
    """The logarithm to any base."""
    if name := {2.0: "log2", 10.0: "log10", math.e: "ln"}.get(base.value):
        return Formula(name, (argument,))
    return Formula("/", (Formula("ln", (argument,)), Formula("ln", (base,))))
