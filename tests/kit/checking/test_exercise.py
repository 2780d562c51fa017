import pytest

from helpers import InputError
from helpers.kit.checking.exercise import Exercises, by_cases


def total(numbers: list[int]) -> int:
    return sum(numbers)


EXERCISES = Exercises(by_cases(total, "Add them <all> up.", lambda: [([],), ([1],), ([1, 2],)]))


def verdict(source):
    notebook = {}
    exec(source, notebook)
    return EXERCISES.check(notebook["total"])


@pytest.mark.parametrize("body", ["...", "pass", "'''Add up.'''", "'''Add up.'''\n    ..."])
def test_a_stub_is_not_started(body):
    assert verdict(f"def total(numbers):\n    {body}").status == "not started"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("return len(numbers)", "total([1, 2])\nshould give 3\nbut gave 2"),
        ("return 0", "total([1])\nshould give 1\nbut gave 0"),
        ("print(sum(numbers))", "Is a return statement missing?"),
        ("return numbers[0]", "total([]) raised IndexError: list index out of range (line 2)."),
        ("while True: pass", "Does a loop never end?"),
        ("while True:\n        try: print(1)\n        except Exception: pass", "never end"),
        ("return total(numbers)", "RecursionError"),
        ("raise SystemExit", "SystemExit"),
        ("return __import__('numpy').zeros(2)", "but gave array"),
    ],
)
def test_a_wrong_answer_gets_the_simplest_failing_case(body, message, capsys):
    result = verdict(f"def total(numbers):\n    {body}")
    assert not result
    assert message in result.message
    assert capsys.readouterr().out == ""


def test_a_correct_answer_may_use_up_its_argument():
    assert verdict("def total(ns):\n    return sum(ns.pop() for _ in range(len(ns)))")


def test_what_a_student_returns_stays_text():
    html = verdict("def total(numbers):\n    return '<img src=x>'")._text().html
    assert "&lt;img" in html
    assert "<img" not in html


def test_hint_and_solution():
    assert "&lt;all&gt;" in EXERCISES.hint("total").html
    assert EXERCISES.solution(total).plain == "def total(numbers):\n    return sum(numbers)"


def test_misuse_is_explained():
    with pytest.raises(InputError, match="Leave off its brackets"):
        EXERCISES.check(total([1]))
    with pytest.raises(InputError, match="one of 'total', not 'sum'"):
        EXERCISES.check(sum)
