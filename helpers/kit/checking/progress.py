"""A sign that a long check is still at work."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from markupsafe import Markup

from helpers.kit.checking.verdict import notebook_shell
from helpers.kit.covers import FOLDED, covering
from helpers.kit.text import Text, callout


@contextmanager
def working(name: str) -> Iterator[Callable[[], None]]:
    """Give a function to call often. From one second on it shows the time, until the block ends."""
    show, started, shown = _sign(), monotonic(), 0

    def tick() -> None:
        nonlocal shown
        if (seconds := int(monotonic() - started)) > shown:
            shown = seconds
            show(f"Checking {name}: {seconds} s")

    try:
        yield tick
    finally:
        if shown:
            show("")


def _sign() -> Callable[[str], object]:
    """A way to show a line of words, which replace the last. No words clear the line."""
    if hasattr(notebook_shell(), "kernel"):
        from IPython.display import display

        # The place is made however quick the check is, so that a cell's outputs never vary.
        blank = Text(Markup(), "")
        alone = FOLDED if covering() else None  # It gives nothing away, so it needs no Reveal.
        place = display(blank, display_id=True, metadata=alone)
        return lambda words: place.update(callout(words) if words else blank)
    terminal = sys.stderr
    if terminal and terminal.isatty():
        return lambda words: print(f"{words:<60}", end="\r", file=terminal, flush=True)
    return lambda words: None
