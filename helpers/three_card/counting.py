"""Exact counts of every class of hand."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from helpers.engine.experiment import Array
from helpers.three_card.batches import all_hands, classify_batch, every_deal
from helpers.three_card.hands import NAMES, Rules

if TYPE_CHECKING:
    import pandas as pd


def exact(*, straights: bool = True, duplicates: bool = False) -> pd.DataFrame:
    """The count and probability of each class, best first.

    The counts are of 22,100 hands or, with duplicates, of 140,608 deals in which order matters.

    >>> exact()["count"].tolist()
    [48, 52, 720, 1096, 3744, 16440]
    """
    import pandas as pd

    rules = Rules(straights, duplicates)
    counts = exact_counts(rules)
    table = pd.DataFrame({"count": counts, "probability": counts / counts.sum()}, list(NAMES))
    return table.rename_axis(columns=str(rules))


def exact_counts(rules: Rules) -> Array:
    """How many equally likely deals give each class."""
    if rules.duplicates:
        rungs = every_deal(rules.straights)
    else:
        rungs = classify_batch(all_hands().cards, rules)
    return np.bincount(rungs, minlength=len(NAMES))
