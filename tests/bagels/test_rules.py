from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import InputError, bagels
from helpers.bagels._fast import codes
from helpers.bagels.position import Position
from helpers.bagels.rules import replies

REPLIES = """395 246 B, 395 037 P, 395 105 F, 395 309 PF, 395 333 F, 395 339 PF, 395 559 PP,
395 953 PPP, 395 359 PPF, 112 121 PPF, 001 010 PPF, 011 100 PP, 12 21 PP, 1123 3111 PPF"""


def by_crossing_off(secret, guess):
    """The reply as a person finds it: cross off the Fermis, then one digit for each Pico."""
    rest = [(s, g) for s, g in zip(secret, guess, strict=True) if s != g]
    unused, picos = [s for s, _ in rest], 0
    for _, digit in rest:
        if digit in unused:
            unused.remove(digit)
            picos += 1
    return "P" * picos + "F" * (len(secret) - len(rest)) or "B"


@pytest.mark.parametrize("case", REPLIES.split(","))
def test_replies(case):
    secret, guess, reply = case.split()
    assert bagels.respond(secret, guess) == reply


@pytest.mark.parametrize("digits", [2, 3, 4])
def test_three_responders_agree_and_give_just_the_listed_replies(digits):
    # Four different digits are enough to make every pattern of repeats and places.
    every = codes(digits)
    some = np.flatnonzero(np.isin(every.digits, [0, 1, 5, 9]).all(axis=1))
    table, seen = every.respond(some[:, None], some), set()
    for secret, row in zip(map(every.text, some), table, strict=True):
        for guess, number in zip(map(every.text, some), row, strict=True):
            reply = by_crossing_off(secret, guess)
            assert bagels.respond(secret, guess) == every.replies[number] == reply
            seen.add(reply)
    assert seen == set(replies(digits))


def test_the_piles_of_012():
    sizes = Counter(bagels.respond(secret, "012") for secret in bagels.candidates([]))
    assert [sizes[reply] for reply in replies(3)] == [210, 252, 63, 2, 126, 42, 3, 21, 1]


@pytest.mark.parametrize(
    ("digits", "repeats", "count"),
    [(2, False, 90), (3, False, 720), (3, True, 1000), (4, False, 5040), (4, True, 10_000)],
)
def test_the_number_of_secrets(digits, repeats, count):
    secrets = bagels.candidates([], digits=digits, repeats=repeats)
    assert (len(secrets), secrets) == (count, sorted(set(secrets)))


@pytest.mark.parametrize("guess", ["037", " 0 3 7 ", "0,3,7", "0\t37\n", "０３７"])
def test_ways_to_write_a_guess(guess):
    assert bagels.respond("037", guess) == "FFF"


def test_a_number_is_a_guess_unless_it_has_lost_its_zero():
    assert bagels.respond(395, np.int64(309)) == "PF"
    with pytest.raises(InputError, match="in quotes so that a leading zero stays"):
        bagels.respond("395", 37)


@pytest.mark.parametrize(
    "guess", ["", "37", "0371", "abc", "-37", "3.7", "²³⁴", None, True, 3.95, -37, "1" * 10**5]
)
def test_bad_guesses_are_refused(guess):
    with pytest.raises(InputError, match=r"must be 3 digits.*037"):
        bagels.respond("395", guess)


@pytest.mark.parametrize("secret", ["1", "12345", "abc"])
def test_bad_secrets_are_refused(secret):
    with pytest.raises(InputError, match="secret must be 2 to 4 digits"):
        bagels.respond(secret, secret)


