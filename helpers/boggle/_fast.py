"""Solving hundreds of boards at once.

The plain search follows one path to its end before it tries another. This one holds every live
path on every board in arrays, and lengthens them all by one tile at each step.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from helpers.boggle.rules import SHORTEST, neighbours
from helpers.boggle.words import ENDS_WORD, Trie, WordList
from helpers.kit.engine.experiment import Array

BOARDS_AT_ONCE = 256
"""Few enough for the paths to stay in the processor's cache."""
SLOTS = 32
"""Each board takes this many places in the arrays: one per cell, and the last left blank."""


class Finds(NamedTuple):
    """Each word on each board, once: the board's row in the batch and the word's list position."""

    board: Array
    word: Array


def find_words(
    boards: Array, shape: tuple[int, int], words: WordList, min_length: int = SHORTEST
) -> Finds:
    """Solve boards of fewer than 32 cells, given one to a row as places in the alphabet."""
    parts = []
    for start in range(0, len(boards), BOARDS_AT_ONCE):
        board, word = _search(boards[start : start + BOARDS_AT_ONCE], shape, words.trie)
        parts.append((board + start, word))
    board, word = map(np.concatenate, zip(*parts, strict=True))
    if min_length > SHORTEST:
        long_enough = words.lengths[word] >= min_length
        board, word = board[long_enough], word[long_enough]
    return Finds(board, word)


def totals(finds: Finds, words: WordList, size: int) -> Array:
    """A row for each of so many boards: its number of words and its score."""
    starts = np.searchsorted(finds.board, np.arange(size + 1))
    running = np.append(0, np.cumsum(words.points.take(finds.word), dtype=np.int64))
    return np.column_stack([np.diff(starts), np.diff(running[starts])])


@cache
def _exits(shape: tuple[int, int]) -> Array:
    """Eight neighbours for each slot, with the blank slot standing in for any that are missing."""
    table = np.full((SLOTS, 8), SLOTS - 1)
    for cell, cells in enumerate(neighbours(*shape)):
        table[cell, : len(cells)] = cells
    return table


def _search(boards: Array, shape: tuple[int, int], trie: Trie) -> tuple[Array, Array]:
    size, cells = boards.shape
    letters = np.zeros((size, SLOTS), np.int32)
    letters[:, :cells] = 1 << boards.astype(np.int32)
    # For each slot of each board: where its eight exits lead, and the letters there.
    exits = (np.arange(size)[:, None, None] * SLOTS + _exits(shape)).ravel()
    exit_letters = letters.take(exits).reshape(-1, 8)
    nearby = np.bitwise_or.reduce(letters.T[_exits(shape)], axis=1).T.ravel()
    flags = np.tile(1 << np.arange(SLOTS, dtype=np.uint32), size)

    # A path is the slot where it ends, its node in the trie, and a flag for each cell it has used.
    slot = np.flatnonzero(letters & trie.follows[0])
    node = trie.first_child[0] + np.bitwise_count(trie.follows[0] & letters.take(slot) - 1)
    used = flags.take(slot)
    shift = len(trie.word).bit_length()
    hits = [np.empty(0, np.int64)]
    while len(slot):
        follows = trie.follows.take(node)
        ended = np.flatnonzero(follows >= ENDS_WORD)
        hits.append(slot.take(ended) // SLOTS << shift | trie.word.take(node.take(ended)))

        live = np.flatnonzero(follows & nearby.take(slot) != 0)
        slot, follows, used = slot.take(live), follows.take(live), used.take(live)
        first_child = trie.first_child.take(node.take(live))

        fits = exit_letters.take(slot, axis=0)
        fits &= follows[:, None]
        move = np.flatnonzero(fits != 0)
        parent = move >> 3
        slot = exits.take(slot.take(parent) << 3 | move & 7)
        before = used.take(parent)
        used = before | flags.take(slot)

        fresh = np.flatnonzero(used != before)
        parent, slot, used = parent.take(fresh), slot.take(fresh), used.take(fresh)
        earlier = follows.take(parent) & letters.take(slot) - 1
        node = (first_child.take(parent) + np.bitwise_count(earlier)).astype(np.intp)

    # Sorting brings together the hits of a word that has several paths.
    keys = np.concatenate(hits).astype(np.min_scalar_type(size << shift))
    keys.sort()
    keys = keys[np.append(True, keys[1:] != keys[:-1])[: len(keys)]].astype(np.intp)
    return keys >> shift, keys & (1 << shift) - 1
