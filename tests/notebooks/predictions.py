"""Finding the predictions in a notebook.

A prediction is three cells: text that asks it, code that begins with cover(), and text that begins
with a folded explanation. The code cell's metadata lists "answers": phrases that would spoil it.
"""

import re
from typing import NamedTuple

import nbformat
from bs4 import BeautifulSoup

from helpers.kit.resources import NOTEBOOKS

LESSONS = sorted(NOTEBOOKS.glob("0[1-9]*.ipynb"))
ASKS, EXPLAINS = "**Predict.**", "<details><summary><b>Explanation</b></summary>\n\n"


class Prediction(NamedTuple):
    index: int
    question: str
    answers: list[str]

    def given_away_by(self, text):
        """The answers that are in the text, as whole words and numbers, in any capitals."""
        words = " ".join(text.split())
        whole = r"(?<!\w)(?<!\d[.,]){}(?!\w|[.,]\d)"
        return [a for a in self.answers if re.search(whole.format(re.escape(a)), words, re.I)]


def cells_of(path):
    return nbformat.read(path, 4).cells


def predictions_in(path):
    return [
        Prediction(index, covered[1], cell.metadata.get("answers", []))
        for index, cell in enumerate(cells_of(path))
        if (covered := re.search(r'\bcover\(\s*"?(.*?)"?\s*\)$', cell.source, re.MULTILINE))
    ]


def readable(cell, *, revealed=False):
    """A stored cell's source and outputs, with the titles of its pictures."""
    texts = [cell.source if revealed else re.sub(r"(?s)<details>.*?</details>", "", cell.source)]
    for output in cell.get("outputs", []):
        html = BeautifulSoup(output.get("data", {}).get("text/html", ""), "html.parser")
        if revealed or not html.select(".cw-fold"):
            texts.append(output.get("text") or output.data["text/plain"])
    return "\n".join(texts)
