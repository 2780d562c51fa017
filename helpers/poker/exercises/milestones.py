"""The poker assignment's milestones. The first three are judged in deck.py."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from itertools import combinations_with_replacement

from helpers.cards.ranking import Rules
from helpers.kit.checking.calls import (
    Function,
    Mistake,
    brief,
    call_text,
    home_of,
    perform,
    printout,
)
from helpers.kit.checking.cases import agree
from helpers.kit.checking.console import kind_named, numbers_shown
from helpers.kit.checking.exercise import Exercise, by_cases
from helpers.kit.checking.fairness import plausible
from helpers.kit.checking.wire import Wire, printed, several, words
from helpers.kit.engine.randomness import Stream
from helpers.kit.tallies.mistakes import WrongPart, kinds
from helpers.kit.tallies.names import mentions, plain_words
from helpers.kit.tallies.patterns import place_of
from helpers.kit.tallies.reader import LONGEST
from helpers.poker._tallies import assignment
from helpers.poker.counts import exact_counts, exact_probabilities
from helpers.poker.exercises.deck import judge_deal, judge_deck, judge_shuffle
from helpers.poker.exercises.lesson import some_hands
from helpers.poker.rules import RANKS, SUITS, classify, is_flush, ladder, ranks_of

NAMES = Rules().names
_ASSIGNMENT = assignment(Rules())
_CARDS = Wire("cards such as As, separated by spaces", several(str))


def all_kinds() -> Iterator[tuple[list[str]]]:
    """Every choice of five ranks, as a flush too where that can be, in no particular order."""
    yield from some_hands()
    stream = Stream(1)
    for ranks in combinations_with_replacement(RANKS, 5):
        suits = stream.shuffled(list(SUITS))
        if len(set(ranks)) > 1:
            yield (stream.shuffled([rank + suits[i % 4] for i, rank in enumerate(ranks)]),)
        if len(set(ranks)) == 5:
            yield (stream.shuffled([rank + suits[0] for rank in ranks]),)


def _making(mistake: WrongPart) -> Function:
    """The version of classify that makes one of the mistakes which tallies can show too."""
    called = cache(lambda: kinds(_ASSIGNMENT, mistake))
    return lambda hand: _ASSIGNMENT.names[called()[place_of(ranks_of(hand), is_flush(hand))]]


def _unsorted(hand: list[str]) -> str:
    ranks = ranks_of(hand)
    in_order = "".join(card[0] for card in hand) in RANKS
    passed = ladder(ranks, is_flush(hand), in_order)
    return next((kind for kind in passed if passed[kind]), "Other")


_CLASSIFY_SLIPS = {
    f"It {mistake.words}. {mistake.advice}".strip(): _making(mistake)
    for mistake in _ASSIGNMENT.mistakes
    if not mistake.dealer
} | {"It sees a straight only if the cards come in order. They may come in any.": _unsorted}


def _counts(function: Function, n: int) -> list[int]:
    """The ten counts that a call gives, best hand first."""
    done = perform(function, n, most_lines=10**8)
    if not isinstance(done.value, Mapping):
        raise done.should_give("a dictionary from kinds of hand to counts")
    counts = dict.fromkeys(NAMES, 0)
    for name, count in done.value.items():
        if not isinstance(name, str) or kind_named(name, NAMES) not in counts:
            raise Mistake(f"{done.gave}\n{brief(name)} is not one of the ten kinds of hand.")
        if not agree(count, 0, lambda x, zero: x >= zero and x == int(x)):
            shares = agree(done.value.values(), 1, lambda xs, one: abs(sum(xs) - one) < 0.01)
            cause = {"It gives shares of the hands, not counts.": shares}
            raise Mistake(f"{done.gave}\n{brief(count)} is not a count.", cause)
        counts[kind_named(name, NAMES)] += int(count)
    return list(counts.values())


def _judge_counts(function: Function) -> str:
    sizes, n = [20, 50, 200], 8000
    runs = [_counts(function, size) for size in sizes]
    totals = [sum(run) for run in runs]
    if totals != sizes:
        met = [sum(map(bool, run)) for run in runs]
        causes = {
            "It deals one hand too few.": totals == [size - 1 for size in sizes],
            "It deals one hand too many.": totals == [size + 1 for size in sizes],
            "It stops after one hand. Is the return inside the loop?": totals == [1, 1, 1],
            "It keeps the counts from its last call.": totals[2] - totals[1] == sizes[2],
            "No count gets past 1. Add to a count, rather than setting it.": totals == met,
            "It deals the same number of hands whatever n is.": len(set(totals)) == 1,
        }
        message = f"For n = 20, 50 and 200, the counts add up to {brief(totals)}, not to n."
        raise Mistake(message, causes if any(totals) else None)
    counts = _counts(function, n)
    for name, count, p in zip(NAMES, counts, exact_probabilities(Rules()), strict=True):
        if not plausible(count, n, p):
            once = "Every hand is of one kind. Is the deal outside the loop, or seeded each time?"
            raise Mistake(
                f"{call_text(function, n)} counted {count:,} of {name!r}, where about "
                f"{n * p:,.0f} are expected. Check deal and classify first.",
                once if max(counts) == n else None,
            )
    return f"The counts add up to n, and over {n:,} hands chance explains every one."


def _entries(shown: str) -> dict[str, str]:
    """For each kind of hand, the lines that name it and those that follow, up to the next kind."""
    entries: dict[str, str] = {}
    name = ""
    for line in shown[-LONGEST:].splitlines():
        if found := mentions(plain_words(line), NAMES):
            name = found[0].name
        entries[name] = f"{entries.get(name, '')}\n{line}".strip()
    return entries


def _shows(entry: str, share: float) -> bool:
    """Whether an entry has this share, or its percentage, to two significant digits or more."""
    wanted = (share, 100 * share)
    return any(abs(number - x) <= 0.04 * x for number in numbers_shown(entry) for x in wanted)


def _judge_report(function: Function) -> str:
    tables = [exact_counts(Rules()), (0, 0, 3, 17, 21, 45, 230, 560, 5124, 6000)]
    for table in tables:
        counts = Counter({name: count for name, count in zip(NAMES, table, strict=True) if count})
        given = _as_she_counts(function, counts)
        call, total = call_text(function, dict(given)), sum(table)
        entries = _entries(printout(function, given).printed)
        for name, count in zip(NAMES, table, strict=True):
            if name not in entries:
                cause = {"It leaves out the kinds of hand that were never dealt.": not count}
                raise Mistake(f"{call}\nprinted no line for {name!r}.", cause)
            if not _shows(entries[name], count / total):
                raise Mistake(
                    f"{call}\nprinted {brief(entries[name])}, but that probability is "
                    f"{count / total:.3g}.",
                    _report_cause(entries, counts),
                )
    return "Each of the ten kinds has a line with its probability, the rarest included."


def _as_she_counts(report: Function, counts: Counter[str]) -> dict[str, int]:
    """The counts as the student's own count_hands would give them, since report may rely on it."""
    with suppress(Mistake, KeyError):
        sample = perform((home_of(report) or {})["count_hands"], 1).value
        if isinstance(sample, dict) and len(sample) == len(NAMES):
            return {name: counts[name] for name in NAMES}
        if type(sample) is dict:
            return dict(counts)
    return counts.copy()


