"""A notebook's Markdown as HTML that needs no script."""

import re

from bs4 import BeautifulSoup
from markupsafe import Markup
from mistune import HTMLRenderer
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from helpers.kit.pages.formulas import formula_svg

_RUN_ALL_LINE = re.compile(r"^\*Choose \*\*Run.*$", re.MULTILINE)
_OF_LINES = re.compile(r"\\(begin|end)\{(equation|align|aligned|gather|split)\*?\}")


def prose(markdown: str, notes: list[str]) -> BeautifulSoup:
    """Render Markdown. A formula that cannot be drawn stays as it was typed, and gets a note."""
    html = MarkdownWithMath(_Renderer(notes)).render(_RUN_ALL_LINE.sub("", markdown))
    soup = BeautifulSoup(html, "html.parser")
    for script in soup.select("script"):  # JupyterLab would not run it either.
        script.decompose()
    for heading in soup.select("h1, h2, h3, h4, h5, h6"):
        heading.attrs.setdefault("id", heading.get_text().replace(" ", "-"))
    return soup


class _Renderer(IPythonRenderer):
    def __init__(self, notes: list[str]) -> None:
        super().__init__(escape=False, exclude_anchor_links=True)
        self._notes = notes

    def image(self, text: str, url: str, title: str | None = None) -> str:
        return HTMLRenderer.image(self, text, url, title)  # Links.mend() embeds it.

    def inline_math(self, body: str) -> str:
        return self._formula(body, [body], alone=False)

    def block_math(self, body: str) -> str:
        plain = _OF_LINES.sub("", body)
        lines = re.sub(r"(?<!\\)&", "", plain).split(r"\\")
        return self._formula(body, lines, alone=True)

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")

    def _formula(self, typed: str, lines: list[str], *, alone: bool) -> str:
        try:
            drawn = "".join(formula_svg(line, alone=alone) for line in lines if line.strip())
        except ValueError:
            brief = " ".join(typed.split())[:60]
            self._notes.append(f"The formula {brief} cannot be drawn, so its LaTeX is shown.")
            drawn = Markup("<code>{}</code>").format(typed.strip())
        return f'<span class="displayed">{drawn}</span>' if alone else str(drawn)
