from fractions import Fraction
from functools import cache
from itertools import combinations

import numpy as np
import pytest

from helpers import InputError, three_card
from helpers.cards import DECK, read_cards
from helpers.three_card import edge
from helpers.three_card._fast import DEALS, all_hands, matchups, qualifying_strength
from helpers.three_card.casino import Stakes, settle
from helpers.three_card.pay_tables import House

HOUSE = House.paying()
EDGES = {
    "optimal": Fraction(686689, 20358520),
    "mimic": Fraction(70219, 2035852),
    "always": Fraction(1947749, 25448150),
}
WEAKEST = {"optimal": "Qs 6h 4d", "mimic": "Qs 3h 2d", "always": "5s 3h 2d"}


@cache
def every_strength():
    return {hand: three_card.strength(hand) for hand in combinations(range(52), 3)}


@pytest.mark.parametrize("name", EDGES)
def test_the_edge_by_name_by_function_by_threshold_and_by_distribution(name):
    assert three_card.house_edge(name) == EDGES[name]
    strengths = every_strength()
    weakest = three_card.strength(WEAKEST[name])
    assert three_card.house_edge(lambda hand: strengths[tuple(hand)] >= weakest) == EDGES[name]

    threshold = edge.strength_names().index("-".join(card[0] for card in WEAKEST[name].split()))
    assert Fraction(int(edge.threshold_losses(HOUSE.ante_bonus)[threshold]), DEALS) == EDGES[name]

    chances = edge.round_chances(edge.decisions(name, HOUSE.ante_bonus), HOUSE.ante_bonus)
    assert sum(chances.values()) == 1
    assert sum(antes * chance for antes, chance in chances.items()) == -EDGES[name]


def test_the_other_reference_figures():
    assert three_card.game_odds() == (407_170_400, Fraction(769, 1105), Fraction(1083, 978775))
    assert three_card.pair_plus_edge() == Fraction(128, 5525)
    assert three_card.pair_plus_edge("40-30-6-3-1") == Fraction(402, 5525)
    assert three_card.prime_edge() == Fraction(405, 11186)


def test_the_spread_of_a_round_that_the_lesson_quotes():
    chances = edge.round_chances(edge.decisions("optimal", HOUSE.ante_bonus), HOUSE.ante_bonus)
    squares = sum(antes**2 * chance for antes, chance in chances.items())
    assert round((squares - EDGES["optimal"] ** 2) ** 0.5, 2) == 1.64


@pytest.mark.exhaustive
def test_counting_in_groups_matches_visiting_all_407_million_deals():
    cards, _, strengths, _ = all_hands()
    masks = (1 << cards.astype(np.int64)).sum(axis=0)
    strengths = strengths.astype(np.int16)
    qualifies = strengths >= qualifying_strength()
    visited = []
    for mask, ours in zip(masks, strengths, strict=True):
        possible = masks & mask == 0
        contest, level = possible & qualifies, strengths == ours
        outcomes = [
            possible & ~qualifies,
            contest & (strengths < ours),
            contest & level,
            contest & (strengths > ours),
            possible & level,
        ]
        visited.append([np.count_nonzero(outcome) for outcome in outcomes])
    assert np.array_equal(visited, np.transpose(matchups()))


@pytest.mark.parametrize(
    "text", ["Qs 6h 4d", pytest.param("Ah 2h 3h", marks=pytest.mark.exhaustive)]
)
def test_a_value_is_the_average_of_what_the_game_pays(text):
    hand = read_cards(text)
    dealers = combinations([card for card in DECK if card not in hand], 3)
    total = sum(settle(hand, dealer, True, Stakes(1), HOUSE).net for dealer in dealers)
    assert three_card.value_of_playing(text) == Fraction(total, 18424)


def test_the_bonus_is_worth_its_payouts():
    gain = three_card.house_edge(ante_bonus="0-0-0") - three_card.house_edge()
    assert gain == Fraction(48 * 5 + 52 * 4 + 720, 22100)


@pytest.mark.parametrize(
    ("strategy", "cause"),
    [
        ("best", "'optimal', 'mimic', 'always', not 'best'. It may also be a function"),
        (None, "not None"),
        (lambda hand: None, r"for \[0, 1, 2\] \(2♣ 2♦ 2♥\) it returned None"),
        (lambda hand: "fold", "returned 'fold'"),
    ],
)
def test_bad_strategies_are_refused(strategy, cause):
    with pytest.raises(InputError, match=cause):
        three_card.house_edge(strategy)


def test_a_strategy_that_fails_is_told_what_it_was_given():
    with pytest.raises(AttributeError, match="three card indexes"):
        three_card.house_edge(lambda hand: hand[0].rank > 5)
