"""The three-card assignment's milestones. _mistakes.py has wrong versions of the last three."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, cycle, pairwise, permutations, product
from typing import Any

from helpers.cards import RANK_NAMES, SUIT_NAMES, read_cards
from helpers.kit.checking import fairness
from helpers.kit.checking.calls import Function, Mistake, brief, call_text, perform
from helpers.kit.checking.cases import agree
from helpers.kit.checking.console import kind_named
from helpers.kit.checking.exercise import Exercise, by_cases
from helpers.kit.checking.wire import Wire, several
from helpers.kit.engine.randomness import Stream
from helpers.three_card import _mistakes as known
from helpers.three_card._fast import all_hands
from helpers.three_card.rules import CLASSES

RANKS, SUITS = list(RANK_NAMES.values()), list(SUIT_NAMES.values())
DEALS = 2000
FROM_TWO = "It counts ranks from 2, but here a two has rank 0."
BY_SUIT = "It takes the deck suit by suit, but it goes rank by rank: 0 to 3 are the twos."
_PLAIN_HANDS = "2c 5d 9h, 2c 2d 9h, 2c 9d 9h, 2h 5h 9h, 2c 3d 4h, 2c 2d 2h, 2h 3h 4h, Ac 2d 3h"
_PLAIN_DUELS = """2c 2d 9h : 3c 6d Kh, 3c 6d Jh : 2c 5d Kh, 2c 5d Kh : 2d 5h Ks,
9c 9d 2h : 8c 8d Ah, 9c 9d 4h : 9h 9s 5c, 2c 3d 4h : 5s 9s Ks, Ac 2d 3h : 2c 3d 4h"""


def some_hands() -> Iterator[tuple[list[int]]]:
    """A few plain hands. Then every choice of ranks in every order, and as a flush too."""
    yield from ((_indexes(text),) for text in _PLAIN_HANDS.split(","))
    stream = Stream(0)
    mixed_suits = cycle([suits for suits in product(range(4), repeat=3) if len(set(suits)) > 1])
    for chosen in product(range(13), repeat=3):
        hands = (
            [4 * rank + suit for rank, suit in zip(chosen, suits, strict=True)]
            for suits in mixed_suits
        )
        yield (next(hand for hand in hands if len(set(hand)) == 3),)
    for chosen in combinations(range(13), 3):
        flush = [4 * rank + sum(chosen) % 4 for rank in stream.shuffled(chosen)]
        in_a_row = chosen[2] - chosen[0] == 2 or list(chosen) == known.ACE_LOW
        yield from ((list(order),) for order in (permutations(flush) if in_a_row else [flush]))


def duels() -> Iterator[tuple[list[int], ...]]:
    """Pairs of hands from one deck: plain ones, then close ones, ties and any at all."""
    stream, every = Stream(1), all_hands()
    equals = defaultdict(list)
    for strength, hand in zip(every.strengths.tolist(), every.cards.T.tolist(), strict=True):
        equals[strength].append(hand)
    strengths = sorted(equals)
    meetings = [
        *pairwise(strengths),
        *((strength, strength) for strength in strengths[::5]),
        *pairwise(stream.shuffled(strengths)),
    ]
    yield from (tuple(map(_indexes, text.split(":"))) for text in _PLAIN_DUELS.split(","))
    for meeting in meetings:
        ours, theirs = (equals[strength] for strength in stream.shuffled(meeting))
        player = stream.choice(ours)
        if others := [hand for hand in theirs if not set(hand) & set(player)]:
            yield stream.shuffled(player), stream.shuffled(stream.choice(others))


def _indexes(text: str) -> list[int]:
    return [card.index for card in read_cards(text)]


def _every_card() -> list[tuple[int]]:
    return [(card,) for card in [46, *range(46), *range(47, 52)]]


def rank_and_suit(card: int) -> tuple[int, int]:
    return card // 4, card % 4


_NUMBER_SLIPS: dict[str, Function] = {
    "It gives the suit first. The rank comes first.": lambda c: (c % 4, c // 4),
    "It divides with /, which keeps the fraction.": lambda c: (c / 4, c % 4),
    "It rounds the quotient to the nearest number, not down.": lambda c: (round(c / 4), c % 4),
    FROM_TWO: lambda c: (c // 4 + 2, c % 4),
    "It counts from 1, but ranks and suits start at 0.": lambda c: (c // 4 + 1, c % 4 + 1),
    BY_SUIT: lambda c: (c % 13, c // 13),
    "It takes the rank as a remainder, but 0 to 3 are all twos.": lambda c: (c % 13, c % 4),
    "It divides by 13, but each rank has 4 cards.": lambda c: divmod(c, 13),
    "It gives words, where two numbers are wanted.": lambda c: (RANKS[c // 4], SUITS[c % 4]),
    "It gives only the rank. One return can give both, with a comma between.": lambda c: c // 4,
}


def card_name(card: int, ranks: Sequence[object] = RANKS) -> str:
    return f"{ranks[card // 4]} of {SUITS[card % 4]}"


def _same_name(actual: Any, expected: Any) -> bool:
    """Whether two names match, in any capitals, and with 2 to 10 as words or as digits."""
    if not isinstance(expected, str):
        return bool(actual == expected)
    digits = {str(rank): word.casefold() for rank, word in enumerate(RANKS[:9], 2)}
    ours, theirs = (
        [digits.get(word, word) for word in name.casefold().split()] for name in (actual, expected)
    )
    return ours == theirs


_NAME_SLIPS: dict[str, Function] = {
    'It needs a space on each side of "of".': lambda c: card_name(c).replace(" ", ""),
    'It leaves out the word "of".': lambda c: card_name(c).replace(" of", ""),
    "It names the suit first.": lambda c: f"{SUITS[c % 4]} of {RANKS[c // 4]}",
    "It gives a tuple of words, as commas do, not a string.": lambda c: tuple(card_name(c).split()),
    'Commas make a tuple, not a string, even round " of ".': (
        lambda c: card_name(c).partition(" of ")
    ),
    "It puts the ace first, but rank 0 is the two.": lambda c: card_name(c, ["Ace", *RANKS]),
    "It takes 2 from the rank, but ranks start at 0, as lists do.": lambda c: card_name(c - 8),
    "It takes 1 from the rank and the suit, but they start at 0, as lists do.": (
        lambda c: f"{RANKS[c // 4 - 1]} of {SUITS[c % 4 - 1]}"
    ),
    "It writes the two numbers. Look up their words in the lists.": lambda c: (
        f"{c // 4} of {c % 4}"
    ),
    "It writes the rank's own number, but rank 0 is the two.": (
        lambda c: card_name(c, [*range(9), *RANKS[9:]])
    ),
    "It gives numbers for the jack, queen, king and ace.": lambda c: card_name(c, range(2, 15)),
    BY_SUIT: lambda c: card_name(4 * (c % 13) + c // 13),
}


def _six_cards(function: Function) -> list[int]:
    """The player's cards and then the dealer's, from one call."""
    done = perform(function)

    def has_sizes(*sizes: int) -> bool:
        return agree(done.value, sizes, lambda both, _: tuple(map(len, both)) == sizes)

    if not has_sizes(3, 3):
        flat = agree(
            done.value, (3, 6), lambda cards, sizes: len(cards) in sizes and sum(cards) > 0
        )
        causes = {
            "It gives one list of cards. Return two lists, with a comma between.": flat,
            "Each hand is a card short. A slice or a range stops before its end.": has_sizes(2, 2),
        }
        raise done.should_give("two hands of three cards", causes)
    cards = [card for hand in done.value for card in hand]
    for card in cards:
        if not agree(card, range(52), lambda index, deck: index in deck):
            too_far = "Its deck goes up to 52. randint includes both its ends, and range does not."
            message = f"{done.gave}\n{brief(card)} is not an index from 0 to 51."
            raise Mistake(message, {too_far: agree(card, 52)})
    return [int(card) for card in cards]


def _judge_deal(function: Function) -> str:
    call, deals = call_text(function), fairness.many_deals(lambda: _six_cards(function), DEALS)
    if repeats := [cards for cards in deals if len(set(cards)) < 6]:
        # Two decks repeat a card in 17% of deals, and six free picks in 26%.
        share = len(repeats) / DEALS
        apart = all(len(set(cards[:3])) == len(set(cards[3:])) == 3 for cards in repeats)
        causes = {
            "Its two hands always share a card. Do their slices overlap?": apart and share == 1,
            "Each hand has its own deck. Both must use the same one.": apart and 0.1 < share < 0.25,
            "It prevents some duplicates, but not all.": share < 0.2,
            "It picks each card from all 52, even those that are already dealt.": share < 0.35,
        }
        six = repeats[0]
        raise Mistake(f"{call} gave {six[:3]} and {six[3:]}, which repeat a card.", causes)
    fairness.must_vary(call, [sorted(cards) for cards in deals])
    fairness.must_reach(call, {card for cards in deals for card in cards}, range(52))
    for who, place in [("player", 0), ("dealer", 3)]:
        held = [cards[place : place + 3] for cards in deals]
        drawn = [card for hand in held for card in hand]
        fairness.must_be_even(call, drawn, range(52), f"the {who}'s cards")
        plain = sum(known.classify(hand) == "High card" for hand in held)
        if not fairness.plausible(plain, DEALS, 16440 / 22100):
            raise Mistake(
                f"The {who} had only a high card in {plain / DEALS:.0%} of {DEALS:,} deals. "
                "From a well shuffled deck it is 74%."
            )
    return f"In {DEALS:,} deals no card came twice, and chance explains what each side got."


def _two_hands(line: str) -> tuple[list[int], list[int]]:
    cards = [int(word) for word in line.split()]
    return cards[:3], cards[3:]


def _same_winner(actual: str, expected: str) -> bool:
    word = actual.casefold().strip(" .!").removesuffix(" wins")
    return ("tie" if word in ("draw", "push") else word) == expected.casefold()


MILESTONES = [
    by_cases(
        rank_and_suit,
        "Divide the index by 4. You need both the quotient and the remainder.",
        _every_card,
        _NUMBER_SLIPS,
        wire=Wire("a rank and a suit, as two numbers", several(int)),
    ),
    by_cases(
        card_name,
        "Use the rank to pick a word from one list, and the suit to pick a word from the other.",
        _every_card,
        _NAME_SLIPS,
        accepts=_same_name,
        wire=Wire("a name such as King of Hearts"),
    ),
    Exercise(
        "deal",
        "Take six different cards at once, and split them into two hands.",
        _judge_deal,
        wire=Wire("six indexes: the player's cards, then the dealer's", _two_hands),
    ),
    by_cases(
        known.classify,
        "Sort the ranks. Then try the classes from the best down, and remember A-2-3.",
        some_hands,
        known.CLASSIFY_SLIPS,
        accepts=lambda actual, expected: kind_named(actual, CLASSES) == expected,
        wire=Wire("the name of a class, such as High card"),
    ),
    by_cases(
        known.top_card,
        "Sort the indexes. The answer is the last of them, except in two cases. Which is it then?",
        some_hands,
        known.TOP_CARD_SLIPS,
        wire=Wire("a card's index", int),
    ),
    by_cases(
        known.winner,
        "Make a list for each hand: its class as a number, then its ranks in the order that they "
        "count. Python compares lists item by item.",
        duels,
        known.WINNER_SLIPS,
        accepts=_same_winner,
        wire=Wire("Player, Dealer or Tie"),
    ),
]
