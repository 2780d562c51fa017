"""A notebook as one HTML file that needs no network: no scripts, and everything embedded."""

import re
from pathlib import Path
from typing import Any

import nbformat
from markupsafe import Markup
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from helpers.launcher.formulas import formula_svg
from helpers.saving import PANEL_MARK

_TEMPLATE = """{% extends "lab/index.html.j2" %}
{% block html_head_js %}{% endblock %}
{% block html_head_js_mathjax %}{% endblock %}
{% block html_head_js_mermaidjs %}{% endblock %}
{% block html_head_css %}<style>
main { max-width: 900px; margin: auto; }
</style>{% endblock %}
"""
_RUN_ALL_LINE = re.compile(r"^\*Choose \*\*Run.*$", re.MULTILINE)


class _OfflineRenderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return formula_svg(body)

    def block_math(self, body: str) -> str:
        return formula_svg(body, alone=True)

    def link(self, text: str, url: str, title: str | None = None) -> str:
        return super().link(text, re.sub(r"^(\w+)\.ipynb$", r"\1.html", url), title)


def web_page(path: Path) -> str:
    """The notebook with its stored outputs. Each panel appears as its picture and report."""
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}):
                output.data = {"text/html": _picture(output)}

    def markdown(source: str) -> str:
        renderer = _OfflineRenderer(escape=False, embed_images=True, path=str(path.parent))
        return MarkdownWithMath(renderer=renderer).render(_RUN_ALL_LINE.sub("", source))

    exporter = HTMLExporter(
        raw_template=_TEMPLATE,
        filters={"markdown2html": markdown},
        exclude_input_prompt=True,
        exclude_output_prompt=True,
    )
    title = notebook.cells[0].source.partition("\n")[0].lstrip("# ")
    page, _ = exporter.from_notebook_node(notebook, {"metadata": {"name": title}})
    return page


def _picture(output: Any) -> str:
    details = output.metadata.get("image/png", {})
    image = Markup('<img src="data:image/png;base64,{}" alt="{}" width="{}">').format(
        output.data["image/png"], details.get("alt", ""), details.get("width", "")
    )
    return str(image) + str(output.metadata.get(PANEL_MARK, {}).get("report", ""))
