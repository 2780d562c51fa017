"""A random expression, written out in each style, comes back with its values or is refused."""

import random
import re
from typing import NamedTuple

import numpy as np
import pytest

from helpers import InputError
from helpers.integration._formula import parse

XS = np.array([-1.3, -0.4, 0.3, 0.9, 1.7])
SUM, PRODUCT, SIGNED, POWER, ATOM = range(5)
MEANINGS = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "^": np.power,
    "negative": np.negative,
    **{name: getattr(np, name) for name in ["sin", "cos", "exp", "sqrt", "cbrt", "abs"]},
    "ln": np.log,
}
LEAVES = {"x": XS, "2": 2.0, "3": 3.0, "0.5": 0.5, "pi": np.pi, "e": np.e}


class Text(NamedTuple):
    text: str
    level: int


def expression(rng, depth):
    if depth == 0 or rng.random() < 0.15:
        return (rng.choice(["x"] * 4 + list(LEAVES)),)
    head = rng.choice([*"+-**/^", *MEANINGS])
    parts = [expression(rng, depth - 1) for _ in range(MEANINGS[head].nin)]
    return (head, *parts)


def values(tree):
    head, *parts = tree
    return MEANINGS[head](*map(values, parts)) if parts else LEAVES[head]


class Plain:
    """Writes only the brackets that its own rules of precedence need."""

    frame, brackets, raise_sign = "{}", "({})", "^"
    names = ()

    def write(self, tree):
        head, *parts = tree
        if not parts:
            return Text(self.name(head), ATOM)
        parts = [self.write(part) for part in parts]
        if head in "+-":
            return Text(f"{parts[0].text} {head} {self.at(parts[1], PRODUCT)}", SUM)
        special = {"*": self.times, "/": self.over, "^": self.power, "negative": self.minus}
        return special[head](*parts) if head in special else self.call(head, *parts)

    def name(self, name):
        return dict(self.names).get(name, name)

    def at(self, part, level):
        return part.text if part.level >= level else self.brackets.format(part.text)

    def times(self, a, b):
        return Text(f"{self.at(a, PRODUCT)}{self.name('*')}{self.at(b, SIGNED)}", PRODUCT)

    def over(self, a, b):
        return Text(f"{self.at(a, PRODUCT)}{self.name('/')}{self.at(b, SIGNED)}", PRODUCT)

    def power(self, a, b):
        return Text(f"{self.at(a, ATOM)}{self.raise_sign}{self.at(b, SIGNED)}", POWER)

    def minus(self, a):
        return Text(f"{self.name('-')}{self.at(a, POWER)}", SIGNED)

    def call(self, name, a):
        return Text(self.name(name) + self.brackets.format(a.text), ATOM)


class Python(Plain):
    frame, raise_sign = "lambda x: {}", "**"
    names = (("ln", "np.log"), ("sin", "math.sin"), ("pi", "np.pi"), ("e", "math.e"))


class Spreadsheet(Plain):
    """A minus sign binds before a power, and powers are worked out from the left."""

    frame = "={}"
    names = (("pi", "PI()"), ("e", "EXP(1)"))

    def power(self, a, b):
        return Text(f"{self.at(a, POWER)}^{self.at(b, ATOM)}", POWER)

    def minus(self, a):
        return Text(f"-{self.at(a, ATOM)}", ATOM)

    def call(self, name, a):
        return Text(f"POWER({a.text},1/3)" if name == "cbrt" else f"{name.upper()}({a.text})", ATOM)


class Calculator(Plain):
    frame = "Y1={}"
    names = (("x", "X"), ("pi", "π"), ("sqrt", "√"), ("cbrt", "³√"), ("*", "×"), ("/", "÷"))

    def power(self, a, b):
        if b.text in ("2", "3"):
            return Text(self.at(a, ATOM) + "²³"[int(b.text) - 2], POWER)
        return Text(f"pow({a.text}, {b.text})", ATOM)


