"""A notebook that has been run, as one HTML file that needs no network."""

import base64
from collections.abc import Iterator
from pathlib import Path

from bs4 import BeautifulSoup
from markupsafe import Markup
from nbconvert.filters.ansi import strip_ansi
from nbconvert.filters.highlight import Highlight2HTML
from nbformat import NotebookNode

from helpers.kit.pages.links import Links
from helpers.kit.pages.prose import prose
from helpers.kit.server_extension import WIDGET_VIEW
from helpers.kit.widgets import pages

MAKER = "Chance Workbook"
_STYLE = Path(__file__).with_name("page.css").read_text("utf-8")
_highlighted = Highlight2HTML(pygments_lexer="ipython3")
_HEAD = Markup('<meta name="generator" content="{}"><style>{}</style>')
_ABOUT = Markup(
    '<p class="about">This page is a copy of a notebook. Sliders work here, with nothing '
    "installed. To use other controls or to run the code, open the notebook in JupyterLab.</p>"
)
# The style sheet of the covers looks for JupyterLab's names: jp-Notebook and jp-OutputArea-child.
_OUTPUT = Markup('<div class="jp-OutputArea-child">{}</div>')
_FAULT = Markup('<pre data-mime-type="application/vnd.jupyter.stderr">{}</pre>')


def web_page(notebook: NotebookNode, name: str, links: Links) -> str:
    """The page. Its title is the notebook's first heading, or else name."""
    cells = [_cell(cell, links) for cell in notebook.cells]
    kinds = [cell.cell_type for cell in notebook.cells]
    texts = (html for html, kind in zip(cells, kinds, strict=True) if kind == "markdown")
    headings = (BeautifulSoup(html, "html.parser").select_one("h1, h2") for html in texts)
    title = next((heading.get_text().strip() for heading in headings if heading), "") or name
    about = _ABOUT if "code" in kinds else ""
    body = Markup('<div class="jp-Notebook">{}{}</div>').format(about, Markup("\n").join(cells))
    return framed(title, body)


def framed(title: str, body: str, maker: str = MAKER) -> str:
    """A whole page in the site's style. The index knows its own pages by their maker."""
    return pages.whole_page(title, body, head=_HEAD.format(maker, Markup(_STYLE)))


def _cell(cell: NotebookNode, links: Links) -> Markup:
    if cell.cell_type == "markdown":
        soup = prose(cell.source, links.notes)
        links.mend(soup, cell.get("attachments", {}))
        return Markup('<div class="text">{}</div>').format(Markup(soup))
    if not cell.source.strip():
        return Markup()
    if cell.cell_type != "code":
        return Markup("<pre>{}</pre>").format(cell.source)
    folded = cell.metadata.get("jupyter", {})
    code = Markup(_highlighted(cell.source))
    outputs = Markup().join(_OUTPUT.format(html) for html in _outputs(cell, links) if html)
    return Markup('<div class="cell">{}<div>{}</div></div>').format(
        _folded("Code", code) if folded.get("source_hidden") else code,
        _folded("Output", outputs) if folded.get("outputs_hidden") else outputs,
    )


def _folded(label: str, html: Markup) -> Markup:
    return Markup("<details><summary>{}</summary>{}</details>").format(label, html)


def _outputs(cell: NotebookNode, links: Links) -> Iterator[Markup]:
    for output in cell.get("outputs", []):
        if output.output_type == "error":
            yield _FAULT.format(f"{output.ename}: {output.evalue}")
        elif output.output_type == "stream":
            form = _FAULT if output.name == "stderr" else Markup("<pre>{}</pre>")
            yield form.format(strip_ansi(output.text))
        else:
            yield _richest(output, links)


def _richest(output: NotebookNode, links: Links) -> Markup:
    """The best of an output's forms that a page can show."""
    data = output.data
    if pages.READY in data:
        return Markup(data[pages.READY])
    if words := data.get("text/html") or data.get("text/markdown"):
        is_html = "text/html" in data
        soup = BeautifulSoup(words, "html.parser") if is_html else prose(words, links.notes)
        links.mend(soup, {})
        return Markup(soup)
    for kind in ("image/svg+xml", "image/png", "image/jpeg", "image/gif", "image/webp"):
        if content := data.get(kind):
            details = output.metadata.get(kind, {})
            return Markup('<img src="data:{};base64,{}" alt="{}" width="{}">').format(
                kind,
                base64.b64encode(content.encode()).decode() if "svg" in kind else content,
                details.get("alt", "A figure drawn by the code above."),
                details.get("width", ""),
            )
    if "text/latex" in data:
        return Markup(prose(data["text/latex"], links.notes))
    if WIDGET_VIEW in data:
        return Markup('<p class="about">The notebook has controls here.</p>')
    return Markup("<pre>{}</pre>").format(strip_ansi(data.get("text/plain", "")))
