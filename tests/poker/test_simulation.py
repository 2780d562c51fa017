from collections import Counter

import numpy as np
import pytest
from scipy.stats import chisquare

from helpers import poker
from helpers.cards.ranking import Rules
from helpers.kit.engine import intervals


@pytest.mark.parametrize("ace_low", [False, True])
@pytest.mark.parametrize("cards", [4, 5, 6, 7])
def test_a_run_tallies_the_hands_that_were_dealt(cards, ace_low):
    hands = poker.deal(1500, seed=7, cards=cards)
    tally = Counter(str(poker.classify(hand, ace_low=ace_low)) for hand in hands)
    run = poker.simulate(1500, seed=7, cards=cards, ace_low=ace_low)
    assert Counter(run.table["count"].to_dict()) == tally


@pytest.mark.parametrize("cards", [4, 5, 6, 7])
def test_a_long_run_fits_the_exact_probabilities(cards):
    table = poker.simulate(10**7, seed=2, cards=cards).table
    assert chisquare(table["count"], table["exact"] * 10**7).pvalue > 0.001


def test_a_hand_never_seen_keeps_an_interval_that_allows_it():
    royal = poker.simulate(1000, seed=1).table.loc["Royal flush"]
    assert (royal["count"], royal["low"]) == (0, 0)
    assert royal["high"] > royal["exact"]


def test_about_95_in_100_intervals_cover():
    row = Rules().names.index("One pair")
    pairs = [poker.simulate(2000, seed=seed).totals[row] for seed in range(1000, 2000)]
    _, low, high = intervals.proportion(np.array(pairs), 2000)
    truth = 1098240 / 2598960
    assert 930 <= ((low <= truth) & (truth <= high)).sum() <= 975
