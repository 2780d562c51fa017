"""What a check finds."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias

from helpers.kit.text import Text, Tone, callout

if TYPE_CHECKING:
    from helpers.kit.figures.picture import Picture

Status: TypeAlias = Literal["correct", "wrong", "not started"]

HEADINGS: dict[Status, tuple[str, Tone]] = {
    "correct": ("✓ Correct", "good"),
    "wrong": ("✗ Not yet", "bad"),
    "not started": ("○ Not started", "plain"),
}


class Mistake(Exception):
    """Something is wrong with a student's answer. The message says what, and the cause says why."""

    def __init__(self, message: str, cause: str | None = None) -> None:
        super().__init__(message)
        self.cause = cause


class NotStarted(Mistake):
    """The answer itself says that it has not been written yet."""


@dataclass(frozen=True, repr=False)
class Verdict:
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

    def _ipython_display_(self) -> None:
        from IPython.display import display

        display(self._text(), *([] if self.picture is None else [self.picture]))
