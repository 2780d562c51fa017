"""The panel that judges a card program's pasted output."""

from collections.abc import Callable, Mapping
from typing import Any

from helpers.kit.engine.record import Record
from helpers.kit.tallies import plots
from helpers.kit.tallies.audit import Audit
from helpers.kit.widgets import controls
from helpers.kit.widgets.panel import Panel
from helpers.kit.widgets.work import View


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
        return View(plots.picture(audit), plots.report(audit))

    return Panel(name, view, {"tallies": box, **rules}, settings=settings)
