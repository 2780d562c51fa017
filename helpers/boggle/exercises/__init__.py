"""The Boggle lesson's exercises. Those of the assignment are in milestones.py.

As in the notebook, a cell is a pair: (row, column).
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise, product
from math import prod
from statistics import fmean
from typing import Any

from helpers.boggle._input import read_board
from helpers.boggle.exercises import milestones
from helpers.boggle.exercises.milestones import Cell, near, sideways, spelt, touching
from helpers.boggle.simulation import dice_faces
from helpers.kit.checking.calls import Function
from helpers.kit.checking.cases import loop_slips
from helpers.kit.checking.exercise import Exercises, by_cases

__all__ = ["check", "hint", "solution"]

Node = dict[str, Any]
_WORDS = "tea team steam steams teaming steaming streaming quit quiet at a inconsequentially"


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


def _paths() -> Iterator[list[Cell]]:
    yield [(0, 0), (0, 1), (1, 2)]
    for side, length in [(3, 1), (3, 2), (3, 3), (2, 4)]:
        yield from map(list, product(product(range(side), repeat=2), repeat=length))
    # A long path, which goes back or jumps at each place in turn, and then carries on.
    snake = [(row, column if row % 2 else 3 - column) for row in range(3) for column in range(4)]
    yield from (snake[:stop] + snake[start:] for stop, start in product(range(1, 13), range(12)))
    yield [(0, 0), (0, 1), (1, 1), (1, 0), (0, 0)]


def _legal(
    touch: Function = near, steps: slice = slice(None), once: slice = slice(None)
) -> Function:
    """A version that tests only some steps, in its own way, and only some cells for a repeat."""

    def version(path: list[Cell]) -> bool:
        moves = [(r - row, c - column) for (row, column), (r, c) in pairwise(path)][steps]
        return all(touch(*move) for move in moves) and all(path.count(c) == 1 for c in path[once])

    return version


_PATH_SLIPS: dict[str, Function] = {
    "It lets a path come back to a cell that it has used.": _legal(touching, once=slice(0)),
    "It never checks whether a cell appears twice.": _legal(once=slice(0)),
    "It asks only whether the last cell is a repeat.": _legal(once=slice(-1, None)),
    "It finds a cell twice in a row, or the last one again, but no other repeat.": (
        _legal(touching, once=slice(-1, None))
    ),
    "It checks for repeats, but not that each cell touches the one before.": _legal(steps=slice(0)),
    "It does not allow a diagonal step.": _legal(sideways),
    "It allows only diagonal steps.": _legal(lambda d, a: abs(d) == abs(a) == 1),
    "It allows a jump if either the rows or the columns are close. Both must be.": (
        _legal(lambda d, a: min(abs(d), abs(a)) <= 1)
    ),
    "It allows a jump of two cells in a straight line.": _legal(lambda d, a: abs(d) + abs(a) <= 2),
    "It misses a jump up or left. A difference can be negative.": _legal(lambda *s: max(s) < 2),
    "It misses a jump down or right. A difference can be negative.": _legal(lambda *s: min(s) > -2),
    "It checks only the first step. Is a return inside the loop?": _legal(steps=slice(1)),
    "It looks for a cell after the last one. A path has one step fewer than it has cells.": (
        lambda path: _legal(once=slice(0))(path) and path[len(path)]
    ),
    "It does not check the last step.": _legal(steps=slice(-1)),
    "It also wants the last cell to touch the first. Index -1 is the end of a list.": (
        lambda path: is_legal(path) and (len(path) < 2 or is_legal([path[-1], path[0]]))
    ),
}


def chance_of_letter(letter: str, dice: list[str]) -> float:
    chance_of_none = 1.0
    for die in dice:
        chance_of_none *= 1 - die.count(letter) / len(die)
    return 1 - chance_of_none


def _letters() -> Iterator[tuple[str, list[str]]]:
    yield "a", ["abcdef"]
    yield "a", ["abcdef", "aaghij"]
    yield "z", ["abcdef", "aaghij"]
    yield from product("eqtk", [dice_faces("new"), dice_faces("classic")])


def _from_chances(combine: Callable[[list[float]], float]) -> Function:
    return lambda letter, dice: combine([die.count(letter) / len(die) for die in dice])


_WRONG_COMBINATIONS: dict[str, Function] = {
    "It adds the dice's chances, which counts a roll twice if two dice show the letter.": sum,
    "It finds the chance that every die shows the letter.": prod,
    "It finds the chance that not every die shows the letter.": lambda chances: 1 - prod(chances),
    "It finds the share of all the faces that have the letter, as if one die were rolled.": fmean,
    "It finds the share of the dice that have the letter.": lambda each: fmean(map(bool, each)),
    "It counts a letter once on a die that has it on several faces.": (
        lambda chances: 1 - (5 / 6) ** sum(map(bool, chances))
    ),
}
_CHANCE_SLIPS = {why: _from_chances(combine) for why, combine in _WRONG_COMBINATIONS.items()}


def count_words(node: Node) -> int:
    total = 0
    for key, child in node.items():
        total += 1 if key == "$" else count_words(child)
    return total


def _tries() -> Iterator[tuple[Node]]:
    for words in ["a", "at", "tea ten", "tea team", "", "tea team tear ten tent tie tin eat east"]:
        root: Node = {}
        for word in words.split():
            node = root
            for letter in word:
                node = node.setdefault(letter, {})
            node["$"] = word
        yield (root,)


def _count(node: Node, own: Function = lambda node: "$" in node, onward: Function = list) -> int:
    """count_words, with another count for a node itself, or another choice of its children."""
    children = onward([child for key, child in node.items() if key != "$"])
    return int(own(node)) + sum(_count(child, own, onward) for child in children)


def _to_first_word(node: Node) -> int:
    return 1 if "$" in node else sum(map(_to_first_word, node.values()))


def _into_text(node: Node) -> int:
    return ("$" in node) + sum(map(_into_text, node.values()))


_TRIE_SLIPS: dict[str, Function] = {
    "It stops at the end of a word, but a word may begin a longer one.": _to_first_word,
    "It follows one branch only. Is a return in the loop?": partial(_count, onward=lambda c: c[:1]),
    "It counts the nodes, not the words.": partial(_count, own=lambda node: len(set(node) - {"$"})),
    "It counts every key, not only the ends of words.": partial(_count, own=len),
    "It counts the branches of the first node, and goes no deeper.": len,
    "It looks only at the first node. Is what each call gives added up?": lambda n: int("$" in n),
    'It treats what is under "$" as a node, but that is the word itself.': _into_text,
}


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


def _spellings() -> Iterator[tuple[str, dict[Cell, str]]]:
    cases = {
        "da bz": "bad dab cab dad",
        "cat xyz": "cat act tac",
        "qi te": "quiet quit qit tie",
        "tea ext nyz": "ten tent teat text",
        "tol oxx": "tool",
        "tox oxx lxx": "tool",
        "aab aax cxx": "aaaab aaaac aaaaa bac",
        "to xo": " ".join(map("".join, product("toz", repeat=3))),
        "pers latg sine ters": "plastering latest strip pets tent",
    }
    for board, words in cases.items():
        rows = read_board(board).rows
        tiles = {(r, c): tile for r, row in enumerate(rows) for c, tile in enumerate(row)}
        yield from ((word, tiles) for word in words.split())


def _spells(word: str, tiles: dict[Cell, str], **faults: Any) -> bool:
    return any(spelt(tiles, [word], **faults))


def _from_first_fit(word: str, tiles: dict[Cell, str], **faults: Any) -> bool:
    ordered = dict(sorted(tiles.items(), key=lambda item: not word.startswith(item[1])))
    return _spells(word, ordered, starts=1, **faults)


_SPELLING_SLIPS: dict[str, Function] = {
    **{why: partial(_spells, **faults) for why, faults in milestones.WRONG_SEARCHES.items()},
    "It only checks that each letter is somewhere on the board.": (
        lambda word, tiles: set(word) <= set("".join(tiles.values()))
    ),
    "It only checks that there is a tile for each letter, not that the tiles touch.": (
        lambda word, tiles: Counter(word) <= Counter(tiles.values())
    ),
    "It takes one letter for each tile, but Qu is two.": (
        lambda word, tiles: "q" not in word and _spells(word, tiles)
    ),
    "It gives up when the first starting cell that fits leads nowhere.": _from_first_fit,
    "It takes the first tile that fits each letter, and never goes back to try another.": (
        partial(_from_first_fit, tries="first that fits")
    ),
    "It reads only the first letter of the Qu tile.": (
        lambda word, tiles: _spells(word, {cell: tile[0] for cell, tile in tiles.items()})
    ),
}

EXERCISES = Exercises(
    by_cases(
        word_score,
        "Only len(word) matters. Deal with the shortest and longest first.",
        lambda: zip(_WORDS.split()),
        milestones.WRONG_POINTS,
    ),
    by_cases(
        is_legal,
        "Two cells touch if neither their rows nor their columns differ by more than 1. "
        "A set of the cells is shorter than the path if one is repeated.",
        lambda: zip(_paths()),
        _PATH_SLIPS,
    ),
    by_cases(
        chance_of_letter,
        "Find the chance that every die misses the letter, by multiplying. "
        "A die may have the letter on more than one face.",
        _letters,
        _CHANCE_SLIPS | loop_slips(chance_of_letter, "die"),
    ),
    by_cases(
        count_words,
        'The key "$" counts for one word. Every other key leads to a smaller trie: count that '
        "with the same function.",
        _tries,
        _TRIE_SLIPS,
    ),
    by_cases(
        can_spell,
        "Write an inner function that takes the letters still needed and the path so far. If one "
        "neighbour fails, try the next before you give up. A tile may be two letters.",
        _spellings,
        _SPELLING_SLIPS,
    ),
    milestones=milestones.MILESTONES,
)
check, hint, solution = EXERCISES.check, EXERCISES.hint, EXERCISES.solution
