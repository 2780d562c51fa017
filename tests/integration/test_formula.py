import math
import pickle
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import InputError, integration
from helpers.integration._formula import parse
from helpers.integration._formula.grammar import MOST_NESTING
from helpers.integration._formula.tokens import MOST_VALUES
from helpers.integration._formula.tree import FUNCTIONS

XS = np.array([0.3, 0.9, 1.7])


@pytest.mark.parametrize(
    "text",
    [
        "sqrt(4 - x**2)",
        "√(4−x²)",
        "y = SQRT(4-X^2)",
        "np.sqrt(4-x**2)",
        "f(x) = math.sqrt(4 – 𝑥^2)",
        "p(x) = sqrt(4 - x^2)",
        "lambda x: numpy.sqrt(4.0 - x ** 2)",
        " sqrt[4\N{NO-BREAK SPACE}- x^{2}]\n",
        "=SQRT(4-POWER(X;2))",
        "Y1=√(4-X²)",
        "Math.sqrt(4 - Math.pow(x, 2))",
        "√〖４－x^2\N{ZERO WIDTH SPACE}〗",
        r"$\sqrt{4-x^2}$",
        r"\[ f\left(x\right) = \sqrt[2]{4 - x^{2}} \, \mathrm{d}x. \]",
        r"\\sqrt{4-x^2}",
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
        ("csc x - cot x", lambda x: (1 - math.cos(x)) / math.sin(x)),
        ("coth x - csch x + sech x", lambda x: math.tanh(x / 2) + 1 / math.cosh(x)),
        ("max(1, x^2) + sec(2x)", lambda x: max(1, x * x) + 1 / math.cos(2 * x)),
    ],
)
def test_a_formula_means_what_a_mathematics_student_means(text, meaning):
    xs = XS.copy()
    assert np.broadcast_to(parse(text)(xs), 3) == pytest.approx([meaning(x) for x in XS])
    assert xs.tolist() == XS.tolist()
    assert parse(parse(text).reading) == parse(text)


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("sin x", "sin(x)"),
        ("sin 2πx", "sin(2*pi*x)"),
        ("sin x^2", "sin(x^2)"),
        ("sin x/x", "sin(x)/x"),
        ("ln x + 1", "ln(x) + 1"),
        ("ln 2x", "ln(2*x)"),
        ("x ln x - x", "x*ln(x) - x"),
        ("ln ln x", "ln(ln(x))"),
        ("ln x/ln 2", "ln(x)/ln(2)"),
        ("log3(x) + log5 x", "ln(x)/ln(3) + ln(x)/ln(5)"),
        ("ln|x| sin x", "ln(abs(x))*sin(x)"),
        ("ln|x|/2", "ln(abs(x))/2"),
        ("ln(x+1)^2", "(ln(x + 1))^2"),
        ("cos x * e^x", "cos(x)*e^x"),
        ("e^x cos x", "e^x*cos(x)"),
        ("e^x(x+1)", "e^x*(x + 1)"),
        ("e^x/x", "(e^x)/x"),
        ("e**x/2", "(e^x)/2"),
        ("2^x/ln 2", "(2^x)/ln(2)"),
        ("x^2/3", "(x^2)/3"),
        ("x^2(1-x)", "x^2*(1 - x)"),
        ("√3/2 + √2 sin x", "sqrt(3)/2 + sqrt(2)*sin(x)"),
        ("|x|+2|x-1|", "abs(x) + 2*abs(x - 1)"),
        ("|1-2|x||", "abs(1 - 2*abs(x))"),
        ("=x^3*SIN(x)", "x^3*sin(x)"),
        ("=1-x^2", "1 - x^2"),
        ("=-x^3", "-(x^3)"),
        ("=EXP(-POWER(x,2))/PI()", "exp(-(x^2))/pi"),
        ("=LOG(x,2)+LOG10(x)+LN(x)", "log2(x) + log10(x) + ln(x)"),
        ("=INT(x)+MOD(x,2)+ASINH(x)", "floor(x) + mod(x, 2) + arcsinh(x)"),
        ("pow(x, 0.5)", "x^0.5"),
        ("math.log(x, 3)", "ln(x)/ln(3)"),
        ("log₂x + log10 x + log_x 2", "log2(x) + log10(x) + (ln(2)/ln(x))"),
        ("2ᴇ3x", "2000*x"),
        ("½x + ³√x + x³√x + ∜x", "(1/2)*x + cbrt(x) + x^3*sqrt(x) + x^(1/4)"),
        ("⌊x⌋⌈x⌉", "floor(x)*ceil(x)"),
        (r"\sqrt{1-x^2}", "sqrt(1 - x^2)"),
        (r"\frac{\sin x}{x}", "sin(x)/x"),
        (r"\sqrt[3]{x} + \sqrt[5]{x+1}", "cbrt(x) + (x + 1)^(1/5)"),
        ("sqrt[3]{x}", "cbrt(x)"),
        (r"\frac12x + \dfrac\pi2", "(1/2)*x + pi/2"),
        (r"\sin\frac{\pi}{2}x", "sin((pi/2)*x)"),
        (r"\(2 \cdot \left( x+1 \right) e^{-x^2}\)", "2*(x + 1)*e^(-(x^2))"),
        (r"\log_{10}\left|x\right| \operatorname{sech}^2 x", "log10(abs(x))*(sech(x))^2"),
        ("\frac{1}{x}\times\tan x", "(1/x)*tan(x)"),
    ],
    ids=ascii,
)
def test_the_reading_shows_the_brackets_and_can_be_pasted_back(text, reading):
    assert parse(text).reading == reading
    assert parse(reading) == parse(text)


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("sin 2(x+1)", "sin(2*(x + 1)) or sin(2)*(x + 1)"),
        ("cos x e^x", "cos(x)*e^x or cos(x*e^x)"),
        ("ln x(x+1)", "ln(x*(x + 1)) or ln(x)*(x + 1)"),
        ("sin 2*x", "sin(2*x) or sin(2)*x"),
        ("sin x/2", "sin(x/2) or sin(x)/2"),
        ("sin x/(2pi)", "sin(x/(2*pi)) or sin(x)/(2*pi)"),
        ("sin 1/x", "sin(1/x) or sin(1)/x"),
        ("cos 2√x", "cos(2*sqrt(x)) or cos(2)*sqrt(x)"),
        ("ln sin x cos x", "ln(sin(x)*cos(x)) or ln(sin(x))*cos(x)"),
        ("sin|x|x", "sin(abs(x)*x) or sin(abs(x))*x"),
        ("ln 1+x", "ln(1 + x) or ln(1) + x"),
        ("sin(π/2)x", "sin((pi/2)*x) or sin(pi/2)*x"),
        (r"\ln(x+1)^2", "(ln(x + 1))^2 or ln((x + 1)^2)"),
        ("√2x", "sqrt(2*x) or sqrt(2)*x"),
        ("√4-x²", "sqrt(4 - x^2) or sqrt(4) - x^2"),
        ("√x²+1", "sqrt(x^2 + 1) or sqrt(x^2) + 1"),
        ("1/2x", "1/(2*x) or (1/2)*x"),
        ("1/2πx", "1/(2*pi*x) or (1/(2*pi))*x or (1/2)*pi*x"),
        ("e^2x", "e^(2*x) or (e^2)*x"),
        ("e^-2*x", "e^(-2*x) or (e^(-2))*x"),
        ("e^2(x+1)", "e^(2*(x + 1)) or (e^2)*(x + 1)"),
        ("e^x/2", "e^(x/2) or (e^x)/2"),
        ("e^-x^2/2", "e^(-(x^2)/2) or (e^(-(x^2)))/2"),
        ("x^1/2", "x^(1/2) or (x^1)/2"),
        ("2^3^2", "2^(3^2) or (2^3)^2"),
        ("=2^x^2", "2^(x^2) or (2^x)^2"),
        ("=EXP(-x^2)", "exp(-(x^2)) or exp((-x)^2)"),
        ("sin^-1 x", "arcsin(x) or (sin(x))^(-1)"),
        ("tan⁻¹(x)", "arctan(x) or (tan(x))^(-1)"),
        ("tan-1x", "arctan(x) or (tan(x))^(-1)"),
        ("=log(x)", "log10(x) or ln(x)"),
        ("LOG(x) - LOG(2)", "log10(x) - log10(2) or ln(x) - ln(2)"),
        ("log 10 x", "log10(x) or ln(10*x)"),
        ("log(2, x)", "log2(x) or ln(2)/ln(x)"),
        ("1½x", "(1 + 1/2)*x or 1*(1/2)*x"),
        ("|2|x|-1|", "abs(2*abs(x) - 1) or abs(2)*x*abs(-1)"),
    ],
    ids=ascii,
)
def test_where_readers_could_disagree_each_reading_is_offered(text, readings):
    with pytest.raises(InputError, match=re.escape(f"could mean {readings}. ")):
        parse(text)
    for reading in readings.split(" or "):
        assert parse(reading).reading == reading


