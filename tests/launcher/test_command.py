import re

import pandas as pd
import pytest
from PIL import Image

from helpers.launcher.command import main
from helpers.resources import NOTEBOOKS
from helpers.topics import TOPICS

POKER = "01_poker_probabilities.ipynb"


def test_copying_never_overwrites_and_says_what_differs(tmp_path, capsys):
    folder = tmp_path / "my lessons" / "é"
    assert main([str(folder), "--no-launch"]) == 0
    assert "Copied 7 notebooks" in capsys.readouterr().out
    assert (folder / POKER).read_bytes() == (NOTEBOOKS / POKER).read_bytes()

    (folder / POKER).write_text("my work")
    (folder / "04_bagels.ipynb").unlink()
    assert main([str(folder), "--no-launch"]) == 0
    kept, copied = capsys.readouterr().out.splitlines()
    assert kept.startswith(f"Kept your {POKER}, which differs")
    assert copied.startswith("Copied 1 notebook to")
    assert (folder / POKER).read_text() == "my work"


def test_a_file_in_place_of_the_folder_is_refused(tmp_path, capsys):
    (tmp_path / "file").write_text("mine")
    assert main([str(tmp_path / "file"), "--no-launch"]) == 2
    assert "Choose another folder" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--help"], "--no-launch"),
        (["export", "-h"], "--seed"),
        (["--version"], "chance-workbook 1"),
    ],
)
def test_help_and_version(arguments, words, capsys):
    with pytest.raises(SystemExit) as finish:
        main(arguments)
    assert finish.value.code == 0
    assert words in capsys.readouterr().out


@pytest.mark.parametrize("option", ["--seed=-1", "--sample-size=0", "--sample-size=lots"])
def test_export_refuses_bad_numbers_before_writing(option, tmp_path, capsys):
    assert main(["export", str(tmp_path), option]) == 2
    assert "must be a whole number" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("n", [1, 2000])
def test_export_writes_plots_and_pages_for_every_lesson(n, tmp_path):
    assert main(["export", str(tmp_path), "--seed", "7", "-n", f"{n:,}"]) == 0
    for topic in TOPICS:
        table = next(tmp_path.glob(f"plots/{topic.replace('_', '-')}-*convergence.csv"))
        assert pd.read_csv(table).loc[0, ["seed", "sample_size"]].tolist() == [7, n]
        assert table.with_suffix(".pdf").read_bytes().startswith(b"%PDF")
        assert "seed 7" in table.with_suffix(".svg").read_text("utf-8")
        with Image.open(table.with_suffix(".png")) as picture:
            assert picture.width == 2000

    pages = {page.name: page.read_text("utf-8") for page in tmp_path.glob("*.html")}
    assert len(pages) == 7
    assert r'aria-label="1/\sqrt{n}"' in pages["01_poker_probabilities.html"]
    assert "Exact odds" in pages["01_poker_probabilities.html"]
    for page in pages.values():
        assert "<script" not in page
        assert "No description has been provided" not in page
        assert {source[:11] for source in re.findall(r'src="([^"]*)"', page)} == {"data:image/"}
        assert set(re.findall(r'href="(\w+\.\w+)"', page)) <= set(pages)
