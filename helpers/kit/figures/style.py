"""The look of every figure: large type, and colours that colour-blind readers can tell apart."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib as mpl
from matplotlib.rcsetup import cycler

INK, GREY, PALE, PAPER = "#1b1f24", "#5f6b76", "#e3e7eb", "#ffffff"
BLUE, RED, GREEN, PURPLE, ORANGE, SKY = (
    "#0072b2",
    "#c8450a",
    "#00835f",
    "#a8508a",
    "#b87800",
    "#3a9ad0",
)
COLOURS = (
    *(BLUE, RED, "#2ca487", "#0e2496", "#c78702", "#92437d"),
    *("#253807", "#fc4371", "#9a8ab8", "#98002a", "#300030"),
)
"""For lines that share a plot. Any two differ under each kind of colour blindness, and neighbours
differ most. Each is dark enough for a label."""
DASHED = (0, (4, 3))

_SETTINGS: dict[Any, Any] = {
    **{key: value for key, value in mpl.rcParamsDefault.items() if "backend" not in key},
    "axes.axisbelow": True,
    "axes.edgecolor": GREY,
    "axes.formatter.useoffset": False,
    "axes.labelcolor": INK,
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlesize": 14,
    "axes.titley": 1.0,
    "font.family": "DejaVu Sans",
    "font.size": 14,
    "grid.color": PALE,
    "legend.fontsize": 13,
    "legend.frameon": False,
    "lines.linewidth": 2.2,
    "pdf.fonttype": 42,
    "svg.hashsalt": "chance-workbook",
    "text.color": INK,
    # Labels can hold what a user typed, so a dollar sign must not start a formula.
    "text.parse_math": False,
    "xtick.color": GREY,
    "xtick.labelcolor": INK,
    "xtick.labelsize": 13,
    "xtick.major.pad": 5,
    "ytick.color": GREY,
    "ytick.labelcolor": INK,
    "ytick.labelsize": 13,
}
del _SETTINGS["interactive"]

LOCK = threading.RLock()
"""Jupyter may run widget callbacks on another thread than cells, and matplotlib allows only one."""


@contextmanager
def styled() -> Iterator[None]:
    """Draw in the workbook's style, leaving the user's own matplotlib settings as they were.

    Decorate every function that makes or changes a picture with ``@styled()``.
    """
    with LOCK:
        # These raw accessors skip validation, which for 300 settings would slow every redraw.
        theirs = {key: mpl.rcParams._get(key) for key in _SETTINGS}
        try:
            for key, value in _SETTINGS.items():
                mpl.rcParams._set(key, value)
            yield
        finally:
            for key, value in theirs.items():
                mpl.rcParams._set(key, value)
