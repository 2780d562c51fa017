"""Formulas as drawings, which need neither a script nor a mathematics font. ziamath sets them."""

import re
from xml.etree.ElementTree import tostring

from ziamath.config import config
from ziamath.tex import tex2mml
from ziamath.zmath import Math

_EM = 20
_RESPELLED = {
    r"\\label\{[^}]*\}|\\(nonumber|notag)\b|\\(begin|end)\{equation\*?\}": "",
    r"\\(begin|end)\{(align|aligned|eqnarray\*?)\}": r"\\\1{align*}",  # Jupyter numbers no lines.
    r"\\tag\{([^}]*)\}": r"\\qquad\\text{(\1)}",
    r"(\\math(?:bb|bf|cal|rm)) +(\w)": r"\1{\2}",
    r"\\binom\b": r"\\binom ",  # Without the space, it would not count the braces that follow.
    r"\\bmod\b": r"\\;\\text{mod}\\;",
    r"\\(sim|cap|cup)(?![A-Za-z])": r"\\,\\\1\\,",
}
"""What Jupyter takes, and ziamath takes only in another spelling."""
config.svg2 = False  # Each drawing has its own outlines, so it can be inside a shut fold.
config.precision = 2


def formula_svg(latex: str, *, alone: bool = False, definitions: str = "") -> str:
    """Draw a formula, to sit on a line of text or alone between two. It may raise ValueError.

    >>> 'aria-label="x^2"' in formula_svg("x^2")
    True
    """
    source = re.sub(r"(?<!\\)%.*", "", f"{definitions} {latex}")
    for theirs, ours in _RESPELLED.items():
        source = re.sub(theirs, ours, source)
    try:
        mathml = tex2mml(source, inline=not alone)
        formula = Math(mathml.replace("<mtable>", '<mtable columnspacing="0.9em">'), _EM)
        svg = formula.svgxml()
    except Exception as error:  # Each kind of slip has an exception of its own.
        raise ValueError("It is not well formed.") from error
    letters = "".join(formula.mathml.itertext())
    if re.search(r"\\[A-Za-z]", letters):
        raise ValueError("It has an unknown command.")
    if any(each.isalpha() and not formula.font.glyphindex(each) for each in letters):
        raise ValueError("It has a letter that the font lacks.")
    _, top, width, height = (float(number) / _EM for number in svg.attrib["viewBox"].split())
    style = f"width:{width:.2f}em;height:{height:.2f}em;vertical-align:{-top - height:.2f}em"
    label = " ".join(latex.split())
    svg.attrib |= {"class": "formula", "role": "img", "aria-label": label, "style": style}
    return tostring(svg, "unicode")
