"""Formatted text for notebooks and panels.

HTML is always a markupsafe.Markup. ``Markup("<b>{}</b>").format(typed)`` escapes what it is given,
and a plain str is escaped wherever it is shown, so nothing that a user types becomes HTML.
"""

from dataclasses import dataclass
from typing import Any, Literal

from markupsafe import Markup

Tone = Literal["good", "bad", "warning", "plain"]

_BORDERS = {"good": "#00835f", "bad": "#c8450a", "warning": "#e69f00", "plain": "#0072b2"}


@dataclass(frozen=True)
class Text:
    """Something to read, as HTML for people and as plain text for nbval and terminals."""

    html: Markup
    plain: str

    def __html__(self) -> Markup:
        # The classes stop Jupyter from reading "$5 to win $10" as a formula.
        return Markup('<div class="tex2jax_ignore mathjax_ignore">{}</div>').format(self.html)

    def __repr__(self) -> str:
        return self.plain

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        return {"text/html": str(self.__html__()), "text/plain": self.plain}


def paragraph(words: str) -> Text:
    """Plain words, or Markup, as a paragraph.

    >>> paragraph("1 < 2").html
    Markup('<p style="margin:0.3em 0;white-space:pre-wrap">1 &lt; 2</p>')
    """
    html = Markup('<p style="margin:0.3em 0;white-space:pre-wrap">{}</p>').format(words)
    return Text(html, words.striptags() if isinstance(words, Markup) else words)


def callout(heading: str, details: str = "", *, tone: Tone = "plain") -> Text:
    """A bold line with a coloured bar beside it, and details beneath."""
    body = stack(paragraph(Markup("<b>{}</b>").format(heading)), details)
    bar = Markup(
        '<div style="border-left:5px solid {};padding:0.1em 0.8em;margin:0.3em 0">{}</div>'
    )
    return Text(bar.format(_BORDERS[tone], body.html), body.plain)


def stack(*parts: Text | str) -> Text:
    """Several texts, one under another. Empty strings are left out."""
    texts = [part if isinstance(part, Text) else paragraph(part) for part in parts if part != ""]
    return Text(Markup().join(text.html for text in texts), "\n".join(text.plain for text in texts))
