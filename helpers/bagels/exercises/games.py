"""The judges that play games: at the keyboard in either role, or against a student's strategy."""

import re
from collections.abc import Callable
from functools import partial
from traceback import walk_tb

from helpers.bagels._input import STANDARD, read_code
from helpers.bagels.plots.results import tournament
from helpers.bagels.position import Position
from helpers.bagels.rules import Clue, reply_to
from helpers.bagels.simulation import play_all, score
from helpers.bagels.strategies import STRATEGIES
from helpers.kit.checking import calls
from helpers.kit.checking.calls import Function, Mistake, Raised, Script, brief, call_text, perform
from helpers.kit.checking.cases import same
from helpers.kit.checking.time_limits import ALLOWANCE, MOST_LINES
from helpers.kit.checking.verdict import Verdict
from helpers.kit.engine.steps import Steps, finish
from helpers.kit.inputs import InputError

LONGEST_GAME = 30
"""For a strategy. The assignment's guesser has MOST_GUESSES."""
LINES_PER_CANDIDATE = 40_000
"""Enough to try every guess against every candidate, several times over."""
SECONDS_PER_CALL, MOST_SECONDS = 15, 90
MOST_GUESSES = 20
GAMES = [
    ("680", ["135", "286", "608", "680"]),
    ("724", ["724"]),
    ("048", ["012", "444", "480", "123", "840", "048"]),
    ("581", ["58", "583", "abc", "5a1", "5810", "", "581"]),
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
            once = "It must keep asking with input() until the guess is right."
            message = f"{guesser.story}, and ended before the secret was found."
            raise Mistake(message, {once: len(guesser.typed) < 2})
        if not same(count := done.value, guesses):
            # Only the last game has such lines, so by then the others were counted correctly.
            junk = any(same(count, n) for n in range(guesses + 1, len(lines) + 1))
            under, over = same(count, guesses - 1), same(count, guesses + 1)
            causes = {
                "It counts a line that is not three digits.": junk,
                "It counts one guess too few. The winning one counts too.": under,
                "It counts one guess too many. Where does the counting start?": over,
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


def enter_tournament(function: Function, judge_respond: Function) -> Verdict:
    """Any strategy that finds every secret passes, and is ranked among the lesson's."""

    def guesser(position: Position) -> Steps[str]:
        yield
        if len(position.clues) == LONGEST_GAME:
            last = ", ".join(map(str, position.clues[-3:]))
            raise Mistake(
                f"The game with the secret {position.candidates[0]} was stopped after "
                f"{LONGEST_GAME} guesses. It ended {last}.",
                _why_stuck(position),
            )
        return _guess(function, position.candidates)

    with calls.stand_in(calls.home_of(function), "respond", judge_respond, _reply_table()):
        yours = finish(play_all("Yours", guesser, STANDARD))
    rivals = [finish(score(strategy, STANDARD)) for strategy in STRATEGIES]
    ahead = [rival for rival in rivals if rival.total < yours.total]
    title = f"Your strategy takes place {len(ahead) + 1} of {len(rivals) + 1}"
    message = f"It finds every secret, in {yours.total:,} guesses: {yours.mean:.3f} a game."
    if ahead:
        nearest = max(ahead, key=lambda rival: rival.total)
        message += f" The next to catch is {nearest.name}, with {nearest.total:,.0f}."
    return Verdict("correct", message, tournament([yours, *rivals], STANDARD, title))


def _reply_table() -> Function:
    start = Position.of()
    every = start.codes
    columns = {every.text(guess): guess for guess in every.all.tolist()}
    table = every.respond(start.secrets[:, None], every.all)
    rows = dict(zip(start.candidates, map(bytes, table), strict=True))
    return lambda secret, guess: every.replies[rows[secret][columns[guess]]]


def _why_stuck(position: Position) -> str | None:
    if len(position.different_clues) == 1:
        return "It makes the same guess whatever the candidates are. Does it use its parameter?"
    if position.history()[LONGEST_GAME // 2].size > position.size:
        return None
    if position.size == 1:
        return "When one candidate is left, it guesses something else, and so never wins."
    return "It keeps making guesses that rule nothing out, and that cannot win."


def _guess(function: Function, secrets: list[str]) -> str:
    # A whole tournament may take long, but one call that never ends should not use all that time.
    if allowance := ALLOWANCE.get():
        allowance.seconds, allowance.per_call = MOST_SECONDS, SECONDS_PER_CALL
    call, lines = call_text(function, secrets), MOST_LINES + LINES_PER_CANDIDATE * len(secrets)
    try:
        done = calls.observe(function, [secrets], lines)
    except Raised as raised:
        if "unhashable type: 'list'" in str(raised):
            cause = "A list cannot be remembered by @cache, or be a key. A tuple can."
            raise Mistake(str(raised), cause) from None
        raise
    except Mistake as stopped:
        frames = walk_tb(getattr(stopped.__context__, "__traceback__", None))
        if any(frame.f_code.co_name == "best_total" for frame, _ in frames):
            raise Mistake(
                f"{call} may be right, but is too slow to check.",
                "It was still inside best_total, which tries 1,000 guesses on every smaller pile. "
                "Keep that for the last few candidates.",
            ) from None
        raise
    try:
        return read_code(done.value, STANDARD.digits)
    except InputError as error:
        several, number = (isinstance(done.value, kind) for kind in (list | tuple, int | float))
        causes = {
            "It gives several things, but one guess is wanted.": several,
            "It gives a number. Return the guess itself, as text, and not its score.": number,
        }
        raise Mistake(f"{done.gave}. {error}", done.no_return or causes) from None
