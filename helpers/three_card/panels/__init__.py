"""The three-card poker lesson's panels."""

from helpers.three_card.panels.game import bankrolls, casino, threshold
from helpers.three_card.panels.hands import check_program, convergence, ladder, players

__all__ = ["bankrolls", "casino", "check_program", "convergence", "ladder", "players", "threshold"]
