"""The poker assignment, finished (model-written)."""

import random
from collections import Counter

RANKS = "23456789TJQKA"
KINDS = ["Royal flush", "Straight flush", "Four of a kind", "Full house", "Flush", "Straight"]
KINDS += ["Three of a kind", "Two pair", "One pair", "Other"]
REPEATS = {17: "Four of a kind", 13: "Full house", 11: "Three of a kind", 9: "Two pair"}


def make_deck():
    return [rank + suit for rank in RANKS for suit in "cdhs"]


def shuffle(cards):
    for i in range(len(cards)):
        j = random.randrange(i, len(cards))
        cards[i], cards[j] = cards[j], cards[i]


DECK = make_deck()


def deal():
    return random.sample(DECK, 5)


def classify(hand):
    ranks = [RANKS.index(card[0]) for card in hand]
    matches = sum(map(ranks.count, ranks))
    if matches > 5:
        return REPEATS.get(matches, "One pair")
    flush = len({card[1] for card in hand}) == 1
    straight = max(ranks) - min(ranks) == 4
    if flush and straight:
        return "Royal flush" if max(ranks) == 12 else "Straight flush"
    return "Flush" if flush else "Straight" if straight else "Other"


def count_hands(n):
    return Counter(classify(deal()) for _ in range(n))


def report(counts):
    for kind in KINDS:
        print(f"{kind:<16}{counts.get(kind, 0) / sum(counts.values()):.7f}")


if __name__ == "__main__":
    report(count_hands(1_000_000))
