"""Tiny notebooks to export."""

import json

import nbformat
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

TOYS = '''
import warnings
from helpers import cover
from helpers.kit.figures.picture import new_picture
from helpers.kit.widgets import controls
from helpers.kit.widgets.panel import Panel
from helpers.kit.widgets.work import View

def shade(n):
    """A picture whose colour says which stop it belongs to."""
    if n == 3:
        warnings.warn("Too bright.")
    picture = new_picture(f"Shade {n}", alt=f"shade {n}", size=(10, 2), data={"n": [n]})
    picture.set_facecolor((n * 50 / 255, 1, 1))
    return picture

def shades(name="shades", frame_seconds=None):
    slider = controls.slider("Shade", 1, 0, 3, width=420)
    slider.frame_seconds = frame_seconds
    row = {"n": slider, "word": controls.text_box("Word", "tea")}
    return Panel(name, lambda n, word: View(shade(n), f"{word} at {n}"), row)

def still():
    row = {"word": controls.text_box("Word", "jam")}
    return Panel("still", lambda word: View(shade(5), f"only {word}"), row)
'''
text = new_markdown_cell


def tagged(source, *tags, **more):
    return new_code_cell(source, metadata={"tags": [*tags]}, **more)


def write(path, *cells, **metadata):
    """Write a notebook, in which a string is a code cell, and return its path as text."""
    cells = [new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=cells, metadata=metadata), path)
    return str(path)


def panels_in(page):
    found = BeautifulSoup(page.read_text("utf-8"), "html.parser").select("[data-panel]")
    return [json.loads(place["data-panel"]) for place in found]


def shot_of(panel, *words):
    return next(shot for shot in panel["shots"] if shot["key"] == list(words))


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
