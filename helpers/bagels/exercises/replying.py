"""The milestones that need no keyboard: choosing a secret, replying, and using a reply."""

from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import Any

from helpers.bagels._input import respond
from helpers.bagels.exercises.practice import is_secret
from helpers.bagels.position import candidates
from helpers.bagels.rules import replies
from helpers.kit.checking.calls import NO_RETURN, PRINTS, Mistake, brief, call_text, perform
from helpers.kit.checking.exercise import Exercise, Function, by_cases, same
from helpers.kit.checking.wire import Wire, several, words
from helpers.kit.engine.randomness import Stream

DRAWS = 2000
DIGITS = "0123456789"


def _secret_from(function: Function) -> str:
    secret, printed, _ = perform(function)
    if isinstance(secret, str) and is_secret(secret):
        return secret
    cause = None
    if secret is None:
        cause = PRINTS if printed else NO_RETURN
    elif isinstance(secret, int):
        cause = "It gives a number, but a secret is text, so that a leading zero stays."
    elif isinstance(secret, list | tuple):
        cause = "It gives the digits separately. Join them into one piece of text."
    elif isinstance(secret, str) and secret.isdigit() and len(secret) == 3:
        cause = "It can choose the same digit twice."
    message = f"{call_text(function)} gave {brief(secret)}, not three different digits like '037'."
    raise Mistake(message, cause)


def _judge_secrets(function: Function) -> str:
    from scipy.special import chdtrc

    seen = Counter(_secret_from(function) for _ in range(DRAWS))
    if len(seen) == 1:
        cause = "Nothing in it is left to chance. If it sets a seed, set that just once, in main."
        raise Mistake(f"{call_text(function)} gave {brief(next(iter(seen)))} every time.", cause)
    if unused := [digit for digit in DIGITS if digit not in "".join(seen)]:
        cause = "A digit is out of its reach. Where does its range start and stop?"
        raise Mistake(f"In {DRAWS:,} secrets it never used {' or '.join(unused)}.", cause)
    if all(secret[0] != "0" for secret in seen):
        cause = "It leaves out the secrets with a leading zero, which the rules allow."
        raise Mistake(f"None of {DRAWS:,} secrets began with 0.", cause)
    counts = [seen[secret] for secret in candidates([])]
    mean = DRAWS / len(counts)
    if chdtrc(len(counts) - 1, sum((count - mean) ** 2 for count in counts) / mean) < 1e-9:
        raise Mistake(
            f"The 720 secrets are not equally likely. In {DRAWS:,} calls, {counts.count(0)} never "
            f"came up, and {seen.most_common(1)[0][0]} came up {max(counts)} times."
        )
    return "Each secret has three different digits, and all 720 are equally likely."


def _guesses() -> Iterator[tuple[str, str]]:
    for guess in ("246", "037", "105", "309", "395", "953", "359", "333", "559", "339"):
        yield "395", guess
    # Any other digit would do what the 1 does, so these are all the cases that differ.
    for secret in ("395", "037", "980"):
        yield from ((secret, "".join(guess)) for guess in product(f"{secret}1", repeat=3))
    secrets = candidates([])
    yield from zip(secrets[::3], Stream(0).shuffled(secrets), strict=False)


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


_TWICE = "One digit of the secret answers several times when the guess repeats it."
_BAD_REPLIES: dict[str, Function] = {
    _TWICE: _with_repeats,
    "It gives its letters in the order of the digits, but Picos come first.": (
        lambda s, g: _in_order(s, g) or "B"
    ),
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
    "It never looks at the last place. Where does its range stop?": (
        lambda secret, guess: _reply(
            sum(secret[i] != guess[i] and secret[i] in guess for i in (0, 1)),
            _fermis(secret[:2], guess[:2]),
        )
    ),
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


def _same_secrets(actual: Any, expected: list[str]) -> bool:
    is_many = isinstance(actual, list | tuple | set | frozenset)
    return same(sorted(actual), sorted(expected)) if is_many else same(actual, expected)


def _removing(secrets: list[str], guess: str, reply: str) -> list[str]:
    for secret in secrets:
        if respond(secret, guess) != reply:
            secrets.remove(secret)
    return secrets


_BAD_FILTERS: dict[str, Function] = {
    "It removes from the list that it is looping over, so the loop skips some secrets.": _removing,
    "It keeps the secrets that do not fit.": (
        lambda secrets, guess, reply: [s for s in secrets if respond(s, guess) != reply]
    ),
    "It starts from all 720 secrets, and so forgets the earlier clues.": (
        lambda _, guess, reply: candidates([(guess, reply)])
    ),
    "It stops at the first secret that fits. Is the return inside the loop?": (
        lambda secrets, guess, reply: narrow(secrets, guess, reply)[:1]
    ),
    "It looks at the first secret only. Is the return inside the loop?": (
        lambda secrets, guess, reply: narrow(secrets[:1], guess, reply)
    ),
    f"It relies on a wrong reply. {_TWICE} Is respond right, and is it given the secret first?": (
        lambda secrets, guess, reply: [s for s in secrets if _with_repeats(s, guess) == reply]
    ),
}

MAKE_SECRET = Exercise(
    "make_secret",
    "Shuffle the ten digits, and join the first three.",
    _judge_secrets,
    wire=Wire("a secret such as 037"),
)
RESPOND = by_cases(
    respond,
    "Count the digits in place, then the digits that are shared at all. Try it on the guess 333.",
    _guesses,
    misconceptions=_BAD_REPLIES,
    wire=Wire("a reply such as PF"),
)
NARROW = by_cases(
    narrow,
    "Pretend that each secret is the true one. Would it have given this reply?",
    _clues,
    _same_secrets,
    misconceptions=_BAD_FILTERS,
    wire=Wire(
        "the secrets that fit, separated by spaces",
        several(str),
        lambda secrets, guess, reply: words(guess, reply, secrets),
    ),
)
