"""The two milestones that play a whole game. The check sits at the keyboard, in the other role."""

import re
from collections.abc import Callable
from functools import partial

from helpers.bagels._input import respond
from helpers.bagels.position import Position
from helpers.bagels.rules import Clue
from helpers.kit.checking.calls import NO_RETURN, Mistake, Raised, brief, call_text, perform
from helpers.kit.checking.exercise import Exercise, Function, same

MOST_GUESSES = 20
GAMES = [
    ("680", ["135", "286", "608", "680"]),
    ("724", ["724"]),
    ("048", ["012", "444", "480", "123", "840", "048"]),
    ("581", ["58", "583", "abc", "5810", "", "581"]),
]
"""Each secret, and the lines that are typed to find it."""
SECRETS = ["680", "012", "987", "098", "724", "581", "210", "469", "153", "906"]

_CODE = re.compile(r"(?<!\d)(?<!\d[.,])\d{3}(?!\d|[.,]\d)")
_SPACED_CODE = re.compile(r"\b(\d)[-,' ]+(\d)[-,' ]+(\d)\b(?![-,' ]+\d\b)")
_WORD = r"\b(?:pico|fermi|bagels?|[pf]{1,3}|b)\b"
_AFTER_WIN = "It does not stop when the secret has been found."
_UNCHECKED = "It uses a line before it has checked that it is three digits."
_EMPTY = "It takes a guess from an empty list when no secret fits the replies."


def _replies_in(printed: str) -> set[str]:
    """Whatever could be a reply, whether it is written PF, P F, P-F or Pico Fermi."""
    runs = re.findall(rf"{_WORD}(?:(?:[ ,]+|-|', '){_WORD})*", printed, re.IGNORECASE)
    return {re.sub(r"ICO|ERMI|AGELS?|\W", "", run.upper()) for run in runs}


class _Guesser:
    """Types some lines in turn, and reads what is printed after each."""

    def __init__(self, call: str, secret: str, lines: list[str]) -> None:
        self.call, self.secret, self.lines, self.typed = call, secret, lines, 0

    @property
    def story(self) -> str:
        return f"{self.call} was given {brief(self.lines[: self.typed])}"

    def __call__(self, printed: str) -> str:
        if self.typed == len(self.lines):
            raise Mistake(f"{self.story}, but asked for more.", _AFTER_WIN)
        if self.secret in _CODE.findall(printed):
            raise Mistake(f"{self.call} printed {brief(printed.strip())}.", "It shows the secret.")
        if self.typed and _CODE.fullmatch(guess := self.lines[self.typed - 1]):
            due, said = respond(self.secret, guess), _replies_in(printed)
            if due not in said:
                raise Mistake(
                    f"{self.story}. The last should get {due}, "
                    f"but it printed {brief(printed.strip())}.",
                    None if said else "It asks again without printing a reply to that guess.",
                )
        self.typed += 1
        return self.lines[self.typed - 1]


def _judge_responder(function: Function) -> str:
    for secret, lines in GAMES:
        guesser = _Guesser(call_text(function, secret), secret, lines)
        guesses = len([line for line in lines if _CODE.fullmatch(line)])
        try:
            count = perform(function, secret, typed=guesser).value
        except Raised as raised:
            unfit = guesser.typed and not _CODE.fullmatch(lines[guesser.typed - 1])
            cause = _UNCHECKED if unfit else raised.cause
            raise Mistake(f"{guesser.story}.\n{raised}", cause) from None
        if guesser.typed < len(lines):
            cause = None
            if guesser.typed < 2:
                cause = "It must keep asking with input() until the guess is right."
            raise Mistake(f"{guesser.story}, and ended before the secret was found.", cause)
        if not same(count, guesses):
            causes = [
                (None, NO_RETURN),
                (guesses - 1, "It counts one guess too few. The winning guess counts too."),
                (guesses + 1, "It counts one guess too many. Where does the counting start?"),
            ]
            if guesses < len(lines):  # The games without such lines were counted correctly.
                causes = [(n, "It counts a line that is not three digits.") for n in (3, 4, 5, 6)]
            cause = next((sentence for value, sentence in causes if same(count, value)), None)
            raise Mistake(f"{guesser.story}, so should give {guesses}, not {brief(count)}.", cause)
    return "It answers every guess, passes over lines that are not guesses, and counts correctly."


