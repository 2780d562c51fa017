"""The plain rules, held against the fast twin and against the ranking of any hand."""

import numpy as np

from helpers import poker
from helpers.cards.ranking import Rules
from helpers.poker import rules
from helpers.poker._fast import classify_batch
from helpers.poker.exercises.milestones import all_kinds


def test_every_choice_of_ranks_gets_one_name_from_all_three():
    hands = [hand for (hand,) in all_kinds()]
    plain = [rules.classify(hand) for hand in hands]
    batch = np.array([[rules.DECK.index(card) for card in hand] for hand in hands], np.uint8).T
    assert set(plain) == set(Rules().names)
    assert [Rules().names[place] for place in classify_batch(batch, Rules())] == plain
    assert [poker.classify(hand) for hand in hands] == plain


def test_a_tally_of_the_hands_of_a_run_is_its_table():
    hands = [[rules.DECK[card.index] for card in hand] for hand in poker.deal(3000, seed=1)]
    counts = poker.simulate(3000, seed=1).table["count"]
    assert rules.tally(hands) == counts[counts > 0].to_dict()
