"""Formulas as drawings, which need neither a script nor a mathematics font."""

import re

from markupsafe import Markup
from matplotlib.font_manager import FontProperties
from matplotlib.path import Path
from matplotlib.textpath import TextPath

_EM = 100
_LETTERS = {Path.MOVETO: "M", Path.LINETO: "L", Path.CURVE3: "Q", Path.CURVE4: "C"}
_SVG = Markup(
    '<svg class="formula" role="img" aria-label="{}" viewBox="{}" style="{}">'
    '<path d="{}" fill="currentColor" transform="scale(1,-1)"/></svg>'
)
_RESPELLED = {
    "le": r"\leq", "ge": r"\geq", "tfrac": r"\frac", "lvert": "|", "rvert": "|",
    "implies": r"\Longrightarrow", "iff": r"\Longleftrightarrow", "textbf": r"\mathbf",
    "bmod": r"\;\mathrm{mod}\;", "lt": "<", "gt": ">",
    **dict.fromkeys(["displaystyle", "limits", "big", "Big", "bigl", "bigr", "Bigl", "Bigr"], ""),
}  # fmt: skip
"""Common commands that matplotlib knows by another name, or can do without."""
_LAST_GLYPH = "\u2bff"


def formula_svg(latex: str, *, alone: bool = False) -> str:
    """Draw a formula, to sit on a line of text or alone between two. It may raise ValueError.

    >>> formula_svg("x^2")[:48]
    '<svg class="formula" role="img" aria-label="x^2"'
    """
    source = " ".join(latex.split())
    typeset = source.replace(r"\frac", r"\dfrac") if alone else source
    typeset = re.sub(r"\\([A-Za-z]+)", lambda word: _RESPELLED.get(word[1], word[0]), typeset)
    outline = TextPath((0, 0), f"${typeset}$", _EM, FontProperties(math_fontfamily="cm"))
    if not len(outline.vertices) or max(source) > _LAST_GLYPH:
        raise ValueError("matplotlib's fonts have nothing to draw this with.")
    steps = (
        "Z" if code == Path.CLOSEPOLY else _LETTERS[code] + " ".join(f"{v:.1f}" for v in numbers)
        for numbers, code in outline.iter_segments(simplify=False)
    )
    left, bottom, width, height = outline.get_extents().padded(5).bounds
    box = f"{left:.1f} {-bottom - height:.1f} {width:.1f} {height:.1f}"
    size = f"font-size:1.2em;width:{width / _EM:.2f}em;height:{height / _EM:.2f}em;"
    place = "display:block;margin:0.4em auto" if alone else f"vertical-align:{bottom / _EM:.2f}em"
    return str(_SVG.format(source, box, size + place, "".join(steps)))
