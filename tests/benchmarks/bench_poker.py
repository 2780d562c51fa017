"""Deal, classify and tally, against two popular hand evaluators doing the same."""

import random
from collections import Counter
from functools import partial

from helpers import poker
from tests.benchmarks.harness import Result, best_times, peak_mib

OURS, THEIRS = 20_000_000, 50_000


def with_helper(cards):
    return poker.simulate(OURS, seed=1, cards=cards).history


def with_eval7(cards):
    import eval7

    deck = eval7.Deck().cards
    return Counter(
        eval7.handtype(eval7.evaluate(random.sample(deck, cards))) for _ in range(THEIRS)
    )


def with_treys(cards):
    import treys

    deck, judge = treys.Deck.GetFullDeck(), treys.Evaluator()
    hands = (random.sample(deck, cards) for _ in range(THEIRS))
    return Counter(judge.get_rank_class(judge.evaluate(hand, [])) for hand in hands)


def measure():
    for cards, target in [(5, 100), (7, 50)]:
        jobs = [partial(job, cards) for job in (with_helper, with_eval7, with_treys)]
        ours, *peers = best_times(*jobs)
        rate, (eval7, treys) = OURS / ours, (THEIRS / seconds for seconds in peers)
        detail = f"{rate / 1e6:.1f}M hands/s; eval7 {eval7 / 1e6:.2f}M, treys {treys / 1e6:.2f}M"
        ratio = rate / max(eval7, treys)
        yield Result(f"{cards} cards, speed over the faster peer", ratio, detail, at_least=target)
    small, large = (
        peak_mib(f"from helpers import poker; poker.simulate(10**{power}, seed=1).history")
        for power in (7, 9)
    )
    detail = f"{large:.0f} MiB and {small:.0f} MiB"
    yield Result("Peak memory, 10^9 hands over 10^7", large / small, detail, at_most=1.1)
