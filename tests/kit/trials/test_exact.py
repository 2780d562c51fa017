"""exact() against closed forms, against simulate(), and on what it must refuse."""

import os
import random
import secrets
import threading
import time
from collections import Counter
from datetime import datetime
from fractions import Fraction as F
from functools import cache
from itertools import accumulate, pairwise
from math import comb, factorial, floor, perm
from random import choices, randint, sample
from random import random as uniform_by_another_name

import numpy as np
import pytest
from numpy.random import default_rng
from scipy import stats

from helpers import InputError, exact, simulate, three_card
from helpers.kit.trials import caller, tree

OWN, NUMPY = random.Random(1), np.random.default_rng(1)
DECK, TICKETS, bank = list("abc"), iter(range(1000)), 100


def die(sides=6):
    return random.randint(1, sides)


def dice(count=2):
    return tuple(die() for _ in range(count))


def heads(n=10, p=0.5):
    return sum(random.random() < p for _ in range(n))


def shuffled(things):
    things = list(things)
    random.shuffle(things)
    return things


def bad_order():
    cards = list("ABC")
    for i in range(3):
        j = random.randrange(3)
        cards[i], cards[j] = cards[j], cards[i]
    return "".join(cards)


def monty(knows=True):
    car, pick = random.randrange(3), random.randrange(3)
    opened = random.choice([d for d in range(3) if d != pick and not (knows and d == car)])
    return opened != car, pick != car


def patient():
    ill = random.random() < 0.01
    return {"ill": ill, "positive": random.random() < (0.9 if ill else 1 - 0.95)}


def polya(draws=5):
    urn = ["red", "blue"]
    for _ in range(draws):
        urn.append(random.choice(urn))
    return urn.count("red") - 1


def series():
    wins = Counter()
    while max(wins.values(), default=0) < 4:
        wins[random.choice("AB")] += 1
    return wins.total()


def first_head(most=60):
    return next((k for k in range(1, most) if random.random() < 0.5), most)


def bands():
    u = random.random()
    return "low" if u < 0.2 else "middle" if 0.1 < u <= 0.7 else "high"


def walk(steps=8):
    return list(accumulate(random.choice([-1, 1]) for _ in range(steps)))


def secretary():
    ranks = shuffled(range(5))
    return next((r for r in ranks[2:] if r > max(ranks[:2])), None) == 4


def top_card():
    random.shuffle(DECK)
    return DECK.pop()


def bets():
    global bank
    for _ in range(2):
        bank += random.choice([-1, 1])
    return bank


def boxes():
    return shuffled(random.choice(["GG", "GS", "SS"]))


def binomial(n, p):
    return {k: comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(n + 1)}


def even(values):
    return dict.fromkeys(values, F(1, len(values)))


