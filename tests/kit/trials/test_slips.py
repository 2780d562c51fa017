"""Beginners' slips in a plain function, each with what they are told."""

import random
import sys
from concurrent.futures import ThreadPoolExecutor
from random import seed as reseed

import numpy as np
import pytest

from helpers import InputError, simulate, three_card
from helpers.kit.trials import caller


def coin():
    return random.random() < 0.5


def rarely(result, usually=1):
    return lambda: result if random.random() < 0.002 else usually


def divides():
    return 1 / random.randrange(500)


def generates():
    yield coin()


def refusal(trial, **keywords):
    with pytest.raises(InputError) as caught:
        simulate(trial, 5000, seed=1, **keywords)
    return str(caught.value)


REFUSED = {
    "called": (True, "without brackets"),
    "no return": (lambda: print(coin()), "Is a return statement missing"),
    "rarely no return": (rarely(None), "Is a return statement missing"),
    "yield": (generates, "Use return, not yield"),
    "False and 0": (rarely(0, False), "gave True or False in one trial and 0 in another"),
    "1 and True": (rarely(True), "gave a number in one trial and True in another"),
    "0.5 and False": (rarely(False, 0.5), "gave a number in one trial and False in another"),
    "0.5 and None": (rarely(None, 0.5), "Is a return statement missing"),
    "0.5 and text": (rarely("1", 0.5), "gave a number in one trial and '1' in another"),
    "0.5 and a root of -1": (rarely((-1) ** 0.5, 0.5), "but a result must be"),
    "0.5 and NumPy's root": (rarely(np.complex128(2 + 1j), 0.5), "but a result must be"),
    "True and an array": (rarely(np.ones(3), True), "gave True or False in one trial and array("),
    "1 and text": (rarely("1"), "gave a number in one trial and '1' in another"),
    "nan": (rarely(np.nan), "gave nan"),
    "infinity": (rarely(-np.inf), "infinite or too large"),
    "huge": (rarely(10**400), "infinite or too large"),
    "set": (lambda: {coin(), 2}, "add ask="),
    "list of one": (lambda: random.choices("HT"), "add [0]"),
    "array of no length": (lambda: np.where(coin(), 1, -1), "add .item()"),
    "no brackets": (lambda: random.random, "To call it, add brackets"),
    "labels": (lambda: str(random.random()), "more than 1,000 different texts"),
    "exception": (
        divides,
        f"Error: division by zero (line {divides.__code__.co_firstlineno + 1}: return 1",
    ),
    "exit": (lambda: sys.exit(), "raised SystemExit"),
    "random.seed": (lambda: random.seed() or coin(), "calls random.seed (line"),
    "np.random.seed": (lambda: np.random.seed(1) or coin(), "calls random.seed"),  # noqa: NPY002
    "imported seed": (lambda: reseed(1) or coin(), "calls random.seed"),
    "missing setting": (lambda people: 1, "needs a value for people"),
    "its own n": (lambda n: 1, "Give the number of trials first"),
    "its own seed": (lambda seed: 1, "Give the parameter another name"),
}


# A user gets only a warning for a complex number, so that must not be what refuses it.
@pytest.mark.filterwarnings("ignore::numpy.exceptions.ComplexWarning")
@pytest.mark.parametrize(("trial", "message"), REFUSED.values(), ids=REFUSED)
def test_a_slip_is_refused_with_its_cause(trial, message):
    assert message in refusal(trial)
    assert random.seed == reseed


@pytest.mark.parametrize(
    ("trial", "keywords", "message"),
    [
        (coin, {"peeple": 2}, "no setting called peeple"),
        (coin, {"exact": 50}, "from 0 to 1"),
        (coin, {"exact": "half"}, "must be a number"),
        (coin, {"exact": np.nan}, "must be a number"),
        (coin, {"exact": lambda people: 1}, "here there are none"),
        (lambda a=1, b=2: coin(), {"exact": lambda c=1: 1}, "by name: a, b"),
        (lambda: random.choice("HT"), {"exact": 0.5}, "must be a dict"),
        (lambda: random.choice("HT"), {"exact": {"H": 0.7, "T": 0.7}}, "add up to 1.4"),
        (lambda: random.randint(1, 2), {"exact": {1: 0.7, 2: 0.7}}, "add up to 1.4"),
    ],
)
def test_bad_keywords_are_refused(trial, keywords, message):
    assert message in refusal(trial, **keywords)


def spins():
    while True:
        pass


def spins_and_swallows():
    try:
        spins()
    except:  # noqa: E722
        return 1


@pytest.mark.parametrize("trial", [spins, spins_and_swallows])
def test_a_trial_that_never_ends_is_stopped(trial, monkeypatch):
    monkeypatch.setattr(caller, "PATIENCE_SECONDS", 0.1)
    assert "Does a loop never end?" in refusal(trial)


def test_an_endless_trial_is_stopped_on_a_worker_thread_too(monkeypatch):
    monkeypatch.setattr(caller, "PATIENCE_SECONDS", 0.5)
    with ThreadPoolExecutor(1) as pool:
        message = refusal(lambda: random.random() > 0.002 or spins(), executor=pool)
    assert "Does a loop never end?" in message


def test_printing_is_hidden_and_noted(capsys):
    run = simulate(lambda: (random.random() < 0.002 and print("rare")) or coin(), 5000, seed=1)
    assert ["prints is hidden" in note for note in run.notes] == [True]
    assert capsys.readouterr().out == ""


def test_exact_may_be_a_column_of_a_table_or_rounded():
    def hand():
        return three_card.classify(random.sample(range(52), 3))

    run = simulate(hand, 100, seed=1, exact=three_card.exact()["probability"])
    assert run.table.exact["Pair"] == 3744 / 22100
    sixths = dict.fromkeys("123456", 0.17)
    assert simulate(lambda: random.choice("123456"), 100, exact=sixths).table.exact["6"] == 0.17


def test_a_misspelled_label_is_noted():
    run = simulate(lambda: random.choice(["heads", "tails"]), 100, seed=1, exact={"Heads": 0.5})
    assert ["'Heads' has an exact value but never came up" in n for n in run.notes] == [True]
