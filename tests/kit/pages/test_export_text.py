"""workbook export, where no code has to run: names, links, pictures, formulas and the index."""

import base64
import json
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_output

from helpers.kit.command import main
from helpers.kit.files import write_file
from helpers.kit.pages import Links, runner, web_page
from helpers.kit.pages.prose import Prose
from helpers.kit.pages.runner import read_notebook
from helpers.kit.pages.site import LEDGER, page_names
from helpers.kit.resources import NOTEBOOKS
from helpers.kit.widgets.pages import READY
from tests.kit.pages.notebooks import files_in, tagged, text, write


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
    Path("class/art").mkdir()
    Path("class/art/b.png").write_bytes(b"below")
    page = page_of(
        '![a](my%20dice.png) <img src="../class/art/b.png" width="40"> ![c](attachment:image.png) '
        "![Lost](lost.png) ![Far](https://example.invalid/far.png)",
        attachments={"image.png": {"image/png": base64.b64encode(b"pasted").decode()}},
    )
    assert [content(each["src"]) for each in page.select("img")] == [b"beside", b"below", b"pasted"]
    assert "[Lost]" in page.text
    assert (page.a["href"], page.a.text) == ("https://example.invalid/far.png", "Far")
    beside, below, lost, far = capsys.readouterr().err.splitlines()
    assert beside.endswith("Embedded my dice.png (6 bytes).")
    assert below.endswith("Embedded art/b.png (5 bytes).")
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
    assert len(capsys.readouterr().err.splitlines()) == 3


def test_nothing_outside_the_notebooks_folder_is_embedded(capsys):
    for folder in ("private", "class"):
        Path(folder).mkdir()
    (marks := Path("private/marks.csv")).write_text("marks")
    Path("class/short cut.csv").symlink_to(marks.resolve())
    Path("class/door").symlink_to(marks.parent.resolve())
    ways = ["../private/marks.csv", "%2e%2e/private/marks.csv", marks.resolve().as_posix()]
    ways += ["short%20cut.csv", "door/marks.csv"]
    page = page_of(" ".join(f"[a]({way}) ![b]({way})" for way in ways))
    assert page.select("a, img") == []
    assert capsys.readouterr().err.count("is outside the notebook's folder") == len(ways)


def test_comments_and_what_is_tagged_for_removal_stay_out():
    Path("key.txt").write_text("key")
    shown = [new_output("display_data", {"text/html": "<b>kept output</b><!-- secret -->"})]
    secret = [new_output("stream", text="secret")]
    notebook = write(
        Path("a.ipynb"),
        text("# secret [key](key.txt)", metadata={"tags": ["remove-cell"]}),
        text("A <!-- secret\n\n[key](key.txt) $x$ --> B `<!-- code -->`\n\n<!-- secret, unclosed"),
        tagged("secret", "remove_cell", outputs=secret),
        tagged("secret", "Remove Cell", outputs=secret),
        tagged("secret", "remove-input", outputs=shown),
        tagged("kept_input", "remove-output", outputs=secret),
    )
    links = Links(Path(), Path("site"), {})
    page = web_page(read_notebook(Path(notebook)), "a", links)
    assert "secret" not in page
    words = BeautifulSoup(page, "html.parser").main.text.split()
    assert " ".join(words).endswith("A B <!-- code --> kept output kept_input")
    assert links.notes == []


def test_a_question_is_marked_by_its_author_or_for_naming_a_fixed_control():
    panel = '<div data-fixed="[&#34;Seed&#34;]"></div>'
    notebook = write(
        Path("a.ipynb"),
        text("1. Tick **switch**.\n2. Change the **Seed**.\n3. Edit it. <!-- notebook -->"),
        new_code_cell("x", outputs=[new_output("display_data", {READY: panel})]),
    )
    page = web_page(read_notebook(Path(notebook)), "a", Links(Path(), Path("site"), {}))
    questions = BeautifulSoup(page, "html.parser").select("li")
    assert [each.text.count("needs the notebook") for each in questions] == [0, 1, 1]


@pytest.mark.parametrize("hers", ["by hand", "edited", "copied", "linked", "a folder"])
def test_a_page_of_her_own_is_kept_and_the_others_are_written(hers, capsys):
    page = Path("site/week1.html")
    main(["export", "site", write(Path("week2.ipynb"), text("Old"))])
    if hers == "by hand":
        page.write_text("<title>Mine</title>")
    elif hers == "edited":
        main(["export", "site", write(Path("week1.ipynb"), text("Old"))])
        page.write_text(page.read_text("utf-8").replace("Old", "Mine"), "utf-8")
    elif hers == "copied":
        page.write_bytes(Path("site/week2.html").read_bytes())
    elif hers == "linked":
        page.symlink_to("nowhere")
    else:
        page.mkdir()
    before = files_in(Path("site")).get(page)
    both = [write(Path(f"week{n}.ipynb"), text("New")) for n in (1, 2)]
    assert main(["export", "site", *both]) == 1
    assert f"Kept {page}," in capsys.readouterr().err
    assert files_in(Path("site")).get(page) == before
    assert opened("week2.html").main.text.strip() == "New"


