"""Judges of the two milestones that play a game. Each sits at the keyboard, in the other role."""

import re
from collections.abc import Callable
from functools import partial

from helpers.bagels.position import Position
from helpers.bagels.rules import Clue, reply_to
from helpers.kit.checking.calls import Function, Mistake, Raised, Script, brief, call_text, perform
from helpers.kit.checking.cases import same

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
_WORD = r"\b(?:(?:pico|fermi){1,3}|bagels?|[pf]{1,3}|b)\b"
_AFTER_WIN = "It does not stop when the secret has been found."
_UNCHECKED = "It uses a line before it has checked that it is three digits."
_EMPTY = "It takes a guess from an empty list when no secret fits the replies."


def _replies_in(printed: str) -> set[str]:
    """Whatever could be a reply, whether it is written PF, P F, P-F or Pico Fermi."""
    runs = re.findall(rf"{_WORD}(?:(?:[ ,]+|-|', '){_WORD})*", printed, re.IGNORECASE)
    return {re.sub(r"ICO|ERMI|AGELS?|\W", "", run.upper()) for run in runs}


class _Guesser(Script):
    """Types some lines in turn, and reads what is printed after each."""

    def __init__(self, call: str, secret: str, lines: list[str]) -> None:
        super().__init__(lines, _AFTER_WIN)
        self.call, self.secret = call, secret

    @property
    def story(self) -> str:
        return f"{self.call} was given {brief(self.typed)}"

    def __call__(self, printed: str) -> str:
        last, line, shown = "".join(self.typed[-1:]), super().__call__(printed), printed.strip()
        if self.secret in _CODE.findall(printed):
            raise Mistake(f"{self.call} printed {brief(shown)}.", "It shows the secret.")
        if _CODE.fullmatch(last) and (due := reply_to(self.secret, last)) not in _replies_in(shown):
            first, latest = (re.sub(r"\d+", "0", t.strip()) for t in (self.prompts[0], shown))
            raise Mistake(
                f"{self.call} was given {brief(self.typed[:-1])}. The last should get {due}, "
                f"but it printed {brief(shown)}.",
                {"It asks again without printing a reply to that guess.": first.endswith(latest)},
            )
        return line


def judge_responder(function: Function) -> str:
    """Play the guesser, with some lines that are no guesses."""
    for secret, lines in GAMES:
        guesser = _Guesser(call_text(function, secret), secret, lines)
        guesses = len([line for line in lines if _CODE.fullmatch(line)])
        try:
            done = perform(function, secret, typed=guesser)
        except Raised as raised:
            unfit = guesser.typed and not _CODE.fullmatch(guesser.typed[-1])
            cause = _UNCHECKED if unfit else raised.cause
            raise Mistake(f"{guesser.story}.\n{raised}", cause) from None
        if guesser.typed != lines:
            once = {"It must keep asking with input() until it is found.": len(guesser.typed) < 2}
            raise Mistake(f"{guesser.story}, and ended before the secret was found.", once)
        if not same(count := done.value, guesses):
            # Only the last game has such lines, so by then the others were counted correctly.
            junk = any(same(count, n) for n in range(guesses + 1, len(lines) + 1))
            causes = {
                "It counts a line that is not three digits.": junk,
                "It counts one guess too few. The winning one counts too.": same(
                    count, guesses - 1
                ),
                "It counts one guess too many. Where does the counting start?": (
                    same(count, guesses + 1)
                ),
            }
            message = f"{guesser.story}, so should give {guesses}, not {brief(count)}."
            raise Mistake(message, done.no_return or causes)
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
            turns = zip(position.clues, position.history(), strict=False)
            causes = {
                "It repeats a guess. Does it keep the shorter list after each reply?": (
                    len(position.different_clues) < MOST_GUESSES / 2
                ),
                "It goes on guessing when no secret fits the replies.": position.size == 0,
                "Most of its guesses had been ruled out. Does it use every reply so far?": (
                    sum(clue.guess in then.candidates for clue, then in turns) < MOST_GUESSES / 2
                ),
            }
            raise Mistake(f"{self.story}, and was stopped after {MOST_GUESSES} guesses.", causes)
        if not numbers:
            if not (self.greeted or position.clues):
                self.greeted = True
                return ""  # It may be asking for Enter when we are ready.
            raise Mistake(f"{self.story}, then printed no three-digit guess: {brief(printed)}.")
        if len(numbers) > 1 and str(position.size) in numbers:
            numbers.remove(str(position.size))  # It says how many candidates are left.
        self.position = position.after(Clue(numbers[-1], self.answer(numbers[-1])))
        return self.position.clues[-1].reply


def _keep_secret(function: Function, answer: Callable[[str], str]) -> None:
    responder = _Responder(call_text(function), answer)
    try:
        done = perform(function, typed=responder, most_lines=20_000_000)
    except Raised as raised:
        empty = responder.position.size == 0 and isinstance(raised.error, IndexError | ValueError)
        raise Mistake(f"{responder.story}.\n{raised}", _EMPTY if empty else raised.cause) from None
    found, end, story = done.value, responder.position, responder.story
    left = end.candidates
    if left == ([] if found is None else [found]):
        return
    if not left:
        raise Mistake(f"{story}. No secret fits, so it should give None, not {brief(found)}.")
    counted = end.won and same(found, len(end.clues))
    causes = {
        "It gives the number of guesses, but the secret is wanted.": counted,
        "It must print a guess, and read the reply with input().": not end.clues,
    }
    cause = done.no_return if end.won and found is None else causes
    fit = f"only {left[0]} fits" if len(left) == 1 else f"{len(left)} secrets still fit"
    raise Mistake(f"{story}, so {fit}. It ended there, and gave {brief(found)}.", cause)


def judge_guesser(function: Function) -> str:
    """Keep several secrets, and then give replies that no secret fits."""
    first, *others = [partial(_keep_secret, function, partial(reply_to, s)) for s in SECRETS]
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
