"""Stand-ins for the keyboard, the screen and the clock, and the reading of what was shown."""

import builtins
import io
import re
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NoReturn

from helpers.kit.checking.time_limits import Watch
from helpers.kit.tallies.names import mentions
from helpers.kit.tallies.printed import numbers_in, styles_of


class Console(io.TextIOBase):
    """Keeps what is printed, and asks a typist for each line that is read.

    The typist is given whatever was printed since the last line, the prompt included.
    """

    def __init__(self, watch: Watch, typist: Callable[[str], str]) -> None:
        self.watch, self.typist = watch, typist
        self.screen = watch.screen
        self.seen = 0

    @property
    def printed(self) -> str:
        """All that is on the screen."""
        return _as_seen(self.screen.getvalue())

    def input(self, prompt: object = "") -> str:
        """What input() does during a check."""
        self.screen.write(str(prompt))
        self.screen.seek(self.seen)
        try:
            line = self.typist(_as_seen(self.screen.read()))
        except BaseException as ending:
            self.watch.stop(ending)
        self.screen.write("\n")
        self.seen = self.screen.tell()
        return line

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        """What sys.stdin.readline() does during a check."""
        return self.input() + "\n"

    def read(self, size: int | None = -1) -> str:
        """What sys.stdin.read() does during a check."""
        return self.readline()

    def exit(self, code: object = None) -> NoReturn:
        """What exit() does during a check. In a notebook, the real one ends the kernel."""
        self.watch.stop(SystemExit(code))

    @contextmanager
    def installed(self) -> Iterator[None]:
        """Put the stand-ins in place of the real things."""
        swaps: list[tuple[dict[str, Any], dict[str, Any]]] = [
            (vars(builtins), {"input": self.input, "exit": self.exit, "quit": self.exit}),
            (vars(sys), {"stdin": self, "stdout": self.screen, "stderr": io.StringIO()}),
            (vars(time), {"sleep": _no_pause}),
        ]
        home = self.watch.home or {}
        # IPython puts its own exit among a notebook's names, as "from time import sleep" does.
        for name, stand_in in [("exit", self.exit), ("quit", self.exit), ("sleep", _no_pause)]:
            if str(getattr(home.get(name), "__module__", "")).startswith(("IPython.", "time")):
                swaps.append((home, {name: stand_in}))
        real = [(names, {name: names.get(name) for name in new}) for names, new in swaps]
        for names, new in swaps:
            names.update(new)
        try:
            yield
        finally:
            for names, old in real:
                names.update(old)


def numbers_shown(text: str) -> list[float]:
    """The numbers in what a program printed, read as its tallies would be.

    >>> numbers_shown("Points.....1,300  Area: −7.5E-1")
    [1300.0, -0.75]
    """
    plain = text.lower().replace("−", "-")
    return [float(number.value) for number in numbers_in(plain, styles_of(plain)[0])]


def kind_named(text: str, names: Sequence[str]) -> str:
    """A kind of hand under the game's own name, if the text is any of its names and no more.

    >>> kind_named("Two_Pairs", ["Two pair", "Other"]), kind_named("No flush", ["Flush"])
    ('Two pair', 'No flush')
    """
    plain = re.sub(r"[\W_]+", " ", text.casefold()).strip()
    whole = (name for name, *span in mentions(plain, names) if span == [0, len(plain)])
    return next(whole, text)


def _as_seen(text: str) -> str:
    """Text without the codes that colour it or clear the screen."""
    return re.sub(r"\x1b\[[\d;]*[A-Za-z]", "", text)


def _no_pause(seconds: float) -> None:
    """A pause for effect would only hold up the check."""


@contextmanager
def kept_figures() -> Iterator[list[Any]]:
    """Keep what a block draws with pyplot off the screen. Afterwards the list has its figures."""
    figures: list[Any] = []
    pyplot = sys.modules.get("matplotlib.pyplot")
    before = set(pyplot.get_fignums()) if pyplot else set()

    def collect(*_: Any, **__: Any) -> None:
        if loaded := sys.modules.get("matplotlib.pyplot"):
            for number in sorted(set(loaded.get_fignums()) - before):
                figures.append(loaded.figure(number))
                (real["close"] or loaded.close)(number)

    names = vars(pyplot) if pyplot else {}
    real = {name: names.get(name) for name in ("show", "close", "pause")}
    names.update(show=collect, close=collect, pause=_no_pause)
    try:
        yield figures
    finally:
        names.update(real)
        collect()
