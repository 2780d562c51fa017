"""One player's game: the words found so far, and why a word does not count."""

from dataclasses import dataclass, field
from typing import NamedTuple

from helpers.boggle.rules import Board, Path, neighbours, points, total_points
from helpers.boggle.solver import Solution, solve, trace
from helpers.boggle.words import WordList
from helpers.kit.inputs import InputError, quoted
from helpers.kit.phrases import counted

LONGEST_GUESS = 30


class Ruling(NamedTuple):
    """Whether a word counts and why, with as much of its path as there is."""

    accepted: bool
    reason: str
    path: Path = ()


@dataclass
class WordHunt:
    """A board being played.

    >>> from helpers import boggle
    >>> game = WordHunt(boggle.read_board("da bz"), boggle.standard_words())
    >>> game.play("bad").reason, game.play("dad").reason
    ('BAD scores 1 point.', 'DAD would use a tile twice.')
    """

    board: Board
    words: WordList
    accepted: list[str] = field(default_factory=list)
    """Every word that has counted, with this list or an earlier one."""
    last: Ruling | None = None
    over: bool = False

    @property
    def found(self) -> list[str]:
        """The player's words that are in the list."""
        return [word for word in self.accepted if word in self.words]

    @property
    def solution(self) -> Solution:
        """All the words that could be found."""
        return solve(self.board, words=self.words)

    @property
    def score(self) -> int:
        """The player's points."""
        return total_points(self.found)

    @property
    def missed(self) -> Solution:
        """The words not found yet."""
        return Solution(self.board, [w for w in self.solution.words if w not in self.accepted])

    def play(self, typed: str) -> Ruling:
        """Rule on a word, and score it if it counts."""
        word = typed.strip().lower()
        if self.over:
            raise InputError("This game is over. Press New board to play again.")
        if not (word.isascii() and word.isalpha()) or len(word) > LONGEST_GUESS:
            raise InputError(
                f"Type one word of up to {LONGEST_GUESS} letters from A to Z, such as tea, "
                f"not {quoted(typed)}."
            )
        self.last = self._rule(word)
        if self.last.accepted:
            self.accepted.append(word)
        return self.last

    def take_up(self, accepted: list[str], *, over: bool) -> None:
        """Go on from words that counted before, perhaps with another list."""
        for word in accepted:
            if word in ("", *self.accepted) or self.board.spell(trace(self.board, word)) != word:
                raise InputError("It has a word that could not have counted on its board.")
            ruling = self._rule(word)
            self.accepted.append(word)
            self.last = ruling if ruling.accepted and not over else None
        self.over = over

    def give_up(self) -> None:
        """End the game."""
        self.over, self.last = True, None

    def change_words(self, words: WordList) -> None:
        """Carry on with another list. Words that it lacks count again if the old one comes back."""
        if words is not self.words:
            self.words, self.last = words, None

    def _rule(self, word: str) -> Ruling:
        shown, shortest = word.upper(), self.board.min_length
        if self.words.masked(word) != word:
            return Ruling(False, "That word is hidden from the list, so it does not count.")
        if len(word) < shortest:
            return Ruling(False, f"{shown} is too short: a word needs {shortest} letters.")
        if self.board.spell(path := trace(self.board, word)) != word:
            return Ruling(False, self._why_no_path(word, path), path)
        if word in self.found:
            return Ruling(False, f"You already have {shown}.", path)
        if word not in self.words:
            return Ruling(False, f"{shown} is on the board, but not in the word list.", path)
        return Ruling(True, f"{shown} scores {counted(points(word), 'point')}.", path)

    def _why_no_path(self, word: str, longest: Path) -> str:
        board = self.board
        if "q" in word.replace("qu", ""):
            return "Q comes only on the Qu tile, which is always both letters."
        for letter in word.replace("qu", "q"):
            if (tile := "qu" if letter == "q" else letter) not in board.tiles:
                return f"There is no {tile.title()} tile on the board."
        start = self.words.masked(board.spell(longest))
        wanted = "qu" if word[len(start)] == "q" else word[len(start)]
        if any(board.tiles[cell] == wanted for cell in neighbours(*board.shape)[longest[-1]]):
            return f"{word.upper()} would use a tile twice."
        return f"After {start.upper()}, no {wanted.title()} touches the last tile."
