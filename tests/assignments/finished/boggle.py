"""The Boggle assignment's milestones, finished."""

import random
from math import isqrt


def roll_board(dice):
    tiles = [random.choice(die).replace("q", "qu") for die in random.sample(dice, len(dice))]
    size = isqrt(len(dice))
    return [tiles[start : start + size] for start in range(0, len(tiles), size)]


def print_board(board):
    for row in board:
        print(" ".join(f"{tile.title():2}" for tile in row))


def cells_around(row, column, size):
    rows = range(max(row - 1, 0), min(row + 2, size))
    columns = range(max(column - 1, 0), min(column + 2, size))
    return [(r, c) for r in rows for c in columns if (r, c) != (row, column)]


def prefixes_of(words):
    return {word[:end] for word in words for end in range(1, len(word) + 1)}


def find_words(board, words):
    listed, prefixes, found = set(words), prefixes_of(words), set()

    def extend(path, letters):
        if letters in listed and len(letters) >= 3:
            found.add(letters)
        for row, column in cells_around(*path[-1], len(board)):
            if (row, column) not in path and letters + board[row][column] in prefixes:
                extend([*path, (row, column)], letters + board[row][column])

    for row, tiles in enumerate(board):
        for column, tile in enumerate(tiles):
            extend([(row, column)], tile)
    return sorted(found)


def total_score(words):
    return sum([0, 0, 0, 1, 1, 2, 3, 5, 11][min(len(word), 8)] for word in words)
