"""Assignment 5: Boggle.

Roll a board, print it, and find every word on it, within a few seconds with 100,000 words.

A board is a square: a list of rows, each a list of tiles. A tile is one small letter, or "qu".
A word follows tiles that touch, diagonals included, and uses no tile twice.

Replace each ... with your code, from the top down, and add any functions that help.

    python boggle.py                   runs your program with the workbook's word list
    python boggle.py my_words.txt      runs it with your own, which has one word on each line
    workbook check boggle boggle.py    says which milestones are done, and what is wrong
"""

import sys
from pathlib import Path

DICE = [
    "aaeegn", "abbjoo", "achops", "affkps", "aoottw", "cimotu", "deilrx", "delrvy",
    "distty", "eeghnw", "eeinsu", "ehrtvw", "eiosst", "elrtty", "himnuq", "hlnnrz",
]  # fmt: skip


def roll_board(dice):
    """Milestone 1. Shake 4, 16 or 25 dice into a square tray, and return the board.

    A die is a string of its six faces. Each die lands in a random cell, with a random face up.
    The face q gives the tile "qu". You will need to import random.
    """
    ...


def print_board(board):
    """Milestone 2. Print each row on a line of its own, with no brackets or quotes."""
    ...


def cells_around(row, column, size):
    """Milestone 3. Return a list of the cells that touch this one, on a board with size rows.

    cells_around(0, 0, 4) is [(0, 1), (1, 0), (1, 1)], in any order.
    """
    ...


def prefixes_of(words):
    """Milestone 4. Return a set of the beginnings of these words, the whole words included.

    prefixes_of(["tea", "ten"]) is {"t", "te", "tea", "ten"}.
    """
    ...


def find_words(board, words):
    """Milestone 5. Return a list of the words that are on the board, each once, in any order.

    Only words of three letters or more count. The board may have any size, and words is a list
    that may be very long, so turn back as soon as a path begins no word.
    find_words([["d", "a"], ["b", "z"]], ["ad", "bad", "dad"]) is ["bad"].
    """
    ...


def total_score(words):
    """Milestone 6. Return the points for a list of words, which may be empty.

    Letters   fewer than 3   3 or 4   5   6   7   8 or more
    Points          0           1     2   3   5      11
    """
    ...


def read_words():
    """The words in the file that the command names, or else the workbook's own."""
    if len(sys.argv) > 1:
        return Path(sys.argv[1]).read_text(encoding="utf-8-sig").lower().split()
    from helpers.boggle import standard_words

    return list(standard_words())


def main():
    board = roll_board(DICE)
    print_board(board)
    found = find_words(board, read_words())
    print("Words:", found)
    print("Points:", total_score(found))


if __name__ == "__main__":
    main()
