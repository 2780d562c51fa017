"""Strategies and their exact house edges: what the player loses on average, per chip staked."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache
from math import comb
from typing import NamedTuple, TypeAlias

import numpy as np

from helpers.cards import DECK, Cards
from helpers.kit.engine.experiment import Array
from helpers.kit.inputs import InputError, one_of, quoted, switch
from helpers.three_card import _fast
from helpers.three_card._fast import DEALER_HANDS, DEALS, HANDS, all_hands, matchups, number_of
from helpers.three_card.hands import shorthand
from helpers.three_card.pay_tables import ANTE_BONUS, PAIR_PLUS, PRIME, Payouts, PayTable
from helpers.three_card.rules import CLASSES

Strategy: TypeAlias = str | Callable[[list[int]], object]
"""A name, or a function that takes three card indexes, lowest first, and says whether to play."""

STRATEGIES = {"optimal": "the best strategy", "mimic": "mimic the dealer", "always": "always play"}


class GameOdds(NamedTuple):
    """The number of deals, and the chances that the dealer qualifies and that the hands tie."""

    deals: int
    dealer_qualifies: Fraction
    tie: Fraction


def house_edge(strategy: Strategy = "optimal", *, ante_bonus: Payouts = None) -> Fraction:
    """The average loss per ante, over every deal.

    strategy is "optimal", "mimic", "always", or a function that is given a list of three card
    indexes, lowest first, and returns True to play.

    >>> house_edge(), house_edge(lambda hand: False)
    (Fraction(686689, 20358520), Fraction(1, 1))
    """
    bonus = ANTE_BONUS.table(ante_bonus)
    return edge_of(decisions(strategy, bonus), bonus)


def value_of_playing(hand: Cards, *, ante_bonus: Payouts = None) -> Fraction:
    """The average winnings, in antes, from playing this hand. Folding is worth -1.

    >>> value_of_playing("Qs 6h 4d") > -1 > value_of_playing("Qs 6h 3d")
    True
    """
    totals = play_totals(ANTE_BONUS.table(ante_bonus))
    return Fraction(int(totals[number_of(hand)]), DEALER_HANDS)


def pair_plus_edge(pays: Payouts = None) -> Fraction:
    """The average loss per chip on Pair Plus, for a player who never folds a pair or better.

    >>> pair_plus_edge("40-30-6-4-1"), pair_plus_edge("40-30-6-3-1")
    (Fraction(128, 5525), Fraction(402, 5525))
    """
    return Fraction(-int(payouts_by_hand(PAIR_PLUS.table(pays), otherwise=-1).sum()), HANDS)


def prime_edge(pays: Payouts = None) -> Fraction:
    """The average loss per chip on Prime.

    >>> prime_edge("3-4")
    Fraction(405, 11186)
    """
    three, six = PRIME.table(pays)
    prime = Fraction(2 * comb(26, 3), HANDS)
    all_six = prime * Fraction(comb(23, 3), DEALER_HANDS)
    return (1 - prime) - three * (prime - all_six) - six * all_six


def game_odds() -> GameOdds:
    """The number of deals, and the chances that the dealer qualifies and that the hands tie.

    >>> game_odds().dealer_qualifies
    Fraction(769, 1105)
    """
    counts = matchups()
    qualified = DEALS - int(counts.unqualified.sum())
    return GameOdds(DEALS, Fraction(qualified, DEALS), Fraction(int(counts.equals.sum()), DEALS))


def payouts_by_hand(table: PayTable, *, otherwise: int) -> Array:
    """What a pay table gives each of the 22,100 hands."""
    return np.array([*table, *[otherwise] * (len(CLASSES) - len(table))])[all_hands().rungs]


@lru_cache(maxsize=8)
def play_totals(bonus: PayTable) -> Array:
    """For each hand, the antes won by playing it once against each of the dealer's hands."""
    counts = matchups()
    bonuses = DEALER_HANDS * payouts_by_hand(bonus, otherwise=0)
    return np.asarray(counts.unqualified + 2 * (counts.wins - counts.losses) + bonuses)


def decisions(strategy: Strategy, bonus: PayTable) -> Array:
    """For each hand, whether the strategy plays it."""
    if callable(strategy):
        return np.array([_ask(strategy, hand) for hand in all_hands().cards.T.tolist()])
    try:
        name = one_of(strategy, "The strategy", STRATEGIES)
    except InputError as error:
        raise InputError(f"{error} It may also be a function, as in lambda hand: True.") from None
    if name == "optimal":
        return play_totals(bonus) > -DEALER_HANDS
    return all_hands().strengths >= (_fast.qualifying_strength() if name == "mimic" else 0)


def edge_of(plays: Array, bonus: PayTable) -> Fraction:
    """The house edge against a player who plays just these hands."""
    return Fraction(-int(np.where(plays, play_totals(bonus), -DEALER_HANDS).sum()), DEALS)


def threshold_losses(bonus: PayTable) -> Array:
    """For each strength, the antes lost over all deals by playing that strength or better."""
    strengths, totals = all_hands().strengths, play_totals(bonus)
    gains = np.zeros(strengths.max() + 1, np.int64)
    np.add.at(gains, strengths, totals + DEALER_HANDS)
    return np.asarray(DEALS - gains[::-1].cumsum()[::-1])


def round_chances(plays: Array, bonus: PayTable) -> dict[int, Fraction]:
    """The chance of each result of a round, in antes, for a player who plays just these hands."""
    counts, bonuses = matchups(), payouts_by_hand(bonus, otherwise=0)
    deals = Counter({-1: DEALER_HANDS * int((~plays).sum())})
    outcomes = {1: counts.unqualified, 2: counts.wins, 0: counts.pushes, -2: counts.losses}
    for extra in {0, *bonus}:
        for antes, ways in outcomes.items():
            deals[antes + extra] += int(ways[plays & (bonuses == extra)].sum())
    return {antes: Fraction(ways, DEALS) for antes, ways in sorted(deals.items()) if ways}


@cache
def strength_names() -> tuple[str, ...]:
    """The ranks of a hand of each strength, weakest first.

    >>> strength_names()[0], len(strength_names())
    ('5-3-2', 741)
    """
    hands = all_hands()
    examples = np.unique(hands.strengths, return_index=True)[1]
    return tuple(map(shorthand, hands.cards.T[examples].tolist()))


def _ask(strategy: Callable[[list[int]], object], hand: list[int]) -> bool:
    try:
        answer = strategy(hand.copy())
    except Exception as error:
        error.add_note(f"The strategy was given {hand}: three card indexes from 0 to 51.")
        raise
    try:
        return switch(answer, "The answer")
    except InputError:
        cards = " ".join(str(DECK[index]) for index in hand)
        raise InputError(
            f"A strategy must return True to play or False to fold, but for {hand} ({cards}) "
            f"it returned {quoted(answer)}."
        ) from None
