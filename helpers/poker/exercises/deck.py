"""The judges of the assignment's first three milestones: a deck, a shuffle and a deal."""

from collections import Counter
from collections.abc import Iterable
from itertools import permutations
from typing import Any

from helpers.kit.checking import fairness
from helpers.kit.checking.calls import Function, Mistake, brief, call_text, perform
from helpers.kit.checking.time_limits import lines_run
from helpers.poker.rules import DECK, SUITS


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


def judge_deck(function: Function) -> str:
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


def judge_shuffle(function: Function) -> str:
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


def judge_deal(function: Function) -> str:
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
