"""The real dice, and boards rolled from them."""

import json
from dataclasses import dataclass
from functools import cache
from math import isqrt
from string import ascii_lowercase

import numpy as np

from helpers.boggle._input import from_numbers
from helpers.boggle.rules import SHORTEST, Board
from helpers.kit.engine.experiment import Array
from helpers.kit.engine.randomness import Stream
from helpers.kit.inputs import one_of
from helpers.kit.resources import DATA

NAMES = {
    "new": "new dice",
    "classic": "classic dice",
    "big": "Big Boggle dice",
    "uniform": "uniform letters",
}


@dataclass(frozen=True)
class Dice:
    """A set of dice that fills a square tray. Each die is its faces, with q for Qu."""

    name: str
    faces: tuple[str, ...]
    min_length: int = SHORTEST

    @property
    def side(self) -> int:
        """The number of rows in the tray, and of columns."""
        return isqrt(len(self.faces))

    def shake(self, stream: Stream, size: int) -> Array:
        """Roll boards, one to a row, with each letter as its place in the alphabet.

        Each cell gets a random number. Sorting the numbers shuffles the dice, and each number's
        remainder picks a face.
        """
        letters = np.array([list(die.encode()) for die in self.faces], np.uint8) - ord("a")
        count, sides = letters.shape
        numbers = stream.words(size * count).reshape(size, count)
        faces = (numbers % np.uint64(sides)).view(np.int64)
        boards: Array = letters[np.argsort(numbers, kind="stable"), faces]
        return boards

    def board(self, letters: Array) -> Board:
        """One row of shake() as a board."""
        return from_numbers(letters, self.side, self.min_length)


def dice_named(name: str) -> Dice:
    """The dice with this name."""
    return _all_dice()[one_of(name, "dice", NAMES)]


def dice_faces(dice: str = "new") -> list[str]:
    """The faces of each die in a set, with q for Qu.

    >>> dice_faces("classic")[0]
    'aaciot'
    """
    return list(dice_named(dice).faces)


def roll(*, seed: int, dice: str = "new") -> Board:
    """Shake the dice into the tray: "new", "classic", "big", or "uniform" for any letter.

    >>> roll(seed=1, dice="big").shape
    (5, 5)
    """
    chosen = dice_named(dice)
    return chosen.board(chosen.shake(Stream(seed, 0), 1)[0])


@cache
def _all_dice() -> dict[str, Dice]:
    real = json.loads((DATA / "boggle" / "dice.json").read_text(encoding="utf-8"))
    faces = {name: dice.split() for name, dice in real.items()}
    faces["uniform"] = [ascii_lowercase] * 16
    return {
        name: Dice(label, tuple(faces[name]), 4 if name == "big" else SHORTEST)
        for name, label in NAMES.items()
    }
