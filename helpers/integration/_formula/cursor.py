"""A place in a formula's pieces, with the choices of one reader where readers could disagree."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from helpers.integration._formula.tokens import CALLS, FRACTION, GAP, SPREADSHEET, Token, refusal
from helpers.integration._formula.tree import CONSTANTS
from helpers.kit.inputs import InputError, quoted

MOST_NESTING = 20

BRACKETS = {"(": ")", "[": "]", "{": "}"}
POWER = ("^", "**")
_FACTORS = ("x", FRACTION, *CONSTANTS, *CALLS, *BRACKETS)


DROPPED = "Some brackets may have been left out."


class Doubt(NamedTuple):
    """Why readers could disagree, and at which piece. With no place, it holds throughout."""

    reason: str
    place: object


class Cursor:
    """Hands out the pieces one by one. At a doubt in `turns`, it takes the second reading."""

    def __init__(self, pieces: list[Token], turns: frozenset[Doubt]) -> None:
        self._pieces, self._turns = pieces, turns
        self._place = self._depth = 0
        self.closers: list[str] = []
        self.doubts: list[Doubt] = []
        self.in_spreadsheet = bool(self.take(SPREADSHEET))

    @property
    def next(self) -> Token | None:
        return self.peek(0)

    def peek(self, ahead: int) -> Token | None:
        place = self._place + ahead
        return self._pieces[place] if place < len(self._pieces) else None

    def take(self, *wanted: str) -> str:
        """Use up the next piece if it is one of these. Otherwise give ""."""
        return str(self.pop()) if self.next in wanted else ""

    def pop(self) -> Token:
        self._place += 1
        return self._pieces[self._place - 1]

    def doubt(self, reason: str, *, throughout: bool = False) -> bool:
        """Note that there are two readings here, and say whether to take the second."""
        doubt = Doubt(reason, None if throughout else self._place)
        self.doubts.append(doubt)
        return doubt in self._turns

    def lacks_bracket(self, part: str) -> bool:
        """Note that this part may have lost its brackets, and say whether to take it further."""
        self.doubts.append(doubt := Doubt(DROPPED, (part, self._depth, self._place)))
        return doubt in self._turns

    def goes_on(self) -> bool:
        """Whether another term or factor follows."""
        return self.next in ("+", "-", "*", "/") or self.factor_follows()

    def starts_factor(self, ahead: int) -> bool:
        return self.peek(ahead) in _FACTORS

    def factor_follows(self) -> bool:
        """Whether a multiplication sign has been left out here, as in 2x."""
        if self.next != "|":
            return self.starts_factor(0)
        if self.closers[-1:] != ["|"]:
            return True
        return self.starts_factor(1) and self.doubt("It is not clear which bars make a pair.")

    def constant_follows_sign(self) -> bool:
        """Whether the factor after the next piece has no x in it."""
        depth, ahead = 0, 1
        while (piece := self.peek(ahead)) not in ("x", FRACTION, "|"):
            depth += (piece in BRACKETS) - (piece in BRACKETS.values())
            ahead += 1
            unfinished = piece in (*CALLS, *POWER, GAP, "-", "_") or self.peek(ahead) in POWER
            if piece is None or (depth <= 0 and not unfinished):
                return True
        return False

    def fraction_of_numbers_follows(self) -> bool:
        shape = [float if isinstance(p, float) else p for p in map(self.peek, range(7))]
        return shape == [FRACTION, "{", float, "}", "{", float, "}"]

    def surprise(self) -> InputError:
        """The refusal for a piece that cannot stand where it does."""
        if self.next is None and self.closers:
            return refusal(f"The formula ends without its closing {self.closers[-1]!r}.")
        if self.next is None:
            return refusal("The formula ends too soon.")
        if isinstance(self.next, float):
            return refusal(f"A sign such as * or ^ is missing before {self.next:g}.")
        if self.next == ",":
            return refusal(
                "A comma is out of place. Write numbers as in 0.5 or 1000. "
                "Only min, max, mod, pow and log take two values, and none takes more."
            )
        return refusal(f"{quoted(self.next)} is out of place.")

    @contextmanager
    def nested(self) -> Iterator[None]:
        self._depth += 1
        if self._depth > MOST_NESTING:
            raise refusal(f"Brackets, powers and functions may be nested {MOST_NESTING} deep.")
        yield
        self._depth -= 1