def _report_cause(entries: dict[str, str], counts: Counter[str]) -> str | None:
    def all_show(scale: float, places: int) -> bool:
        wanted = {name: round(count * scale, places) for name, count in counts.items()}
        return all(wanted[name] in numbers_shown(entries.get(name, "")) for name in counts)

    for places in range(1, 7):
        if any(all_show(whole / counts.total(), places) for whole in (1, 100)):
            return "It prints too few decimal places for the rarest hands to show."
    if any(all_show(1 / 10**power, 6) for power in range(1, 8)):
        return "It divides by a fixed number, not by the total of the counts that it is given."
    return "It prints the counts, but not their shares of the total." if all_show(1, 0) else None


MILESTONES = [
    Exercise("make_deck", "Join every rank to every suit.", judge_deck, wire=_CARDS),
    Exercise(
        "shuffle",
        "For each position in turn, swap in one of the cards from there to the end.",
        judge_shuffle,
        wire=_CARDS,
    ),
    Exercise("deal", "Make a deck, shuffle it, and take five.", judge_deal, wire=_CARDS),
    by_cases(
        classify,
        "Count how often each rank appears. If none repeats, ask about a flush and a straight.",
        all_kinds,
        _CLASSIFY_SLIPS,
        accepts=lambda actual, expected: kind_named(actual, NAMES) == expected,
        wire=Wire("the name of a hand, such as Two pair"),
    ),
    Exercise(
        "count_hands",
        "Start each kind at 0. Then, n times over, deal a hand and add 1 to its kind.",
        _judge_counts,
        wire=Wire(
            "ten counts, best hand first",
            lambda line: dict(zip(NAMES, map(int, line.split()), strict=True)),
        ),
        seconds=20,
    ),
    Exercise(
        "report",
        "A probability is a count divided by the total. A royal flush needs 7 decimal places.",
        _judge_report,
        wire=Wire(
            "ten names with their probabilities, separated by semicolons",
            printed,
            lambda counts: words([counts[name] for name in NAMES]),
        ),
    ),
]