class Textbook(Plain):
    """Leaves out multiplication signs, and the brackets of sin x and sin 2x."""

    names = (("pi", "π"), ("-", "−"), ("*", "·"), ("sqrt", "√"))
    bars = "|{}|"

    def times(self, a, b):
        left, right = self.at(a, PRODUCT), self.at(b, POWER)
        return Text(f"{left} {self.name('*') * right[0].isdigit()}{right}", PRODUCT)

    def call(self, name, a):
        if name == "abs":
            return Text(self.bars.format(a.text), ATOM)
        if re.fullmatch(r"([\d.]+ )?x(\^2)?", a.text):
            return Text(f"{self.name(name)} {a.text}", POWER)
        return super().call(name, a)


class Hasty(Textbook):
    """Also leaves out the brackets of e^2x, 1/2x, sin x/2, sin 2(x + 1) and cos x e^x."""

    def over(self, a, b):
        if re.fullmatch(r"[\d.]+ x", b.text):
            return Text(f"{self.at(a, PRODUCT)}/{b.text}", SUM)
        return super().over(a, b)

    def power(self, a, b):
        if re.fullmatch(r"−?[\d.]+ x|−?x/\d", b.text):
            return Text(f"{self.at(a, ATOM)}^{b.text}", SUM)
        return super().power(a, b)

    def call(self, name, a):
        loose = re.fullmatch(r"x/\d|\d/x|[\dxπ] (\([^()]*\)|e\^x)", a.text)
        if loose and name in ("sin", "cos", "exp", "ln"):
            return Text(f"{name} {a.text}", SUM)
        return super().call(name, a)


class Latex(Textbook):
    frame, brackets, bars = "${}$", r"\left({}\right)", r"\left|{}\right|"
    names = (("*", r"\cdot "), *((n, f"\\{n}") for n in ["pi", "sin", "cos", "exp", "ln"]))

    def over(self, a, b):
        return Text(rf"\frac{{{a.text}}}{{{b.text}}}", POWER)

    def power(self, a, b):
        return Text(f"{self.at(a, ATOM)}^{{{b.text}}}", POWER)

    def call(self, name, a):
        if name in ("sqrt", "cbrt"):
            return Text(rf"\sqrt{'[3]' * (name == 'cbrt')}{{{a.text}}}", ATOM)
        return super().call(name, a)


def agree(formula, expected):
    known = np.isfinite(expected) & (np.abs(expected) < 1e6)
    return np.allclose(np.broadcast_to(formula(XS), XS.shape)[known], expected[known], atol=1e-5)


@pytest.mark.parametrize(
    ("style", "most_refused"),
    [
        (Plain, 0.03),
        (Python, 0),
        (Spreadsheet, 0.05),
        (Calculator, 0),
        (Textbook, 0.1),
        (Hasty, 0.1),
        (Latex, 0.05),
    ],
)
@np.errstate(all="ignore")
def test_a_random_expression_comes_back_with_its_values_or_is_refused(style, most_refused):
    rng, count, refused, odd = random.Random(1), 400, 0, 0
    for _ in range(count):
        tree = expression(rng, rng.randint(2, 4))
        text = style.frame.format(style().write(tree).text)
        expected = np.broadcast_to(values(tree), XS.shape)
        try:
            formula = parse(text)
        except InputError as refusal:
            offered = [parse(offer.f) for offer in refusal.offers]
            assert len(offered) == 4 or any(agree(f, expected) for f in offered), text
            # Chance writes what nobody would, such as x + 2/2, and that is rightly asked about.
            odd += (is_odd := str(refusal).count(". ") == 2 and "left out" in str(refusal))
            refused += not is_odd
        else:
            assert agree(formula, expected), (text, formula.reading)
            assert parse(formula.reading) == formula, text
    assert refused <= most_refused * count
    assert odd <= 0.05 * count
