"""Files that earlier releases wrote in JupyterLab. Only the second one's pictures were shrunk."""

import shutil
from pathlib import Path

WORD_FILE = ".boggle-words-683c69c9.json"


def saved_by_release(number, folder):
    """Put that release's notebook in a folder, with the word list that it kept beside it."""
    here = Path(__file__).parent
    if number == 2:
        shutil.copy(here / WORD_FILE[1:], folder / WORD_FILE)
    return Path(
        shutil.copy(here / f"saved_by_release_{number}.json", folder / f"old-{number}.ipynb")
    )
