"""What a condition costs over a bare loop, and what counting costs over simulating."""

import random
from functools import partial

from helpers import exact, simulate
from tests.benchmarks.harness import Result, best_times, peak_mib

TRIALS, DEALS = 300_000, 52 * 51 * 50
DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]


def dice():
    return random.randint(1, 6), random.randint(1, 6)


def is_high(roll):
    return sum(roll) >= 10


def has_six(roll):
    return 6 in roll


def bare_loop():
    kept = sixes = 0
    for _ in range(TRIALS):
        if is_high(roll := dice()):
            kept += 1
            sixes += has_six(roll)
    return sixes / kept


def is_flush():
    first, second, third = random.sample(DECK, 3)
    return first[1] == second[1] == third[1]


def ratio(name, ours, peer, rounds, most):
    # A shared machine's speed can halve for seconds, so each round is compared within itself.
    pairs = [best_times(ours, peer, rounds=1) for _ in range(rounds)]
    first, second = sorted(pairs, key=lambda pair: pair[0] / pair[1])[rounds // 2]
    return Result(name, first / second, f"{first:.2f} s and {second:.2f} s", at_most=most)


def measure():
    question = partial(simulate, dice, TRIALS, seed=1, given=is_high, ask=has_six)
    yield ratio("Time of a condition on dice over a bare loop", question, bare_loop, 11, 1.3)
    jobs = partial(exact, is_flush), partial(simulate, is_flush, DEALS, seed=1)
    yield ratio("Time of counting every three-card deal over simulating as many", *jobs, 7, 3)
    code = "import random, helpers; helpers.simulate(lambda: [random.random()] * 100, {})"
    small, large = (peak_mib(code.format(n)) for n in (300_000, 3_000_000))
    detail = f"{large:.0f} MiB and {small:.0f} MiB"
    yield Result("Memory of 10 times as many paths", large / small, detail, at_most=1.1)