@pytest.mark.parametrize("reply", ["fp", "Pico Fermi", "fermi, pico", " P F ", "PicoFermi!"])
def test_ways_to_write_a_reply(reply):
    assert bagels.candidates([("309", reply)]) == bagels.candidates([("309", "PF")])


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("PFF", "No secret could give.*no wrong place"),
        ("fermi pico fermi", "No secret could give.*no wrong place"),
        ("BF", "No secret could give.*stands alone"),
        ("PPPP", "No secret could give.*only 3 digits"),
        ("", "not a reply"),
        ("pizza", "not a reply"),
        (2, "not a reply"),
    ],
)
def test_bad_replies_are_refused(reply, cause):
    with pytest.raises(InputError, match=cause):
        bagels.candidates([("012", reply)])


@pytest.mark.parametrize(
    "clues",
    [
        "246 B, 309 PF",
        "246: bagels; 3 0 9 = fermi, pico",
        {"246": "B", "309": "PF"},
        iter([["246", "Bagel"], ["309", "FP"]]),
    ],
)
def test_ways_to_write_clues(clues):
    assert bagels.candidates(clues) == bagels.candidates([("246", "B"), ("309", "PF")])


@pytest.mark.parametrize("clues", [("246", "B"), ["246"], None, 246, "246", "B 246", "x"])
def test_bad_clues_are_refused(clues):
    with pytest.raises(InputError, match=r"Try .*037"):
        bagels.candidates(clues)


@pytest.mark.parametrize("rules", [{"digits": 1}, {"digits": 5}, {"repeats": "no"}])
def test_bad_rules_are_refused(rules):
    with pytest.raises(InputError, match=r"from 2 to 4|True or False"):
        bagels.candidates([], **rules)


CODES = st.text("0123456789", min_size=3, max_size=3)


@given(CODES, st.lists(CODES, max_size=4))
def test_the_candidates_are_the_secrets_that_reply_alike(secret, guesses):
    clues = [(guess, by_crossing_off(secret, guess)) for guess in guesses]
    every = (f"{number:03}" for number in range(1000))
    alike = [s for s in every if all(by_crossing_off(s, guess) == r for guess, r in clues)]
    assert bagels.candidates(clues, repeats=True) == alike


def test_three_bagels_conflict_and_a_bystander_is_not_named():
    three = [("012", "B"), ("345", "B"), ("678", "B")]
    clues = [("999", "F"), *three]
    assert bagels.candidates(clues) == []
    assert bagels.conflict(clues) == three
    assert bagels.conflict(three, repeats=True) == []
    with pytest.raises(InputError, match="No secret fits 012 B, 345 B and 678 B together"):
        bagels.next_guess(clues)


def test_the_conflict_is_a_smallest_one_and_may_be_a_single_clue():
    clues = [("012", "B"), ("345", "B"), ("678", "B"), ("210", "P")]
    assert bagels.conflict(clues) == [("012", "B"), ("210", "P")]
    assert bagels.conflict([*clues, ("777", "FF")]) == [("777", "FF")]


def test_a_repeated_clue_counts_once_and_so_needs_no_search(monkeypatch):
    monkeypatch.delattr("helpers.bagels.search.search_for")
    for clues in ([("012", "P")] * 100, "012 P, 0 1 2 pico, " * 50):
        assert Position.of(clues).played == (12,)
        assert bagels.next_guess(clues) == "134"


def test_too_many_clues_to_compare_are_refused_at_once():
    with pytest.raises(InputError, match="give at most 20 clues"):
        bagels.conflict([(f"{number:03}", "B") for number in range(100)])


@pytest.mark.parametrize("secret", ["395", "087"])
def test_the_plain_rules_play_as_the_fast_twin_does(secret):
    rules = bagels.rules
    clues = [rules.Clue("012", rules.reply_to(secret, "012"))]
    left = rules.narrow(rules.all_secrets(), clues[0])
    while clues[-1].guess != secret:
        assert left == bagels.candidates(clues)
        guess = rules.minimax(left, rules.all_secrets())
        assert guess == bagels.next_guess(clues, strategy="minimax")
        clues.append(rules.Clue(guess, rules.reply_to(secret, guess)))
        left = rules.piles(left, guess)[clues[-1].reply]
