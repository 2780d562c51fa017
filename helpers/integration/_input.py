"""Reading what is handed in or typed: a formula or a function, and the ends of x and y."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np

from helpers.integration._curves import LARGEST, Curve, Span, written
from helpers.integration._curves.profile import Profile, profile_of
from helpers.integration._formula import parse
from helpers.integration._formula.tokens import Offer, offering
from helpers.kit.inputs import InputError, Number, quoted

Function: TypeAlias = str | Callable[[Any], Any]
Ends: TypeAlias = Sequence[Number]

_INFINITY = re.compile(r"\s*\+?([-−–])?\s*(?:∞|oo|\\infty|(?:np\.|math\.)?inf(?:inity)?)\s*", re.I)


def read_curve(f: Function, x: Ends) -> Profile:
    """Read a formula or a function of one number, and look along it between the ends of x.

    >>> print(read_curve(math.sin, (0, 3)).curve)
    sin(x), x from 0 to 3
    """
    if isinstance(f, str):
        return _typed(f, read_x(f, x))
    if not callable(f):
        raise InputError(f"f must be a formula or a function, not {quoted(f)}. Try 'x^2'.")
    name = getattr(f, "__name__", "")
    curve = Curve(f"{name if name.isidentifier() else 'f'}(x)", f, read_x(f, x))
    return profile_of(replace(curve, takes_arrays=_works_on_arrays(curve)).patched())


@lru_cache(maxsize=64)
def _typed(text: str, x: Span) -> Profile:
    return profile_of(Curve(parse(text).reading, parse(text), x).patched())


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


def read_x(f: Function, x: Ends) -> Span:
    """Read the ends of x. If no rectangle can have them, offer an integral of the same value."""
    start, stop = _both_ends(x, "x", endless=True)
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


def read_span(ends: object, name: str) -> Span:
    """Read the low and high ends of x or of y.

    >>> read_span([0, "2"], "x")
    Span(low=0.0, high=2.0)
    """
    span = Span(*_both_ends(ends, name))
    if span.length < 0:
        raise InputError(f"{name} runs backwards, {span}. Try {Span(span.high, span.low)}.")
    if span.length <= max(1e-12 * max(map(abs, span)), 1 / LARGEST):
        side = "width" if name == "x" else "height"
        amount = "too little" if span.length else "no"
        raise InputError(f"With {name} {span}, the rectangle has {amount} {side}. Try 0 to 2.")
    return span


def read_end(value: object, name: str, *, endless: bool = False) -> float:
    """Read a number, which as text may be a formula without x. If endless, it may be infinite.

    >>> read_end("3/2", "x"), read_end("−∞", "x", endless=True)
    (1.5, -inf)
    """
    if endless and isinstance(value, str | float) and (spelt := _INFINITY.fullmatch(str(value))):
        return -math.inf if spelt[1] else math.inf
    try:
        if isinstance(value, str):
            formula = parse(value)
            with np.errstate(all="ignore"):
                number = float(formula(0.0)) if formula.is_constant else math.nan
        else:
            number = math.nan if isinstance(value, bool) else float(np.asarray(value).item())
    except (ValueError, TypeError, OverflowError) as error:
        if len(getattr(error, "offers", ())) > 1:  # It has several readings, as 1/2pi has.
            raise InputError(str(error)) from None
        number = math.nan
    if not abs(number) <= LARGEST:
        raise InputError(
            f"Each end of {name} must be a finite number within ±10^100, not {quoted(value)}. "
            "Try 2, -0.5 or pi."
        )
    return number


def _both_ends(ends: object, name: str, *, endless: bool = False) -> list[float]:
    both = ends.tolist() if isinstance(ends, np.ndarray) else ends
    if not isinstance(both, tuple | list) or len(both) != 2:
        raise InputError(f"{name} must be a pair (low, high), not {quoted(ends)}. Try (0, 2).")
    return [read_end(end, name, endless=endless) for end in both]
