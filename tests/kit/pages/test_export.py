"""workbook export, where it has to run a notebook's code. Each kernel costs seconds."""

import json
import socket
import sys
from functools import partial

import pandas as pd
import pytest
from bs4 import BeautifulSoup
from jupyter_client.connect import LocalPortCache
from nbformat.v4 import new_code_cell, new_output
from PIL import Image

from helpers.kit import launcher
from helpers.kit.command import main
from helpers.kit.pages.site import LEDGER
from helpers.kit.resources import TOPICS
from tests.kit.pages.notebooks import TOYS, files_in, panels_in, shot_of, tagged, text, write


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A teacher's notebook, exported from a computer whose usual kernel is another Python."""
    home = tmp_path_factory.mktemp("her folder")
    other = home / "jupyter" / "kernels" / "python3" / "kernel.json"
    other.parent.mkdir(parents=True)
    other.write_text(json.dumps({"argv": ["no-such-python"], "display_name": "Other"}))
    (home / "beside.txt").write_text("read from beside")
    (home / "results.txt").write_text("hers")
    (home.parent / "above.txt").write_text("and above")
    notebook = write(
        home / "week 3.ipynb",
        TOYS,
        "import sys; print(open('beside.txt').read(), open('../above.txt').read(), sys.executable)",
        "panel = shades(); panel",
        "panel.set(n=2, word='milk')",
        "still()",
        "display(shade(4), shade(4))",
        "import matplotlib.pyplot as plt; plt.figure(figsize=(9, 2)); plt.title('My own');",
        "import ipywidgets; ipywidgets.interact(lambda x=3: print('x is', x));",
        tagged("1 / 0", "raises-exception"),
        tagged("input()", "skip-execution", outputs=[new_output("stream", text="typed before")]),
        new_code_cell("print(get_ipython().get_parent()['metadata']['cellId'])", id="hers"),
        "pet = 'cat'; Panel('pet', lambda: View(shade(0), pet), {}, watch=lambda: pet)",
        "pet = 'dog'",
        "open('results.txt', 'w').write('new'); shade(2).save('made.png')",
        "import os; os.remove('beside.txt')",
        text("[Results](results.txt) ![Made](made.png)"),
        tagged("display(shade(3), shades('answer'))", "remove-cell"),
        tagged("shades('tagged')", "page:word=milk"),
        "from IPython.display import HTML\n"
        "cover(); hidden = still(); display(HTML('<!-- secret -->$x$')); hidden",
        "hidden.set(word='$cream$')",
        kernelspec={"name": "python3", "display_name": "Other"},
    )
    before = files_in(home)
    site = tmp_path_factory.mktemp("site")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUPYTER_PATH", str(home / "jupyter"))
        patch.setenv("MPLBACKEND", "agg")
        assert main(["export", str(site), notebook]) == 0
    assert files_in(home) == before
    return site


@pytest.fixture(scope="module")
def outputs(site):
    page = BeautifulSoup((site / "week 3.html").read_text("utf-8"), "html.parser")
    return [cell.find_all("div", recursive=False)[1] for cell in page.select(".cell")]


def test_it_runs_in_the_notebooks_folder_with_this_python(outputs):
    assert outputs[1].text.strip() == f"read from beside and above {sys.executable}"


def test_everything_shown_is_saved_in_its_kinds(site):
    kinds = {}
    for path in (site / "plots" / "week 3").iterdir():
        kinds.setdefault(path.stem, set()).add(path.suffix[1:])
    picture = {"png", "svg", "pdf", "csv"}
    assert kinds == {
        **dict.fromkeys(["shades", "shades-2", "tagged"], picture | {"gif", "html"}),
        **dict.fromkeys(
            ["still", "still-2", "still-3", "shade-4", "shade-4-2", "pet", "pet-2"], picture
        ),
        "my-own": {"png", "svg", "pdf"},
    }


