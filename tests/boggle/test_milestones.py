"""The finished program, with one thing changed at a time. The answers are model-written."""

from pathlib import Path

import pytest

from helpers.boggle.exercises import EXERCISES
from tests.kit.checking.answers import judged

FINISHED = (Path(__file__).parents[1] / "assignments/finished/boggle.py").read_text("utf-8")
SHUFFLED = "random.sample(dice, len(dice))"
ROW = '" ".join(f"{tile.title():2}" for tile in row)'
PRUNE = " and letters + board[row][column] in prefixes"
ONE_WORD_AT_A_TIME = """
def find_words(board, words):
    size, letters = len(board), set("".join(map("".join, board)))

    def spells(rest, cells, used):
        return not rest or any(
            spells(rest[len(board[r][c]):], cells_around(r, c, size), used | {(r, c)})
            for r, c in cells
            if rest.startswith(board[r][c]) and (r, c) not in used
        )

    cells = [(r, c) for r in range(size) for c in range(size)]
    likely = [word for word in words if len(word) > 2 and set(word) <= letters]
    return {word.upper() for word in likely if spells(word, cells, set())}

def total_score"""


def changed(name, old, new):
    assert old in FINISHED
    return judged(EXERCISES, FINISHED.replace(old, new), name)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("roll_board", SHUFFLED, "sorted(dice, key=lambda _: random.random())"),
        ("print_board", ROW, '"|" + "|".join(row) + "|\\n+--+"'),
        ("print_board", ROW, r'*(f"\x1b[1;34m{tile}\x1b[0m" for tile in row)'),
        ("print_board", ROW, '"ABCD"[board.index(row)], "|", *row'),
        ("print_board", ROW, 'f"Row {board.index(row) + 1}:", *row'),
        ("print_board", "    for row in board:", '    print("Board:")\n    for row in board:'),
        ("cells_around", "[(r, c) for r in rows", "[[r, c] for r in reversed(rows)"),
        ("prefixes_of", "range(1, len", "range(0, len"),
        ("find_words", "def total_score", ONE_WORD_AT_A_TIME),
    ],
    ids=[
        "sorted",
        "ruled",
        "coloured",
        "lettered",
        "numbered",
        "headed",
        "lists",
        "empty prefix",
        "word by word",
    ],
)
def test_an_unusual_right_answer_passes(name, old, new):
    verdict = changed(name, old, new)
    assert verdict, verdict


WRONG = [
    ("roll_board", SHUFFLED, "dice", "never shuffles"),
    ("roll_board", SHUFFLED, "random.choices(dice, k=len(dice))", "one die in several"),
    ("roll_board", '.replace("q", "qu")', "", "leaves a q"),
    ("roll_board", "random.choice(die)", "die[random.randrange(5)]", "out of its reach"),
    ("roll_board", "isqrt(len(dice))", "4", "expects 16"),
    ("roll_board", "    return [tiles[start", "    return tiles or [tiles[start", "one long list"),
    ("roll_board", "random.choice(die)", "die[random.randint(1, 6)]", "past the last face"),
    ("print_board", ROW, "*[row[i] for i in range(4)]", "only for a board of 4"),
    ("print_board", ROW, "row", "brackets"),
    ("print_board", ROW, '*row, sep="\\n"', "after every tile"),
    ("print_board", ROW, '*row, end=" "', "never starts a new line"),
    ("print_board", "row in board", "row in zip(*board)", "columns as rows"),
    ("cells_around", " if (r, c) != (row, column)", "", "own neighbour"),
    ("cells_around", "(r, c) != (row, column)", "r != row and c != column", "only the diagonals"),
    ("cells_around", ", size))", ", 4))", "4 by 4"),
    ("prefixes_of", "len(word) + 1", "len(word)", "whole word"),
    ("find_words", " and len(letters) >= 3", "", "fewer than three"),
    ("find_words", "(row, column) not in path and ", "", "tile twice"),
    ("find_words", "found.add(letters)", "return found.add(letters)", "turns back at a word"),
    ("find_words", "[*path, (row, column)]", "path.append((row, column)) or path", "never frees"),
    ("find_words", PRUNE, "", "begin no word"),
    ("total_score", "[0, 0, 0,", "[1, 1, 1,", "fewer than three"),
    ("total_score", "in words)", "in words[:1])", "first word"),
]


@pytest.mark.parametrize(("name", "old", "new", "cause"), WRONG, ids=[row[3] for row in WRONG])
def test_a_typical_wrong_answer_has_its_cause_named(name, old, new, cause):
    verdict = changed(name, old, new)
    assert cause in (verdict.cause or ""), verdict


@pytest.mark.exhaustive
def test_reading_the_whole_list_at_each_step_is_too_slow():
    scan = " and any(word.startswith(letters + board[row][column]) for word in words)"
    assert "only with a short list" in changed("find_words", PRUNE, scan).cause
