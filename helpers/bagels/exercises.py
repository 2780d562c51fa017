"""The Bagels lesson's exercises. Secrets and guesses are text, as in the notebook: "037"."""

from collections.abc import Iterator

from helpers.bagels import contest
from helpers.bagels.plots.results import tournament
from helpers.bagels.position import Position, candidates
from helpers.bagels.rules import STANDARD, read_code, respond
from helpers.bagels.steps import Steps, finish
from helpers.checking.calling import MOST_LINES, Mistake, attempt, brief, call_text
from helpers.checking.exercise import Exercise, Exercises, Function, Verdict, by_cases
from helpers.engine.randomness import Stream
from helpers.inputs import InputError

__all__ = ["check", "hint", "solution"]

MOST_GUESSES = 30
LINES_PER_CANDIDATE = 40_000
"""Enough to try every guess against every candidate with the notebook's own respond."""


def is_secret(text: str) -> bool:
    return len(text) == 3 and text.isdigit() and len(set(text)) == 3


def wrong_replies(secret: str, clues: list[tuple[str, str]]) -> list[str]:
    return [guess for guess, reply in clues if respond(secret, guess) != reply]


def mean_pile(secrets: list[str], guess: str) -> float:
    from collections import Counter

    sizes = Counter(respond(secret, guess) for secret in secrets).values()
    # A pile of n secrets is reached by n of them, and leaves n each time.
    return sum(size * size for size in sizes) / len(secrets)


def guesses_needed(n: int, ways: int) -> int:
    guesses, found = 0, 0
    while found < n:
        found += ways**guesses
        guesses += 1
    return guesses


def my_strategy(secrets: list[str]) -> str:
    from collections import Counter

    def crowding(guess: str) -> int:
        sizes = Counter(respond(secret, guess) for secret in secrets).values()
        return sum(size * size for size in sizes)

    if len(secrets) == 720:
        return "012"  # At the start all candidates are equally good, and scoring them is slow.
    return min(secrets, key=crowding)


def _texts() -> Iterator[tuple[str]]:
    simple = [
        "395",
        "037",
        "339",
        "393",
        "933",
        "39",
        "3951",
        "3955",
        "",
        "abc",
        "3 5",
        "-12",
        "1.5",
    ]
    yield from ((text,) for text in simple)
    yield from ((text,) for text in candidates([], repeats=True))


def _answered_games() -> Iterator[tuple[str, list[tuple[str, str]]]]:
    yield "395", [("246", "B"), ("037", "F")]
    yield "395", [("246", "B"), ("037", "P")]
    yield "395", [("333", "PPF"), ("105", "F"), ("309", "FF")]
    yield "395", []
    stream, secrets = Stream(0), candidates([])
    for _ in range(200):
        secret, other, *guesses = stream.shuffled(secrets)[:6]
        yield secret, [(guess, respond(other, guess)) for guess in guesses]


def _piles() -> Iterator[tuple[list[str], str]]:
    for clues in ("012 FF, 013 FF", "012 PPF", "012 PF", "246 B", ""):
        for guess in ("456", "014", "999", "012", "001"):
            yield candidates(clues), guess


def _sizes() -> Iterator[tuple[int, int]]:
    for ways in (2, 8, 13, 1):
        for n in (1, 2, 3, 4, 7, 8, 9, 10, 73, 74, 585, 586, 720):
            yield n, ways


def _enter_tournament(function: Function) -> Verdict:
    def guesser(position: Position) -> Steps[str]:
        yield
        secrets = position.candidates
        if len(position.clues) == MOST_GUESSES:
            last = ", ".join(map(str, position.clues[-3:]))
            raise Mistake(
                f"The game with the secret {secrets[0]} was stopped after {MOST_GUESSES} guesses. "
                f"It ended {last}.\nEach guess must rule something out, or be a candidate."
            )
        lines = MOST_LINES + LINES_PER_CANDIDATE * len(secrets)
        guess = attempt(function, secrets.copy(), most_lines=lines)
        try:
            return read_code(guess, STANDARD.digits)
        except InputError as error:
            advice = "Is a return statement missing?" if guess is None else str(error)
            call = call_text(function, secrets)
            raise Mistake(f"{call}\ngave {brief(guess)}. {advice}") from None

    yours = finish(contest.play_all("Yours", guesser, STANDARD))
    rivals = list(contest.scores(STANDARD))
    ahead = [rival for rival in rivals if rival.total < yours.total]
    title = f"Your strategy takes place {len(ahead) + 1} of {len(rivals) + 1}"
    message = f"It finds every secret, in {yours.total:,} guesses: {yours.mean:.3f} a game."
    if ahead:
        nearest = max(ahead, key=lambda rival: rival.total)
        message += f" The next to catch is {nearest.name}, with {nearest.total:,.0f}."
    return Verdict("correct", message, tournament([yours, *rivals], STANDARD, title))


EXERCISES = Exercises(
    by_cases(is_secret, "Test three things: the length, text.isdigit(), and set(text).", _texts),
    by_cases(
        wrong_replies,
        "Ask respond what each guess should have got, and keep the guess if the reply differs.",
        _answered_games,
    ),
    by_cases(
        mean_pile,
        "A big pile counts twice over: it leaves more secrets, and you land in it more often. "
        "Average over the secrets, not over the piles.",
        _piles,
    ),
    by_cases(
        guesses_needed,
        "One guess finds 1 secret. Two find at most 1 + ways, and three 1 + ways + ways ** 2. "
        "Keep adding until you reach n.",
        _sizes,
    ),
    Exercise(
        my_strategy,
        "Start with return secrets[0]. Then score each guess, perhaps with mean_pile, and return "
        "min(secrets, key=your_score).",
        _enter_tournament,
    ),
)
check, hint, solution = EXERCISES.check, EXERCISES.hint, EXERCISES.solution