def test_a_panel_that_a_later_cell_sets_appears_again_as_it_then_is(site):
    first, second, _ = panels_in(site / "week 3.html")
    assert (first["faces"][0]["text"], second["faces"][0]["text"]) == ("1", "2")
    assert shot_of(first, "3")["fixed"] == "Fixed on this page: Word: tea"
    assert "milk at 3" in shot_of(second, "3")["report"]
    plots = site / "plots" / "week 3"
    assert panels_in(plots / "shades-2.html") == [second]
    for name, n in [("shades", 1), ("shades-2", 2)]:
        assert pd.read_csv(plots / f"{name}.csv").n.tolist() == [n]
        assert Image.open(plots / f"{name}.png").info["Title"] == f"Shade {n}"


def test_a_warning_from_a_picture_that_is_made_ahead_stays_off_the_page(outputs):
    assert outputs[2].select(".fault") == []


def test_a_panel_that_watches_the_code_appears_again_where_that_changes(outputs):
    assert [each.select_one(".cw-report").text for each in outputs[11:13]] == ["cat", "dog"]


def test_a_cell_has_its_id_by_which_boggle_finds_her_hidden_words(outputs):
    assert outputs[10].text.strip() == "hers"


def test_a_tag_makes_a_menu_of_a_box(site):
    assert "milk at 0" in shot_of(panels_in(site / "week 3.html")[-1], "0", "milk")["report"]


def test_what_cells_write_reaches_the_page_and_not_her_folder(site):
    page = BeautifulSoup((site / "week 3.html").read_text("utf-8"), "html.parser")
    assert page.select_one("a[download]")["href"] == "data:text/plain;base64,bmV3"
    assert page.select_one("img[alt=Made]")["src"].startswith("data:image/png")


def test_a_covered_panel_is_covered_again_where_a_cell_changes_it(outputs):
    assert [each.select_one("details:not([open]) .cw-report").text for each in outputs[-2:]] == [
        "only jam",
        "only $cream$",
    ]
    assert [len(each.select("details svg.formula")) for each in outputs[-2:]] == [1, 0]
    assert "secret" not in str(outputs[-2])


def test_only_true_claims_are_made_of_her_own_widgets(site, outputs):
    assert "work only in the notebook" in outputs[7].text
    assert "liders work" not in (site / "week 3.html").read_text("utf-8")


def test_a_plot_of_her_own_is_kept_and_in_place_keeps_what_cells_write(tmp_path, capsys):
    hers = tmp_path / "site" / "plots" / "a" / "shade-1.png"
    write(hers, text("hers"))
    before = hers.read_bytes()
    notebook = write(tmp_path / "a.ipynb", TOYS, "shade(1).save('made.csv'); shade(1)")
    assert main(["export", str(tmp_path / "site"), notebook, "--in-place"]) == 1
    assert f"Kept {hers}," in capsys.readouterr().err
    assert hers.read_bytes() == before
    assert hers.with_suffix(".svg").exists()
    assert (tmp_path / "made.csv").exists()


def test_a_panel_with_no_slider_has_no_controls(outputs):
    assert "Word: jam" in outputs[4].text
    assert "only jam" in outputs[4].text
    assert outputs[4].img["alt"] == "shade 5"
    assert outputs[4].select("input, button, select, [data-panel]") == []


def test_her_own_figures_widgets_and_tagged_cells(outputs):
    assert [image["src"][:15] for image in outputs[6].select("img")] == ["data:image/png;"]
    assert outputs[6].img["style"] == "min-width:518px"  # Where its 10-point numbers are 8 pixels.
    assert "x is 3" in outputs[7].text
    assert "interactive(" not in outputs[7].text
    assert outputs[8].text.startswith("ZeroDivisionError")
    assert outputs[9].text == "typed before"


