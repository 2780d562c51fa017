"""The panel that judges a card program's pasted output, with its picture and its report."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from helpers.kit.engine.record import Record
from helpers.kit.figures.picture import Margins, Picture, new_picture
from helpers.kit.figures.style import BLUE, PALE, RED, styled
from helpers.kit.phrases import counted, decimal
from helpers.kit.tallies import Audit
from helpers.kit.text import Text, Tone, callout, stack
from helpers.kit.widgets import controls
from helpers.kit.widgets.panel import Panel
from helpers.kit.widgets.work import View

_COLUMNS = ("name", "tally", "expected", "fewest", "most", "low", "high")


def tallies_panel(
    name: str,
    check: Callable[..., Audit],
    example: Record,
    rules: Mapping[str, controls.Control],
    settings: Mapping[str, Any],
) -> Panel:
    """A paste box and the rules' controls, over the verdict of check(tallies, **rules).

    The box starts with the example's counts, as a program would print them.
    """
    counts = (f"{kind}: {count:,}" for kind, count in example.table["count"].items())
    printed = "\n".join([f"Dealt {example.n:,} hands", *counts])
    box = controls.text_box("Paste what your program printed", printed, lines=6, width=440)

    def view(tallies: str, **chosen: Any) -> View:
        with controls.blaming(box):
            audit = check(tallies, **chosen)
        return View(picture(audit), report(audit))

    return Panel(name, view, {"tallies": box, **rules}, settings=settings)


@styled()
def picture(audit: Audit) -> Picture:
    """Each tally, as it was read, against the range that chance explains."""
    numbers = [f"{line.written} ({decimal(line.expected, 2)})" for line in audit.lines]
    drawn = new_picture(
        "Chance explains every tally" if audit else "Chance does not explain every tally",
        caption=f"{audit.rules} · {counted(audit.n, 'hand')}",
        alt=f"A marker for each tally, beside the range that chance explains. {audit.verdict}",
        size=(10, 1.5 + 0.27 * max(len(audit.lines), 7)),
        margins=Margins(
            left=1.7, right=max(2.5, 0.3 + 0.11 * max(map(len, numbers))), bottom=0.45, top=1
        ),
        data={column: [getattr(line, column) for line in audit.lines] for column in _COLUMNS},
        settings={"sample_size": audit.n, "rules": audit.rules},
    )
    ax = drawn.subplots()
    ax.axvspan(-1, 1, color=PALE)
    for row, (line, written) in enumerate(zip(audit.lines, numbers, strict=True)):
        edge = line.most + 0.5 if line.tally > line.expected else line.fewest - 0.5
        x = np.clip((line.tally - line.expected) / (abs(edge - line.expected) or 1), -2.4, 2.4)
        colour, mark = (RED, "X") if line.is_off else (BLUE, "o")
        ax.plot([0, x], [row, row], color=colour, marker=mark, markevery=[1], ms=11)
        ax.text(2.6, row, written, va="center", color=colour, size=13)
    ax.text(2.6, -0.6, "your tally (expected)", va="bottom", size=13)
    ax.set_yticks(range(len(audit.lines)), [line.name for line in audit.lines])
    ax.set_xticks([-1.8, 0, 1.8], ["too few", "within chance", "too many"])
    ax.set(xlim=(-2.5, 2.5), ylim=(len(audit.lines) - 0.4, -0.6))
    return drawn


def report(audit: Audit) -> Text:
    """The verdict, the advice, and how the input was read."""
    tone: Tone = "bad" if not audit else "warning" if audit.remark else "good"
    return stack(callout(audit.verdict, audit.advice, tone=tone), audit.reading)
