import io
import sys

import nbformat
import pytest

from helpers.kit import launcher
from helpers.kit.command import main
from helpers.kit.resources import NOTEBOOKS

POKER = "01_poker_probabilities.ipynb"
COPIED_ALL = f"Copied {len(list(NOTEBOOKS.glob('*.ipynb')))} notebooks"


def test_copying_never_overwrites_and_says_what_differs(tmp_path, capsys):
    folder = tmp_path / "my lessons" / "é"
    assert main([str(folder), "--no-launch"]) == 0
    assert COPIED_ALL in capsys.readouterr().out
    assert (folder / POKER).read_bytes() == (NOTEBOOKS / POKER).read_bytes()

    (folder / POKER).write_text("my work")
    (folder / "04_bagels.ipynb").unlink()
    assert main([str(folder), "--no-launch"]) == 0
    kept, copied = capsys.readouterr().out.splitlines()
    assert kept.startswith(f"Kept your {POKER}, which differs")
    assert copied.startswith("Copied 1 notebook to")
    assert (folder / POKER).read_text() == "my work"


def test_a_notebook_that_jupyter_only_saved_does_not_differ(tmp_path, capsys):
    main([str(tmp_path), "--no-launch"])
    notebook = nbformat.read(tmp_path / POKER, 4)
    notebook.metadata.language_info.version = "3.13.0"
    for source, said in [("", False), (" My note.", True)]:
        notebook.cells[0].source += source
        nbformat.write(notebook, tmp_path / POKER)
        main([str(tmp_path), "--no-launch"])
        assert ("differs" in capsys.readouterr().out) == said


def test_a_file_in_place_of_the_folder_is_refused(tmp_path, capsys):
    (tmp_path / "file").write_text("mine")
    assert main([str(tmp_path / "file"), "--no-launch"]) == 2
    assert "Choose another folder" in capsys.readouterr().err


def test_starter_programs_are_copied_once(tmp_path, monkeypatch):
    for name in [
        "bagels.py",
        "cpp/bagels.cpp",
        "__pycache__/bagels.pyc",
        ".ipynb_checkpoints/a.py",
    ]:
        file = tmp_path / "packaged" / "assignments" / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("starter")
    monkeypatch.setattr(launcher, "NOTEBOOKS", tmp_path / "packaged")
    mine = tmp_path / "mine" / "assignments"
    main([str(mine.parent), "--no-launch"])
    (mine / "bagels.py").write_text("my work")
    main([str(mine.parent), "--no-launch"])
    files = {path.name: path.read_text() for path in mine.rglob("*") if path.is_file()}
    assert files == {"bagels.py": "my work", "bagels.cpp": "starter"}


@pytest.mark.parametrize(
    ("own", "advice"),
    [
        ("helpers.py", "my_helpers.py."),
        ("assignments/helpers.py", "my_helpers.py."),
        ("helpers/__init__.py", "my_helpers."),
    ],
)
def test_a_students_own_helpers_is_pointed_out(own, advice, tmp_path, capsys):
    (tmp_path / own).parent.mkdir(exist_ok=True)
    (tmp_path / own).write_text("mine")
    assert main([str(tmp_path), "--no-launch"]) == 0
    assert f"say to {advice}" in capsys.readouterr().err
    assert (tmp_path / own).read_text() == "mine"


def test_the_real_helpers_is_no_clash():
    assert list(launcher.name_clashes(NOTEBOOKS.parent)) == []


@pytest.mark.parametrize("name", ["check", "export"])
def test_a_folder_may_have_the_name_of_a_command(name, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(launcher, "launch", lambda folder, extras: opened.append(folder))
    monkeypatch.chdir(tmp_path)
    assert main([name, "--no-launch"]) == main([name]) == main([f"./{name}"]) == 0
    assert opened == [tmp_path.resolve() / name] * 2


on_posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows guesses at others' homes")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        pytest.param(["~lessons"], "write '~/lessons'", marks=on_posix),
        pytest.param(["export", "~slides"], "write '~/slides'", marks=on_posix),
        (["--port", "99999"], "The port must be a whole number from 0 to 65,535"),
        (["--port", "http"], "The port must be a whole number"),
        (["x" * 300], "Choose another folder"),
    ],
)
def test_a_slip_gets_one_line_and_writes_nothing(arguments, words, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(arguments) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert words in line
    assert list(tmp_path.iterdir()) == []


def test_a_folder_name_that_the_console_cannot_print(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert main([str(tmp_path / "课"), "--no-launch"]) == 0
    (line,) = sys.stdout.buffer.getvalue().splitlines()
    assert line.startswith(COPIED_ALL.encode())
    assert line.endswith(rb"\u8bfe")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--help"], "--no-launch"),
        (["export", "-h"], "--seed"),
        (["check", "--help"], "--feedback"),
        (["--version"], "chance-workbook 1"),
    ],
)
def test_help_and_version(arguments, words, capsys):
    with pytest.raises(SystemExit) as finish:
        main(arguments)
    assert finish.value.code == 0
    assert words in capsys.readouterr().out
