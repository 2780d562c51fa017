"""Covering a result until the reader has made a prediction.

What a covered cell shows is held back in the kernel, and sent inside a <details> element: a fold.
A fold holds what it hides, so it needs no script, style or kernel, and no knowledge of the page
round it. Its plain text is that of all that it holds, which is how nbval checks it.
"""

import base64
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any
from unittest.mock import patch

from IPython.core.getipython import get_ipython
from IPython.display import display
from markupsafe import Markup

from helpers.kit.inputs import InputError, quoted
from helpers.kit.server_extension import WIDGET_VIEW
from helpers.kit.text import Text

Output = tuple[dict[str, Any], dict[str, Any]]
"""An output's forms by MIME type, and its metadata."""

FOLDED = {"chance_workbook_folded": True}
"""The metadata of an output that has a fold already."""
STYLE_SHEET = Path(__file__).with_name("custom.css")
"""Jupyter strips the styles from outputs that were made on another computer, so the launcher also
gives this file to JupyterLab, which asks for it by this name."""

_FOLD = Markup('<details class="cw-fold"><summary>Reveal</summary>{}</details>')
_PICTURES = ("image/svg+xml", "image/png", "image/jpeg", "image/gif", "image/webp")
_COLOURS = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
_BAR = Markup(
    '<style>{}</style><div class="cw-cover" style="border-left:5px solid #0072b2;padding:8px 12px">'
    '<b>{}</b><details class="cw-reveal-all" style="display:none"><summary>'
    '<span class="cw-when-shut">Reveal all</span><span class="cw-when-open">Cover all</span>'
    "</summary></details></div>"
)


def cover(prompt: str = "Make your prediction first.") -> None:
    """Show a question, and hide the rest of this cell's output until the reader presses Reveal.

    >>> cover("How many of the 200 are ahead?")
    Covered: How many of the 200 are ahead?
    """
    if not isinstance(prompt, str):
        raise InputError(
            f"cover takes the words for its bar, not {quoted(prompt)}. "
            "Put cover() on a line of its own, above what it should hide."
        )
    if _Cover.current:
        _Cover.current.end()
    style = Markup(" ".join(STYLE_SHEET.read_text("utf-8").split()))
    display(Text(_BAR.format(style, prompt), f"Covered: {prompt}"))
    if hasattr(shell := get_ipython(), "kernel"):
        _Cover.current = _Cover(shell)


def covering() -> bool:
    """Whether the cell that is running has called cover.

    >>> covering()
    False
    """
    return _Cover.current is not None


def folded(outputs: Sequence[Any]) -> Output:
    """One output that holds these. A str among them is something that was printed.

    >>> folded(["1 < 2"])[0]["text/html"]
    '<details class="cw-fold"><summary>Reveal</summary><pre>1 &lt; 2</pre></details>'
    """
    parts: list[Any] = []
    for printed, run in groupby(outputs, lambda each: isinstance(each, str)):
        same = list(run)
        parts += [({"text/plain": "".join(same).rstrip("\n")}, {})] if printed else same
    fold: dict[str, Any] = {"text/plain": "\n".join(d.get("text/plain", "") for d, _ in parts)}
    # An exported page has a kind of HTML of its own.
    for kind in {"text/html"} | {k for data, _ in parts for k in data if k.endswith("+html")}:
        inside = Markup().join(Markup(d.get(kind) or as_html(d, more)) for d, more in parts)
        fold[kind] = str(_FOLD.format(inside))
    if view := parts[0][0].get(WIDGET_VIEW):
        fold[WIDGET_VIEW] = view | {"model_id": _folded_widget(view["model_id"])}
    return fold, dict(FOLDED)


def as_html(data: dict[str, Any], metadata: dict[str, Any]) -> str:
    """The best of an output's forms.

    >>> as_html({"text/plain": "\\x1b[31mred\\x1b[0m & black"}, {})
    Markup('<pre>red &amp; black</pre>')
    """
    if "text/html" in data:
        return str(data["text/html"])
    for kind in _PICTURES:
        if content := data.get(kind):
            raw = content.encode() if "svg" in kind else content
            coded = base64.b64encode(raw).decode() if isinstance(raw, bytes) else raw.strip()
            details = metadata.get(kind, {})
            return Markup('<img src="data:{};base64,{}" alt="{}" width="{}">').format(
                kind, coded, details.get("alt", "A figure."), details.get("width", "")
            )
    if words := data.get("text/markdown") or data.get("text/latex"):
        from nbconvert.filters.markdown_mistune import markdown2html_mistune

        return str(markdown2html_mistune(words))
    return Markup("<pre>{}</pre>").format(_COLOURS.sub("", data.get("text/plain", "")))


def _folded_widget(model_id: str) -> str:
    """HTML cannot hold a live widget, but another widget can."""
    import ipywidgets

    widget = ipywidgets.widget_serialization["from_json"](f"IPY_MODEL_{model_id}", None)
    accordion = ipywidgets.Accordion([widget], selected_index=None)
    accordion.set_title(0, "Reveal")
    return str(accordion.model_id)


class _Cover:
    """Stands between a cell and the notebook until the cell ends. Errors and input() go past."""

    current: "_Cover | None" = None

    def __init__(self, shell: Any) -> None:
        self._held: list[Output | str] = []
        self._display_ids = _covered_displays(shell.display_pub)
        self._send: Callable[..., None] = shell.display_pub.publish
        self._clear: Callable[..., None] = shell.display_pub.clear_output
        self._undo = ExitStack()
        for owner, name, stand_in in [
            (shell.display_pub, "publish", self._display),
            (shell.display_pub, "clear_output", self._clear_output),
            (shell.displayhook, "write_format_data", self._display),
            (sys.stdout, "write", self._print),
        ]:
            self._undo.enter_context(patch.object(owner, name, stand_in))
        # A cover that a button's callback made has no cell to end, and must not take the next.
        for event in ("post_run_cell", "pre_run_cell"):
            shell.events.register(event, self.end)
            self._undo.callback(shell.events.unregister, event, self.end)

    def end(self, _: object = None) -> None:
        """Stand aside, and send what is held."""
        _Cover.current = None
        self._undo.close()
        self._send_held()

    def _print(self, text: str) -> int:
        self._held.append(text)
        return len(text)

    def _clear_output(self, wait: bool = False) -> None:
        self._held.clear()
        self._clear(wait)

    def _display(self, data: dict[str, Any], metadata: Any = None, **options: Any) -> None:
        output = data, metadata or {}
        display_id = (options.get("transient") or {}).get("display_id")
        if options.get("update"):
            self._send(*output, **options)
        elif FOLDED.keys() <= output[1].keys():
            self._send_held()
            self._send(*output, **options)
        elif display_id or WIDGET_VIEW in data:  # These live on, so each needs a fold of its own.
            self._send_held()
            self._display_ids.add(display_id)
            self._send(*folded([output]), **options)
        else:
            self._held.append(output)

    def _send_held(self) -> None:
        held, self._held = self._held, []
        if held:
            self._send(*folded(held))


@cache
def _covered_displays(publisher: Any) -> set[str | None]:
    """The ids of displays under covers. Any cell may update one, and it must stay in its fold."""
    display_ids, send = set[str | None](), publisher.publish

    def publish(data: dict[str, Any], metadata: Any = None, **options: Any) -> None:
        if options.get("update") and options["transient"]["display_id"] in display_ids:
            data, metadata = folded([(data, metadata or {})])
        send(data, metadata, **options)

    publisher.publish = publish
    return display_ids
