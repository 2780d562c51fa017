"""All the answers here are model-written."""

import sys
from pathlib import Path

import pytest

from helpers.bagels.exercises import EXERCISES
from helpers.kit.marking.program import mark_program
from tests.bagels.answers import in_the_lesson

FINISHED = (Path(__file__).parents[1] / "assignments" / "finished" / "bagels.py").read_text("utf-8")
SAMPLE = '"".join(random.sample(DIGITS, 3))'
REPLY = '"P" * (shared - fermis) + "F" * fermis or "B"'
SAY = "print(respond(secret, guess))"
ASK = 'f"I guess {guess}. Your reply: "'
FILTER = "return [secret for secret in secrets if respond(secret, guess) == reply]"
REMOVE = """for s in secrets{}:
        if respond(s, guess) != reply: secrets.remove(s)
    return secrets"""
SERVER = """
import sys
for line in sys.stdin:
    name, *words = line.split()
    if name == "narrow":
        print(*narrow(words[2:], *words[:2]), flush=True)
    else:
        print(globals()[name](*words), flush=True)
"""


def changed(name, old, new):
    """The verdict on the finished program, with one piece of it rewritten."""
    assert FINISHED.count(old) == 1
    return in_the_lesson(name, "__name__ = 'bagels'\n" + FINISHED.replace(old, new))


def test_the_lessons_own_functions_pass_and_its_broken_one_is_explained():
    assert in_the_lesson("respond")
    assert in_the_lesson("narrow")
    assert "answers several times" in in_the_lesson("respond", "respond = bad_respond").cause
    assert "the secret first" in in_the_lesson("narrow", "respond = bad_respond").cause


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("make_secret", SAMPLE, "random.choice(SECRETS)"),
        ("narrow", FILTER, "return {s for s in secrets if respond(guess, s) == reply}"),
        ("narrow", FILTER, REMOVE.format("[:]")),
        ("play_responder", SAY, "print(f'Guess {guesses}, {guess}:', *respond(secret, guess))"),
        (
            "play_responder",
            SAY,
            "print(*[dict(P='Pico', F='Fermi', B='Bagels')[r] for r in respond(secret, guess)])",
        ),
        ("play_responder", '"Your guess: "', '"Guess, such as 012 (P, F or B will follow): "'),
        (
            "play_responder",
            SAY,
            "print(respond(secret, guess).replace('P', 'Pico').replace('F', 'Fermi'))",
        ),
        ("play_responder", '"Your guess: "', '""'),
        ("play_responder", SAY, "print(list(respond(secret, guess)))"),
        ("play_responder", SAY, "print(*respond(secret, guess), sep='-')"),
        ("play_responder", SAY, r"print(f'\x1b[2J\x1b[32m{respond(secret, guess)}\x1b[0m')"),
        ("play_responder", '"A guess is three digits."', 'guess, "is not a guess."'),
        ("play_guesser", ASK, 'f"{guess}? ({len(secrets)} left) "'),
        ("play_guesser", ASK, 'f"Guess,{guess},reply: "'),
        ("play_guesser", ASK, 'f"Is it {guess}? Type 1, 2, 3 letters: "'),
        ("play_guesser", ASK, '"Guess 1 " + " ".join(guess) + "? "'),
        ("play_guesser", ASK, 'f"Of {len(secrets)}, is it {list(guess)}? "'),
        ("play_guesser", "    while secrets:", "    input('Ready?')\n    while secrets:"),
        ("play_guesser", 'if reply == "FFF":', "if narrow(secrets, guess, reply) == [guess]:"),
    ],
)
def test_unusual_right_answers_pass(name, old, new):
    verdict = changed(name, old, new)
    assert verdict, verdict


