"""The last exercise: a strategy of your own enters the tournament."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from traceback import walk_tb

from helpers.bagels import contest
from helpers.bagels._input import STANDARD, read_code, respond
from helpers.bagels.exercises.replying import RESPOND
from helpers.bagels.plots.results import tournament
from helpers.bagels.position import Position
from helpers.kit.checking.calls import (
    NO_RETURN,
    PRINTS,
    Mistake,
    Raised,
    brief,
    call_text,
    home_of,
    observe,
)
from helpers.kit.checking.exercise import Exercise, Function, Verdict
from helpers.kit.checking.time_limits import ALLOWANCE, MOST_LINES
from helpers.kit.engine.steps import Steps, finish
from helpers.kit.inputs import InputError

MOST_GUESSES = 30
LINES_PER_CANDIDATE = 40_000
"""Enough to try every guess against every candidate, several times over."""
SECONDS_PER_CALL, MOST_SECONDS = 15, 90


def my_strategy(secrets: list[str]) -> str:
    from collections import Counter

    def crowding(guess: str) -> int:
        sizes = Counter(respond(secret, guess) for secret in secrets).values()
        return sum(size * size for size in sizes)

    if len(secrets) == 720:
        return "012"  # At the start all candidates are equally good, and scoring them is slow.
    return min(secrets, key=crowding)


def _enter_tournament(function: Function) -> Verdict:
    def guesser(position: Position) -> Steps[str]:
        yield
        if len(position.clues) == MOST_GUESSES:
            last = ", ".join(map(str, position.clues[-3:]))
            raise Mistake(
                f"The game with the secret {position.candidates[0]} was stopped after "
                f"{MOST_GUESSES} guesses. It ended {last}.",
                _why_stuck(position),
            )
        return _guess(function, position.candidates)

    with _quick_replies(function):
        yours = finish(contest.play_all("Yours", guesser, STANDARD))
    rivals = list(contest.scores(STANDARD))
    ahead = [rival for rival in rivals if rival.total < yours.total]
    title = f"Your strategy takes place {len(ahead) + 1} of {len(rivals) + 1}"
    message = f"It finds every secret, in {yours.total:,} guesses: {yours.mean:.3f} a game."
    if ahead:
        nearest = max(ahead, key=lambda rival: rival.total)
        message += f" The next to catch is {nearest.name}, with {nearest.total:,.0f}."
    return Verdict("correct", message, tournament([yours, *rivals], STANDARD, title))


@contextmanager
def _quick_replies(function: Function) -> Iterator[None]:
    """Let a table stand in for the student's respond, if hers is right.

    A good strategy asks for millions of replies, which is slow while every line is being watched.
    """
    home = home_of(function) or {}
    hers = home.get("respond")
    with suppress(Mistake):
        if callable(hers):
            RESPOND.judge(hers)
            home["respond"] = _looking_up(hers)
    try:
        yield
    finally:
        if callable(hers):
            home["respond"] = hers


def _looking_up(otherwise: Function) -> Function:
    start = Position.of()
    every = start.codes
    columns = {every.text(guess): guess for guess in every.all.tolist()}
    table = every.respond(start.secrets[:, None], every.all)
    rows = dict(zip(start.candidates, map(bytes, table), strict=True))

    def look_up(secret: str, guess: str) -> object:
        try:
            return every.replies[rows[secret][columns[guess]]]
        except (KeyError, TypeError):
            return otherwise(secret, guess)

    return look_up


def _why_stuck(position: Position) -> str | None:
    if len(position.different_clues) == 1:
        return "It makes the same guess whatever the candidates are. Does it use its parameter?"
    if position.history()[MOST_GUESSES // 2].size > position.size:
        return None
    if position.size == 1:
        return "When one candidate is left, it guesses something else, and so never wins."
    return "It keeps making guesses that rule nothing out, and that cannot win."


def _guess(function: Function, secrets: list[str]) -> str:
    # A whole tournament may take long, but one call that never ends should not use all that time.
    if allowance := ALLOWANCE.get():
        allowance.seconds = min(allowance.spent + SECONDS_PER_CALL, MOST_SECONDS)
    cause: str | None = None
    call, lines = call_text(function, secrets), MOST_LINES + LINES_PER_CANDIDATE * len(secrets)
    try:
        guess, printed, _ = observe(function, [secrets], lines)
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
        return read_code(guess, STANDARD.digits)
    except InputError as error:
        if guess is None:
            raise Mistake(f"{call} gave None.", PRINTS if printed else NO_RETURN) from None
        if isinstance(guess, list | tuple):
            cause = "It gives several things, but one guess is wanted."
        elif isinstance(guess, int | float):
            cause = "It gives a number. Return the guess itself, as text, and not its score."
        raise Mistake(f"{call}\ngave {brief(guess)}. {error}", cause) from None


MY_STRATEGY = Exercise(
    my_strategy,
    "Start with return secrets[0]. Then score each guess, perhaps with mean_pile, and return "
    "min(secrets, key=your_score).",
    _enter_tournament,
    seconds=SECONDS_PER_CALL,
)
