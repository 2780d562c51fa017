"""Try a little of everything in an installed copy, away from the checkout.

Usage: python installed.py LIST FOLDER, with a list of the files that must have been packaged and a
folder that the workbook command has filled.
"""

import subprocess
import sys
from pathlib import Path

import nbformat
from jupyter_core.paths import ENV_CONFIG_PATH

import helpers
from helpers import boggle, three_card
from helpers.bagels import panels as bagels_panels
from helpers.kit.covers import cover
from helpers.kit.resources import TOPICS
from helpers.movie import panels as movie_panels
from helpers.poker import panels as poker_panels

names, lessons = Path(sys.argv[1]).read_text().splitlines(), Path(sys.argv[2])
package = Path(helpers.__file__).parent
assert package.is_relative_to(sys.prefix), f"{package} is not the installed copy"

missing = [name for name in names if not (package / name.removeprefix("helpers/")).is_file()]
assert not missing, f"not in the wheel: {missing}"
for_users = [name.removeprefix("notebooks/") for name in names if name.startswith("notebooks/")]
missing = [name for name in for_users if not (lessons / name).is_file()]
assert not missing, f"not copied by workbook: {missing}"
assert Path(ENV_CONFIG_PATH[0], "jupyter_server_config.d", "chance-workbook.json").is_file()

# These read the word list, the dice, a pay table, the openings, the styles and the browser's code.
assert boggle.solve(boggle.roll(seed=7))
assert three_card.pair_plus_edge()
for panel in (poker_panels.convergence(), bagels_panels.computer_guesses(), movie_panels.player()):
    assert panel.error is None, panel.error
cover()

cell = nbformat.v4.new_code_cell("from helpers import poker\npoker.simulate(100, seed=1).plot()")
nbformat.write(nbformat.v4.new_notebook(cells=[cell]), "mine.ipynb")
subprocess.run(["workbook", "export", "site", "mine.ipynb"], check=True)
assert "data:image/webp" in Path("site/mine.html").read_text("utf-8")

starters = [path for path in lessons.glob("assignments/*.py") if path.stem in TOPICS]
assert starters
for starter in starters:
    marks = Path(f"{starter.stem}.csv")
    subprocess.run(["workbook", "check", starter.stem, starter, "--csv", marks], check=False)
    assert "not started" in marks.read_text("utf-8"), starter