@pytest.mark.parametrize(
    ("name", "old", "new", "cause"),
    [
        ("make_secret", "sample(DIGITS, 3)", "choices(DIGITS, k=3)", "same digit twice"),
        ("make_secret", "sample(DIGITS, 3)", "sample(DIGITS[:9], 3)", "out of its reach"),
        ("make_secret", SAMPLE, "random.sample(DIGITS, 3)", "Join them"),
        ("make_secret", SAMPLE, f"int({SAMPLE})", "a number"),
        ("make_secret", SAMPLE, "random.choice(SECRETS[72:])", "leading zero"),
        ("make_secret", SAMPLE, f"random.seed(1) or {SAMPLE}", "seed"),
        ("respond", REPLY, '"F" * fermis + "P" * (shared - fermis) or "B"', "Fermis first"),
        ("respond", "(shared - fermis)", "shared", "already an F"),
        ("respond", ' or "B"', "", "no B"),
        (
            "respond",
            "range(3))\n    shared = len(set(secret)",
            "range(2))\n    shared = len(set(secret[:2])",
            "last place",
        ),
        ("respond", "len(set(secret) & set(guess))", "sum(d in secret for d in guess)", "several"),
        ("narrow", FILTER, REMOVE.format(""), "looping over"),
        ("narrow", FILTER, "return bagels.candidates([(guess, reply)])", "all 720"),
        ("narrow", "guess) == reply", "guess) != reply", "do not fit"),
        ("play_responder", "None, 0", "None, 1", "one guess too many"),
        ("play_responder", "return guesses", "print(guesses)", "return statement"),
        ("play_responder", "while guess != secret", "while True", "does not stop"),
        ("play_responder", "while guess != secret", "if guess != secret", "keep asking"),
        ("play_responder", "len(guess) == 3 and guess.isdigit()", "True", "before it has checked"),
        ("play_responder", " and guess.isdigit()", "", "counts a line"),
        ("play_responder", SAY, "respond(secret, guess)", "without printing"),
        ("play_responder", SAY, f"{SAY}; print(secret)", "shows the secret"),
        ("play_guesser", "while secrets:", "while True:", "empty list"),
        ("play_guesser", "return guess\n", "return\n", "return statement"),
        ("play_guesser", 'reply == "FFF"', "False", "does not stop"),
        (
            "play_guesser",
            "narrow(secrets, guess, reply)\n",
            "bagels.candidates([(guess, reply)])\n",
            "every reply",
        ),
        ("play_guesser", "random.choice(secrets)", "'012'", "repeats a guess"),
    ],
)
def test_typical_wrong_answers_have_their_cause_named(name, old, new, cause):
    verdict = changed(name, old, new)
    assert verdict.status == "wrong"
    assert cause in verdict.cause


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("make_secret", "random.sample(DIGITS, 3)", "sorted(random.sample(DIGITS, 3))", "equally"),
        ("play_responder", SAY, "print(respond('395', guess))", "should get B"),
        ("play_responder", SAY, "print('Nowhere near')", "should get B"),
        ("play_responder", SAY, "print(len(respond(secret, guess)))", "should get B"),
        ("play_guesser", "return None", "return guess", "should give None"),
        ("play_guesser", 'reply == "FFF"', '"F" in reply', "still fit"),
    ],
)
def test_other_wrong_answers_are_shown_the_evidence(name, old, new, message):
    verdict = changed(name, old, new)
    assert (verdict.status, verdict.cause) == ("wrong", None)
    assert message in verdict.message


def test_a_program_is_checked_over_the_line_protocol(tmp_path):
    respond = EXERCISES.milestones["respond"]
    assert (respond.wire.write("395", "309"), respond.wire.read("PF")) == ("395 309", "PF")
    program = tmp_path / "program.py"
    program.write_text(FINISHED.partition("def main")[0] + SERVER, "utf-8")
    verdicts = mark_program(EXERCISES, f'"{sys.executable}" "{program}"').verdicts
    assert [name for name in verdicts if verdicts[name]] == ["make_secret", "respond", "narrow"]
