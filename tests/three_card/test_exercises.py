from fractions import Fraction

import pytest

from helpers import three_card
from helpers.cards import read_cards
from helpers.three_card.exercises import EXERCISES, check, solution

COUNTS = [48, 52, 720, 1096, 3744]


def ranks(hand):
    return sorted(card // 4 for card in hand)


def won(pays):
    return sum(count * pay for count, pay in zip(COUNTS, pays, strict=True))


def playing_from(text):
    weakest = three_card.strength(text)
    return lambda hand: three_card.strength(hand) >= weakest


@pytest.mark.parametrize("name", EXERCISES.by_name)
def test_the_solution_passes_when_pasted_into_the_notebook(name):
    notebook = {}
    exec(solution(name).plain, notebook)
    verdict = check(notebook[name])
    assert verdict, verdict
    if name == "my_strategy":
        assert "686689/20358520, or 3.373%. No strategy does better." in verdict.message


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("index_of", lambda name: read_cards(name)[0].index),
        ("kicker", lambda hand: hand[0] // 4 ^ hand[1] // 4 ^ hand[2] // 4),
        ("is_mini_royal", lambda hand: three_card.describe(hand) == "Straight flush: ace high"),
        ("side_bet_edge", lambda pays: Fraction(16440 - won(pays), 22100)),
        ("side_bet_edge", three_card.pair_plus_edge),
        ("my_strategy", playing_from("Qs 7h 2d")),
    ],
)
def test_other_correct_answers_pass(name, answer):
    verdict = check(answer, name)
    assert verdict, verdict


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("index_of", lambda name: read_cards(name)[0].index + 8),
        ("index_of", lambda name: str(read_cards(name)[0].index)),
        ("kicker", lambda hand: hand[2] // 4),
        ("kicker", lambda hand: ranks(hand)[2]),
        ("is_mini_royal", lambda hand: ranks(hand) == [10, 11, 12]),
        (
            "is_mini_royal",
            lambda hand: hand[1] - hand[0] == hand[2] - hand[1] == 4 and hand[0] > 39,
        ),
        (
            "is_mini_royal",
            lambda hand: three_card.classify(hand) == "Straight flush" and max(hand) > 47,
        ),
        ("side_bet_edge", lambda pays: (won(pays) - 16440) / 22100),
        ("side_bet_edge", lambda pays: 1 - won(pays) / 22100),
        ("side_bet_edge", lambda pays: "2.3%"),
        ("my_strategy", lambda hand: "play"),
        ("my_strategy", lambda hand: hand[3] > 40),
        ("my_strategy", lambda hand: ranks(hand)[::-1] >= [10, 4, 2]),
        ("my_strategy", playing_from("Qs 3h 2d")),
    ],
)
def test_typical_wrong_answers_fail(name, answer):
    assert check(answer, name).status == "wrong"


def test_a_poor_strategy_still_gets_its_exact_edge_and_its_worst_mistake():
    message = check(lambda hand: True, "my_strategy").message
    assert "1947749/25448150, or 7.654%" in message
    assert "7,200 hands wrongly. The most costly mistake is to play" in message
