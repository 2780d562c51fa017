"""The exact search and the slowest moves, beside the plain Python that the notebook shows."""

import time
from functools import cache, partial

from helpers import bagels
from helpers.bagels import panels, search
from helpers.bagels._input import Rules
from helpers.bagels.position import Position
from helpers.bagels.strategies import choose
from tests.benchmarks.harness import Result, best_times

GUESSES = bagels.candidates([], repeats=True)
SECRETS = bagels.candidates([])
TWELVE_LEFT = "246 B, 037 P, 105 F"


def respond(secret, guess):
    fermis = sum(s == g for s, g in zip(secret, guess, strict=True))
    shared = sum(min(secret.count(d), guess.count(d)) for d in set(guess))
    return "P" * (shared - fermis) + "F" * fermis or "B"


def piles(secrets, guess):
    by_reply = {}
    for secret in secrets:
        by_reply.setdefault(respond(secret, guess), []).append(secret)
    return by_reply


def plain_search(clues):
    @cache
    def total(secrets):
        splits = ([p for r, p in piles(secrets, g).items() if r != "FFF"] for g in GUESSES)
        useful = (split for split in splits if all(len(pile) < len(secrets) for pile in split))
        return len(secrets) + min(sum(total(tuple(pile)) for pile in split) for split in useful)

    return total(tuple(bagels.candidates(clues)))


def plain_minimax(secrets):
    return min(SECRETS, key=lambda guess: max(map(len, piles(secrets, guess).values())))


def forget():
    """Make the next search start from nothing but its table of replies."""
    shared = search.search_for(Rules())
    shared.exact.clear()
    shared.at_least.clear()
    search.unmirrored.cache_clear()


def cold_search(clues=(), **settings):
    forget()
    return bagels.fewest_guesses(clues, **settings)


def timed_move(position, strategy):
    """The guess, the seconds that it took from cold, and the longest time between pauses."""
    forget()
    steps, times = choose(position, strategy), [time.process_time()]
    while True:
        try:
            next(steps)
            times.append(time.process_time())
        except StopIteration as end:
            times.append(time.process_time())
            return end.value, times[-1] - times[0], max(map(float.__sub__, times[1:], times))


def slowest_move(rules, strategy, turns):
    """The slowest of a strategy's own first few moves, over every secret."""
    positions, slowest = [Position.of((), rules)], 0
    for _ in range(turns):
        moves = [(position, *timed_move(position, strategy)) for position in positions]
        slowest = max(slowest, *(seconds for _, _, seconds, _ in moves))
        positions = [
            pile for position, guess, *_ in moves for pile in position.piles(guess).values()
        ]
    return slowest


def measure():
    forget()
    ours, plain = best_times(
        partial(cold_search, TWELVE_LEFT), partial(plain_search, TWELVE_LEFT), rounds=1
    )
    detail = f"{ours * 1000:.1f} ms; plain {plain:.2f} s"
    yield Result("Search of 12 candidates, speed over plain", plain / ours, detail, at_least=100)

    # One plain minimax move is the yardstick for the rest, so that targets suit any machine.
    (yardstick,) = best_times(partial(plain_minimax, bagels.candidates("012 P")), rounds=3)

    def against_plain(name, seconds, at_most=None):
        detail = f"{seconds:.3f} s; one plain minimax move {yardstick:.2f} s"
        return Result(f"{name}, in plain moves", seconds / yardstick, detail, at_most=at_most)

    for name, settings, target in [
        ("Exact search, 720 secrets", {}, 10),
        ("Exact search, within six", {"within": 6}, 10),
        ("Exact search, 1,000 secrets", {"repeats": True}, 60),
    ]:
        (seconds,) = best_times(partial(cold_search, **settings), rounds=1)
        yield against_plain(name, seconds, target)

    yield against_plain("Slowest optimal move", slowest_move(Rules(), "optimal", 4), 0.5)
    seconds = slowest_move(Rules(repeats=True), "optimal", 4)
    yield against_plain("Slowest optimal move, repeats", seconds, 0.5)
    seconds = slowest_move(Rules(4, repeats=True), "entropy", 3)
    yield against_plain("Slowest entropy move, four digits", seconds, 0.5)

    # Wasted guesses leave the largest piles that the opening book does not cover.
    for name, rules in [("", Rules()), (", repeats", Rules(repeats=True))]:
        _, seconds, pause = timed_move(Position.of("000 B, 111 B", rules), "optimal")
        yield against_plain(f"Hint after 000 B and 111 B{name}", seconds)
        yield against_plain("Its longest gap in progress", pause, 0.1)

    panel = panels.computer_guesses()
    (seconds,) = best_times(panel.refresh)
    yield against_plain("Redrawing the board", seconds, 0.5)
