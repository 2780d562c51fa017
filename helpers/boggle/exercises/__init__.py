"""The Boggle lesson's exercises. As in the notebook, a cell is a pair: (row, column)."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from helpers.boggle._input import read_board
from helpers.boggle.dice import dice_faces
from helpers.boggle.exercises import slips
from helpers.boggle.exercises.boards import PRINT_BOARD, ROLL_BOARD
from helpers.boggle.exercises.cells import CELLS_AROUND
from helpers.boggle.exercises.scoring import WRONG_POINTS
from helpers.boggle.exercises.searching import FIND_WORDS, PREFIXES_OF, TOTAL_SCORE
from helpers.boggle.exercises.walking import Cell
from helpers.kit.checking.exercise import Exercises, by_cases

__all__ = ["check", "hint", "solution"]


def word_score(word: str) -> int:
    if len(word) < 3:
        return 0
    return {3: 1, 4: 1, 5: 2, 6: 3, 7: 5}.get(len(word), 11)


def is_legal(path: list[Cell]) -> bool:
    for i in range(1, len(path)):
        (row, column), (next_row, next_column) = path[i - 1], path[i]
        if abs(row - next_row) > 1 or abs(column - next_column) > 1:
            return False
    return len(set(path)) == len(path)


def chance_of_letter(letter: str, dice: list[str]) -> float:
    chance_of_none = 1.0
    for die in dice:
        chance_of_none *= 1 - die.count(letter) / len(die)
    return 1 - chance_of_none


def count_words(node: dict[str, Any]) -> int:
    total = 0
    for key, child in node.items():
        total += 1 if key == "$" else count_words(child)
    return total


def can_spell(word: str, tiles: dict[Cell, str]) -> bool:
    def finish(rest: str, path: list[tuple[int, int]]) -> bool:
        if rest == "":
            return True
        for (row, column), tile in tiles.items():
            touches = not path or max(abs(row - path[-1][0]), abs(column - path[-1][1])) == 1
            fits = touches and (row, column) not in path and rest.startswith(tile)
            if fits and finish(rest[len(tile) :], [*path, (row, column)]):
                return True
        return False

    return finish(word, [])


def _words() -> list[tuple[str]]:
    words = "tea team steam steams teaming steaming streaming quit quiet at a inconsequentially"
    return [(word,) for word in words.split()]


def _paths() -> Iterator[tuple[list[Cell]]]:
    yield ([(0, 0), (0, 1), (1, 2)],)
    cells = [(row, column) for row in range(3) for column in range(3)]
    for length in (1, 2, 3):
        yield from ((list(path),) for path in product(cells, repeat=length))
    yield ([(0, 0), (0, 1), (1, 1), (1, 0), (0, 0)],)
    yield ([(0, 0), (0, 1), (0, 2), (0, 3), (1, 0)],)


def _letters() -> Iterator[tuple[str, list[str]]]:
    yield "a", ["abcdef"]
    yield "a", ["abcdef", "aaghij"]
    yield "z", ["abcdef", "aaghij"]
    yield from product("eqtk", [dice_faces("new"), dice_faces("classic")])


def _tries() -> Iterator[tuple[dict[str, Any]]]:
    for words in ["a", "at", "tea ten", "tea team", "", "tea team tear ten tent tie tin eat east"]:
        root: dict[str, Any] = {}
        for word in words.split():
            node = root
            for letter in word:
                node = node.setdefault(letter, {})
            node["$"] = word
        yield (root,)


def _spellings() -> Iterator[tuple[str, dict[Cell, str]]]:
    cases = {
        "da bz": "bad dab cab dad",
        "cat xyz": "cat act tac",
        "qi te": "quiet quit qit tie",
        "tea ext nyz": "ten tent teat text",
        "tol oxx": "tool",
        "tox oxx lxx": "tool",
        "aab aax cxx": "aaaab aaaac aaaaa bac",
        "pers latg sine ters": "plastering latest strip pets tent",
    }
    for board, words in cases.items():
        rows = read_board(board).rows
        tiles = {(r, c): tile for r, row in enumerate(rows) for c, tile in enumerate(row)}
        yield from ((word, tiles) for word in words.split())


EXERCISES = Exercises(
    by_cases(
        word_score,
        "Only len(word) matters. Deal with the shortest and longest first.",
        _words,
        misconceptions=WRONG_POINTS,
    ),
    by_cases(
        is_legal,
        "Two cells touch if neither their rows nor their columns differ by more than 1. "
        "A set of the cells is shorter than the path if one is repeated.",
        _paths,
        misconceptions=slips.IS_LEGAL,
    ),
    by_cases(
        chance_of_letter,
        "Find the chance that every die misses the letter, by multiplying. "
        "A die may have the letter on more than one face.",
        _letters,
        misconceptions=slips.CHANCE_OF_LETTER,
    ),
    by_cases(
        count_words,
        'The key "$" counts for one word. Every other key leads to a smaller trie: count that '
        "with the same function.",
        _tries,
        misconceptions=slips.COUNT_WORDS,
    ),
    by_cases(
        can_spell,
        "Write an inner function that takes the letters still needed and the path so far. If one "
        "neighbour fails, try the next before you give up. A tile may be two letters.",
        _spellings,
        misconceptions=slips.CAN_SPELL,
    ),
    milestones=[ROLL_BOARD, PRINT_BOARD, CELLS_AROUND, PREFIXES_OF, FIND_WORDS, TOTAL_SCORE],
)
check, hint, solution = EXERCISES.check, EXERCISES.hint, EXERCISES.solution
