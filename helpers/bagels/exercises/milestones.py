"""The Bagels assignment's milestones. The two that play a whole game are judged in games.py."""

from collections.abc import Callable, Iterator
from itertools import product

from helpers.bagels._input import respond
from helpers.bagels.exercises.games import judge_guesser, judge_responder
from helpers.bagels.position import candidates
from helpers.bagels.rules import DIGITS, all_secrets, replies
from helpers.kit.checking import fairness
from helpers.kit.checking.calls import Function, Mistake, call_text, perform
from helpers.kit.checking.cases import in_any_order, loop_slips
from helpers.kit.checking.exercise import Exercise, by_cases
from helpers.kit.checking.wire import Wire, several, words
from helpers.kit.engine.randomness import Stream

DRAWS = 2000
_SECRETS = all_secrets()


def _secret_from(function: Function) -> str:
    done = perform(function)
    text = done.value if isinstance(done.value, str) else ""
    if text in _SECRETS:
        return text
    number, parts = (isinstance(done.value, kind) for kind in (int, list | tuple))
    causes = {
        "It gives a number, but a secret is text, so that a leading zero stays.": number,
        "It gives the digits separately. Join them into one piece of text.": parts and done.value,
        "It can choose the same digit twice.": text.isdigit() and len(text) == 3,
    }
    raise done.should_give("three different digits, like '037',", causes)


def _judge_secrets(function: Function) -> str:
    call, secrets = call_text(function), [_secret_from(function) for _ in range(DRAWS)]
    fairness.must_vary(call, secrets)
    fairness.must_reach(call, "".join(secrets), DIGITS)
    if all(secret[0] != "0" for secret in secrets):
        cause = "It leaves out the secrets with a leading zero, which the rules allow."
        raise Mistake(f"None of {DRAWS:,} secrets began with 0.", cause)
    fairness.must_be_even(call, secrets, _SECRETS, "the 720 secrets")
    return "Each secret has three different digits, and all 720 are equally likely."


def _guesses() -> Iterator[tuple[str, str]]:
    for guess in ("246", "037", "105", "309", "395", "953", "359", "333", "559", "339"):
        yield "395", guess
    # Any other digit would do what the 1 does, so these are all the cases that differ.
    for secret in ("395", "037", "980"):
        yield from ((secret, "".join(guess)) for guess in product(f"{secret}1", repeat=3))
    yield from zip(_SECRETS[::3], Stream(0).shuffled(_SECRETS), strict=False)


def _reply(picos: int, fermis: int) -> str:
    return "P" * picos + "F" * fermis or "B"


def _fermis(secret: str, guess: str) -> int:
    return respond(secret, guess).count("F")


def _in_order(secret: str, guess: str) -> str:
    """A letter for each shared digit of the guess, from left to right."""
    return "".join(
        "F" if g == s else "P" * (g in secret) for s, g in zip(secret, guess, strict=True)
    )


def _with_repeats(secret: str, guess: str) -> str:
    return "".join(sorted(_in_order(secret, guess), reverse=True)) or "B"


def _picos_once_each(secret: str, guess: str) -> str:
    misplaced = {g for s, g in zip(secret, guess, strict=True) if g != s and g in secret}
    return _reply(len(misplaced), _fermis(secret, guess))


def _first_place_only(secret: str, guess: str) -> str:
    places = [guess.find(digit) == i for i, digit in enumerate(secret) if digit in guess]
    return _reply(places.count(False), places.count(True))


def _two_places_only(secret: str, guess: str) -> str:
    picos = sum(secret[i] != guess[i] and secret[i] in guess for i in (0, 1))
    return _reply(picos, _fermis(secret[:2], guess[:2]))


