import random
from collections import Counter
from math import ceil, log

import pytest

from helpers.bagels import next_guess, respond
from helpers.bagels.exercises import EXERCISES, check, solution


def sizes(secrets, guess):
    return Counter(respond(secret, guess) for secret in secrets)


def by_recursion(n, ways):
    return 1 if n == 1 else 1 + by_recursion(ceil((n - 1) / ways), ways)


def never_returns(secrets):
    while len(secrets) > 100:
        return secrets[0]
    while True:
        pass


@pytest.mark.parametrize("name", EXERCISES.by_name)
def test_the_solution_passes_when_pasted_into_the_notebook(name):
    notebook = {"respond": respond}
    exec(solution(name).plain, notebook)
    assert check(notebook[name])


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("is_secret", lambda text: len(set(text) & set("0123456789")) == len(text) == 3),
        ("wrong_replies", lambda s, clues: tuple(c[0] for c in clues if respond(s, c[0]) != c[1])),
        ("mean_pile", lambda ss, g: sum(n * (n / len(ss)) for n in sizes(ss, g).values())),
        ("guesses_needed", by_recursion),
        ("my_strategy", lambda secrets: random.Random(1).choice(secrets)),
        ("my_strategy", lambda secrets: secrets.pop()),
    ],
)
def test_other_correct_answers_pass(name, answer):
    verdict = check(answer, name)
    assert verdict, verdict


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("is_secret", lambda text: len(set(text)) == 3 and text.isdigit()),
        ("is_secret", lambda text: len(set(text)) == len(text) == 3),
        ("is_secret", lambda text: len(text) == 3 and text[0] != text[1] != text[2]),
        ("wrong_replies", lambda s, clues: [g for g, r in clues if respond(s, g) == r]),
        ("wrong_replies", lambda s, clues: [g for g, r in clues if respond(s, g) != r][:1]),
        ("mean_pile", lambda secrets, guess: len(secrets) / len(sizes(secrets, guess))),
        ("guesses_needed", lambda n, ways: 1 + ceil(log(n, max(ways, 2)))),
    ],
)
def test_typical_wrong_answers_fail(name, answer):
    assert check(answer, name).status == "wrong"


def test_a_strategy_is_ranked_among_the_others():
    verdict = check(lambda secrets: secrets[0], "my_strategy")
    assert "3,792 guesses" in verdict.message
    assert "next to catch is Random consistent" in verdict.message
    assert verdict.picture.title == "Your strategy takes place 6 of 7"


@pytest.mark.parametrize(
    ("strategy", "cause"),
    [
        (lambda secrets: "012", "stopped after 30 guesses"),
        (lambda secrets: next_guess([]), "stopped after 30 guesses"),
        (never_returns, "Does a loop never end"),
        (lambda secrets: print(secrets[0]), "return statement missing"),
        (lambda secrets: int(secrets[0]), "leading zero"),
        (lambda secrets: secrets[1], "IndexError"),
    ],
)
def test_a_strategy_that_cannot_finish_is_stopped(strategy, cause):
    verdict = check(strategy, "my_strategy")
    assert verdict.status == "wrong"
    assert cause in verdict.message
