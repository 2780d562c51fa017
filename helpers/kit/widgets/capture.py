"""Inside the kernel of a notebook that is being exported: catching what it shows."""

import re
import warnings
from collections.abc import Callable, Iterable
from functools import partial
from itertools import count
from pathlib import Path
from textwrap import wrap
from typing import Any

from IPython.core.pylabtools import print_figure
from IPython.display import publish_display_data
from matplotlib import rc_context
from matplotlib.figure import Figure

from helpers.kit.covers import Output, covering, folded
from helpers.kit.engine.steps import finish
from helpers.kit.figures.picture import Picture
from helpers.kit.figures.renderer import figure_bytes
from helpers.kit.files import write_file
from helpers.kit.widgets import pages
from helpers.kit.widgets.cells import cells
from helpers.kit.widgets.panel import Panel
from helpers.kit.widgets.work import View


class Capture:
    """Shows pictures and panels as a page needs them, and saves each in the folder plots."""

    def __init__(self, shell: Any, plots: str | None) -> None:
        self._shell, self._plots, self._names = shell, plots, set[str]()
        self._shown: dict[Panel, tuple[int, str]] = {}
        self._first: dict[Panel, tuple[list[str], bool]] = {}
        """The tags of the cell that first showed each panel, and whether it was covered."""
        cells().exporting = True
        formatter = shell.display_formatter
        formatter.ipython_display_formatter.for_type(Panel, self._show_panel)
        formatter.ipython_display_formatter.for_type(Picture, self._show_picture)
        formatter.mimebundle_formatter.for_type(Figure, self._save_figure)
        shell.events.register("post_run_cell", self._show_changed_panels)

    @property
    def _cell(self) -> Any:
        """The running cell's tags, and whether its output is shown, as the runner sent them."""
        return self._shell.get_parent()["metadata"]["page"]

    def _show_panel(self, panel: Panel) -> None:
        if not self._cell["shown"]:
            return
        tags, covered = self._first.setdefault(panel, (self._cell["tags"], covering()))
        panel.resume()
        panel.look_again()
        with panel.acting():
            panel.worker.finish("view")
        self._shown[panel] = _state(panel)
        if panel.error:
            raise panel.error
        # A warning about a picture that nobody has asked for yet has no place on the page.
        with panel.quietly(), warnings.catch_warnings(action="ignore"):
            html = finish(panel.album().fragment(panel.name, self._cell["tags"] or tags))
            output: Output = {pages.READY: html}, {}
            publish_display_data(*(folded([output]) if covered else output))

            def content(kind: str) -> bytes:
                is_page = kind == "html"
                return pages.own_page(panel.name, html) if is_page else finish(panel.file(kind))

            self._save(panel.name, panel.kinds, content)

    def _show_changed_panels(self, _: object) -> None:
        """A page is read downwards, so a panel that a cell has changed appears again below it."""
        for panel, state in list(self._shown.items()):
            panel.look_again()
            if _state(panel) != state:
                self._show_panel(panel)

    def _show_picture(self, picture: Picture) -> None:
        publish_display_data({pages.READY: str(pages.image(pages.embedded(View(picture))))})
        self._save(picture.title, picture.kinds, picture.export)

    def _save_figure(self, figure: Figure) -> dict[str, str]:
        """Save a pyplot figure, and give the form of it that a page shows."""
        titles = [figure.get_suptitle(), *(ax.get_title() for ax in figure.axes)]
        title = next(filter(None, titles), "")
        content = partial(figure_bytes, figure, title=title, description="")
        with rc_context({"savefig.bbox": "tight"}):
            self._save(title, ("png", "svg", "pdf"), content)
        src = f"data:image/png;base64,{print_figure(figure, base64=True)}"
        shot = {"src": src, "alt": title or "A figure drawn by the code above.", "size": ("", "")}
        return {pages.READY: str(pages.image(shot | {"least": pages.least_width(figure)}))}

    def _save(self, title: str, kinds: Iterable[str], content: Callable[[str], bytes]) -> None:
        if self._plots and self._cell["shown"]:
            stem = file_stem(title)
            names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
            name = next(name for name in names if name not in self._names)
            self._names.add(name)
            for kind in kinds:
                write_file(Path(self._plots, f"{name}.{kind}"), content(kind))


def _state(panel: Panel) -> tuple[int, str]:
    """It changes whenever the panel is set, or is drawn again from new code."""
    return panel.stage.epoch, panel.form.key()


def file_stem(title: str) -> str:
    """A title as the name of a file.

    >>> file_stem("Who's ahead after 1,000 rounds?"), file_stem("")
    ('whos-ahead-after-1000-rounds', 'figure')
    """
    words = re.findall(r"[^\W_]+", re.sub(r"['’,]", "", title.lower()))
    first_line, *_ = wrap(" ".join(words), 60) or ["figure"]
    return first_line.replace(" ", "-")