class _Responder:
    """Reads each guess from what is printed, and types its reply."""

    def __init__(self, call: str, answer: Callable[[str], str]) -> None:
        self.call, self.answer = call, answer
        self.position, self.greeted = Position.of(), False

    @property
    def story(self) -> str:
        clues = [str(clue) for clue in self.position.clues]
        shown = clues if len(clues) <= 9 else [*clues[:3], "...", *clues[-3:]]
        return f"{self.call} was answered {', '.join(shown)}" if clues else f"{self.call} began"

    def __call__(self, printed: str) -> str:
        position, numbers = self.position, _CODE.findall(printed)
        if numbers in ([], [str(position.size)]):
            numbers += map("".join, _SPACED_CODE.findall(printed))
        if position.won:
            raise Mistake(f"{self.story}, but asked for more.", _AFTER_WIN)
        if len(position.clues) == MOST_GUESSES:
            cause = None
            if len(position.different_clues) < MOST_GUESSES / 2:
                cause = "It repeats a guess. Does it keep the shorter list after each reply?"
            elif position.size == 0:
                cause = "It goes on guessing when no secret fits the replies."
            elif sum(c.guess in p.candidates for c, p in self._turns()) < MOST_GUESSES / 2:
                cause = "Most of its guesses had been ruled out. Does it use every reply so far?"
            raise Mistake(f"{self.story}, and was stopped after {MOST_GUESSES} guesses.", cause)
        if not numbers:
            if not (self.greeted or position.clues):
                self.greeted = True
                return ""  # It may be asking for Enter when we are ready.
            raise Mistake(f"{self.story}, then printed no three-digit guess: {brief(printed)}.")
        if len(numbers) > 1 and str(position.size) in numbers:
            numbers.remove(str(position.size))  # It says how many candidates are left.
        self.position = position.after(Clue(numbers[-1], self.answer(numbers[-1])))
        return self.position.clues[-1].reply

    def _turns(self) -> list[tuple[Clue, Position]]:
        return list(zip(self.position.clues, self.position.history(), strict=False))


def _keep_secret(function: Function, answer: Callable[[str], str]) -> None:
    responder = _Responder(call_text(function), answer)
    try:
        found = perform(function, typed=responder, most_lines=20_000_000).value
    except Raised as raised:
        empty = responder.position.size == 0 and isinstance(raised.error, IndexError | ValueError)
        cause = _EMPTY if empty else raised.cause
        raise Mistake(f"{responder.story}.\n{raised}", cause) from None
    left, story = responder.position.candidates, responder.story
    if left == ([] if found is None else [found]):
        return
    if not left:
        raise Mistake(f"{story}. No secret fits, so it should give None, not {brief(found)}.")
    cause = None
    if responder.position.won and found is None:
        cause = NO_RETURN
    elif responder.position.won and same(found, len(responder.position.clues)):
        cause = "It gives the number of guesses, but the secret is wanted."
    elif not responder.position.clues:
        cause = "It must print a guess, and read the reply with input()."
    fit = f"only {left[0]} fits" if len(left) == 1 else f"{len(left)} secrets still fit"
    raise Mistake(f"{story}, so {fit}. It ended there, and gave {brief(found)}.", cause)


def _judge_guesser(function: Function) -> str:
    first, *others = [partial(_keep_secret, function, partial(respond, s)) for s in SECRETS]
    first()
    try:
        first()
    except Mistake as mistake:
        cause = "It fails on a secret that it has just found. Does a list outlive the game?"
        raise Mistake(f"In a second game, {mistake}", mistake.cause or cause) from None
    for game in others:
        game()
    _keep_secret(function, lambda guess: "B")
    return f"It found all {len(SECRETS)} secrets, and noticed when no secret fitted the replies."


PLAY_RESPONDER = Exercise(
    "play_responder",
    "Loop: read a line, and if it is three digits, count it and print its reply. Stop at FFF.",
    _judge_responder,
)
PLAY_GUESSER = Exercise(
    "play_guesser",
    "Start with all 720 secrets. While any is left, guess one, read the reply and narrow the list.",
    _judge_guesser,
)
