"""Covering a result until the reader has made a prediction.

A cover is one small output, and a style sheet hides the outputs and words that follow it. It needs
no script or kernel, so it works in a reopened notebook and on an exported page. What it covers is
still in the notebook, where nbval checks it.
"""

from pathlib import Path

from IPython.display import display
from markupsafe import Markup

from helpers.kit.inputs import InputError, quoted
from helpers.kit.text import Text

STYLE_SHEET = Path(__file__).with_name("custom.css")
"""Jupyter strips the styles from outputs that were made on another computer, so the launcher also
gives this file to JupyterLab, which asks for it by this name."""

_BAR = Markup(
    '<style>{}</style><div class="cw-cover" '
    'style="border-left:5px solid #0072b2;padding:8px 12px"><b>{}</b>{}{}</div>'
)
_BUTTON = Markup(
    '<details class="{}" style="display:none"><summary><span class="cw-when-shut">{}</span>'
    '<span class="cw-when-open">{}</span></summary></details>'
)


def cover(prompt: str = "Make your prediction first.") -> None:
    """Hide the rest of this cell's output behind a bar, until the reader presses Reveal.

    >>> cover("How many of the 200 are ahead?")
    Covered: How many of the 200 are ahead?
    """
    if not isinstance(prompt, str):
        raise InputError(
            f"cover takes the words for its bar, not {quoted(prompt)}. "
            "Put cover() on a line of its own, above what it should hide."
        )
    bar = _BAR.format(
        Markup(" ".join(STYLE_SHEET.read_text("utf-8").split())),
        prompt,
        _BUTTON.format("cw-reveal", "Reveal", "Cover"),
        _BUTTON.format("cw-reveal-all", "Reveal all", "Cover all"),
    )
    display(Text(bar, f"Covered: {prompt}"))
