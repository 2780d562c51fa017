"""run.py, with pip and venv replaced by a recorder. CI itself runs it with the real ones."""

import ast
import importlib.util
import shutil
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture
def script(tmp_path, monkeypatch):
    for file in [ROOT / "run.py", ROOT / "pyproject.toml", *ROOT.glob("requirements*.txt")]:
        shutil.copy(file, tmp_path)
    spec = importlib.util.spec_from_file_location("run", tmp_path / "run.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.done, module.pip = [], lambda: 0

    def call(command, cwd=None):
        if command[1] == "-c":
            return 0
        module.done.append(command[2])
        module.VENV.mkdir(exist_ok=True)
        return module.pip() if command[2] == "pip" else 0

    monkeypatch.setattr(module.subprocess, "call", call)
    monkeypatch.setattr(module, "run", lambda arguments, folder: 0)
    return module


def test_it_installs_once_and_again_when_the_requirements_change(script):
    assert script.main([]) == script.main([]) == 0
    assert script.done == ["venv", "pip"]
    (script.ROOT / "requirements.txt").write_text("numpy")
    script.main([])
    assert script.done == ["venv", "pip", "pip"]


def test_the_tests_install_covers_the_notebooks_too(script):
    script.main(["test"])
    script.main([])
    assert script.done == ["venv", "pip"]


def test_an_interrupted_install_starts_afresh(script):
    def interrupt():
        raise KeyboardInterrupt

    script.pip = interrupt
    with pytest.raises(SystemExit, match="interrupted"):
        script.main([])
    script.pip = lambda: 0
    script.main([])
    assert script.done == ["venv", "pip", "venv", "pip"]


def test_an_install_that_fails_offline_does_not_spoil_the_working_notebooks(script):
    script.main([])
    script.pip = lambda: 1
    with pytest.raises(SystemExit, match="Check your connection"):
        script.main(["test"])
    assert script.main([]) == 0
    assert script.done == ["venv", "pip", "pip"]


def test_an_old_python_is_told_so_plainly(script, monkeypatch):
    ast.parse((ROOT / "run.py").read_text(), feature_version=(3, 7))
    monkeypatch.setattr(sys, "version_info", (3, 9, 18))
    with pytest.raises(
        SystemExit, match=r"needs Python 3\.11 or newer, and this is Python 3\.9\.18"
    ):
        script.main([])
    assert script.done == []


def test_a_failing_step_fails_the_command(script, monkeypatch):
    monkeypatch.setattr(script, "run", lambda arguments, folder: 3 * ("check" in arguments))
    assert script.main(["lint"]) == 3


@pytest.mark.parametrize(
    ("arguments", "from_here"),
    [
        ("export slides", True),
        ("check bagels poker", True),
        ("refresh mine.ipynb", True),
        ("test -q poker::test_one", True),
        ("test -k poker", False),
        ("test", False),
        ("bench poker", False),
        ("lint", False),
    ],
)
def test_paths_start_where_the_user_stands(arguments, from_here, script, monkeypatch):
    here, folders = script.ROOT / "here", set()
    (here / "poker").mkdir(parents=True)
    monkeypatch.chdir(here)
    monkeypatch.setattr(script, "run", lambda step, folder: folders.add(folder))
    script.main(arguments.split())
    assert folders == {here if from_here else script.ROOT}


@pytest.mark.parametrize("packages", ["Lib/site-packages", "lib/python3.11/site-packages"])
def test_pips_link_to_the_project_names_none_of_its_folders(packages, script):
    link = script.VENV / packages / "_chance_workbook.pth"
    link.parent.mkdir(parents=True)
    link.write_text("C:/Users/José/workbook", "utf-8")
    script.main([])
    target = Path(link.read_text().strip())
    assert set(target.parts) == {".."}
    assert (link.parent / target).resolve() == script.ROOT


def test_an_unknown_command_lists_the_real_ones(script):
    with pytest.raises(SystemExit, match=r"python run\.py test"):
        script.main(["tset"])