_TWICE = "One digit of the secret answers several times when the guess repeats it."
_REPLY_SLIPS: dict[str, Callable[[str, str], str]] = {
    _TWICE: _with_repeats,
    "It follows the order of the digits, but Picos come first.": lambda *a: _in_order(*a) or "B",
    "It puts the Fermis first, but Picos come first.": lambda s, g: respond(s, g)[::-1],
    f"It puts the Fermis first. {_TWICE}": lambda s, g: _with_repeats(s, g)[::-1],
    "It gives a P as well for each digit that is already an F.": (
        lambda s, g: _reply(len(set(s) & set(g)), _fermis(s, g))
    ),
    "It counts every shared digit of the guess as a P, even one that is an F.": (
        lambda s, g: _reply(len(_in_order(s, g)), _fermis(s, g))
    ),
    "A digit that has answered F answers P too, when the guess repeats it.": _picos_once_each,
    "It finds only the first place of a digit that the guess repeats.": _first_place_only,
    "It gives no B when no digit is shared.": lambda s, g: respond(s, g).strip("B"),
    f"It gives no B when no digit is shared. {_TWICE}": lambda s, g: _with_repeats(s, g).strip("B"),
    "It gives a B for each digit that is not shared, but B stands alone, for none at all.": (
        lambda s, g: _with_repeats(s, g).strip("B").ljust(3, "B")
    ),
    "It never looks at the last place. Where does its range stop?": _two_places_only,
    "It swaps P and F: a Fermi is the one in the right place.": (
        lambda s, g: _reply(_fermis(s, g), respond(s, g).count("P"))
    ),
    "It answers for the first shared digit only. Is the return inside the loop?": (
        lambda s, g: _in_order(s, g)[:1] or "B"
    ),
}


def narrow(secrets: list[str], guess: str, reply: str) -> list[str]:
    return [secret for secret in secrets if respond(secret, guess) == reply]


def _clues() -> Iterator[tuple[list[str], str, str]]:
    for secrets in (["395", "908", "246", "137"], candidates("012 PF")):
        for guess in ("246", "031", "211"):
            yield from ((secrets, guess, reply) for reply in replies(3))


def _removing(secrets: list[str], guess: str, reply: str) -> list[str]:
    for secret in secrets:
        if respond(secret, guess) != reply:
            secrets.remove(secret)
    return secrets


_NARROW_SLIPS: dict[str, Function] = {
    "It removes from the list that it is looping over, so the loop skips some secrets.": _removing,
    "It keeps the secrets that do not fit.": lambda s, *clue: set(s) - set(narrow(s, *clue)),
    "It starts from all 720, and so forgets earlier clues.": lambda _, *clue: candidates([clue]),
    "It stops at the first that fits. Is the return inside the loop?": lambda *a: narrow(*a)[:1],
    **loop_slips(narrow, "secret"),
    f"It relies on a wrong reply. {_TWICE} Is respond right, and is it given the secret first?": (
        lambda secrets, guess, reply: [s for s in secrets if _with_repeats(s, guess) == reply]
    ),
}

RESPOND = by_cases(
    respond,
    "Count the digits in place, then the digits that are shared at all. Try it on the guess 333.",
    _guesses,
    _REPLY_SLIPS,
    wire=Wire("a reply such as PF"),
)
MILESTONES = [
    Exercise(
        "make_secret",
        "Shuffle the ten digits, and join the first three.",
        _judge_secrets,
        wire=Wire("a secret such as 037"),
    ),
    RESPOND,
    Exercise(
        "play_responder",
        "Loop: read a line, and if it is three digits, count it and print its reply. Stop at FFF.",
        judge_responder,
    ),
    by_cases(
        narrow,
        "Pretend that each secret is the true one. Would it have given this reply?",
        _clues,
        _NARROW_SLIPS,
        accepts=in_any_order,
        wire=Wire(
            "the secrets that fit, separated by spaces",
            several(str),
            lambda secrets, guess, reply: words(guess, reply, secrets),
        ),
    ),
    Exercise(
        "play_guesser",
        "Start with all 720 secrets. While any is left, guess one, read the reply and narrow them.",
        judge_guesser,
    ),
]
