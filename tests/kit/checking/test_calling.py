"""Whatever a student's function does, the check ends with a verdict."""

import builtins
import random
import signal
import sys
import time
import weakref
from dataclasses import replace

import numpy as np
import pytest

from helpers.kit.checking import time_limits
from helpers.kit.checking.calls import Mistake, Script, attempt, attempt_number, perform
from helpers.kit.checking.exercise import Exercise, Exercises, by_cases
from tests.kit.checking.answers import judged


def half(n):
    return n / 2


HALF = by_cases(half, "Divide.", lambda: [(n,) for n in range(1, 50)], most_lines=20_000)


def verdict(body, exercise=HALF, **names):
    return judged(Exercises(exercise), "def half(n):\n " + body.replace("\n", "\n "), **names)


@pytest.mark.parametrize(
    "body",
    [
        "while True: pass",
        "while True:\n try: n += 1\n except: pass",
        "while True:\n try:\n  while True:\n   try: n += 1\n   except: pass\n except: pass",
        "def spin():\n while True: pass\nwhile True:\n try: spin()\n except BaseException: pass",
        "while True:\n try: n += 1\n finally: continue",
        "try:\n while True: n += 1\nexcept: return 0.5",
    ],
)
def test_an_endless_loop_is_stopped_whatever_it_catches(body):
    before = sys.gettrace()
    assert "Does a loop never end?" in verdict(body).message
    assert sys.gettrace() is before


@pytest.mark.parametrize(
    "body",
    [
        "while True:\n try: random.shuffle(cards)\n except: pass",
        "while True: sorted(cards)",
        "statistics.mean(itertools.count())",
    ],
)
def test_an_endless_loop_in_a_library_runs_out_of_time(body):
    names = {name: __import__(name) for name in ("random", "statistics", "itertools")}
    result = verdict(body, replace(HALF, seconds=0.1), cards=list(range(20_000)), **names)
    assert "time was up" in result.message


def test_the_trace_function_outlives_a_stop():
    """Python 3.11 calls it once more after a stop inside the collector, even if it was freed."""
    tracers = []
    home = {"note": lambda: tracers.append(weakref.ref(sys.gettrace()))}
    exec("def endless():\n note()\n while True: pass", home)
    watch = time_limits.Watch(home, most_lines=50)
    with pytest.raises(time_limits.Stopped):
        watch.run(home["endless"])
    assert tracers[0]() is not None


def test_a_loop_that_fills_memory_is_stopped(monkeypatch):
    monkeypatch.setattr(time_limits, "MOST_BYTES", 20 * 2**20)
    assert "filling 20 MB" in verdict("kept = []\nwhile True: kept.append('x' * 10**6 * n)").message


def test_a_flood_of_output_is_stopped():
    assert "after printing" in verdict("while True: print('x' * 50_000 * n)").message


def test_right_but_slow_is_not_called_endless():
    body = "start = clock()\nwhile clock() < start + 0.01: sum(range(9999))\nreturn n / 2"
    message = verdict(body, replace(HALF, seconds=0.2), clock=time.thread_time).message
    assert "may be right, but is too slow" in message
    assert "never end" not in message


