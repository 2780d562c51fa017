"""A finished program for the three-card assignment. It is model-written."""

import random
from collections import Counter

RANKS = ["Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten"]
RANKS += ["Jack", "Queen", "King", "Ace"]
SUITS = ["Clubs", "Diamonds", "Hearts", "Spades"]
CLASSES = ["High card", "Pair", "Flush", "Straight", "Three of a kind", "Straight flush"]
DEALS = 100_000


def rank_and_suit(card):
    return card // 4, card % 4


def card_name(card):
    rank, suit = rank_and_suit(card)
    return f"{RANKS[rank]} of {SUITS[suit]}"


def deal():
    cards = random.sample(range(52), 6)
    return cards[:3], cards[3:]


def classify(hand):
    low, middle, high = sorted(card // 4 for card in hand)
    flush = hand[0] % 4 == hand[1] % 4 == hand[2] % 4
    if low + 2 == middle + 1 == high or (low, middle, high) == (0, 1, 12):
        return "Straight flush" if flush else "Straight"
    if low == high:
        return "Three of a kind"
    if flush:
        return "Flush"
    return "Pair" if middle in (low, high) else "High card"


def top_card(hand):
    return in_order(hand)[0]


def winner(player, dealer):
    ours, theirs = strength(player), strength(dealer)
    if ours == theirs:
        return "Tie"
    return "Player" if ours > theirs else "Dealer"


def in_order(hand):
    """The cards in the order that they count."""
    low, middle, high = sorted(hand)
    ranks = [low // 4, middle // 4, high // 4]
    if ranks == [0, 1, 12] or ranks[0] == ranks[1] != ranks[2]:
        return [middle, low, high]
    return [high, middle, low]


def strength(hand):
    return CLASSES.index(classify(hand)), [card // 4 for card in in_order(hand)]


def show(who, hand):
    print(f"{who} holds:")
    for card in hand:
        print("   ", card_name(card))
    print("    Class:", classify(hand))
    if top_card(hand) is not None:
        print("    Top card:", card_name(top_card(hand)))


def count_classes():
    """Print tallies that you can paste into the lesson's panel."""
    counts = Counter()
    for _ in range(DEALS):
        player, _ = deal()
        counts[classify(player)] += 1
    print(f"\nDealt {DEALS:,} hands")
    for name in CLASSES:
        print(f"{name}: {counts[name]:,}")


def main():
    random.seed(1)  # Another seed deals other hands.
    hands = deal()
    if hands is None:
        print("There is nothing to show until you have written deal.")
        return
    player, dealer = hands
    show("The player", player)
    show("The dealer", dealer)
    print("Winner:", winner(player, dealer))
    count_classes()


if __name__ == "__main__":
    main()