def test_a_failure_is_placed_and_spoils_neither_the_others_nor_an_earlier_export(tmp_path, capsys):
    site, good = tmp_path / "site", write(tmp_path / "good.ipynb", text("# Good"))
    assert main(["export", str(site), write(tmp_path / "bad.ipynb", text("# Earlier"))]) == 0
    write(site / "plots" / "bad" / "shade-1.png", text("earlier"))
    earlier = files_in(site)
    del earlier[site / "index.html"], earlier[site / LEDGER]

    cells = TOYS, "shade(1)", text("## Odds"), "x = 0\ny = 1 / x", "open('went on', 'w')"
    assert (
        main(["export", str(site), write(tmp_path / "bad.ipynb", *cells), good, "--in-place"]) == 1
    )
    said = capsys.readouterr().err
    assert 'bad.ipynb, cell 4 under "Odds", which begins: x = 0\n  line 2: y = 1 / x\n' in said
    assert "ZeroDivisionError" in said
    assert "of 2 done] bad.ipynb: " in said
    assert earlier.items() < files_in(site).items()
    assert (site / "good.html").exists()
    assert not (tmp_path / "went on").exists()


rare = partial(pytest.param, marks=pytest.mark.exhaustive)


@pytest.mark.parametrize(
    ("code", "options", "words"),
    [
        ("input('Guess? ')", [], "It waits for someone to type"),
        ("import time; time.sleep(1000)", ["--timeout=1"], "had not finished after 1 s"),
        rare("while True: print('x' * 9999)", [], "It printed too much"),
        rare("exit()", [], "It calls exit()"),
        rare("import os; os._exit(1)", [], "Python stopped altogether"),
    ],
    ids=["input", "endless", "flood", "exit", "crash"],
)
def test_a_cell_that_cannot_finish(code, options, words, tmp_path, capsys):
    notebook = write(tmp_path / "a.ipynb", text("Words"), code, "pass")
    assert main(["export", str(tmp_path / "site"), *options, notebook]) == 1
    said = capsys.readouterr().err
    assert "a.ipynb, cell 2," in said
    assert words in said
    assert files_in(tmp_path / "site") == {}


def test_a_kernel_whose_port_was_taken_is_started_again(tmp_path, monkeypatch):
    find = LocalPortCache.find_available_port
    taken = []

    def find_and_take_the_first(cache, ip):
        port = find(cache, ip)
        if not taken:
            taken.append(socket.create_server((ip, port)))
        return port

    monkeypatch.setattr(LocalPortCache, "find_available_port", find_and_take_the_first)
    status = main(["export", str(tmp_path / "site"), write(tmp_path / "a.ipynb", "6 * 707")])
    taken[0].close()
    assert status == 0
    assert "4242" in (tmp_path / "site" / "a.html").read_text(encoding="utf-8")


def test_her_own_helpers_file_is_pointed_out(tmp_path, capsys, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    (tmp_path / "helpers.py").write_text("")
    assert main(["export", str(tmp_path / "site"), write(tmp_path / "a.ipynb", "pass")]) == 1
    assert "say to my_helpers.py" in capsys.readouterr().err


@pytest.mark.parametrize("n", [rare(1), rare(2000)])
def test_with_no_notebook_it_writes_the_packaged_pages_and_every_lessons_plots(
    n, tmp_path, monkeypatch
):
    write(tmp_path / "packaged" / "01_lesson.ipynb", text("# One"))
    monkeypatch.setattr(launcher, "NOTEBOOKS", tmp_path / "packaged")
    site = tmp_path / "site"
    assert main(["export", str(site), "--seed", "7", "-n", f"{n:,}"]) == 0
    assert {path.name for path in site.glob("[!.]*")} == {"01_lesson.html", "index.html", "plots"}
    for topic in TOPICS:
        table = next(site.glob(f"plots/{topic.replace('_', '-')}-*convergence.csv"))
        assert pd.read_csv(table).loc[0, ["seed", "sample_size"]].tolist() == [7, n]
        assert table.with_suffix(".pdf").read_bytes().startswith(b"%PDF")
        assert "seed 7" in table.with_suffix(".svg").read_text("utf-8")
        with Image.open(table.with_suffix(".png")) as picture:
            assert picture.width == 2000
