from itertools import combinations

import numpy as np
import pytest

from helpers import InputError, poker
from helpers.cards.ranking import Rules
from helpers.poker._fast import classify_batch

# By cards dealt and ace rule, best hand first. The ace-low rows for 5 to 7 cards are published.
# fmt: off
COUNTS = {
    (4, False): [13, 40, 2496, 2820, 2520, 2808, 82368, 177660],
    (4, True): [13, 44, 2496, 2816, 2772, 2808, 82368, 177408],
    (5, False): [4, 32, 624, 3744, 5112, 9180, 54912, 123552, 1098240, 1303560],
    (5, True): [4, 36, 624, 3744, 5108, 10200, 54912, 123552, 1098240, 1302540],
    (6, False): [188, 1472, 14664, 165984, 205976, 325860, 732160, 2532816, 9738360, 6641040],
    (6, True): [188, 1656, 14664, 165984, 205792, 361620, 732160, 2532816, 9730740, 6612900],
    (7, False): [4324, 33120, 224848, 3473184,
                 4051784, 5576460, 6466680, 31456080, 58877280, 23620800],
    (7, True): [4324, 37260, 224848, 3473184,
                4047644, 6180020, 6461620, 31433400, 58627800, 23294460],
}
# fmt: on


@pytest.mark.parametrize(("cards", "ace_low"), COUNTS)
def test_exact_counts(cards, ace_low):
    table = poker.exact(cards=cards, ace_low=ace_low)
    assert table["count"].tolist() == COUNTS[cards, ace_low]
    assert table["probability"].sum() == pytest.approx(1)
    assert ("high or low" in table.columns.name) == ace_low


@pytest.mark.parametrize(
    ("cards", "ace_low"),
    [pytest.param(*rules, marks=[pytest.mark.exhaustive] * (rules[0] == 7)) for rules in COUNTS],
)
def test_the_fast_classifier_gives_those_counts_over_every_hand(cards, ace_low):
    rules = Rules(cards, ace_low)
    last_four = np.array(list(combinations(range(52), 4)), np.uint8).T
    counts = np.zeros(len(rules.names), int)
    for first in combinations(range(48), cards - 4):
        rest = last_four[:, np.searchsorted(last_four[0], max(first, default=-1) + 1) :]
        start = np.array(first, np.uint8).reshape(-1, 1).repeat(rest.shape[1], axis=1)
        counts += np.bincount(
            classify_batch(np.vstack([start, rest]), rules), minlength=len(counts)
        )
    assert counts.tolist() == COUNTS[cards, ace_low]


def test_four_cards_rank_as_in_four_card_poker():
    assert poker.exact(cards=4).index[:3].tolist() == [
        "Four of a kind",
        "Straight flush",
        "Three of a kind",
    ]


@pytest.mark.parametrize("cards", [3, 8, 5.5, "many"])
def test_other_numbers_of_cards_are_refused(cards):
    with pytest.raises(InputError, match="from 4 to 7"):
        poker.exact(cards=cards)
