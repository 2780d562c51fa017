"""The first three milestones of the poker assignment: a deck, a shuffle and a deal."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import permutations
from typing import Any

from helpers.kit.checking.calls import NO_RETURN, PRINTS, Mistake, brief, call_text, perform
from helpers.kit.checking.exercise import Exercise, Function
from helpers.kit.checking.time_limits import lines_run
from helpers.kit.checking.wire import Wire, several
from helpers.poker.exercises.hands import DECK

CARDS = Wire("cards such as As, separated by spaces", several(str))
SEEDED = "It gives the same result every time. Is nothing random, or the seed set at each call?"


def _cards(function: Function, count: int) -> list[str]:
    """What a call gives, which must be so many different cards."""
    value, printed, _ = perform(function)
    gave = f"{call_text(function)} gave {brief(value)}"
    if not isinstance(value, Iterable) or isinstance(value, str):
        cause = (PRINTS if printed else NO_RETURN) if value is None else None
        raise Mistake(f"{gave}, which is not a list of cards.", cause)
    cards: list[Any] = list(value)
    if strangers := [card for card in cards if not (isinstance(card, str) and card in DECK)]:
        cause = None
        if all(str(card).startswith("10") for card in strangers):
            cause = "It writes a ten as 10, but here every card is two characters, and a ten is T."
        elif all(str(card)[::-1] in DECK for card in strangers):
            cause = "It puts the suit first, but the rank comes first."
        elif all(isinstance(card, tuple | list) for card in strangers):
            cause = "It keeps a rank and a suit apart, but here a card is one piece of text."
        elif all(len(str(card)) == 1 for card in strangers):
            cause = "It splits cards into characters, as += does with a list and a piece of text."
        raise Mistake(f"{gave}\n{brief(strangers[0])} is not a card like 'As' or 'Td'.", cause)
    if len(set(cards)) < len(cards):
        twin = max(cards, key=cards.count)
        cause = "It can pick one card more than once."
        if len(cards) > count:
            cause = "It adds to the cards of its last call." if len(cards) == 2 * count else None
        raise Mistake(f"{gave}\nThat repeats {twin}.", cause)
    if len(cards) != count:
        cause = None
        if abs(len(cards) - count) == 1:
            cause = "It is out by one card. Where does its range or slice start and stop?"
        elif len(cards) == 52 - count:
            cause = "It gives the rest of the deck, not the hand. Look at its slice."
        elif count == 52 and len({c[0] for c in cards}) * len({c[1] for c in cards}) == len(cards):
            cause = "It leaves out whole ranks or suits."
        raise Mistake(f"{gave}\nThat is {len(cards)} cards, not {count}.", cause)
    return cards


def _judge_deck(function: Function) -> str:
    for _ in range(2):
        _cards(function, 52)
    return "The deck has each of the 52 cards once."


def _shuffled(function: Function, cards: list[str]) -> tuple[str, ...]:
    """The new order, whether the function changes its list or returns another."""
    given = cards.copy()
    value = perform(function, given).value
    result = list(value) if isinstance(value, Iterable) else given
    if sorted(result, key=str) != sorted(cards):
        cause = None
        if len(result) == len(cards) and all(str(card) in cards for card in result):
            cause = "It copies some cards and loses others. A swap must keep both of its cards."
        message = f"{call_text(function, cards)} left {brief(result)}, which is not the same cards."
        raise Mistake(message, cause)
    return tuple(result)


def _fits(seen: Mapping[Any, int], weights: Mapping[Any, float]) -> bool:
    """Whether chance explains some counts. It wrongly says no less than once in a million."""
    from scipy.special import chdtrc

    if not set(seen) <= set(weights):
        return False
    scale = sum(seen.values()) / sum(weights.values())
    chi_squared = sum((seen.get(k, 0) - scale * w) ** 2 / (scale * w) for k, w in weights.items())
    return bool(chdtrc(len(weights) - 1, chi_squared) > 1e-7)


def _judge_shuffle(function: Function) -> str:
    cards = ["As", "Ks", "Qs"]
    _shuffled(function, cards)
    # A shuffle of a thousand swaps is slow but fair, so it gets fewer trials.
    n = 8000 if lines_run() < 200 else 2000 if lines_run() < 1000 else 600
    seen = Counter(_shuffled(function, cards) for _ in range(n))
    orders = list(permutations(cards))
    if not _fits(seen, dict.fromkeys(orders, 1)):
        anywhere = "It swaps each card with any position, not only with the cards that are left."
        never_stays = "It never lets a card stay where it is, but a fair shuffle sometimes does."
        only_cuts = "It reaches only half of the orders, as a cut does, or an even number of swaps."
        patterns = [
            (anywhere, dict(zip(orders, [4, 5, 5, 5, 4, 4], strict=True))),
            (anywhere, dict(zip(orders, [4, 5, 5, 4, 5, 4], strict=True))),
            (only_cuts, dict.fromkeys([orders[0], *orders[3:5]], 1)),
            ("It makes just one swap.", {orders[0]: 3, orders[1]: 2, orders[2]: 2, orders[5]: 2}),
            (never_stays, dict.fromkeys(orders[3:5], 1)),
        ]
        cause = next((sentence for sentence, weights in patterns if _fits(seen, weights)), None)
        if len(seen) == 1:
            unmoved = all(_shuffled(function, DECK[:k]) == tuple(DECK[:k]) for k in (10, 52))
            cause = "It leaves the list as it was. Does it shuffle a copy?" if unmoved else SEEDED
        counts = ", ".join(f"{seen[order]:,}" for order in orders)
        raise Mistake(
            f"Three cards have six orders, so {n:,} shuffles should give each about {n // 6:,} "
            f"times.\nThey came up {counts} times.",
            cause,
        )
    decks = [_shuffled(function, DECK) for _ in range(200)]
    for place in (0, 51):
        quarters = Counter(deck.index(DECK[place]) // 13 for deck in decks)
        if not _fits(quarters, dict.fromkeys(range(4), 1)):
            raise Mistake(f"In a deck of 52, card {place} is likelier to end in some places.")
    return "All orders of three cards come up equally often, and a whole deck is well mixed."


def _judge_deal(function: Function) -> str:
    hands: list[list[str]] = []
    try:
        while len(hands) < 1000:
            hands.append(_cards(function, 5))
    except Mistake as mistake:
        if len(hands) == 10 and len({card for hand in hands for card in hand}) == 50:
            cause = "It uses up one deck. Each hand must come from a full deck."
            raise Mistake(f"After ten hands, {mistake}", cause) from None
        raise
    if len({frozenset(hand) for hand in hands}) == 1:
        unshuffled = len({card[0] for card in hands[0]}) == 2 or len({c[1] for c in hands[0]}) == 1
        cause = "It deals from a deck that has not been shuffled." if unshuffled else SEEDED
        raise Mistake(f"{call_text(function)} gave {brief(hands[0])} every time.", cause)
    seen = Counter(card for hand in hands for card in hand)
    if missing := [card for card in DECK if card not in seen]:
        cause = "One card is out of its reach. Where does its range start and stop?"
        message = f"In 1,000 hands it never dealt {brief(missing)}."
        raise Mistake(message, cause if len(missing) == 1 else None)
    if not _fits(seen, dict.fromkeys(DECK, 1)):
        (often, most), *_, (seldom, least) = seen.most_common()
        raise Mistake(f"In 1,000 hands it dealt {often} {most} times, but {seldom} only {least}.")
    ranks = Counter(min(max(len({card[0] for card in hand}), 3), 5) for hand in hands)
    if not _fits(ranks, {5: 1317888, 4: 1098240, 3: 182832}):
        raise Mistake(f"{ranks[5]} of 1,000 hands had five different ranks. About 507 should.")
    return "Each hand has five different cards, and every card is as likely as any other."


MAKE_DECK = Exercise("make_deck", "Join every rank to every suit.", _judge_deck, wire=CARDS)
SHUFFLE = Exercise(
    "shuffle",
    "For each position in turn, swap in one of the cards from there to the end.",
    _judge_shuffle,
    wire=CARDS,
)
DEAL = Exercise("deal", "Make a deck, shuffle it, and take five.", _judge_deal, wire=CARDS)
