"""A notebook's Markdown and mathematics as HTML that needs no script, nor a mathematics font."""

import html
import re
from xml.etree.ElementTree import tostring

import mistune
from bs4 import BeautifulSoup, Comment
from markupsafe import Markup
from nbconvert.filters.markdown_mistune import IPythonRenderer
from ziamath.config import config
from ziamath.tex import tex2mml
from ziamath.zmath import Math

NEEDS_NOTEBOOK = '<span class="needs-notebook">needs the notebook</span>'

_RUN_ALL_LINE = re.compile(r"^\*Choose \*\*Run.*$", re.MULTILINE)
_WORDS = r"(?:\\.|(?!\n *\n)[^\\])+?"  # As in Jupyter, a formula ends with its paragraph.
_FORMULA = (
    rf"\\+\$|\$\$(?P<alone>{_WORDS})\$\$|\$(?P<inline>{_WORDS})\$"
    r"|(?P<lines>\\begin\{(?P<name>[A-Za-z]+\*?)\}.*?\\end\{(?P=name)\})"
)
_IN_HTML = re.compile(_FORMULA + r"|\\\[(?P<square>.+?)\\\]|\\\((?P<round>.+?)\\\)", re.DOTALL)
_IN_MARKDOWN = re.compile(
    r"(?P<code>^[ >]*(?P<fence>```+|~~~+)[^`\n]*\n.*?(?:^[ >]*(?P=fence)|\Z)"
    r"|\\`|(?P<ticks>`+)(?:(?!\n *\n).)+?(?P=ticks)|https?://[^\s<|]+)"
    rf"|<!--(?P<comment>.*?)(?:-->|\Z)|{_FORMULA}|\\(?P<brackets>\\[\[(].+?)\\(?P<end>\\[\])])",
    re.DOTALL | re.MULTILINE,
)
_DEFINITION = re.compile(
    r"\\(?:(?:re)?newcommand|def|DeclareMathOperator)\*? *\{?\\[A-Za-z]+\}?[^{]*"
    + r"\{(?:[^{}]|" * 5
    + r"\{\}"
    + r")*\}" * 5  # Its body, with braces up to five deep.
)
_NOT_TYPESET = "pre, code, script, style, textarea, svg, .mathjax_ignore, .tex2jax_ignore"
_SPARE_LETTERS = 0x100000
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


class Prose:
    """Renders the text of one notebook. A formula that cannot be drawn gets a line in notes."""

    def __init__(self, notes: list[str]) -> None:
        self._notes, self._definitions = notes, ""
        renderer = _Renderer(escape=False, exclude_anchor_links=True)
        plugins = ["strikethrough", "table", "url", "task_lists", "def_list"]
        self._render = mistune.create_markdown(renderer=renderer, plugins=plugins)

    def of_markdown(self, markdown: str) -> BeautifulSoup:
        """As in Jupyter, formulas are set aside first, so that no | or * of theirs is Markdown."""
        aside: dict[int, str] = {}

        def set_aside(found: re.Match[str]) -> str:
            if found["code"]:
                return found[0]
            if found["comment"] is not None:
                return NEEDS_NOTEBOOK if found["comment"].strip().lower() == "notebook" else ""
            formula = found["brackets"] + found["end"] if found["end"] else found[0]
            aside[letter := _SPARE_LETTERS + len(aside)] = html.escape(formula)
            return chr(letter)

        plain = _IN_MARKDOWN.sub(set_aside, _RUN_ALL_LINE.sub("", markdown))
        soup = self.of_html(str(self._render(plain)).translate(aside))
        for script in soup.select("script"):  # JupyterLab would not run it either.
            script.decompose()
        for heading in soup.select("h1, h2, h3, h4, h5, h6"):
            heading.attrs.setdefault("id", heading.get_text().strip().replace(" ", "-"))
        return soup

    def of_html(self, source: str) -> BeautifulSoup:
        """Typeset the formulas in some HTML, and take out its comments."""
        soup = BeautifulSoup(source, "html.parser")
        for words in soup.find_all(string=True):
            if isinstance(words, Comment):
                words.extract()
            elif _IN_HTML.search(words) and not (words.parent or soup).css.closest(_NOT_TYPESET):
                typeset = _IN_HTML.sub(self._formula, html.escape(words))
                words.replace_with(BeautifulSoup(typeset, "html.parser"))
        return soup

    def _formula(self, found: re.Match[str]) -> str:
        alone = found["alone"] or found["lines"] or found["square"]
        if not (typed := html.unescape(alone or found["inline"] or found["round"] or "")):
            return "$"
        self._definitions += "".join(_DEFINITION.findall(typed))
        if not (latex := _DEFINITION.sub("", typed).strip()):
            return ""
        try:
            drawn = formula_svg(latex, alone=bool(alone), definitions=self._definitions)
        except ValueError as why:
            brief = " ".join(latex.split())[:60]
            self._notes.append(f"The formula {brief} cannot be drawn, so its LaTeX is shown. {why}")
            drawn = Markup("<code>{}</code>").format(latex)
        return f'<span class="displayed">{drawn}</span>' if alone else str(drawn)


class _Renderer(IPythonRenderer):
    def image(self, text: str, url: str, title: str | None = None) -> str:
        return mistune.HTMLRenderer.image(self, text, url, title)  # Links.mend() embeds it.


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
