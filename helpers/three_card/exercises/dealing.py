"""The assignment's deal, judged over many deals."""

from collections import Counter

from helpers.kit.checking.calls import NO_RETURN, PRINTS, Mistake, brief, call_text, perform
from helpers.kit.checking.causes import agree
from helpers.kit.checking.exercise import Exercise, Function
from helpers.kit.checking.wire import Wire
from helpers.three_card.exercises.classifying import classify

DEALS = 2000


def _has_sizes(hands: list[list[int]], sizes: list[int]) -> bool:
    return [len(hand) for hand in hands] == sizes


def _six_cards(function: Function) -> list[int]:
    """The player's cards and then the dealer's, from one call."""
    value, shown, _ = perform(function)
    gave = f"{call_text(function)} gave {brief(value)}"
    if not agree(value, [3, 3], _has_sizes):
        cause = (PRINTS if shown else NO_RETURN) if value is None else None
        if agree(value, (3, 6), lambda cards, sizes: len(cards) in sizes and sum(cards) >= 0):
            cause = "It gives one list of cards. Return two lists, with a comma between."
        elif agree(value, [2, 2], _has_sizes):
            cause = "Each hand is a card short. A slice or a range stops before its end."
        raise Mistake(f"{gave}, not two hands of three cards.", cause)
    cards = [card for hand in value for card in hand]
    for card in cards:
        if not agree(card, range(52), lambda index, deck: index in deck):
            too_far = "Its deck goes up to 52. randint includes both its ends, and range does not."
            cause = too_far if agree(card, 52) else None
            raise Mistake(f"{gave}\n{brief(card)} is not an index from 0 to 51.", cause)
    return [int(card) for card in cards]


def _why(repeats: list[list[int]]) -> str | None:
    """Two decks repeat a card in 17% of deals, and six free picks in 26%."""
    share = len(repeats) / DEALS
    if all(len(set(cards[:3])) == len(set(cards[3:])) == 3 for cards in repeats):
        if share == 1:
            return "Its two hands always share a card. Do they take the same place in the deck?"
        if 0.1 < share < 0.25:
            return "Each hand comes from a full deck. Both must come from the same one."
    if share < 0.2:
        return "It prevents some duplicates, but not all."
    if share < 0.35:
        return "It picks each card from all 52, even those that are already dealt."
    return None


def _judge_deal(function: Function) -> str:
    from scipy.stats import binom, chisquare

    deals: list[list[int]] = []
    try:
        deals.extend(_six_cards(function) for _ in range(DEALS))
    except Mistake as mistake:
        used = [card for cards in deals for card in cards]
        if len(set(used)) == len(used) == 48:
            cause = "Its deck runs out. Each deal starts from all 52 cards."
            raise Mistake(f"After 8 deals, {mistake}", cause) from None
        raise
    if repeats := [cards for cards in deals if len(set(cards)) < 6]:
        hands = f"{repeats[0][:3]} and {repeats[0][3:]}"
        raise Mistake(f"{call_text(function)} gave {hands}, which repeat a card.", _why(repeats))
    if len({frozenset(cards) for cards in deals}) == 1:
        cause = "It deals the same cards every time. Does it shuffle? Does it set the seed?"
        raise Mistake(f"{DEALS:,} deals all gave {deals[0]}.", cause)
    if missing := sorted(set(range(52)) - {card for cards in deals for card in cards}):
        short = "Its deck is a card short. It runs from 0 to 51, and range(n) stops before n."
        never = f"{DEALS:,} deals never gave {brief(missing)}."
        raise Mistake(never, short if missing in ([0], [51]) else None)
    for who, place in [("player", 0), ("dealer", 3)]:
        hands_dealt = [cards[place : place + 3] for cards in deals]
        seen = Counter(card for hand in hands_dealt for card in hand)
        if chisquare([seen[card] for card in range(52)]).pvalue < 1e-8:
            card, count = seen.most_common(1)[0]
            raise Mistake(
                f"The {who} gets some cards more often than others: card {card} came {count:,} "
                f"times in {DEALS:,} deals, where about {DEALS * 3 // 52} are expected."
            )
        plain = sum(classify(hand) == "High card" for hand in hands_dealt)
        fewest, most = binom.interval(1 - 1e-8, DEALS, 16440 / 22100)
        if not fewest <= plain <= most:
            raise Mistake(
                f"The {who} had only a high card in {plain / DEALS:.0%} of {DEALS:,} deals. "
                "From a well shuffled deck it is 74%."
            )
    return f"In {DEALS:,} deals no card came twice, and chance explains what each side got."


def _two_hands(line: str) -> tuple[list[int], list[int]]:
    cards = [int(word) for word in line.split()]
    return cards[:3], cards[3:]


DEAL = Exercise(
    "deal",
    "Take six different cards at once, and split them into two hands.",
    _judge_deal,
    wire=Wire("six indexes: the player's cards, then the dealer's", _two_hands),
)