TEXTBOOK = {
    "a die": (die, {}, even(range(1, 7))),
    "seven": (lambda: die() + die() == 7, {}, F(1, 6)),
    "two dice": (dice, {"ask": sum}, {t: F(6 - abs(t - 7), 36) for t in range(2, 13)}),
    "the larger": (dice, {"ask": max}, {k: F(2 * k - 1, 36) for k in range(1, 7)}),
    "a six, if high": (dice, {"given": lambda r: sum(r) > 9, "ask": lambda r: 6 in r}, F(5, 6)),
    "Galileo": (dice, {"count": 3, "ask": lambda r: sum(r) == 10}, F(27, 216)),
    "de Méré": (dice, {"count": 4, "ask": lambda r: 6 in r}, 1 - F(5, 6) ** 4),
    "Yahtzee": (dice, {"count": 5, "ask": lambda r: len(set(r)) == 1}, F(1, 1296)),
    "fair coins": (heads, {"n": 8}, binomial(8, F(1, 2))),
    "bent coins": (heads, {"n": 6, "p": 0.3}, binomial(6, F(3, 10))),
    "roulette": (heads, {"n": 3, "p": 18 / 38}, binomial(3, F(9, 19))),
    "a certainty": (heads, {"n": 3, "p": 1}, {3: 1}),
    "a royal flush": (lambda: random.random() < 4 / 2598960, {}, F(1, 649740)),
    "a fraction": (lambda: F(2, 7) > random.random(), {}, F(2, 7)),
    "NumPy's bound": (lambda: np.float64(0.25) > random.random(), {}, F(1, 4)),
    "two girls": (choices, {"population": "BG", "k": 2, "given": lambda c: "G" in c},
                  even([("B", "G"), ("G", "B"), ("G", "G")])),
    "Monty Hall": (monty, {"ask": all}, F(2, 3)),
    "a forgetful host": (monty, {"knows": False, "given": lambda r: r[0], "ask": all}, F(1, 2)),
    "Bayes": (patient, {"given": lambda p: p["positive"], "ask": lambda p: p["ill"]}, F(2, 13)),
    "Bertrand": (boxes, {"given": lambda c: c[0] == "G", "ask": lambda c: c[1] == "G"}, F(2, 3)),
    "hats": (lambda: all(i != x for i, x in enumerate(shuffled(range(6)))), {},
             sum(F((-1) ** k, factorial(k)) for k in range(7))),
    "birth months": (lambda: len({die(12) for _ in range(3)}) < 3, {}, 1 - F(perm(12, 3), 12**3)),
    "bad shuffle": (bad_order, {}, dict.fromkeys(["ABC", "CAB", "CBA"], F(4, 27))
                    | dict.fromkeys(["ACB", "BAC", "BCA"], F(5, 27))),
    "two aces": (lambda: max(random.sample(range(52), 2)) < 4, {}, F(1, 221)),
    "no card twice": (lambda: len(set(sample(range(22), 3))), {}, {3: 1}),
    "an urn": (lambda: random.sample("RB", 3, counts=[3, 4]).count("R"), {},
               {k: F(comb(3, k) * comb(4, 3 - k), comb(7, 3)) for k in range(4)}),
    "Pólya": (polya, {}, even(range(6))),
    "best of seven": (series, {}, {4: F(1, 8), 5: F(1, 4), 6: F(5, 16), 7: F(5, 16)}),
    "a long wait": (first_head, {}, {k: F(1, 2 ** min(k, 59)) for k in range(1, 61)}),
    "ballot": (walk, {"given": lambda w: w[-1] == 2, "ask": lambda w: min(w) > 0}, F(2, 8)),
    "Catalan": (walk, {"ask": lambda w: min(w) >= 0 == w[-1]}, F(14, 256)),
    "rises": (lambda: sum(a < b for a, b in pairwise(shuffled(range(4)))), {},
              {0: F(1, 24), 1: F(11, 24), 2: F(11, 24), 3: F(1, 24)}),
    "secretary": (secretary, {}, F(13, 30)),
    "one draw, twice": (bands, {}, {"low": F(1, 5), "middle": F(1, 2), "high": F(3, 10)}),
    "weights": (lambda: choices("abcd", [0.1, 0.2, 0, 0.7])[0], {},
                {"a": F(1, 10), "b": F(1, 5), "d": F(7, 10)}),
    "odds": (lambda: random.choices("ab", cum_weights=[1, 3])[0] == "a", {}, F(1, 3)),
    "steps": (lambda: random.randrange(10, 0, -3), {}, even([1, 4, 7, 10])),
    "imported": (lambda: randint(1, 4), {}, even([1, 2, 3, 4])),
    "her own generator": (lambda: OWN.randint(1, 2) + (OWN.random() < 0.5), {"ask": str},
                          {"1": F(1, 4), "2": F(1, 2), "3": F(1, 4)}),
    "a die from a decimal": (lambda: int(random.random() * 6) + 1, {}, even(range(1, 7))),
    "towards zero": (lambda: int(random.uniform(-2, 2)), {}, {-1: F(1, 4), 0: F(1, 2), 1: F(1, 4)}),
    "downwards": (lambda: floor(1 - 3 * random.random()), {}, even([-2, -1, 0])),
    "renamed": (lambda: uniform_by_another_name() < 0.2, {}, F(1, 5)),
    "a shared deck": (top_card, {}, even("abc")),
    "a bankroll outside": (bets, {}, {98: F(1, 4), 100: F(1, 2), 102: F(1, 4)}),
    "an iterator outside": (lambda: next(TICKETS) + die(2), {}, even([1, 2])),
    "bits": (lambda: random.getrandbits(2), {}, even(range(4))),
}  # fmt: skip


