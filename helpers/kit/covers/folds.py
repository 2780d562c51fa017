"""A fold: several of a cell's outputs as one, which stays shut until the reader presses Reveal."""

import base64
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from markupsafe import Markup

from helpers.kit.server_extension import WIDGET_VIEW

Output = tuple[dict[str, Any], dict[str, Any]]
"""An output's forms by MIME type, and its metadata."""

FOLDED = {"chance_workbook_folded": True}
"""The metadata of an output that has a fold already."""

_FOLD = Markup('<details class="cw-fold"><summary>Reveal</summary>{}</details>')
_PICTURES = ("image/svg+xml", "image/png", "image/jpeg", "image/gif")


def folded(outputs: Sequence[Any]) -> Output:
    """One output that holds these. A str among them is something that was printed.

    >>> folded(["1 < 2"])[0]["text/html"]
    '<details class="cw-fold"><summary>Reveal</summary><pre>1 &lt; 2</pre></details>'
    """
    parts = list(_with_lines_joined(outputs))
    fold: dict[str, Any] = {"text/plain": "\n".join(d.get("text/plain", "") for d, _ in parts)}
    # An exported page has a kind of HTML of its own.
    for kind in {"text/html"} | {k for data, _ in parts for k in data if k.endswith("+html")}:
        inside = Markup().join(Markup(d.get(kind) or _html(d, details)) for d, details in parts)
        fold[kind] = str(_FOLD.format(inside))
    if view := parts[0][0].get(WIDGET_VIEW):
        fold[WIDGET_VIEW] = view | {"model_id": _folded_widget(view["model_id"])}
    return fold, dict(FOLDED)


def _with_lines_joined(outputs: Sequence[Any]) -> Iterator[Output]:
    for printed, run in groupby(outputs, lambda each: isinstance(each, str)):
        if printed:
            yield {"text/plain": "".join(run).rstrip("\n")}, {}
        else:
            yield from run


def _html(data: dict[str, Any], metadata: dict[str, Any]) -> str:
    """The best of an output's forms."""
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
    return Markup("<pre>{}</pre>").format(data.get("text/plain", ""))


def _folded_widget(model_id: str) -> str:
    """HTML cannot hold a live widget, but another widget can."""
    import ipywidgets

    widget = ipywidgets.widget_serialization["from_json"](f"IPY_MODEL_{model_id}", None)
    accordion = ipywidgets.Accordion([widget], selected_index=None)
    accordion.set_title(0, "Reveal")
    return str(accordion.model_id)
