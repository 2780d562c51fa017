"""Judging answers that are left to chance: are they varied, complete and evenly spread?"""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from helpers.kit.checking.messages import brief
from helpers.kit.checking.verdict import Mistake

RARE = 1e-7
"""The p-value below which chance is no excuse. A student's generator may be beyond any seed."""

SEEDED = "It gives the same result every time. Is nothing random, or the seed set at each call?"


def fits(seen: Mapping[Any, int], weights: Mapping[Any, float]) -> bool:
    """Whether chance explains some counts, if each value is as likely as its weight says.

    >>> fits({"H": 520, "T": 480}, {"H": 1, "T": 1}), fits({"H": 520, "T": 480}, {"H": 2, "T": 1})
    (True, False)
    """
    from scipy.stats import chisquare

    scale = sum(seen.values()) / sum(weights.values())
    counts, expected = [seen.get(x, 0) for x in weights], [scale * w for w in weights.values()]
    return set(seen) <= set(weights) and bool(chisquare(counts, expected).pvalue > RARE)


def plausible(count: float, n: int, p: float) -> bool:
    """Whether chance explains so many successes in n trials. Unlike fits, it suits rare events.

    >>> plausible(1, 1000, 1e-6), plausible(3, 1000, 1e-6)
    (True, False)
    """
    from scipy.stats import binom

    fewest, most = binom.interval(1 - RARE, n, p)
    return bool(fewest <= count <= most)


def must_vary(call: str, results: Sequence[Any], cause: str = SEEDED) -> None:
    """Raise a Mistake if many calls all gave one result."""
    if all(result == results[0] for result in results):
        raise Mistake(f"{call} gave {brief(results[0])} every time.", cause)


def must_reach(call: str, drawn: Collection[Any], values: Collection[Any]) -> None:
    """Raise a Mistake if some of the values were never drawn, in many calls."""
    if missing := [value for value in values if value not in drawn]:
        cause = "Some values are out of its reach. Where does its range start and stop?"
        raise Mistake(f"In many calls, {call} never gave {brief(missing)}.", cause)


def must_be_even(call: str, drawn: Sequence[Any], values: Collection[Any], what: str) -> None:
    """Raise a Mistake unless the values were drawn about equally often."""
    if not fits(seen := Counter(drawn), dict.fromkeys(values, 1)):
        seldom, *_, often = sorted(values, key=lambda value: seen[value])
        raise Mistake(
            f"{call} does not make {what} equally likely.\nOf {len(drawn):,}, {brief(often)} came "
            f"up {seen[often]:,} times, but {brief(seldom)} only {seen[seldom]:,} times."
        )


def many_deals(deal: Callable[[], list[Any]], n: int) -> list[list[Any]]:
    """The cards of n deals. If a Mistake comes just as one deck would run out, that is why."""
    deals: list[list[Any]] = []
    try:
        deals.extend(deal() for _ in range(n))
    except Mistake as mistake:
        used = [card for cards in deals for card in cards]
        if deals and len(set(used)) == len(used) > 52 - len(deals[0]):
            cause = "It uses up one deck. Each deal must start from all 52 cards."
            raise Mistake(f"After {len(deals)} deals, {mistake}", cause) from None
        raise
    return deals
