"""Playing cards, drawn. A card is one unit wide and CARD_HEIGHT units high."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import FancyBboxPatch, PathPatch, Rectangle
from matplotlib.path import Path
from matplotlib.transforms import Affine2D

from helpers.cards import ACE, JACK, KING, QUEEN, RANK_SYMBOLS, SUIT_SYMBOLS, Card
from helpers.kit.figures.lettering import outline_of
from helpers.kit.figures.style import BLUE, GREY, INK, PAPER

CARD_HEIGHT = 1.4
CARD_RED = "#c4161c"

_COURT = {JACK: "♞", QUEEN: "♛", KING: "♚"}
# For each number: the heights of the pips in the two side columns, then in the middle one.
_PIPS: dict[int, tuple[Sequence[float], Sequence[float]]] = {
    2: ([], [-1, 1]),
    3: ([], [-1, 0, 1]),
    4: ([-1, 1], []),
    5: ([-1, 1], [0]),
    6: ([-1, 0, 1], []),
    7: ([-1, 0, 1], [0.5]),
    8: ([-1, 0, 1], [-0.5, 0.5]),
    9: ([-1, -1 / 3, 1 / 3, 1], [0]),
    10: ([-1, -1 / 3, 1 / 3, 1], [-2 / 3, 2 / 3]),
}


def card_table(ax: Axes, width: float, height: float) -> None:
    """Make axes a bare surface of this size in card widths, where cards keep their shape."""
    ax.set(xlim=(0, width), ylim=(0, height), aspect="equal")
    ax.set_axis_off()


def draw_card(
    ax: Axes, card: Card | None, x: float, y: float, *, scale: float = 1, faded: bool = False
) -> None:
    """Draw a card with its lower left corner at (x, y). None is a card lying face down."""
    place = Affine2D().scale(scale).translate(x, y) + ax.transData
    look: dict[str, Any] = {"transform": place, "clip_on": False}
    edge = "#c5cbd1" if faded else GREY
    rounding = "round,pad=0,rounding_size=0.08"
    ax.add_artist(FancyBboxPatch((0, 0), 1, CARD_HEIGHT, rounding, fc=PAPER, ec=edge, **look))
    if card is None:
        back = Rectangle((0.08, 0.08), 0.84, CARD_HEIGHT - 0.16, fc=BLUE, ec=PAPER, **look)
        back.set(hatch="xxx", linewidth=0)
        ax.add_artist(back)
    else:
        ink = CARD_RED if card.is_red else INK
        face = PathPatch(_face(card), fc=ink, lw=0, alpha=0.3 if faded else 1, **look)
        ax.add_artist(face).set_gid(f"{card.name} {x:.2f} {y:.2f} {faded}".replace(" ", "_"))


def draw_hand(
    ax: Axes,
    cards: Sequence[Card | None],
    x: float,
    y: float,
    *,
    step: float = 1.08,
    scale: float = 1,
    faded: Collection[Card] = (),
) -> None:
    """Draw cards from left to right. With a step as small as 0.42 they overlap but still read."""
    for i, card in enumerate(cards):
        draw_card(ax, card, x + i * step * scale, y, scale=scale, faded=card in faded)


@cache
def _face(card: Card) -> Path:
    """All the ink on a card. Its index is large, to be read from the back of a room."""
    suit = SUIT_SYMBOLS[card.suit]
    marks = [
        _glyph(RANK_SYMBOLS[card.rank], 0.21, 1.19, 0.25, widest=0.31, weight="bold"),
        _glyph(suit, 0.21, 0.87, 0.25),
    ]
    if card.rank == ACE:
        marks.append(_glyph(suit, 0.64, 0.45, 0.52, widest=0.48))
    elif card.rank in _COURT:
        marks.append(_glyph(_COURT[card.rank], 0.66, 0.46, 0.6, widest=0.5))
    else:
        sides, middle = _PIPS[card.rank]
        pips = [(x, y) for x in (0.52, 0.84) for y in sides] + [(0.68, y) for y in middle]
        marks += [_glyph(suit, x, 0.62 + 0.43 * y, 0.18) for x, y in pips]
    return Path.make_compound_path(*marks)


def _glyph(
    text: str, x: float, y: float, height: float, widest: float = 1, weight: str = "normal"
) -> Path:
    """The outline of some text, centred on (x, y)."""
    points, moves = outline_of(text, weight)
    low, high = points.min(axis=0), points.max(axis=0)
    across, up = np.divide((widest, height), high - low)
    return Path((points - (low + high) / 2) * (min(across, up), up) + (x, y), moves)