def test_among_many_readings_the_one_that_keeps_to_a_habit_is_offered():
    with pytest.raises(InputError, match=re.escape(" + ".join(["e^(2*x)"] * 30))):
        parse("+".join(["e^2x"] * 30))


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("x^(1/3)", [-2, 0, 2]),
        ("x^(2/3)", [4, 0, 4]),
        ("(x+0)^(5/3)", [-32, 0, 32]),
        ("(x+0)^(4/3)", [16, 0, 16]),
        ("x^(-1/3)", [-0.5, math.inf, 0.5]),
        ("(4x)^0.2", [-2, 0, 2]),
        ("=POWER(x,1/3)", [-2, 0, 2]),
        (r"\sqrt[5]{4x}", [-2, 0, 2]),
        ("x + (-8)^(1/3)", [-10, -2, 6]),
        ("(2x)^(1/4)", [math.nan, 0, 2]),
        ("(x/8)^0.333", [math.nan, 0, 1]),
        ("(x/8)^pi", [math.nan, 0, 1]),
    ],
)
def test_odd_roots_of_negative_numbers_are_real_and_no_others_are(text, values):
    with np.errstate(all="ignore"):
        np.testing.assert_allclose(parse(text)(np.array([-8.0, 0, 8])), values)
        np.testing.assert_allclose([parse(text)(x) for x in (-8, 0.0, 8)], values)


