"""Assignment 2: three-card poker.

Deal three cards each to a player and a dealer. Print both hands in words, with their classes, and
say who wins. Then count the classes over many deals.

A card is an index from 0 to 51. Dividing it by 4 gives its rank, and the remainder is its suit.
A hand is a list of three different cards, in any order. A straight is three ranks in a row:
Q-K-A and A-2-3 are straights, and K-A-2 is not. A flush is three cards of one suit.

Replace each ... with your code, from the top down, and add any functions that help.

    python three_card.py                       runs your program
    workbook check three_card three_card.py    says which milestones are done, and what is wrong
"""

import random
from collections import Counter

RANKS = ["Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten"]
RANKS += ["Jack", "Queen", "King", "Ace"]
SUITS = ["Clubs", "Diamonds", "Hearts", "Spades"]
CLASSES = ["High card", "Pair", "Flush", "Straight", "Three of a kind", "Straight flush"]
DEALS = 100_000


def rank_and_suit(card):
    """Milestone 1. Return two numbers: the card's rank, from 0 to 12, and its suit, from 0 to 3.

    rank_and_suit(46) is (11, 2).
    """
    ...


def card_name(card):
    """Milestone 2. Return the card in words.

    card_name(46) is "King of Hearts".
    """
    ...


def deal():
    """Milestone 3. Return two random hands, the player's and the dealer's, from one full deck."""
    ...


def classify(hand):
    """Milestone 4. Return the best of CLASSES that the hand is. That list is worst first.

    classify([48, 1, 6]) is "Straight": the ace of clubs, the two of diamonds, the three of hearts.
    """
    ...


def top_card(hand):
    """Milestone 5. Return the card that counts most. Of two or three alike, the highest index.

    That is the highest card, but a pair counts before its odd card, and the ace of A-2-3 is low.
    top_card([28, 50, 29]) is 29: the hand is two nines and an ace.
    """
    ...


def winner(player, dealer):
    """Milestone 6. Return "Player", "Dealer" or "Tie". The dealer need not qualify.

    The better class wins. Within a class, compare the ranks of the top cards, and then the other
    ranks from the highest down. A-2-3 is the lowest straight. Suits never break a tie.
    """
    ...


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
