"""The exact house edge from a cold start, and the two simulations, beside the poker lesson's."""

from helpers import poker, three_card
from tests.benchmarks.harness import Result, best_times, in_fresh_process, peak_mib

COLD_START = """
import time
start = time.process_time()
from helpers import three_card
three_card.house_edge()
print(time.process_time() - start)
"""
FAST, PLAIN = 5_000_000, 5_000


def play_by_hand():
    game, weakest = three_card.Game(seed=1, bankroll=10**6), three_card.strength("Qs 6h 4d")
    for _ in range(PLAIN):
        if three_card.strength(game.deal(1, pair_plus=1, prime=1)) >= weakest:
            game.play()
        else:
            game.fold()


def measure():
    cold = min(in_fresh_process(COLD_START) for _ in range(3))
    five, three = best_times(
        lambda: poker.simulate(10**8, seed=1), lambda: three_card.simulate(10**8, seed=1), rounds=2
    )
    detail = f"{cold:.2f} s with imports; {five:.2f} s"
    yield Result("Cold exact edge, time over 10^8 five-card hands", cold / five, detail, at_most=1)
    detail = f"{100 / three:.0f}M and {100 / five:.0f}M hands/s"
    yield Result("3 cards, speed over 5 cards", five / three, detail, at_least=1)

    fast, plain = best_times(
        lambda: three_card.simulate_rounds(FAST, seed=1), play_by_hand, rounds=3
    )
    detail = f"{FAST / fast / 1e6:.1f}M and {PLAIN / plain:,.0f} rounds/s"
    ratio = FAST / fast / (PLAIN / plain)
    yield Result("Casino rounds, speed over the playable game", ratio, detail, at_least=100)

    small, large = (
        peak_mib(f"from helpers import three_card as t; t.simulate_rounds(1e{power}, seed=1).table")
        for power in (6, 8)
    )
    detail = f"{large:.0f} MiB and {small:.0f} MiB"
    yield Result("Peak memory, 10^8 rounds over 10^6", large / small, detail, at_most=1.1)
