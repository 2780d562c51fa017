"""The three-card poker lesson's panels."""

from helpers.three_card.panels.game import bankrolls, casino, threshold
from helpers.three_card.panels.hands import convergence, ladder, players

__all__ = ["bankrolls", "casino", "convergence", "ladder", "players", "threshold"]
