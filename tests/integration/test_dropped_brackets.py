"""A textbook integrand that loses its brackets is still read as meant, or the meaning is offered.

The lists are model-written. Braces mark the brackets that a printed page does not need: those
that a fraction bar, a root's bar or a raised exponent stands for, and those of a function.
"""

import re
from itertools import product

import numpy as np
import pytest

from helpers import InputError
from helpers.integration._formula import other_readings, parse

XS = np.array([0.13, 0.37, 0.71, 1.3, 2.9, 4.7])

ODD_WITHOUT_BRACKETS = """
    1/{1+x^2}; x/{x^2+1}; 1/{1+x}; 1/{1-x}; x/{1+x}; x/{x+1}; x^2/{1+x^2}; x^2/{x^3+1}; 1/{1+x^4}
    2x/{x^2+4}; 4/{1+x^2}; 8/{4+x^2}; x^3/{x^2-9}; 1/{1+x+x^2}; x/{x^2+2x+5}; {1+x}/{1-x}
    {1-x^2}/{1+x^2}; e^x/{1+e^x}; e^x/{e^x+1}; 1/{1+e^{-x}}; e^x/{1+e^{2x}}; sin{x}/{1+cos{x}}
    cos{x}/{1+sin^2 x}; 1/{1+sin{x}}; 1/{1+tan{x}}; cos{x}/{cos{x}+2}; 1/{1+√{x}}; √{x}/{1+x}
    √{2-x²}; √{4-x^2}; √{1-x^2}; √{9-x²}; √{x²+1}; √{x^2-4}; √{1+4x^2}; √{1+x^3}; √{x^3+1}
    √{2x+1}; √{3x}; √{5-x}; √{3-2x-x^2}; √{1+sin{x}}; √{2-2cos{x}}; √{e^x-1}; ∛{1+x}; ∛{x^2+1}
    x√{1-x^2}; x^2√{x^2+4}; 1/√{1-x^2}; 1/√{4-x^2}; x/√{x^2+1}; x/√{x+1}; 1/√{2x+1}; 1/√{x²+9}
    ln{1+x}; ln{1+x^2}; ln{x^2+1}; ln{1+e^x}; ln{2+x}; x ln{1+x}; ln{1-x}; arctan{1/x}
    sin{1/x}; sin{x/2}; cos{x/3}; sin{2(x+1)}; sin{1+x}; e^{2x}; e^{2x+1}; e^{1-x}; e^{x/2}; e^{1/x}
    e^{-x^2/2}; x e^{-2x}; e^{3x} sin{x}; x^{1/2}; x^{-1/2}; x^{1/3}; 2^{3x}; 1/{2x}; 1/{2x+1}
    1/{x ln{x}}; 1/{x(x+1)}; 1/{2√{x}}; {x+1}^2; {x-1}^5; 1/{x+1}^2; x/{x^2+1}^2; {x^2+x}/x
    {e^x+e^{-x}}/2; sin{1+ln{x}}
"""
"""With every brace gone, each of these is refused."""

ORDINARY_WITHOUT_BRACKETS = """
    1/{x+1}; 1/{x^2+1}; 1/{4+x^2}; 1/{2+cos{x}}; 2x/{4+x^2}; 1/{x^2+2x+2}; {x+1}/{x+2}; {x+1}/x
    {x^2-1}/{x-1}; {2x+3}/{x^2+3x+2}; {1-cos{x}}/x^2; {e^x-1}/x; x^3/{e^x-1}; {e^x-1}/{e^x+1}
    √{x+1}; 1/√{x+4}; ln{x+1}; sin{x+1}; cos{2x-1}; e^{x-1}; e^{2-x}; x^{2/3}
    x^{3/2}; sin{2x}; sin{x^2}; e^{-x^2}; x e^{-x}; ln{x}/x; e^{sin{x}}; ln{ln{x}}; 1/{x*ln{x}}
"""
"""With every brace gone, each is a formula that people do write. The panel offers the other."""