def test_the_area_under_a_cube_root_counts_its_negative_side():
    run = integration.integrate("x^(1/3)", (-1, 8), n=4096, seed=1, method="sobol")
    assert run.estimate == pytest.approx(11.25, abs=0.01)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("__import__('os')", "'import' is not a known name"),
        ("x.real", "cannot contain '.'"),
        ("foo(x)", "'foo' is not a known name"),
        ("a x^2", "'a' is not a known name"),
        ("v(t) = a t^2", "Write x in place of t"),
        ("sqrt(4-x", r"without its closing '\)'"),
        ("(x]", "out of place"),
        ("(" * 10_000 + "x" + ")" * 10_000, "1,000 characters"),
        ("x" * 201, "200 numbers and letters"),
        ("(" * 21 + "x" + ")" * 21, "nested 20 deep"),
        ("x^" * 50 + "x", "nested 20 deep"),
        ("√" * 150 + "x", "nested 20 deep"),
        ("  ", "empty"),
        ("x +", "ends too soon"),
        ("x2", "missing before 2"),
        ("0,5x", "as in 0.5"),
        ("1e999", "too large"),
        ("1+x+x²…", "cannot contain"),
        ("=FLOOR(x,2)", "Only min, max"),
        ("max(x)", "two values"),
        ("ln^-1 x", "inverse function"),
        ("=$A$1^2", "Write x in place of the cell"),
        (r"\alpha x", r"^'\\alpha' is not a known name"),
        (r"x \% 2", r"cannot contain '\\'"),
        (r"\int_0^1 x\,dx", "only the function"),
        (r"\frac{1}", "ends too soon"),
    ],
    ids=lambda value: value[:20],
)
def test_a_refusal_names_the_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        parse(text)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("3t^2", "3x^2"),
        ("v(t) = 3t^2", "3x^2"),
        ("te^t dt", "x e^x"),
        ("y = πT tan T", "pi x tan x"),
        ("sint cost", "sin x cos x"),
        ("4 - y²", "4 - x^2"),
        ("sin θ", "sin x"),
        (r"\frac{\sin\theta}{\theta}", "sin(x)/x"),
        ("lambda u: np.exp(u)", "exp(x)"),
    ],
)
def test_a_formula_in_another_variable_is_offered_in_x(text, meant):
    with pytest.raises(InputError, match="Write x in place of") as refusal:
        parse(text)
    assert parse(str(refusal.value).partition("Try ")[2].removesuffix(".")) == parse(meant)


def test_the_largest_formulas_work_and_can_be_sent_to_another_process():
    assert parse("(" * MOST_NESTING + "x" + ")" * MOST_NESTING)(5) == 5
    longest = pickle.loads(pickle.dumps(parse("x+" * (MOST_VALUES // 2 - 1) + "x")))
    assert parse(longest.reading) == longest
    assert longest(1.0) == MOST_VALUES // 2
    assert pickle.loads(pickle.dumps(parse("x" * MOST_VALUES)))(1.0) == 1


PIECES = [*FUNCTIONS, *"xxxe0129.+-*/^()()[]|, ²⁻√π=_'", "pi", "np.", "y=", "**", "1e9"]
PIECES += ["log", "LOG", "pow", "½", "₂", *"{}$\\", r"\frac", r"\sqrt[", r"\left", r"\right"]


@settings(max_examples=300)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_gives_a_function_or_a_clear_refusal(text):
    try:
        formula = parse(text)
    except InputError as refusal:
        assert "looks like sqrt(4 - x^2)" in str(refusal) or refusal.offers
    else:
        with np.errstate(all="ignore"):
            values = np.asarray(formula(XS))
        assert values.dtype == float
        assert values.shape == (() if formula.is_constant else XS.shape)
        assert parse(formula.reading) == formula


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


@settings(max_examples=200)
@given(PYTHON)
def test_python_expressions_keep_the_precedence_that_python_gives_them(text):
    with np.errstate(all="ignore"):
        numbers = {"a": np.float64(2), "b": np.float64(0.5), "c": np.float64(3)}
        source = text.replace("2.0", "a").replace("0.5", "b").replace("3.0", "c")
        expected = eval(source, {"np": np, "x": XS, **numbers})
        try:
            readings = [parse(text)]
        except InputError as refusal:  # Only a step that nobody would write, as in x+2/2, is asked.
            assert "Some brackets may have been left out" in str(refusal)
            readings = [parse(offer.f) for offer in refusal.offers]
        # NumPy has no odd roots of negative numbers, so its NaN may be a number here.
        found = (np.where(np.isnan(expected), np.nan, reading(XS)) for reading in readings)
        assert any(np.allclose(each, expected, 1e-6, 1e-12, equal_nan=True) for each in found)
