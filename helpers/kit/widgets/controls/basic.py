"""Menus, boxes and buttons: plain Python objects that describe themselves to the browser."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from numbers import Real
from typing import Any, ClassVar

import traitlets

from helpers.kit.inputs import InputError, one_of, quoted, switch

Reader = Callable[[str], Any]


class Control(traitlets.HasTraits):
    """Something on a panel. Set disabled or hidden at any time, and observe() its value."""

    kind: ClassVar[str]
    lasting: ClassVar[bool] = False
    """Whether the notebook keeps its words(), for recall()."""
    value = traitlets.Any()

    def __init__(self, label: str, value: Any = None, width: int | None = None) -> None:
        super().__init__(value=value)
        self.label, self.width = label, width
        self.tooltip = self.placeholder = ""
        self.disabled = self.hidden = False

    def read(self) -> Any:
        """What the panel's view is given."""
        return self.value

    @property
    def setting(self) -> Any:
        """The value as a keyword would give it."""
        return self.value

    def accept(self, setting: Any) -> Any:
        """The value that a keyword asks for."""
        return setting

    def hear(self, sent: Any) -> None:
        """Take what the browser sent."""
        self.value = sent

    def words(self) -> str:
        """The value in words, for a saved notebook or a web page."""
        return str(self.value)

    def recall(self, words: str) -> None:
        """Take the value that words() once described, checking it as if it had been typed."""
        self.value = self.accept(words)

    def offered(self) -> object:
        """What there is to choose from. An edit to that is an edit to the control."""
        return None

    def face(self) -> dict[str, Any]:
        """All that the browser needs in order to draw it."""
        looks = ("kind", "label", "width", "tooltip", "placeholder", "disabled", "hidden")
        return {name: getattr(self, name) for name in looks} | self.details()

    def details(self) -> dict[str, Any]:
        """The part of face() that depends on the kind of control."""
        return {"value": self.value}


class Menu(Control):
    """A drop-down list of values, or of (text, value) pairs. It starts at the first by default.

    If the view changes its options, the view must check its value too.
    """

    kind, lasting = "menu", True

    def __init__(
        self, label: str, options: Sequence[Any], value: Any = None, width: int = 150
    ) -> None:
        super().__init__(label, value, width)
        self.options, self.changing = options, not options
        if value is None and options:
            self.value = self.choices[0][1]

    @property
    def choices(self) -> list[tuple[str, Any]]:
        """The text and the value of each option."""
        return pairs(self.options)

    def accept(self, setting: Any) -> Any:
        for text, value in self.choices:
            if setting == value or str(setting).strip().casefold() == text.casefold():
                return value
        if self.changing:
            return setting
        listed = ", ".join(quoted(value) for _, value in self.choices)
        raise InputError(f"{self.label} must be one of {listed}, not {quoted(setting)}.")

    def hear(self, sent: str) -> None:
        self.value = dict(self.choices).get(sent, self.value)

    def words(self) -> str:
        return next((text for text, value in self.choices if value == self.value), "")

    def recall(self, words: str) -> None:
        named = dict(self.choices)
        self.value = named[words] if words in named else self.accept(words)

    def offered(self) -> object:
        return [text for text, _ in self.choices]

    def details(self) -> dict[str, Any]:
        return {"options": self.offered(), "value": self.words()}


class TickBox(Control):
    """A box to tick, with its label beside it."""

    kind, lasting = "tick", True

    def __init__(self, label: str, value: bool = False) -> None:
        super().__init__(label, value)

    def accept(self, setting: Any) -> bool:
        return switch(setting, self.label)

    def words(self) -> str:
        return "yes" if self.value else "no"

    def recall(self, words: str) -> None:
        self.value = one_of(words, self.label, ["yes", "no"]) == "yes"


class TextBox(Control):
    """A box for text, which the reader turns into a value. It acts when typing is done."""

    kind, lasting = "text", True

    def __init__(
        self, label: str, text: str, reader: Reader = str, width: int = 200, lines: int = 1
    ) -> None:
        super().__init__(label, text, width)
        self.reader, self.lines = reader, lines

    def read(self) -> Any:
        with blaming(self):
            return self.reader(self.value)

    @property
    def setting(self) -> Any:
        try:
            return number if isinstance(number := self.read(), Real) else self.value
        except InputError:
            return self.value

    def accept(self, setting: Any) -> str:
        parts = setting if isinstance(setting, list | tuple) else [setting]
        return " ".join(map(str, parts))

    def details(self) -> dict[str, Any]:
        return {"value": self.value, "lines": self.lines}


class Chips(Control):
    """A row of on/off buttons for choosing several of a few names. Its value is those chosen."""

    kind, lasting = "chips", True

    def __init__(self, names: Iterable[str]) -> None:
        self.names = list(names)
        super().__init__("Show", list(self.names))

    @property
    def setting(self) -> list[str]:
        return list(self.value)

    def accept(self, setting: Any) -> list[str]:
        many = isinstance(setting, Iterable) and not isinstance(setting, str)
        asked = {one_of(n, "What to show", self.names) for n in (setting if many else [setting])}
        return [name for name in self.names if name in asked]

    def words(self) -> str:
        return "all" if self.value == self.names else ", ".join(self.value)

    def recall(self, words: str) -> None:
        # A name may have a comma in it, so the words are searched and not split.
        self.value = [n for n in self.names if words == "all" or f", {n}, " in f", {words}, "]

    def details(self) -> dict[str, Any]:
        return {"names": self.names, "value": self.value}


class Trigger(Control):
    """A control that makes something happen. Connect it with Panel.on()."""

    def __init__(self, label: str, *, placeholder: str = "", width: int | None = None) -> None:
        super().__init__(label, width=width)
        self.placeholder = placeholder
        self.action: Callable[..., None] = lambda *_: None

    def fire(self, *arguments: Any) -> None:
        """Act as if it had been used, unless it is disabled or hidden."""
        if not (self.disabled or self.hidden):
            self.action(*arguments)

    def hear(self, sent: list[Any]) -> None:
        self.fire(*sent)


class Button(Trigger):
    """A button. One that decides something ignores the second half of a double click."""

    kind = "button"

    def __init__(
        self, label: str, *, primary: bool = False, decides: bool = False, tooltip: str = ""
    ) -> None:
        super().__init__(label)
        self.primary, self.decides, self.tooltip = primary, decides, tooltip

    def details(self) -> dict[str, Any]:
        return {"primary": self.primary, "decides": self.decides}


class Entry(Trigger):
    """A box for the moves of a game. Enter empties it, and calls the action with its text."""

    kind = "entry"


class Upload(Trigger):
    """A button that sends a file. The action is called with the file's name and its bytes."""

    kind = "upload"


@contextmanager
def blaming(control: object) -> Iterator[None]:
    """Outline this control if the block refuses its input, unless another is already blamed."""
    try:
        yield
    except InputError as error:
        vars(error).setdefault("control", control)
        raise


def pairs(options: Iterable[Any]) -> list[tuple[str, Any]]:
    """Options as (text, value) pairs.

    >>> pairs([4, ("five", 5)])
    [('4', 4), ('five', 5)]
    """
    return [option if isinstance(option, tuple) else (str(option), option) for option in options]
