"""What a check finds, and how a notebook shows that, or shows that it is still at work."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from time import monotonic
from typing import TYPE_CHECKING, Any, Literal, Self, TypeAlias

from markupsafe import Markup

from helpers.kit.covers import FOLDED, covering
from helpers.kit.text import Text, Tone, callout

if TYPE_CHECKING:
    from helpers.kit.figures.picture import Picture

Status: TypeAlias = Literal["correct", "wrong", "not started"]

Cause: TypeAlias = str | Mapping[str, object] | None
"""A sentence, or several with whether each fits the evidence. The first that fits is the cause."""

HEADINGS: dict[Status, tuple[str, Tone]] = {
    "correct": ("✓ Correct", "good"),
    "wrong": ("✗ Not yet", "bad"),
    "not started": ("○ Not started", "plain"),
}


class Mistake(Exception):
    """Something is wrong with a student's answer. The message says what, and the cause says why."""

    def __init__(self, message: str, cause: Cause = None, picture: Picture | None = None) -> None:
        super().__init__(message)
        self.picture = picture
        self.cause = next(filter(cause.get, cause), None) if isinstance(cause, Mapping) else cause


class NotStarted(Mistake):
    """The answer itself says that it has not been written yet."""


class ShownOnce:
    """An answer that a cell shows at once, and not again if it is also the cell's last line."""

    def shown(self) -> Self:
        """Show this in the running cell, if there is one. A script is left to print it or not."""
        if shell := _notebook_shell():
            from IPython.display import display

            so_far = _shown_since(shell.last_execution_result)
            if not any(answer is self for answer in so_far):
                so_far.append(self)
                display(*self._outputs())
        return self

    def _outputs(self) -> list[object]:
        raise NotImplementedError

    def _ipython_display_(self) -> None:
        self.shown()


@lru_cache(maxsize=1)
def _shown_since(last_cell: object) -> list[ShownOnce]:
    return []


def _notebook_shell() -> Any:
    """IPython's shell, or None in a script, which is spared the time that importing it takes."""
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


class Advice(ShownOnce, Text):
    """A hint or a solution."""

    def _outputs(self) -> list[object]:
        return [Text(self.html, self.plain)]


@dataclass(frozen=True, repr=False)
class Verdict(ShownOnce):
    """What a check found. It is true when the answer is correct.

    cause is a sentence that names the mistake, if it is a known one. It also ends the message.
    """

    status: Status
    message: str
    picture: Picture | None = None
    cause: str | None = None

    def __post_init__(self) -> None:
        if self.cause and self.cause not in self.message:
            object.__setattr__(self, "message", f"{self.message}\n{self.cause}")

    def __bool__(self) -> bool:
        return self.status == "correct"

    def __repr__(self) -> str:
        return self._text().plain

    def _text(self) -> Text:
        heading, tone = HEADINGS[self.status]
        return callout(heading, self.message, tone=tone)

    def _outputs(self) -> list[object]:
        return [self._text()] if self.picture is None else [self._text(), self.picture]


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
    if hasattr(_notebook_shell(), "kernel"):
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
