"""A trie packed into three arrays, at twelve bytes a node."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from helpers.kit.engine.experiment import Array

NO_WORD = -1
ENDS_WORD = 1 << 26


class Trie(NamedTuple):
    """Node 0 is the root. A node's children lie side by side, in alphabetical order.

    So the child for a letter is the first child, plus one for each earlier letter that can follow.
    Qu is one step, filed under Q.
    """

    follows: Array
    """For each node, the letters that can come next: bit 0 for A, up to bit 25 for Z.

    The bit after those, ENDS_WORD, is set if a word ends at the node.
    """
    first_child: Array
    word: Array
    """The position in the list of the word that ends at each node, or NO_WORD."""


def build_trie(words: Sequence[str]) -> Trie:
    """Pack different lower-case words, in alphabetical order, a whole level at a time.

    Words with the same beginning are neighbours in the list. So a word needs a new node exactly
    where its parent or its next letter differs from that of the word before.

    >>> build_trie(["tea", "ten"]).word.tolist()
    [-1, -1, -1, 0, 1]
    """
    text = "\n".join([*words, ""]).replace("qu", "Q").replace("q", "?").replace("Q", "q")
    letters = np.frombuffer(text.encode("ascii"), np.uint8)
    ends = np.flatnonzero(letters == ord("\n"))
    # No tile spells a Q without a U.
    unplayable = np.searchsorted(ends, np.flatnonzero(letters == ord("?")))
    growing = np.delete(np.arange(len(words)), unplayable)
    place = np.append(0, ends + 1)[growing]
    parent = np.zeros(len(growing), np.intp)

    levels = []
    ending, nodes = np.array([NO_WORD]), 1
    while len(ending):
        letter = letters[place] - ord("a")
        is_new = np.diff(parent * 32 + letter, prepend=-1) != 0
        owners = parent[is_new]
        follows = np.bincount(owners, 1 << letter[is_new].astype(np.int32), len(ending))
        children = np.bincount(owners, minlength=len(ending))
        level = (
            follows + ENDS_WORD * (ending != NO_WORD),
            nodes + np.cumsum(children) - children,
            ending,
        )
        levels.append([part.astype(np.int32) for part in level])

        node, done = np.cumsum(is_new) - 1, letters[place + 1] == ord("\n")
        ending = np.full(len(owners), NO_WORD)
        ending[node[done]] = growing[done]
        nodes += len(owners)
        growing, place, parent = growing[~done], place[~done] + 1, node[~done]
    return Trie(*map(np.concatenate, zip(*levels, strict=True)))