@pytest.mark.parametrize(("trial", "keywords", "answer"), TEXTBOOK.values(), ids=TEXTBOOK)
def test_textbook_problems(trial, keywords, answer):
    counted = exact(trial, **keywords)
    assert counted == answer
    assert (DECK, bank) == (list("abc"), 100)
    assert {type(p) for p in (counted.values() if type(answer) is dict else [counted])} == {F}


def test_results_come_in_order_and_a_dict_is_its_items():
    assert list(exact(lambda: -die(3))) == [-3, -2, -1]
    assert exact(patient)[("ill", True), ("positive", True)] == F(9, 1000)


@pytest.mark.exhaustive
def test_every_three_card_deal():
    counted = exact(lambda: three_card.classify(random.sample(range(52), 3)))
    assert {name: p * 22100 for name, p in counted.items()} == dict(three_card.exact()["count"])


STEPS = [
    lambda x: x + random.randint(-1, 2),
    lambda x: x * random.choice([1, 1, 2]),
    lambda x: x + sum(random.sample(range(abs(x) % 3 + 2), 2)),
    lambda x: x + shuffled([0, 1, x])[0],
    lambda x: x + random.choices([0, 1, 5], [1, abs(x), 0.5])[0],
    lambda x: x + (random.random() < 1 / (1 + abs(x))),
    lambda x: x + len(bands()),
    lambda x: x + random.randrange(3) if x % 2 else x + int(2.5 * random.random()),
]


@pytest.mark.parametrize("seed", range(12))
def test_the_answer_lies_where_simulate_says(seed):
    steps = random.Random(seed).choices(STEPS, k=4)

    def trial():
        x = 1
        for step in steps:
            x = step(x)
        return str(x)

    counted, counts = exact(trial), simulate(trial, 2000, seed=seed).table["count"]
    assert sum(counted.values()) == 1
    assert set(counts.index) <= set(counted)
    for result, chance in counted.items():
        low, high = stats.binom.interval(1 - 1e-5, 2000, float(chance))
        assert low <= counts.get(result, 0) <= high


def until(face):
    rolls = 1
    while random.randint(1, 6) != face:
        rolls += 1
    return rolls


@cache
def cached_die():
    return die()


def swallows():
    try:
        return random.gauss() > 0
    except:  # noqa: E722
        return True


def rewinds():
    saved, first = random.getstate(), die()
    random.setstate(saved)
    return first == die()


def on_a_thread():
    thread = threading.Thread(target=(rolls := []).extend, args=[(die() for _ in "a")])
    thread.start()
    thread.join()
    return rolls[0] + die()


def seldom(source):
    return lambda: dice() == (6, 5) and source() < 1e-9