ORDINARY = """
    x^2+1; 3x^2-2x+1; x+1/x; 1/x+1; 1/x-1/x^2; x^2+1/x^2; x/2+1; 1/2+x; x^3/3+x; 1-x^2/2+x^4/24
    2/3*x+1; sin x+cos x; sin x/x+1; sin 2x+1; ln x+1; x ln x-x; ln 2 - ln x; e^x+1; e^x+e^-x
    e^2-e^x; e^-x^2+1; 2^x+x; 2^x-1; √x+1; √x+1/√x; x+√2; √2/2+x; √3/2+√2 sin x; √2*x+1; √2 e^x+1
    sqrt(3^2-x^2); x^2+2^2; 1000(1+5/100)^x; sin(2pi x/12-1); 20x-10x^2/2; pi/2-x; x^-1+x; x^-2+1
    x/(x+1)+1; x/(x^2)+1; sqrt(1)-x; sqrt(2)-x^2; ln(x^2)+1; ln|x|+1; 1+x^1+x^2; x^x+1; 1+1/2+x
    tan x-x; sec^2 x-1; x^2/4-ln x/x; 1/x+1/(x+1); 0.5/2+x; x**2/2+1/x; =1/x+1; 10^3 sin x+1
"""


def listed(text):
    return [formula.strip() for formula in re.split("[;\n]", text) if formula.strip()]


def typings(integrand):
    """The integrand with each pair of braces made brackets or dropped; at last all are dropped."""
    for kept in product([True, False], repeat=integrand.count("{")):
        choices, open_pairs, text = iter(kept), [], ""
        for character in integrand:
            if character == "{":
                open_pairs.append(next(choices))
                text += "(" if open_pairs[-1] else " " * text[-1:].isalpha()
            else:
                text += ")" * open_pairs.pop() if character == "}" else character
        yield text


def values(text):
    with np.errstate(all="ignore"):
        return parse(text)(XS) + 0 * XS


def outcome(text):
    """Whether the text is refused, and the readings that are given or offered."""
    try:
        return False, [parse(text).reading, *other_readings(text)]
    except InputError as refusal:
        return True, [offer.f for offer in refusal.offers]


@pytest.mark.parametrize("integrand", listed(ODD_WITHOUT_BRACKETS + ORDINARY_WITHOUT_BRACKETS))
def test_the_meant_function_is_read_or_offered_among_different_ones(integrand):
    meant = values(next(typings(integrand)))
    for tight in typings(integrand):
        for text in (tight, re.sub(r"(?<=[\w)²])([-+/])", r" \1 ", tight)):
            refused, readings = outcome(text)
            same = [np.allclose(values(each), meant, equal_nan=True) for each in readings]
            assert sum(same) == 1, (text, readings)
    assert refused == (integrand in listed(ODD_WITHOUT_BRACKETS)), (text, readings)


@pytest.mark.parametrize("text", listed(ORDINARY))
def test_an_ordinary_formula_is_not_refused(text):
    assert parse(parse(text).reading) == parse(text)


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("1/1+x^2", ["1/(1 + x^2)", "(1/1) + x^2"]),
        ("=1/1+x**2", ["1/(1 + x^2)", "(1/1) + x^2"]),
        ("x/x^2+1", ["x/(x^2 + 1)", "(x/(x^2)) + 1"]),
        ("√2-x²", ["sqrt(2 - x^2)", "sqrt(2) - x^2"]),
        ("e^x/1+e^x", ["(e^x)/(1 + e^x)", "((e^x)/1) + e^x"]),
        ("sin x/1+cos x", ["sin(x)/(1 + cos(x))", "(sin(x)/1) + cos(x)"]),
        ("√2x+1", ["sqrt(2*x + 1)", "sqrt(2*x) + 1", "sqrt(2)*x + 1"]),
    ],
)
def test_the_likeliest_reading_comes_first_and_the_literal_one_can_be_had(text, readings):
    assert outcome(text) == (True, readings)
    assert [parse(reading).reading for reading in readings] == readings


def test_readings_that_are_one_function_need_no_question():
    assert parse("sin x/1").reading == "sin(x)/1"


def test_readings_that_differ_only_on_a_narrow_stretch_are_still_told_apart():
    assert outcome("1 + max(0, 1 - |x - 77.7|)/2x")[0]


@pytest.mark.parametrize("text", ["x^2+1", "3x^2-2x+1", "sin x+cos x", "x ln x-x", "(1/x) + 1"])
def test_no_far_fetched_reading_is_offered(text):
    assert other_readings(text) == []
