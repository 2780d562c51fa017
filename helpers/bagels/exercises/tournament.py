"""The judge of the lesson's last exercise, in which a student's strategy plays every secret."""

from traceback import walk_tb

from helpers.bagels import contest
from helpers.bagels._input import STANDARD, read_code
from helpers.bagels.exercises.milestones import RESPOND
from helpers.bagels.plots.results import tournament
from helpers.bagels.position import Position
from helpers.kit.checking.calls import Function, Mistake, Raised, call_text, observe, stand_in
from helpers.kit.checking.time_limits import ALLOWANCE, MOST_LINES
from helpers.kit.checking.verdict import Verdict
from helpers.kit.engine.steps import Steps, finish
from helpers.kit.inputs import InputError

MOST_GUESSES = 30
LINES_PER_CANDIDATE = 40_000
"""Enough to try every guess against every candidate, several times over."""
SECONDS_PER_CALL, MOST_SECONDS = 15, 90


def enter_tournament(function: Function) -> Verdict:
    """Any strategy that finds every secret passes, and is ranked among the lesson's."""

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

    with stand_in(function, "respond", RESPOND.judge, _reply_table()):
        yours = finish(contest.play_all("Yours", guesser, STANDARD))
    rivals = list(contest.scores(STANDARD))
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
    if position.history()[MOST_GUESSES // 2].size > position.size:
        return None
    if position.size == 1:
        return "When one candidate is left, it guesses something else, and so never wins."
    return "It keeps making guesses that rule nothing out, and that cannot win."


def _guess(function: Function, secrets: list[str]) -> str:
    # A whole tournament may take long, but one call that never ends should not use all that time.
    if allowance := ALLOWANCE.get():
        allowance.seconds = min(allowance.spent + SECONDS_PER_CALL, MOST_SECONDS)
    call, lines = call_text(function, secrets), MOST_LINES + LINES_PER_CANDIDATE * len(secrets)
    try:
        done = observe(function, [secrets], lines)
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
