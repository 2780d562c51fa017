"""What simulate() adds to a bare Python loop over the same trial, in time and in memory."""

import random
from collections import Counter
from functools import partial

from helpers import simulate
from tests.benchmarks.harness import Result, best_times, peak_mib

TRIALS = 10**6
DECK = list(range(52))


def seven():
    return random.randint(1, 6) + random.randint(1, 6) == 7


def weather():
    return random.choice(["rain", "sun", "snow"])


def waiting_time():
    return random.expovariate(1) + random.expovariate(2)


def two_cards():
    return sum(random.sample(DECK, 2))


def one_card():
    return random.choice(DECK)


def top_card():
    random.shuffle(DECK)
    return DECK[0]


def add_up(trial, n):
    total = 0
    for _ in range(n):
        total += trial()
    return total


def count(trial, n):
    return Counter(trial() for _ in range(n))


def measure():
    for trial, loop, n, most in [
        (seven, add_up, TRIALS, 1.3),
        (weather, count, TRIALS, 1.3),
        (waiting_time, add_up, TRIALS, 1.3),
        (two_cards, add_up, TRIALS // 4, 1.3),
        (one_card, add_up, TRIALS, None),  # So quick that the histogram alone costs over 0.3.
        (top_card, add_up, TRIALS // 25, 3),
    ]:
        jobs = partial(simulate, trial, n, seed=1), partial(loop, trial, n)
        # A shared machine's speed can halve for seconds, so each round is compared within itself.
        rounds = [best_times(*jobs, rounds=1) for _ in range(15)]
        ours, bare = sorted(rounds, key=lambda pair: pair[0] / pair[1])[len(rounds) // 2]
        name, detail = f"simulate({trial.__name__})", f"{ours:.2f} s and {bare:.2f} s"
        yield Result(f"Time of {name} over a bare loop", ours / bare, detail, at_most=most)
    code = "import random; from helpers import simulate; simulate(random.random, {}, seed=1)"
    small, large = (peak_mib(code.format(n)) for n in (TRIALS // 10, 30 * TRIALS))
    detail = f"{large:.0f} MiB and {small:.0f} MiB"
    yield Result("Memory of 300 times as many plain trials", large / small, detail, at_most=1.1)
    code = code.replace("random.random", "lambda log=[]: log.append(0) or random.random()")
    small, large = (peak_mib(code.format(n)) for n in (TRIALS // 10, 10 * TRIALS))
    detail = f"{large:.0f} MiB and {small:.0f} MiB"
    yield Result("Memory of 100 times as many that keep a log", large / small, detail, at_most=1.1)
