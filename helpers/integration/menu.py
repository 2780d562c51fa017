"""The curves on the menu, each with a rectangle and the closed form of its integral."""

from collections.abc import Callable
from math import asin, cos, erf, pi, sqrt
from typing import NamedTuple

from helpers.integration._curves.spans import Span
from helpers.kit.inputs import one_of


class Preset(NamedTuple):
    """A formula, a rectangle that holds it, and a function whose derivative it is."""

    formula: str
    x: Span
    y: Span
    antiderivative: Callable[[float], float]


def _circle(x: float) -> float:
    x = min(max(x, -2), 2)
    return x * sqrt(4 - x * x) / 2 + 2 * asin(x / 2)


MENU = {
    "Quarter circle": Preset("sqrt(4 - x^2)", Span(0, 2), Span(0, 2), _circle),
    "Parabola": Preset("x^2", Span(0, 2), Span(0, 4), lambda x: x**3 / 3),
    "Wave": Preset("sin(x)", Span(0, 5), Span(-1, 1), lambda x: -cos(x)),
    "Bell curve": Preset(
        "e^(-x^2/2)", Span(-2, 2), Span(0, 1), lambda x: sqrt(pi / 2) * erf(x / sqrt(2))
    ),
    "Narrow spike": Preset(
        "e^(-10000(x - 0.7)^2)",
        Span(0, 1),
        Span(0, 1),
        lambda x: sqrt(pi) / 200 * erf(100 * (x - 0.7)),
    ),
}


def preset(name: str) -> Preset:
    """A curve on the menu, by its name.

    >>> preset("parabola").formula
    'x^2'
    """
    return MENU[one_of(name, "The curve", MENU)]
