"""The mutation proof of the Boggle checks. The reasons are model-written."""

import random
from functools import cache
from itertools import product

import pytest

from helpers.boggle.exercises import boards
from helpers.boggle.simulation import dice_faces
from tests.mutants.proof import Subject, covers, on, printing, prove, seeded

TILES = ["a", "a", "b", "u", "qu"]


def drawn(case, n=3000):
    return cache(lambda: [case(random.Random(seed)) for seed in range(n)])


def word(dice, longest=12):
    return "".join(dice.choices(TILES, k=dice.randint(1, longest)))


def words(dice):
    return [word(dice) for _ in range(dice.randrange(6))]


def board(dice):
    side = dice.randint(1, 4)
    return [dice.choices(TILES, k=side) for _ in range(side)]


def path(dice):
    cells = [(dice.randrange(5), dice.randrange(5))]
    for _ in range(dice.randrange(9)):
        cells.append(tuple(x + dice.choice([-1, 0, 1] * 9 + [-3, -2, 2, 3]) for x in cells[-1]))
    return (cells,)


def trie(dice):
    root = {}
    for each in words(dice):
        node = root
        for letter in each:
            node = node.setdefault(letter, {})
        node["$"] = each
    return (root,)


def spelling(dice):
    rows = board(dice)
    return word(dice, 5), {(r, c): t for r, row in enumerate(rows) for c, t in enumerate(row)}


def search(dice):
    return board(dice), sorted({word(dice, 5) for _ in range(20)})


def letter(dice):
    return dice.choice("aeqtz"), dice.sample(dice_faces("big"), dice.randint(1, 25))


def printouts(print_board):
    return (printing(print_board, board(random.Random(seed))) for seed in range(300))


FROM_ZERO = "return {word[:end] for word in words for end in range(0, len(word) + 1)}"
PATHS = on(drawn(path, 20_000))
SUBJECTS = [
    Subject("word_score", on(drawn(lambda dice: [word(dice, 20)]))),
    Subject("is_legal", PATHS),
    Subject(
        "is_legal",
        PATHS,
        """
        def is_legal(path):
            for i in range(1, len(path)):
                down, across = path[i][0] - path[i - 1][0], path[i][1] - path[i - 1][1]
                if path[i] in path[:i] or not (-1 <= down <= 1 and -1 <= across <= 1):
                    return False
            return True
        """,
    ),
    Subject("chance_of_letter", on(drawn(letter))),
    Subject("count_words", on(drawn(trie))),
    Subject("can_spell", on(drawn(spelling)), most_lines=100_000),
    Subject("roll_board", seeded([dice_faces("new")], [dice_faces("big")], [["abcdeq"] * 4])),
    Subject("print_board", printouts),
    Subject(
        "cells_around",
        on(
            lambda: [(*cell, n) for n in range(1, 12) for cell in product(range(n), repeat=2)],
            sorted,
        ),
    ),
    Subject(
        "prefixes_of",
        on(drawn(lambda dice: [words(dice)])),
        right={FROM_ZERO: "The empty prefix begins every word, and does no harm."},
    ),
    Subject("find_words", on(drawn(search, 500), sorted), most_lines=2_000_000),
    Subject("total_score", on(drawn(lambda dice: [words(dice)]))),
]


def test_every_check_has_a_subject():
    assert covers("boggle", SUBJECTS)


@pytest.mark.exhaustive
@pytest.mark.parametrize("subject", SUBJECTS, ids=str)
def test_every_wrong_mutant_is_rejected(subject, monkeypatch):
    monkeypatch.setattr(boards, "_rolling_cause", lambda _: None)
    prove("boggle", subject, monkeypatch)
