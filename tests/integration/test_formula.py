import math
import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import InputError
from helpers.integration.formula import parse
from helpers.integration.formula.parser import MOST_NESTING
from helpers.integration.formula.tokens import MOST_CHARACTERS
from helpers.integration.formula.tree import FUNCTIONS

XS = np.array([0.3, 0.9, 1.7])


@pytest.mark.parametrize(
    "text",
    [
        "sqrt(4 - x**2)",
        "√(4−x²)",
        "y = SQRT(4-X^2)",
        "np.sqrt(4-x**2)",
        "f(x) = math.sqrt(4 – 𝑥^2)",
        "lambda x: numpy.sqrt(4.0 - x ** 2)",
        " sqrt[4\N{NO-BREAK SPACE}- x^{2}]\n",
    ],
)
def test_every_spelling_of_the_quarter_circle_is_the_same_function(text):
    assert parse(text) == parse("sqrt(4-x^2)")


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("2x sin(x)", lambda x: 2 * x * math.sin(x)),
        ("2xsin(x)", lambda x: 2 * x * math.sin(x)),
        ("e^(-x^2/2)", lambda x: math.exp(-x * x / 2)),
        ("e^-x^2", lambda x: math.exp(-x * x)),
        ("xe^x", lambda x: x * math.exp(x)),
        ("2eˣ", lambda x: 2 * math.exp(x)),
        ("-x^2", lambda x: -(x * x)),
        ("2^3^x", lambda x: 2 ** (3**x)),
        ("x⁻¹", lambda x: 1 / x),
        ("ln(x)", math.log),
        ("log(x)", math.log),
        ("log10(x) + log2(x)", lambda x: math.log10(x) + math.log2(x)),
        ("3", lambda x: 3),
        ("1e-2x", lambda x: x / 100),
        ("2e-x", lambda x: 2 * math.e - x),
        ("(x+1)(x-1)", lambda x: x * x - 1),
        ("1 - x - x/2/4", lambda x: 1 - x - x / 8),
        ("sin 2x cos x", lambda x: math.sin(2 * x) * math.cos(x)),
        ("sin x / x", lambda x: math.sin(x) / x),
        ("sin²x + cos^2(x)", lambda x: 1),
        ("sin(x)^2", lambda x: math.sin(x) ** 2),
        ("x^2 sin(πx)", lambda x: x * x * math.sin(math.pi * x)),
        ("2|x - 1|", lambda x: 2 * abs(x - 1)),
        ("||x| - 1|", lambda x: abs(x - 1)),
        ("√x × 3 ÷ 2", lambda x: 1.5 * math.sqrt(x)),
        ("max(1, x^2) + sec(2x)", lambda x: max(1, x * x) + 1 / math.cos(2 * x)),
    ],
)
def test_a_formula_means_what_a_mathematics_student_means(text, meaning):
    xs = XS.copy()
    assert np.broadcast_to(parse(text)(xs), 3) == pytest.approx([meaning(x) for x in XS])
    assert xs.tolist() == XS.tolist()
    assert parse(parse(text).reading) == parse(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("__import__('os')", "'__import__' is not a known name"),
        ("x.real", "cannot contain '.'"),
        ("foo(x)", "'foo' is not a known name"),
        ("t^2", "'t' is not a known name"),
        ("sqrt(4-x", r"without its closing '\)'"),
        ("(x]", "out of place"),
        ("(" * 10_000 + "x" + ")" * 10_000, "200 characters"),
        ("(" * 21 + "x" + ")" * 21, "nested 20 deep"),
        ("x^" * 50 + "x", "nested 20 deep"),
        ("√" * 150 + "x", "nested 20 deep"),
        ("  ", "empty"),
        ("x +", "ends too soon"),
        ("x2", "missing before 2"),
        ("0,5x", "decimals with a point"),
        ("1e999", "too large"),
        ("sin^-1(x)", "arcsin"),
        ("max(x)", "two values"),
        ("log 10 x", "Add brackets"),
        ("1/2x", r"\(1/2\)x or 1/\(2x\)"),
        ("e^2x", r"e\^\(2x\) or"),
        ("√2x", r"√\(2x\) or"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse(text)


def test_the_largest_formulas_work_and_can_be_sent_to_another_process():
    assert parse("(" * MOST_NESTING + "x" + ")" * MOST_NESTING)(5) == 5
    longest = pickle.loads(pickle.dumps(parse("x+" * (MOST_CHARACTERS // 2 - 1) + "x")))
    assert longest(1.0) == MOST_CHARACTERS // 2
    assert pickle.loads(pickle.dumps(parse("x" * MOST_CHARACTERS)))(1.0) == 1


PIECES = [*FUNCTIONS, *"xxxe0129.+-*/^()()[]|, ²⁻√π=_'", "pi", "np.", "y=", "**", "1e9"]


@settings(max_examples=1500)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_gives_a_function_or_a_clear_refusal(text):
    try:
        formula = parse(text)
    except InputError as refusal:
        assert "looks like sqrt(4 - x^2)" in str(refusal) or "could mean" in str(refusal)
    else:
        with np.errstate(all="ignore"):
            values = np.asarray(formula(XS))
        assert values.dtype == float
        assert values.shape == (() if formula.is_constant else XS.shape)


PYTHON = st.recursive(
    st.sampled_from(["x", "2.0", "0.5", "3.0"]),
    lambda inner: (
        st.tuples(inner, st.sampled_from(["+", "-", "*", "/", "**"]), inner).map("".join)
        | st.tuples(st.sampled_from(["-{}", "({})", "np.sin({})"]), inner).map(
            lambda pair: pair[0].format(pair[1])
        )
    ),
    max_leaves=7,
)


@settings(max_examples=400)
@given(PYTHON)
def test_python_expressions_keep_the_precedence_that_python_gives_them(text):
    with np.errstate(all="ignore"):
        numbers = {"a": np.float64(2), "b": np.float64(0.5), "c": np.float64(3)}
        source = text.replace("2.0", "a").replace("0.5", "b").replace("3.0", "c")
        expected = eval(source, {"np": np, "x": XS, **numbers})
        np.testing.assert_allclose(parse(text)(XS), expected, rtol=1e-6, atol=1e-12)
