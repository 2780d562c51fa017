"""The usual wrong answers to the Boggle exercises, each under the sentence that names its slip."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from itertools import pairwise
from math import prod
from typing import Any

from helpers.boggle.exercises.walking import Cell, spelt, touching
from helpers.kit.checking.exercise import Function

Node = dict[str, Any]


def _legal(
    touch: Callable[[int, int], bool] = touching,
    steps: slice = slice(None),
    *,
    repeats: bool = False,
) -> Function:
    def is_legal(path: list[Cell]) -> bool:
        moves = [(r - row, c - column) for (row, column), (r, c) in pairwise(path)][steps]
        return all(touch(*move) for move in moves) and (repeats or len(set(path)) == len(path))

    return is_legal


def _past_the_end(path: list[Cell]) -> bool:
    near = _legal(lambda down, across: max(abs(down), abs(across)) <= 1, repeats=True)
    return all(near([path[i], path[i + 1]]) for i in range(len(path)))


IS_LEGAL: dict[str, Function] = {
    "It lets a path come back to a cell that it has used.": _legal(repeats=True),
    "It never checks whether a cell appears twice.": (
        _legal(lambda down, across: max(abs(down), abs(across)) <= 1, repeats=True)
    ),
    "It checks for repeats, but not that each cell touches the one before.": (
        _legal(lambda down, across: True)
    ),
    "It does not allow a diagonal step.": _legal(lambda down, across: abs(down) + abs(across) == 1),
    "It allows only diagonal steps.": _legal(lambda down, across: abs(down) == abs(across) == 1),
    "It allows a jump if either the rows or the columns are close. Both must be.": (
        _legal(lambda down, across: min(abs(down), abs(across)) <= 1)
    ),
    "It allows a jump of two cells in a straight line.": (
        _legal(lambda down, across: abs(down) + abs(across) <= 2)
    ),
    "It misses a jump up or to the left. A difference can be negative.": (
        _legal(lambda down, across: max(down, across) <= 1)
    ),
    "It misses a jump down or to the right. A difference can be negative.": (
        _legal(lambda down, across: min(down, across) >= -1)
    ),
    "It checks only the first step. Is a return inside the loop?": _legal(steps=slice(1)),
    "It looks for a cell after the last one. A path has one step fewer than it has cells.": (
        _past_the_end
    ),
    "It does not check the last step.": _legal(steps=slice(-1)),
    "It also wants the last cell to touch the first. Index -1 is the end of a list.": (
        lambda path: _legal()(path) and (len(path) < 2 or _legal()([path[-1], path[0]]))
    ),
}


def _from_chances(combine: Callable[[list[float]], float]) -> Function:
    return lambda letter, dice: combine([die.count(letter) / len(die) for die in dice])


def _any_of(chances: Iterable[float]) -> float:
    return 1 - prod(1 - chance for chance in chances)


CHANCE_OF_LETTER: dict[str, Function] = {
    "It adds the dice's chances, which counts a roll twice if two dice show the letter.": (
        _from_chances(sum)
    ),
    "It finds the chance that every die shows the letter.": _from_chances(prod),
    "It finds the chance that not every die shows the letter.": (
        _from_chances(lambda chances: 1 - prod(chances))
    ),
    "It finds the share of all the faces that have the letter, as if one die were rolled.": (
        _from_chances(lambda chances: sum(chances) / len(chances))
    ),
    "It looks at the first die only. Is the return inside the loop?": (
        _from_chances(lambda chances: chances[0])
    ),
    "It finds the share of the dice that have the letter, and never rolls them.": (
        _from_chances(lambda chances: sum(map(bool, chances)) / len(chances))
    ),
    "It keeps only the last die's chance.": _from_chances(lambda chances: chances[-1]),
    "It counts a letter once on a die that has it on several faces.": (
        lambda letter, dice: _any_of((letter in die) / len(die) for die in dice)
    ),
}


def _count(
    own: Callable[[Node], int], onward: Callable[[Node, list[Node]], list[Node]]
) -> Function:
    def count(node: Node) -> int:
        children = [child for key, child in node.items() if key != "$"]
        return own(node) + sum(map(count, onward(node, children)))

    return count


def _into_text(node: Node) -> int:
    return ("$" in node) + sum(map(_into_text, node.values()))


COUNT_WORDS: dict[str, Function] = {
    "It stops at the end of a word, but a word may begin a longer one.": (
        _count(lambda node: "$" in node, lambda node, children: [] if "$" in node else children)
    ),
    "It follows only the first branch. Is a return inside the loop?": (
        _count(lambda node: "$" in node, lambda node, children: children[:1])
    ),
    "It counts the nodes, not the words.": (
        _count(lambda node: len(node) - ("$" in node), lambda node, children: children)
    ),
    "It counts every key, not only the ends of words.": _count(
        len, lambda node, children: children
    ),
    "It counts the branches of the first node, and goes no deeper.": len,
    "It looks only at the first node. Is what each recursive call gives added to the total?": (
        lambda node: int("$" in node)
    ),
    'It treats what is under "$" as a node, but that is the word itself.': _into_text,
}


def _spells(**slips: Any) -> Function:
    return lambda word, tiles: any(spelt(tiles, [word], **slips))


def _from_first_fit(word: str, tiles: dict[Cell, str], **slips: Any) -> bool:
    ordered = dict(sorted(tiles.items(), key=lambda item: not word.startswith(item[1])))
    return any(spelt(ordered, [word], starts=1, **slips))


CAN_SPELL: dict[str, Function] = {
    "It lets a path use a tile twice.": _spells(reuses=True),
    "It does not check that the tiles touch.": _spells(touch=lambda down, across: True),
    "It only checks that each letter is somewhere on the board.": (
        lambda word, tiles: set(word) <= set("".join(tiles.values()))
    ),
    "It only checks that there is a tile for each letter, not that the tiles touch.": (
        lambda word, tiles: Counter(word) <= Counter(tiles.values())
    ),
    "It takes one letter for each tile, but the Qu tile is two.": (
        lambda word, tiles: "q" not in word and _spells()(word, tiles)
    ),
    "It gives up when the first neighbour that fits leads nowhere. Try the others too.": (
        _spells(tries="first that fits")
    ),
    "It gives up when the first starting cell that fits leads nowhere.": _from_first_fit,
    "It takes the first tile that fits each letter, and never goes back to try another.": (
        partial(_from_first_fit, tries="first that fits")
    ),
    "It reads only the first letter of the Qu tile.": (
        lambda word, tiles: _spells()(word, {cell: tile[0] for cell, tile in tiles.items()})
    ),
    "It starts only from the top left cell.": _spells(starts=1),
    "It never frees a tile when it backtracks, so later paths cannot use it.": _spells(
        frees="at each start"
    ),
    "A tile stays used even when it starts again from another cell.": _spells(frees="never"),
    "It never moves diagonally.": _spells(touch=lambda down, across: abs(down) + abs(across) == 1),
}