def test_pages_of_the_first_format_and_pages_with_other_line_ends_are_replaced():
    main(["export", "site", write(Path("b.ipynb"), text("Old"))])
    Path("site/b.html").write_bytes(Path("site/b.html").read_bytes().replace(b"\n", b"\r\n"))
    Path("site/index.html").unlink()
    ledger = json.loads(Path("site", LEDGER).read_text())
    Path("site", LEDGER).write_text(json.dumps({"b.html": ledger["b.html"]}))
    head = '<!DOCTYPE html><title>{}</title><meta name="generator" content="Chance Workbook{}">'
    for name, maker in [("a", ""), ("c", ""), ("index", " index")]:
        Path(f"site/{name}.html").write_text(head.format("Old", maker))
    assert main(["export", "site", *(write(Path(f"{n}.ipynb"), text("# New")) for n in "ab")]) == 0
    assert listed() == [("a.html", "New"), ("b.html", "New"), ("c.html", "Old")]


def test_github_pages_is_told_to_serve_every_name_unless_her_site_uses_jekyll(capsys):
    notebook = write(Path("_week1.ipynb"), text("A"))
    assert main(["export", "site", notebook]) == 0
    assert Path("site/.nojekyll").exists()
    Path("hers").mkdir()
    Path("hers/index.md").write_text("# My course")
    assert main(["export", "hers", notebook]) == 0
    assert {path.name for path in Path("hers").iterdir()} == {"index.md", "_week1.html", LEDGER}
    assert "Jekyll, which drops" in capsys.readouterr().err


def outlines(markdown):
    """What is drawn, whatever it was typed as."""
    notes = []
    drawings = Prose(notes).of_markdown(markdown).select("svg.formula")
    assert notes == []
    assert drawings
    return [drawing.decode_contents() for drawing in drawings]


@pytest.mark.parametrize(
    ("typed", "plainly"),
    [
        (r"$\frac12 \sqrt n$", r"$\frac{1}{2} \sqrt{n}$"),
        (r"${n \choose k}$", r"$\binom{n}{k}$"),
        (r"$\binom{n_{1}}{k}$", r"$\binom{n_1}k$"),
        (r"$\mbox{if so}$", r"$\text{if so}$"),
        (r"$\mathbb R \le x$", r"$\mathbb{R} \leq x$"),
        (r"\\(a*b*c\\) \\[x\\]", "$a*b*c$ $$x$$"),
        ("<div>$a<b$ and $$x_1$$</div>", "$a < b$ and $$x_1$$"),
        ("<details><summary>A</summary>\n\n$x$\n\n</details>", "$x$"),
        ("\\begin{equation}\nx % a remark\n\\label{a}\\end{equation}", "$$x$$"),
        (
            r"\begin{align} a &= b \\ &= c \end{align}",
            r"$$\begin{aligned} a&=b\\&=c \end{aligned}$$",
        ),
        (r"$\newcommand{\E}[1]{\mathbb{E}[#1]}$ and $\E{X}$", r"$\mathbb{E}[X]$"),
    ],
)
def test_a_formula_is_the_same_however_it_is_typed(typed, plainly):
    assert outlines(typed) == outlines(plainly)


def test_a_matrix_has_rows_and_columns():
    def size(entries):
        drawing = page_of(rf"$$\begin{{pmatrix}} {entries} \end{{pmatrix}}$$").svg
        return float(drawing["width"]), float(drawing["height"])

    row, column, square = size("1 & 2"), size(r"1 \\ 3"), size(r"1 & 2 \\ 3 & 4")
    assert square[0] > 1.3 * column[0]
    assert square[1] > 1.5 * row[1]


def test_a_bar_in_a_formula_does_not_split_a_tables_cell():
    page = page_of("| Event | Chance |\n|---|---|\n| $P(W|C)$ | $|x|$ |")
    assert [cell.svg["aria-label"] for cell in page.select("td")] == ["P(W|C)", "|x|"]


def test_dollars_in_code_or_escaped_or_alone_are_dollars():
    page = page_of("\\$5 or \\\\$6, `$a$`\n\n$7\n\n$8\n\n```\n$b$\n```\n\n    $c<d$")
    assert page.text.split() == ["$5", "or", "$6,", "$a$", "$7", "$8", "$b$", "$c<d$"]


@pytest.mark.parametrize("latex", [r"a<b \nosuch", "x^", r"\text{骰子}"])
def test_a_formula_that_cannot_be_drawn_is_shown_as_typed(latex, capsys):
    assert page_of(f"$${latex}$$").code.text == latex
    assert "cannot be drawn" in capsys.readouterr().err


@pytest.mark.parametrize("path", sorted(NOTEBOOKS.glob("*.ipynb")), ids=lambda path: path.stem)
def test_every_link_picture_and_formula_in_a_lesson_reaches_its_page(path):
    links = Links(NOTEBOOKS, Path("site"), page_names([NOTEBOOKS]))
    assert "<h1" in web_page(read_notebook(path), path.stem, links)
    assert [note for note in links.notes if not note.startswith("Embedded ")] == []


def test_a_working_copy_has_the_nearest_files_and_links_to_the_rest(tmp_path, monkeypatch):
    monkeypatch.setattr(runner, "MOST_COPIED_BYTES", 10)
    sizes = {"near.txt": 6, "data/far.txt": 6, "data/small.txt": 1, ".git/x": 1, "../above.txt": 1}
    for name, size in sizes.items():
        write_file(tmp_path / "class" / name, b"x" * size)
    copy = runner.working_copy(Path("class"), tmp_path / "class" / "scratch")
    assert {name: len((copy / name).read_bytes()) for name in sizes} == sizes
    copied = [name for name in sizes if not (copy / name).samefile(Path("class", name))]
    assert copied == ["near.txt", "data/small.txt"]
    assert (copy / "scratch").is_symlink()
