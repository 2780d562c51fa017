"""All the answers here are model-written."""

import pytest

from helpers.bagels.exercises import EXERCISES, games, solution
from tests.bagels.answers import in_the_lesson

LONG = pytest.mark.exhaustive
PARAMETERS = {
    "is_secret": "text",
    "wrong_replies": "secret, clues",
    "mean_pile": "secrets, guess",
    "guesses_needed": "n, ways",
    "my_strategy": "secrets",
}
SIZES = "[len(pile) for pile in piles(secrets, guess).values()]"
WRONG = "[g for g, r in clues if respond(secret, g) != r]"
WITH_BEST_TOTAL = """
    def my_strategy(secrets):
        def total(guess):
            return sum(best_total(tuple(pile)) for pile in piles(secrets, guess).values())

        return min(secrets, key=total) if {} else secrets[0]
"""


def returning(name, expression):
    return in_the_lesson(name, f"def {name}({PARAMETERS[name]}): return {expression}")


@pytest.mark.parametrize(
    "name", [*list(EXERCISES.exercises)[:-1], pytest.param("my_strategy", marks=LONG)]
)
def test_the_solution_passes_when_pasted_into_the_notebook(name):
    assert in_the_lesson(name, solution(name).plain)


@pytest.mark.parametrize(
    ("name", "expression"),
    [
        ("is_secret", "len(set(text) & set('0123456789')) == len(text) == 3"),
        ("wrong_replies", f"tuple({WRONG})"),
        ("mean_pile", f"sum(n * (n / len(secrets)) for n in {SIZES})"),
        ("guesses_needed", "1 if n == 1 else 1 + guesses_needed(-((1 - n) // ways), ways)"),
        ("guesses_needed", "-int(-log2(n * (ways - 1) + 1) // log2(ways))"),
        ("my_strategy", "random.Random(1).choice(secrets)"),
        ("my_strategy", "secrets.pop()"),
    ],
)
def test_other_correct_answers_pass(name, expression):
    verdict = returning(name, expression)
    assert verdict, verdict


@LONG
def test_a_mean_that_sorts_the_piles_again_for_each_secret_is_not_too_slow():
    pile = "len(narrow(secrets, guess, respond(secret, guess)))"
    assert returning("mean_pile", f"sum({pile} for secret in secrets) / len(secrets)")


@pytest.mark.parametrize(
    ("name", "expression", "cause"),
    [
        ("is_secret", "text in GUESSES", "lets a digit repeat"),
        ("is_secret", "len(set(text)) == 3 and text.isdigit()", "not the length"),
        ("is_secret", "len(set(text)) == len(text) == 3", "whether the characters are digits"),
        ("is_secret", "text in GUESSES and text[0] != text[1] != text[2]", "first digit with"),
        ("is_secret", "text in SECRETS and int(text) > 99", "leading zero"),
        ("wrong_replies", WRONG.replace("!=", "=="), "were right"),
        ("wrong_replies", f"{WRONG}[:1]", "first wrong reply"),
        ("wrong_replies", f"sorted({WRONG})", "sorts"),
        ("wrong_replies", "[c for c in clues if respond(secret, c[0]) != c[1]]", "whole clues"),
        ("mean_pile", "sum(len(p) ** 2 for p in piles(secrets, guess)) / len(secrets)", "its keys"),
        ("mean_pile", f"sum({SIZES}) / len({SIZES})", "averages over the piles"),
        ("mean_pile", f"sum(n * n for n in {SIZES}) / 720", "divides by 720"),
        ("mean_pile", f"round(sum(n * n for n in {SIZES}) / len(secrets), 1)", "Do not round"),
        ("guesses_needed", "1 + min(k for k in range(20) if ways**k >= n)", "the last guess"),
        ("guesses_needed", "min(k for k in range(20) if ways**k - 1 > n * (ways - 1))", "<="),
        ("my_strategy", "'012'", "same guess"),
        ("my_strategy", "secrets[0] if secrets[1:] else '000'", "one candidate is left"),
        ("my_strategy", "secrets[0] if len(secrets) > 300 else '000'", "rule nothing out"),
        ("my_strategy", "print(secrets[0])", "It prints"),
        ("my_strategy", "int(secrets[0])", "gives a number"),
        ("my_strategy", "secrets[:1]", "one guess is wanted"),
        ("my_strategy", "secrets[1]", "past the end"),
        ("my_strategy", "best_total(secrets)", "A tuple can"),
    ],
)
def test_typical_wrong_answers_have_their_cause_named(name, expression, cause):
    verdict = returning(name, expression)
    assert verdict.status == "wrong"
    assert cause in verdict.cause


@pytest.mark.parametrize(
    ("test", "named"), [("True", True), ("number >= 0", False), ("text[0].isdigit()", False)]
)
def test_a_secret_is_not_whatever_int_can_read(test, named):
    source = f"""
        def is_secret(text):
            try:
                number = int(text)
            except ValueError:
                return False
            return len(text) == len(set(text)) == 3 and {test}
    """
    verdict = in_the_lesson("is_secret", source)
    assert (verdict.status, "int()" in verdict.message) == ("wrong", named)


def test_a_strange_wrong_answer_is_given_no_cause():
    verdict = returning("is_secret", "text in SECRETS and text != '987'")
    assert (verdict.status, verdict.cause) == ("wrong", None)


def test_a_strategy_is_ranked_among_the_others():
    verdict = returning("my_strategy", "secrets[0]")
    assert "3,792 guesses" in verdict.message
    assert "next to catch is Random consistent" in verdict.message
    assert verdict.picture.title == "Your strategy takes place 6 of 7"


@pytest.mark.parametrize(
    ("replier", "passes"), [("respond", True), ("bad_respond", False)], ids=["right", "wrong"]
)
def test_a_strategy_gets_the_replies_of_the_students_own_respond(replier, passes):
    notebook = {}
    source = f"""
        respond = hers = {replier}
        def my_strategy(secrets):
            assert (respond("395", "333"), respond("333", "395")[0]) == ("F", "F")
            return secrets[0]
    """
    assert bool(in_the_lesson("my_strategy", source, notebook)) == passes
    assert notebook["respond"] is notebook["hers"]


def test_a_strategy_that_never_returns_is_stopped(monkeypatch):
    monkeypatch.setattr(games, "SECONDS_PER_CALL", 0.3)
    verdict = in_the_lesson("my_strategy", "def my_strategy(s):\n while True: random.shuffle(s)")
    assert "Does a loop never end" in verdict.message


def test_an_endless_call_is_named_however_long_the_earlier_ones_took(monkeypatch):
    monkeypatch.setattr(games, "SECONDS_PER_CALL", 0.3)
    source = """
        from time import thread_time
        lengths = [0.05] * 10
        def my_strategy(secrets):
            end = thread_time() + (lengths.pop() if lengths else 1e9)
            while thread_time() < end:
                sum(range(10_000))
            return secrets[0]
    """
    assert "Does a loop never end" in in_the_lesson("my_strategy", source).message


def test_a_strategy_that_is_lost_in_best_total_may_be_right(monkeypatch):
    monkeypatch.setattr(games, "SECONDS_PER_CALL", 0.5)
    verdict = in_the_lesson("my_strategy", WITH_BEST_TOTAL.format("True"))
    assert "may be right, but is too slow" in verdict.message
    assert "best_total" in verdict.cause
    assert "loop" not in verdict.message


@LONG
def test_a_strategy_that_keeps_best_total_for_the_end_passes():
    verdict = in_the_lesson("my_strategy", WITH_BEST_TOTAL.format("len(secrets) == 3"))
    assert verdict, verdict
