"""A bare surface to lay cards on, measured in inches."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import FancyBboxPatch

from helpers.display.cards import card_table
from helpers.display.picture import Margins, Picture, new_picture

WIDTH, HEIGHT = 9.7, 4.1
GOLD = "#ffe9a8"


def new_surface(title: str, *, caption: str, alt: str) -> tuple[Picture, Axes]:
    """A picture with no axes to be seen, and WIDTH by HEIGHT inches to draw on."""
    margins = Margins(left=0.15, right=0.15, bottom=0.1, top=0.8)
    picture = new_picture(title, caption=caption, alt=alt, margins=margins)
    ax = picture.add_subplot()
    card_table(ax, WIDTH, HEIGHT)
    return picture, ax


def draw_box(ax: Axes, x: float, y: float, width: float, height: float, **look: Any) -> None:
    """Draw a rounded box with its lower left corner at (x, y)."""
    rounding = "round,pad=0,rounding_size=0.08"
    ax.add_artist(FancyBboxPatch((x, y), width, height, rounding, clip_on=False, **look))
