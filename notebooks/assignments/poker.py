"""Assignment 1: poker probabilities.

Deal a million hands of five cards, each from a freshly shuffled deck. Count the hands of each
kind, and print a table of the ten probabilities.

A card is two characters, a rank and then a suit, so "Td" is the ten of diamonds. A hand is a
list of five cards in any order. Aces are high: T-J-Q-K-A is a straight, and A-2-3-4-5 is not.

Replace each ... with your code, from the top down, and add any functions that help.

    python poker.py                  runs your program
    workbook check poker poker.py    says which milestones are done, and what is wrong
"""

import random

RANKS = "23456789TJQKA"
SUITS = "cdhs"  # clubs, diamonds, hearts, spades
KINDS = [
    "Royal flush",
    "Straight flush",
    "Four of a kind",
    "Full house",
    "Flush",
    "Straight",
    "Three of a kind",
    "Two pair",
    "One pair",
    "Other",
]
HANDS = 1_000_000  # Use fewer until your program works.


def make_deck():
    """Milestone 1. Return a list of the 52 cards."""
    ...


def shuffle(cards):
    """Milestone 2. Put a list of any length in a random order. Every order is equally likely."""
    ...


def deal():
    """Milestone 3. Return a hand from a full, freshly shuffled deck."""
    ...


def classify(hand):
    """Milestone 4. Return the first of KINDS that the hand is.

    classify(["8s", "Kh", "8d", "8c", "Kc"]) is "Full house".
    """
    ...


def count_hands(n):
    """Milestone 5. Deal n hands. Return a dictionary that says how many there were of each kind."""
    ...


def report(counts):
    """Milestone 6. Print a line for each of the ten KINDS, with its name and its probability.

    counts is a dictionary from count_hands. A kind that never came up still gets its line.
    Print enough decimal places to show two digits of a royal flush's 0.0000015.
    """
    ...


def main():
    random.seed(1)  # Another seed deals other hands.
    print(f"Dealing {HANDS:,} hands")
    counts = count_hands(HANDS)
    report(counts)


if __name__ == "__main__":
    main()