def test_interrupt_gets_past_a_bare_except():
    earlier = signal.signal(signal.SIGINT, signal.default_int_handler)
    body = "while True:\n try: n == 9 and signal.raise_signal(signal.SIGINT); n += 1\n except: pass"
    try:
        with pytest.raises(KeyboardInterrupt):
            verdict(body, signal=signal)
    finally:
        signal.signal(signal.SIGINT, earlier)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("exit()", "Use return"),
        ("quit(n / 2)", "Use return"),
        ("import sys; sys.exit()", "Use return"),
        ("return int(input('n? ')) / 2", "input()"),
        ("while True:\n try: return int(input()) / 2\n except: print('Again')", "input()"),
        ("import sys; sys.stdin.readline()", "input()"),
        ("yield n / 2", "yield"),
        ("return (x for x in [n])", "generator"),
        ("return m / 2", "Nothing is called m"),
        ("return 2 / n", "upside down"),
        ("return [0][n]", "past the end"),
        ("return {}[n]", "looks up 1,"),
        ("return [n].sort()[0]", "uses None"),
        ("return int('T')", "the text 'T'"),
        ("return '1' + n", "mixes text"),
        ("return range(n / 2)", "whole number"),
        ("return n(0.5)", "type int like a function"),
        ("return n * 2.0 ^ -1", "for a power"),
        ("return half / 2", "brackets of a call"),
        ("return f'{n / 2:.0f}'", "rounded text"),
        ("print(n / 2)", "prints"),
        ("n / 2", "return statement"),
        ("return -n / 2", "sign"),
        ("return 50 * n", "percentage"),
        ("return 1 - n / 2", "opposite"),
        ("return round(n / 2)", "Do not round"),
        ("return n // 2", "decimal point"),
        ("return str(n / 2)", "text"),
        ("return helper(n)", "helper, which is not written yet"),
    ],
)
def test_general_slips_are_named(body, cause):
    real = builtins.input, builtins.exit, sys.stdin, sys.stdout
    result = verdict(body, helper=lambda n: None)
    assert result.status == "wrong"
    assert cause in result.cause
    assert result.message.endswith(result.cause)
    assert (builtins.input, builtins.exit, sys.stdin, sys.stdout) == real


@pytest.mark.parametrize(
    "body", ["return -n / 2 if n < 40 else n", "return 0", "return 50", "return 10**5000"]
)
def test_a_cause_must_fit_every_case(body):
    result = verdict(body)
    assert (result.status, result.cause) == ("wrong", None)


def test_a_misconception_is_named_only_when_all_cases_agree():
    known = by_cases(half, "", HALF.judge.cases, misconceptions={"It doubles.": lambda n: 2 * n})
    assert verdict("return n + n", known).cause == "It doubles."
    assert verdict("return n + 1", known).cause is None


def test_the_exit_of_a_notebook_is_not_called():
    from IPython.core.autocall import ZMQExitAutocall

    assert "Use return" in verdict("exit()", exit=ZMQExitAutocall(None)).cause


def test_an_enormous_integer_is_no_number():
    with pytest.raises(Mistake, match="more than 60 digits"):
        attempt_number(lambda: 10**5000)


def test_a_message_shows_the_argument_that_was_passed():
    with pytest.raises(Mistake, match=r"\(\[1, 2\]\) raised IndexError"):
        attempt(lambda items: [items.pop() for _ in range(3)], [1, 2])


def test_numbers_are_short_unless_they_differ_late():
    assert verdict("return n / 3").message == "half(1)\nshould give 0.5\nbut gave 0.333333"
    assert verdict("return n / 2 + 1e-7 / 3").message.endswith("0.500000033")


def test_a_check_has_its_own_random_numbers():
    def judge(function):
        return f"{random.random()} {np.random.random()}"  # noqa: NPY002

    lucky = Exercise("half", "", judge)
    random.seed(1)
    state = random.getstate()
    first = verdict("return 1", lucky).message
    assert random.getstate() == state
    random.seed(2)
    assert verdict("return 1", lucky).message == first


def test_a_typist_sees_each_prompt_and_may_end_the_game():
    def game():
        while input("Guess? ") != "7":
            time.sleep(100)
            print("No")
        sys.exit()

    prompts, lines = [], iter("37")
    perform(game, typed=lambda shown: prompts.append(shown) or next(lines))
    assert prompts == ["Guess? ", "No\nGuess? "]
    with pytest.raises(Mistake, match=r"given the lines \['1'\], but asked for more: 'Guess\?'"):
        perform(game, typed=Script(["1"]))


def test_figures_are_kept_and_not_shown():
    from matplotlib import pyplot

    before = pyplot.get_fignums()
    done = perform(lambda: (pyplot.figure(), pyplot.plot([1, 2]), pyplot.show()))
    assert [len(figure.axes[0].lines) for figure in done.figures] == [1]
    assert pyplot.get_fignums() == before


def test_a_long_check_shows_that_it_is_working(monkeypatch):
    shown, clock = [], iter(range(1000))
    monkeypatch.setattr("helpers.kit.checking.verdict._sign", lambda: shown.append)
    monkeypatch.setattr("helpers.kit.checking.verdict.monotonic", lambda: next(clock))
    assert verdict("return n / 2")
    assert (shown[0], shown[-1]) == ("Checking half: 1 s", "")