SOURCE, CONTINUOUS = "cannot follow", "continuous"
REFUSED = {
    "a decimal": (lambda: random.random(), CONTINUOUS, "random.random()"),
    "in a tuple": (lambda: (1, random.random()), CONTINUOUS, "(1, random.random())"),
    "two decimals": (lambda: random.random() < random.random(), CONTINUOUS, "< random"),
    "their sum": (lambda: random.random() + random.random() < 1, CONTINUOUS, "+ random"),
    "a square": (lambda: random.random() ** 2 < 0.5, CONTINUOUS, "** 2"),
    "as text": (lambda: str(random.random())[2], CONTINUOUS, "str("),
    "in an array": (lambda: np.array([random.random()], float)[0] < 1, CONTINUOUS, "np.array"),
    "normal": (lambda: random.normalvariate() > 0, CONTINUOUS, "normalvariate"),
    "swallowed": (swallows, CONTINUOUS, "gauss"),
    "its type": (lambda: isinstance(random.random(), float), "not do the same", ""),
    "np.random": (lambda: np.random.randint(6), SOURCE, "np.random"),  # noqa: NPY002
    "a Generator": (seldom(lambda: NUMPY.random()), SOURCE, "NUMPY.random"),
    "SciPy": (seldom(lambda: stats.uniform.rvs()), SOURCE, "rvs"),
    "a new Generator": (seldom(lambda: default_rng(42).random()), SOURCE, "default_rng"),
    "a new Random": (seldom(lambda: random.Random(1).random()), SOURCE, "Random(1)"),
    "secrets": (seldom(lambda: secrets.randbelow(9)), SOURCE, "randbelow"),
    "urandom": (seldom(lambda: os.urandom(1)[0]), SOURCE, "urandom"),
    "rng": (lambda rng: rng.integers(6), SOURCE, "rng.integers"),
    "a memory": (lambda: die() + cached_die(), "not do the same", "randint"),
    "an object": (lambda: random.choice([object()]), "ask=str", ""),
    "the clock": (seldom(lambda: time.time() % 2), SOURCE, "time.time"),
    "the date": (lambda: die() + datetime.now().second, SOURCE, "now"),
    "a seed": (lambda: random.seed(1) or die(), SOURCE, "seed"),
    "a saved state": (rewinds, SOURCE, "getstate"),
    "a thread": (on_a_thread, SOURCE, ""),
    "no chance": (lambda: True, "nothing to count", ""),
    "until a six": (lambda: until(6), "end", "!= face"),
    "until a one": (lambda: until(1), "end", "!= face"),
    "until a head": (lambda: first_head(10**9), "endless", "range(1, most)"),
    "a whole deck": (lambda: shuffled(range(52))[die()], "too many paths", "random.shuffle"),
    "five cards": (lambda: min(random.sample(range(52), 5)), "too many paths", "sample"),
    "an error": (lambda: 1 / (die() - 4), "ZeroDivisionError", "1 / (die()"),
    "no return": (lambda: print(die()), "return statement missing", ""),
    "False and 0": (lambda: random.choice([False, 0]), "the same kind", ""),
    "nan": (lambda: die() * np.nan, "cannot be counted", ""),
}


@pytest.mark.parametrize(("trial", "cause", "line"), REFUSED.values(), ids=REFUSED)
def test_what_cannot_be_counted_is_refused_with_its_line(trial, cause, line, monkeypatch):
    monkeypatch.setattr("helpers.kit.trials.choices.MOST_CHOICES", 100)
    before = dict(vars(random)), dict(vars(random.Random)), random.getstate()
    with pytest.raises(InputError, match=cause) as caught:
        exact(trial)
    assert line in str(caught.value).partition("(line ")[2]
    assert (vars(random), vars(random.Random), random.getstate()) == before


def test_an_endless_tree_that_deepens_slowly_is_given_up(monkeypatch):
    monkeypatch.setattr(tree, "LEAST_STEPS", 1000)

    def trial():
        while random.random() > 0.5:
            pass
        return die(10)

    with pytest.raises(InputError, match="endless"):
        exact(trial)


def test_a_loop_with_no_choice_in_it_is_stopped(monkeypatch):
    monkeypatch.setattr(caller, "PATIENCE_SECONDS", 0.1)
    with pytest.raises(InputError, match="never end"):
        exact(lambda: any(False for _ in range(10**12)))


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"given": lambda roll: sum(roll) > 12}, "can never hold"),
        ({"given": lambda roll: [face == 6 for face in roll]}, "must say True or False"),
        ({"given": True}, "without brackets"),
        ({"cuont": 3}, "no setting called cuont"),
    ],
)
def test_a_bad_question_is_refused(keywords, cause):
    with pytest.raises(InputError, match=cause):
        exact(dice, **keywords)


def test_a_number_of_trials_is_refused():
    with pytest.raises(InputError, match=r"Write exact\(dice\)"):
        exact(dice, 1000)


def test_a_trials_own_parameters_get_their_keywords():
    assert exact(lambda given, ask: die(given) + ask, given=1, ask=2) == {3: 1}


def test_only_long_work_shows_progress(monkeypatch, capsys):
    exact(dice)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(tree, "QUIET_SECONDS", 0)
    monkeypatch.setattr(caller, "SLICE_SECONDS", 0.001)
    exact(dice, count=5, ask=sum)
    shown = capsys.readouterr().err
    assert "% " in shown
    assert shown.endswith("100% \n")
