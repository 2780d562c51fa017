"""workbook export, where no code has to run: names, links, pictures, formulas and the index."""

import base64
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from helpers.kit.command import main
from helpers.kit.pages import Links, web_page
from helpers.kit.pages.site import page_names, read_notebook
from helpers.kit.resources import NOTEBOOKS
from tests.kit.pages.notebooks import files_in, text, write


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def opened(name):
    return BeautifulSoup(Path("site", name).read_text("utf-8"), "html.parser")


def page_of(markdown, *others, **more):
    notebook = write(Path("class/a.ipynb"), text(markdown, **more))
    assert main(["export", "site", notebook, *others]) == 0
    return opened("a.html").main


def content(address):
    return base64.b64decode(address.partition(";base64,")[2])


def listed():
    return [(link["href"], link.contents[0]) for link in opened("index.html").select("a")]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("site --seed=-1", "must be a whole number"),
        ("site --sample-size=0", "must be a whole number"),
        ("site --sample-size=lots", "must be a whole number"),
        ("site a.ipynb --timeout=0", "must be a whole number"),
        ("site a.ipynb --seed 1", "Set them in its cells"),
        ("site -n 1e6 a.ipynb", "Set them in its cells"),
        ("a.ipynb", "Name the folder to write to first"),
        ("notes.txt a.ipynb", "it is a file"),
        ("site a.ipynb missing.ipynb", "There is no notebook missing.ipynb"),
        ("site a.ipynb notes.txt", "notes.txt is not a Jupyter notebook"),
        ("site a.ipynb list.ipynb", "list.ipynb is not a Jupyter notebook"),
        ("site a.ipynb r.ipynb", "r.ipynb is written in R"),
        ("site empty", "no notebooks in the folder"),
        ("site x/week/a.ipynb y/week/a.ipynb", "would both become week-a.html"),
    ],
)
def test_a_slip_gets_one_line_and_writes_nothing(arguments, words, capsys):
    for name in ["a", "x/week/a", "y/week/a"]:
        write(Path(f"{name}.ipynb"), text("A"))
    write(Path("r.ipynb"), kernelspec={"name": "ir", "display_name": "R", "language": "R"})
    Path("notes.txt").write_text("notes")
    Path("list.ipynb").write_text("[1]")
    Path("empty").mkdir()
    before = files_in(Path())
    assert main(["export", *arguments.split()]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert words in line
    assert files_in(Path()) == before


def test_two_notebooks_of_one_name_get_a_page_each_and_one_named_twice_gets_one():
    write(Path("week1/lab.ipynb"), text("# First"))
    write(Path("week2/Lab.ipynb"), text("# Second"))
    assert main(["export", "site", "week1/lab", "week2", "week2/../week1/lab.ipynb"]) == 0
    assert listed() == [("week1-lab.html", "First"), ("week2-Lab.html", "Second")]


def test_the_index_gathers_earlier_exports_in_order_and_keeps_titles_as_text():
    main(["export", "site", write(Path("week 10.ipynb"), text("# `<b>` & *co*"))])
    Path("site/hers.html").write_text("<title>Hers</title>")
    main(["export", "site", write(Path("week 2.ipynb"))])
    assert listed() == [("week%202.html", "week 2"), ("week%2010.html", "<b> & co")]


def test_her_own_index_is_kept(capsys):
    Path("site").mkdir()
    Path("site/index.html").write_text("my course")
    page_of("Words")
    assert Path("site/index.html").read_text() == "my course"
    assert "Kept your own" in capsys.readouterr().err


def test_pictures_are_embedded_wherever_they_are_kept(capsys):
    Path("class").mkdir()
    Path("class/my dice.png").write_bytes(b"beside")
    Path("up.png").write_bytes(b"above")
    page = page_of(
        '![a](my%20dice.png) <img src="../up.png" width="40"> ![c](attachment:image.png) '
        "![Lost](lost.png) ![Far](https://example.invalid/far.png)",
        attachments={"image.png": {"image/png": base64.b64encode(b"pasted").decode()}},
    )
    assert [content(each["src"]) for each in page.select("img")] == [b"beside", b"above", b"pasted"]
    assert "[Lost]" in page.text
    assert (page.a["href"], page.a.text) == ("https://example.invalid/far.png", "Far")
    lost, far = capsys.readouterr().err.splitlines()
    assert "lost.png" in lost
    assert "needs the network" in far


def test_links_lead_to_pages_and_downloads_or_are_left_out(capsys):
    Path("class/assignments").mkdir(parents=True)
    Path("class/assignments/dice.py").write_text("starter")
    write(Path("class/answers.ipynb"), text("Secret"))
    page = page_of(
        "## Fair dice\n[up](#Fair-dice) [next](../b%20c.ipynb#End) [start](assignments/dice.py) "
        "[web](https://example.invalid/a.ipynb) [answers](answers.ipynb) [gone](gone.py)",
        write(Path("b c.ipynb"), text("# End")),
    )
    up, following, starter, web = page.select("a")
    assert up["href"] == f"#{page.h2['id']}"
    assert following["href"] == "b%20c.html#End"
    assert (starter["download"], content(starter["href"])) == ("dice.py", b"starter")
    assert web["href"] == "https://example.invalid/a.ipynb"
    assert "answers gone" in page.text
    assert len(capsys.readouterr().err.splitlines()) == 2


@pytest.mark.parametrize(
    ("markdown", "drawings"),
    [
        (r"$1/\sqrt{n}$", 1),
        (r"$0 \le p \le \tfrac{1}{2}$", 1),
        (r"$$\displaystyle \sum\limits_i \big(x_i\big)$$", 1),
        (r"\begin{align} a &= b \\ &= c \end{align}", 2),
    ],
)
def test_formulas_are_drawn(markdown, drawings):
    assert len(page_of(markdown).select("svg.formula")) == drawings


@pytest.mark.parametrize(
    "latex", [r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}", r"a<b \nosuch", "x^", r"\text{骰子}"]
)
def test_a_formula_that_cannot_be_drawn_is_shown_as_typed(latex, capsys):
    assert page_of(f"$${latex}$$").code.text == latex
    assert "cannot be drawn" in capsys.readouterr().err


@pytest.mark.parametrize("path", sorted(NOTEBOOKS.glob("*.ipynb")), ids=lambda path: path.stem)
def test_every_link_picture_and_formula_in_a_lesson_reaches_its_page(path):
    links = Links(NOTEBOOKS, Path("site"), page_names([NOTEBOOKS]))
    assert "<h1" in web_page(read_notebook(path), path.stem, links)
    assert links.notes == []
