import csv
import errno
import subprocess
import sys
from io import StringIO
from pathlib import Path
from xml.etree import ElementTree

import matplotlib as mpl
import pandas as pd
import pytest
from PIL import Image

from helpers import InputError, boggle, poker
from helpers.kit.figures.picture import new_picture
from helpers.kit.files import csv_bytes

KINDS = ["png", "svg", "pdf", "csv"]


@pytest.fixture(scope="module")
def run():
    return poker.simulate(5000, seed=42, ace_low=True)


def test_every_file_records_the_seed_sample_size_and_rules(run, tmp_path):
    files = {kind: run.save(tmp_path / "new" / "folder" / f"plot.{kind}") for kind in KINDS}
    caption = "5 cards, aces high or low · 5,000 hands · seed 42"
    with Image.open(files["png"]) as png:
        assert caption in png.info["Description"]
    assert caption in "".join(ElementTree.parse(files["svg"]).getroot().itertext())
    assert caption.encode("utf-16-be") in files["pdf"].read_bytes()
    table = pd.read_csv(files["csv"])
    pd.testing.assert_frame_equal(table[run.history.columns], run.history)
    assert table.iloc[0, 5:8].tolist() == [42, 5000, "5 cards, aces high or low"]


def test_the_same_run_gives_the_same_bytes_in_another_process_with_other_settings(run, tmp_path):
    script = (
        "import matplotlib; from helpers import poker\n"
        "matplotlib.rcParams.update({'font.size': 30, 'savefig.bbox': 'tight'})\n"
        f"for kind in {KINDS}: poker.simulate(5000, seed=42, ace_low=True).save('plot.' + kind)"
    )
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True)
    for kind in KINDS:
        assert (tmp_path / f"plot.{kind}").read_bytes() == run.plot().export(kind)


def test_drawing_leaves_the_users_matplotlib_settings_alone(run):
    with mpl.rc_context({"font.size": 7}):
        run.plot().export("png")
        assert (mpl.rcParams["font.size"], mpl.rcParams["text.parse_math"]) == (7, True)


@pytest.mark.parametrize("name", ["plot.jpg", "plot", "plot.png.bak", ""])
def test_an_unknown_suffix_is_refused(run, tmp_path, name):
    with pytest.raises(InputError, match=r"\.png, \.svg, \.pdf, \.csv"):
        run.save(tmp_path / "out" / name)
    assert list(tmp_path.iterdir()) == []


def test_a_full_disk_leaves_the_earlier_file_whole(run, tmp_path, monkeypatch):
    path = tmp_path / "plot.csv"
    path.write_text("earlier")

    def write_half(self, content):
        with self.open("wb") as file:
            file.write(content[: len(content) // 2])
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", write_half)
    with pytest.raises(InputError, match=r"plot\.csv: No space left"):
        run.save(path)
    assert path.read_text() == "earlier"
    assert list(tmp_path.iterdir()) == [path]


def test_a_replaced_file_keeps_its_mode_and_its_link(run, tmp_path):
    real, link = tmp_path / "private" / "plot.csv", tmp_path / "plot.csv"
    real.parent.mkdir()
    real.write_text("earlier")
    real.chmod(0o400)
    link.symlink_to(real)
    assert run.save(link) == link
    assert (link.readlink(), real.stat().st_mode & 0o777) == (real, 0o400)
    assert real.read_bytes() == run.plot().export("csv")
    assert list(real.parent.iterdir()) == [real]


def test_a_file_in_place_of_a_folder_is_explained(run, tmp_path):
    (tmp_path / "slides").touch()
    with pytest.raises(OSError, match="really a file"):
        run.save(tmp_path / "slides" / "plot.csv")


def test_typed_text_is_not_a_spreadsheet_formula():
    content = csv_bytes(pd.DataFrame({"name": ["=1+1"], "value": [-2.5]}), {"rules": "-x², @"})
    assert list(csv.reader(StringIO(content.decode("utf-8-sig"))))[1] == [
        "'=1+1",
        "-2.5",
        "'-x², @",
    ]


def test_typed_text_is_not_a_figure_formula_or_markup():
    typed = r"$\nonsense{$ <b>&"
    picture = new_picture(typed, alt=typed)
    assert typed in "".join(ElementTree.fromstring(picture.export("svg")).itertext())


def test_a_csv_holds_the_hands_shown_with_the_released_columns_first(run):
    table = pd.read_csv(StringIO(run.plot("Flush").export("csv").decode()))
    released = ["n", "quantity", "estimate", "low", "high", "seed", "sample_size", "rules"]
    assert list(table) == [*released, "count", "exact"]
    assert set(table["quantity"]) == {"Flush"}
    assert (table["count"] / table["n"]).tolist() == pytest.approx(table["estimate"].tolist())
    assert table["exact"].tolist() == pytest.approx([5108 / 2598960] * len(table))


def test_an_endless_interval_is_two_empty_cells():
    content = boggle.simulate(5, seed=1).plot().export("csv").decode("utf-8-sig")
    assert list(csv.reader(StringIO(content)))[1][3:5] == ["", ""]
    assert "inf" not in content


def test_text_that_a_spreadsheet_would_take_for_a_date_is_marked_as_text():
    changed = ["5-3-2", "10-3-2", "2-2", "1/2", "3:1", "1.2.3", "Mar 3", "3-may", "012"]
    kept = ["Q-6-4", "3 of a kind", "Bin 3", "may", "123", "0", "0.5", "20+"]
    content = csv_bytes(pd.DataFrame({"name": changed + kept}), {}).decode()
    assert content.splitlines()[1:] == [f"'{cell}" for cell in changed] + kept


def test_data_can_be_given_at_the_start_or_assigned_later():
    given = new_picture("", alt="", data={"n": [1]}, settings={"seed": 2})
    later = new_picture("", alt="")
    later.data, later.settings = (lambda: pd.DataFrame({"n": [1]})), {"seed": 2}
    assert given.export("csv") == later.export("csv") == b"n,seed\n1,2\n"
