"""A notebook that has been run, as one HTML file that needs no network."""

import base64
import json
import mimetypes
import os
import re
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote, unquote

from bs4 import BeautifulSoup, Tag
from markupsafe import Markup
from nbconvert.filters.ansi import strip_ansi
from nbconvert.filters.highlight import Highlight2HTML
from nbformat import NotebookNode

from helpers.kit.covers import as_html
from helpers.kit.pages.prose import NEEDS_NOTEBOOK, Prose
from helpers.kit.server_extension import WIDGET_VIEW
from helpers.kit.widgets import pages

MAKER = "Chance Workbook 2"
MOST_FILE_BYTES = 10_000_000
_STYLE = Path(__file__).with_name("page.css").read_text("utf-8")
_highlighted = Highlight2HTML(pygments_lexer="ipython3")
_HEAD = Markup('<meta name="generator" content="{}"><style>{}</style>')
_ABOUT = Markup(
    '<p class="about">This page is a copy of a notebook. To run or change the code, as an '
    "exercise does, open the notebook in JupyterLab.</p>"
)
_OUTPUT = Markup('<div class="output">{}</div>')
_FAULT = Markup('<pre class="fault">{}</pre>')


class Links:
    """Mends the HTML of a notebook in the folder home, whose page goes to the folder site.

    pages names the page of each notebook in this export. Files are read from copy, if the notebook
    ran there. What was embedded, and what cannot be mended, is told in notes.
    """

    def __init__(
        self, home: Path, site: Path, pages: Mapping[Path, str], copy: Path | None = None
    ) -> None:
        self._home, self._site, self._copy = home.resolve(), site, copy or home
        self._pages = {path.resolve(): name for path, name in pages.items()}
        self.notes: list[str] = []

    def mend(self, soup: BeautifulSoup, attachments: Mapping[str, Mapping[str, str]]) -> None:
        """Embed pictures and linked files, and point links to notebooks at their pages."""
        for link in soup.select("a[href]"):
            self._link(link, str(link["href"]))
        for tag in soup.select("[src]"):
            source = str(tag["src"])
            if attached := attachments.get(unquote(source).removeprefix("attachment:")):
                kind, content = next(iter(attached.items()))
                tag["src"] = f"data:{kind};base64,{content}"
            elif _is_remote(source) and not source.startswith(("data:", "attachment:")):
                self.notes.append(f"{source} needs the network, so the page only links to it.")
                link = soup.new_tag("a", href=source)
                link.string = str(tag.get("alt") or source)
                tag.replace_with(link)
            elif not source.startswith("data:"):
                if embedded := self._embedded(source):
                    tag["src"] = embedded
                else:
                    tag.replace_with(f"[{tag.get('alt') or source}]")

    def _link(self, link: Tag, target: str) -> None:
        address, mark, section = target.partition("#")
        if not address or _is_remote(address):
            return
        path = self._real(address)
        if path.suffix == ".ipynb":
            name = self._pages.get(path, path.stem)
            if path in self._pages or (self._site / f"{name}.html").exists():
                link["href"] = f"{quote(name)}.html{mark}{section}"
                return
            self.notes.append(f"{address} has no page here, so its link is left out.")
        elif path.suffix == ".html" and (self._site / unquote(address)).exists():
            return
        elif embedded := self._embedded(address):
            link["href"], link["download"] = embedded, path.name
            return
        link.unwrap()

    def _real(self, written: str) -> Path:
        """Where an address leads, through any links, so that none is a way out of the folder."""
        return Path(os.path.realpath(self._home / unquote(written).replace("\0", "")))

    def _embedded(self, written: str) -> str | None:
        try:
            name = self._real(written).relative_to(self._home)
            if (path := self._copy / name).is_file() and path.stat().st_size <= MOST_FILE_BYTES:
                kind = mimetypes.guess_type(path)[0] or "application/octet-stream"
                content = path.read_bytes()
                self.notes.append(f"Embedded {name.as_posix()} ({len(content):,} bytes).")
                return f"data:{kind};base64,{base64.b64encode(content).decode()}"
            fault = "is too large" if path.is_file() else "is not a file that is there"
        except ValueError:
            fault = "is outside the notebook's folder"
        except OSError as error:
            fault = f"cannot be read ({error.strerror})"
        self.notes.append(f"{written} {fault}, so it is left out of the page.")
        return None


def _is_remote(address: str) -> bool:
    """Whether an address has a scheme or a host. A drive's letter is neither."""
    scheme, colon, _ = address.partition(":")
    return address.startswith("//") or (bool(colon) and scheme.isalpha() and len(scheme) > 1)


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
    found = (re.fullmatch(r"remove[-_ ]?(cell|input|output)s?", tag.lower()) for tag in tags(cell))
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
    shown = () if "output" in removed(cell) else cell.get("outputs", [])
    outputs = Markup().join(_OUTPUT.format(_output(each, links, prose)) for each in shown)
    return Markup('<div class="cell">{}<div>{}</div></div>').format(
        _folded("Code", code) if folded.get("source_hidden") else code,
        _folded("Output", outputs) if folded.get("outputs_hidden") else outputs,
    )


def _folded(label: str, html: Markup) -> Markup:
    return html and Markup("<details><summary>{}</summary>{}</details>").format(label, html)


def _output(output: NotebookNode, links: Links, prose: Prose) -> Markup:
    """The best of an output's forms that a page can show."""
    if output.output_type == "error":
        return _FAULT.format(f"{output.ename}: {output.evalue}")
    if output.output_type == "stream":
        form = _FAULT if output.name == "stderr" else Markup("<pre>{}</pre>")
        return form.format(strip_ansi(output.text))
    data = output.data
    html = data.get(pages.READY) or data.get("text/html")
    if not html and WIDGET_VIEW in data:
        return Markup('<p class="about">The controls here work only in the notebook.</p>')
    if not html and "text/markdown" in data:
        soup = prose.of_markdown(data["text/markdown"])
    else:
        soup = prose.of_html(html or as_html(data, output.metadata))
    links.mend(soup, {})
    return Markup(soup)
