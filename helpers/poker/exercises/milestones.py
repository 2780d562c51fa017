"""The poker assignment's milestones: a deck, a shuffle, a deal, and naming and counting hands."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import combinations_with_replacement, permutations
from typing import Any

from helpers.cards.ranking import Rules
from helpers.kit.checking import calls, fairness
from helpers.kit.checking.calls import Function, Mistake, brief, call_text, perform
from helpers.kit.checking.cases import agree
from helpers.kit.checking.console import kind_named, numbers_shown
from helpers.kit.checking.exercise import Exercise, by_cases
from helpers.kit.checking.time_limits import lines_run
from helpers.kit.checking.wire import Wire, printed, several, words
from helpers.kit.engine.randomness import Stream
from helpers.kit.tallies.mistakes import wrong_versions
from helpers.kit.tallies.names import mentions, plain_words
from helpers.kit.tallies.reader import LONGEST
from helpers.poker._mistakes import assignment
from helpers.poker.rules import DECK, RANKS, SUITS, classify, is_flush, ladder, ranks_of
from helpers.poker.simulation import exact_counts, exact_probabilities

NAMES = Rules().names
_ASSIGNMENT = assignment(Rules())
_CARDS = Wire("cards such as As, separated by spaces", several(str))
_SIMPLE = """2c 3d 4h 5s 7c, Ac 3d 4h 5s 7c, 2c 3d 4h 5s Ah, 2h 4h 6h 8h Ts, 2s 4h 6h 8h Th,
2h 4h 6h 8h Th, 2c 2d 2h 2s 3c, Ac Ad Ah As Kc, 2c 2d 5h 7s 9c, 2c 2d 5h 5s 9c, 2c 2d 2h 7s 9c,
8s 8d 8c Kh Kc, 2c 3d 4h 5s 6c, Tc Jd Qh Ks Ac, 5h 6h 7h 8h 9h, As Ks Qs Js Ts"""


def _cards(function: Function, count: int, first_call: bool = False) -> list[str]:
    """What a call gives, which must be so many different cards."""
    done = perform(function)
    if not isinstance(done.value, Iterable) or isinstance(done.value, str):
        raise done.should_give("a list of cards")
    cards: list[Any] = list(done.value)
    if strangers := [card for card in cards if not (isinstance(card, str) and card in DECK)]:
        split = len({str(part) in SUITS for part in strangers}) == 2
        tests: dict[str, Function] = {
            "It writes a ten as 10, but a ten is T here.": lambda c: str(c).startswith("10"),
            "It puts the suit first, but the rank comes first.": lambda c: str(c)[::-1] in DECK,
            "It keeps a rank and a suit apart, but here a card is one piece of text.": (
                lambda c: isinstance(c, tuple | list) and len(c) == 2
            ),
            "It splits cards into characters, as += does with a list and a piece of text.": (
                lambda c: split and len(str(c)) == 1
            ),
        }
        raise Mistake(
            f"{done.gave}\n{brief(strangers[0])} is not a card like 'As' or 'Td'.",
            {sentence: all(map(test, strangers)) for sentence, test in tests.items()},
        )
    size = len(cards)
    if len(set(cards)) < size:
        causes = {
            "It can pick one card more than once.": size <= count,
            "It adds to the cards of its last call.": size == 2 * count and not first_call,
        }
        raise Mistake(f"{done.gave}\nThat repeats {max(cards, key=cards.count)}.", causes)
    if size != count:
        is_grid = len({card[0] for card in cards}) * len({card[1] for card in cards}) == size > 1
        causes = {
            "It is out by one card. Where does its range or slice stop?": abs(size - count) == 1,
            "It gives the rest of the deck, not the hand.": count == 5 and size == 47,
            "It leaves out whole ranks or suits.": count == 52 and is_grid,
        }
        raise Mistake(f"{done.gave}\nThat is {size} cards, not {count}.", causes)
    return cards


def _judge_deck(function: Function) -> str:
    """The deck must be whole, at the second call too."""
    _cards(function, 52, first_call=True)
    _cards(function, 52)
    return "The deck has each of the 52 cards once."


def _shuffled(function: Function, cards: list[str]) -> tuple[str, ...]:
    """The new order, whether the function changes its list or returns another."""
    given = cards.copy()
    done = perform(function, given)
    result = list(done.value) if isinstance(done.value, Iterable) else given
    if sorted(result, key=str) != sorted(cards):
        copies = len(result) == len(cards) and all(card in cards for card in result)
        cause = {"It copies some cards and loses others. A swap must keep both its cards.": copies}
        raise Mistake(f"{done.call} left {brief(result)}, which is not the same cards.", cause)
    return tuple(result)


def _judge_shuffle(function: Function) -> str:
    """Count the orders of three cards, then follow the two end cards of a whole deck."""
    cards = ["As", "Ks", "Qs"]
    _shuffled(function, cards)
    # A shuffle of a thousand swaps is slow but fair, so it gets fewer trials.
    n = 8000 if lines_run() < 200 else 2000 if lines_run() < 1000 else 600
    seen = Counter(_shuffled(function, cards) for _ in range(n))
    orders = list(permutations(cards))

    def follows(*weights: int) -> bool:
        return fairness.fits(seen, {o: w for o, w in zip(orders, weights, strict=True) if w})

    if not follows(1, 1, 1, 1, 1, 1):
        unmoved = all(_shuffled(function, DECK[:k]) == tuple(DECK[:k]) for k in (10, 52))
        causes = {
            "It leaves the list as it was. Does it shuffle a copy?": unmoved and len(seen) == 1,
            fairness.SEEDED: len({_shuffled(function, DECK) for _ in range(9)}) == len(seen) == 1,
            "It swaps each card with any position, not only with the cards that are left.": (
                follows(4, 5, 5, 5, 4, 4) or follows(4, 5, 5, 4, 5, 4)
            ),
            "It reaches only half of the orders, as a cut does, or an even number of swaps.": (
                follows(1, 0, 0, 1, 1, 0)
            ),
            "It makes just one swap.": follows(3, 2, 2, 0, 0, 2),
            "It never lets a card stay where it is, but a fair shuffle sometimes does.": (
                follows(0, 0, 0, 1, 1, 0)
            ),
        }
        raise Mistake(
            f"Three cards have six orders, so {n:,} shuffles should give each about {n // 6:,} "
            f"times.\nThey came up {', '.join(f'{seen[order]:,}' for order in orders)} times.",
            causes,
        )
    decks = [_shuffled(function, DECK) for _ in range(200)]
    for place in (0, 51):
        quarters = Counter(deck.index(DECK[place]) // 13 for deck in decks)
        if not fairness.fits(quarters, dict.fromkeys(range(4), 1)):
            raise Mistake(f"In a deck of 52, card {place} is likelier to end in some places.")
    return "All orders of three cards come up equally often, and a whole deck is well mixed."


def _judge_deal(function: Function) -> str:
    """Over many hands, every card is as likely as any other, and so is every mix of ranks."""
    call, hands = call_text(function), fairness.many_deals(lambda: _cards(function, 5), 1000)
    in_order = len({card[0] for card in hands[0]}) == 2 or len({card[1] for card in hands[0]}) == 1
    cause = "It deals from a deck that has not been shuffled." if in_order else fairness.SEEDED
    fairness.must_vary(call, [sorted(hand) for hand in hands], cause)
    cards = [card for hand in hands for card in hand]
    fairness.must_reach(call, cards, DECK)
    fairness.must_be_even(call, cards, DECK, "all cards")
    ranks = Counter(max(len({card[0] for card in hand}), 3) for hand in hands)
    if not fairness.fits(ranks, {5: 1317888, 4: 1098240, 3: 182832}):
        raise Mistake(f"{ranks[5]} of 1,000 hands had five different ranks. About 507 should.")
    return "Each hand has five different cards, and every card is as likely as any other."


def some_hands() -> Iterator[tuple[list[str]]]:
    """A few plain hands, then random ones."""
    yield from ((text.split(),) for text in _SIMPLE.split(","))
    stream = Stream(0)
    for _ in range(600):
        yield (stream.shuffled(DECK)[:5],)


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


def _unsorted(hand: list[str]) -> str:
    ranks = ranks_of(hand)
    in_order = "".join(card[0] for card in hand) in RANKS
    passed = ladder(ranks, is_flush(hand), in_order)
    return next((kind for kind in passed if passed[kind]), "Other")


_CLASSIFY_SLIPS = wrong_versions(
    _ASSIGNMENT,
    (mistake for mistake in _ASSIGNMENT.mistakes if not mistake.dealer),
    lambda hand: (ranks_of(hand), is_flush(hand)),
) | {"It sees a straight only if the cards come in order. They may come in any.": _unsorted}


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
        if not fairness.plausible(count, n, p):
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
        entries = _entries(calls.printout(function, given).printed)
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
        sample = perform((calls.home_of(report) or {})["count_hands"], 1).value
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
    Exercise("make_deck", "Join every rank to every suit.", _judge_deck, wire=_CARDS),
    Exercise(
        "shuffle",
        "For each position in turn, swap in one of the cards from there to the end.",
        _judge_shuffle,
        wire=_CARDS,
    ),
    Exercise("deal", "Make a deck, shuffle it, and take five.", _judge_deal, wire=_CARDS),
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
