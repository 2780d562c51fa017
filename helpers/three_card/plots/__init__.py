"""The three-card poker lesson's pictures."""

from helpers.kit.figures.picture import Picture
from helpers.kit.inputs import Number
from helpers.three_card.plots.bankrolls import evening_and_year
from helpers.three_card.plots.hands import ladder, six_hands
from helpers.three_card.plots.strategy import play_or_fold
from helpers.three_card.rounds import simulate_rounds
from helpers.three_card.simulation import simulate

__all__ = ["evening_and_year", "ladder", "play_or_fold", "six_hands"]


def slides(n: Number | None, seed: int) -> dict[str, Picture]:
    """The lesson's convergence plots, by file name."""
    size = 10**7 if n is None else n
    return {
        "convergence": simulate(size, seed=seed).plot(),
        "house-edge": simulate_rounds(size, seed=seed).plot("Ante"),
        "bankrolls": evening_and_year(seed=seed),
    }
