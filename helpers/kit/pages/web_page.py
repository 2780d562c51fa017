"""A notebook that has been run, as one HTML file that needs no network."""

import base64
import json
import re
from collections.abc import Iterator
from pathlib import Path

from bs4 import BeautifulSoup
from markupsafe import Markup
from nbconvert.filters.ansi import strip_ansi
from nbconvert.filters.highlight import Highlight2HTML
from nbformat import NotebookNode

from helpers.kit.pages.links import Links
from helpers.kit.pages.prose import NEEDS_NOTEBOOK, Prose
from helpers.kit.server_extension import WIDGET_VIEW
from helpers.kit.widgets import pages

MAKER = "Chance Workbook 2"
_STYLE = Path(__file__).with_name("page.css").read_text("utf-8")
_highlighted = Highlight2HTML(pygments_lexer="ipython3")
_HEAD = Markup('<meta name="generator" content="{}"><style>{}</style>')
_ABOUT = Markup(
    '<p class="about">This page is a copy of a notebook. To run or change the code, as an '
    "exercise does, open the notebook in JupyterLab.</p>"
)
_OUTPUT = Markup('<div class="output">{}</div>')
_FAULT = Markup('<pre class="fault">{}</pre>')


def web_page(notebook: NotebookNode, name: str, links: Links) -> str:
    """The page. Its title is the notebook's first heading, or else name."""
    prose, kept = Prose(links.notes), [c for c in notebook.cells if "cell" not in removed(c)]
    cells = [BeautifulSoup(_cell(cell, links, prose), "html.parser") for cell in kept]
    _mark_questions(cells)
    links.notes += [str(tag["data-told"]) for cell in cells for tag in cell.select("[data-told]")]
    headings = (cell.select_one(".text :is(h1, h2)") for cell in cells)
    title = next((heading.get_text().strip() for heading in headings if heading), "") or name
    about = _ABOUT if any(cell.cell_type == "code" for cell in kept) else ""
    return framed(title, Markup("\n").join([about, *map(Markup, cells)]))


def removed(cell: NotebookNode) -> set[str]:
    """What a cell's tags keep off its page: the "cell", its "input" or its "output".

    >>> removed(NotebookNode(metadata={"tags": ["remove_input", "slow"]}))
    {'input'}
    """
    found = (re.fullmatch(r"remove[-_](cell|input|output)s?", tag.lower()) for tag in tags(cell))
    return {each[1] for each in found if each}


def tags(cell: NotebookNode) -> list[str]:
    """A cell's tags."""
    return [str(tag).strip() for tag in cell["metadata"].get("tags", [])]


def _mark_questions(cells: list[BeautifulSoup]) -> None:
    """Mark each listed question that names in bold a control that is fixed in the panel by it."""
    panels = [cell.select_one("[data-fixed]") for cell in cells]
    for before, cell, after in zip([None, *panels], cells, [*panels[1:], None], strict=False):
        if panel := after or before:
            fixed = json.loads(str(panel["data-fixed"]))
            for question in cell.select(".text li:not(:has(.needs-notebook), details li)"):
                if any(bold.get_text() in fixed for bold in question.select("strong, b")):
                    question.append(BeautifulSoup(NEEDS_NOTEBOOK, "html.parser"))


def framed(title: str, body: str, maker: str = MAKER) -> str:
    """A whole page in the site's style. The index knows its own pages by their maker."""
    return pages.whole_page(title, body, head=_HEAD.format(maker, Markup(_STYLE)))


def _cell(cell: NotebookNode, links: Links, prose: Prose) -> Markup:
    if not cell.source.strip() or (cell.cell_type != "code" and "input" in removed(cell)):
        return Markup()
    if cell.cell_type == "markdown":
        soup = prose.of_markdown(cell.source)
        links.mend(soup, cell.get("attachments", {}))
        return Markup('<div class="text">{}</div>').format(Markup(soup))
    if cell.cell_type != "code":
        return Markup("<pre>{}</pre>").format(cell.source)
    folded = cell.metadata.get("jupyter", {})
    code = Markup("" if "input" in removed(cell) else _highlighted(cell.source))
    shown = () if "output" in removed(cell) else _outputs(cell, links, prose)
    outputs = Markup().join(_OUTPUT.format(html) for html in shown if html)
    return Markup('<div class="cell">{}<div>{}</div></div>').format(
        _folded("Code", code) if folded.get("source_hidden") else code,
        _folded("Output", outputs) if folded.get("outputs_hidden") else outputs,
    )


def _folded(label: str, html: Markup) -> Markup:
    return html and Markup("<details><summary>{}</summary>{}</details>").format(label, html)


def _outputs(cell: NotebookNode, links: Links, prose: Prose) -> Iterator[Markup]:
    for output in cell.get("outputs", []):
        if output.output_type == "error":
            yield _FAULT.format(f"{output.ename}: {output.evalue}")
        elif output.output_type == "stream":
            form = _FAULT if output.name == "stderr" else Markup("<pre>{}</pre>")
            yield form.format(strip_ansi(output.text))
        else:
            yield _richest(output, links, prose)


def _richest(output: NotebookNode, links: Links, prose: Prose) -> Markup:
    """The best of an output's forms that a page can show."""
    data = output.data
    html = data.get(pages.READY) or data.get("text/html")
    if html or data.get("text/markdown"):
        soup = prose.of_html(html) if html else prose.of_markdown(data["text/markdown"])
        links.mend(soup, {})
        return Markup(soup)
    for kind in ("image/svg+xml", "image/png", "image/jpeg", "image/gif", "image/webp"):
        if content := data.get(kind):
            details = output.metadata.get(kind, {})
            encoded = base64.b64encode(content.encode()).decode() if "svg" in kind else content
            shot = {
                "src": f"data:{kind};base64,{encoded}",
                "alt": details.get("alt", "A figure drawn by the code above."),
                "size": (details.get("width", ""), ""),
                "least": output.metadata.get("least", 0),
            }
            return pages.image(shot)
    if "text/latex" in data:
        return Markup(prose.of_html(str(Markup.escape(data["text/latex"]))))
    if WIDGET_VIEW in data:
        return Markup('<p class="about">The controls here work only in the notebook.</p>')
    return Markup("<pre>{}</pre>").format(strip_ansi(data.get("text/plain", "")))
