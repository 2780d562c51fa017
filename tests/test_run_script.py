"""run.py, with pip, uv and venv replaced by a recorder. CI itself runs it with the real ones."""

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
    module.done, module.pip, module.uv, module.config = [], lambda: 0, lambda: 0, ""

    def call(command, cwd=None, env=None):
        if command[1] == "-c" or command[-1] == "uv":
            return 0
        module.done.append(command[2])
        module.given = env
        module.VENV.mkdir(exist_ok=True)
        return getattr(module, command[2], lambda: 0)()

    monkeypatch.setattr(module.subprocess, "check_output", lambda *_, **__: module.config)
    monkeypatch.setattr(module.subprocess, "call", call)
    monkeypatch.setattr(module, "run", lambda arguments, folder: 0)
    return module


def test_it_installs_once_and_again_when_the_requirements_change(script):
    assert script.main([]) == script.main([]) == 0
    assert script.done == ["venv", "uv"]
    (script.ROOT / "requirements.txt").write_text("numpy")
    script.main([])
    assert script.done == ["venv", "uv", "uv"]


def test_the_tests_install_covers_the_notebooks_too(script):
    script.main(["test"])
    script.main([])
    assert script.done == ["venv", "uv"]


def test_an_interrupted_install_starts_afresh(script):
    def interrupt():
        raise KeyboardInterrupt

    script.uv = interrupt
    with pytest.raises(SystemExit, match="interrupted"):
        script.main([])
    script.uv = lambda: 0
    script.main([])
    assert script.done == ["venv", "uv", "venv", "uv"]


def test_pip_takes_over_where_uv_fails(script):
    script.uv = lambda: 2
    assert script.main([]) == script.main([]) == 0
    assert script.done == ["venv", "uv", "pip"]


@pytest.mark.parametrize(
    ("log", "cause"),
    [
        ("after connection broken by 'NewConnectionError'\nNo matching distribution", "connection"),
        ("connection broken by SSLError [SSL: CERTIFICATE_VERIFY_FAILED]", "certificate"),
        ("ERROR: No matching distribution found for pyyaml", "no ready-built version"),
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("OSError: [WinError 5] Access is denied", "Close JupyterLab"),
        ("something new", "install.log"),
    ],
)
def test_a_failed_install_names_its_cause_and_spoils_nothing(log, cause, script):
    script.main([])
    script.uv, script.pip = lambda: 2, lambda: bool(script.LOG.write_text(log))
    with pytest.raises(SystemExit, match=cause):
        script.main(["test"])
    assert script.main([]) == 0
    assert script.done == ["venv", "uv", "uv", "pip"]


def test_a_path_that_is_too_long_is_refused_before_anything_is_fetched(script):
    script.DEEPEST = 5000
    with pytest.raises(SystemExit, match="path of this folder is too long"):
        script.main([])
    assert script.done == ["venv"]


def test_uv_is_sent_to_the_mirror_that_pip_would_use(script):
    script.config = (
        ":env:.index-url='http://localhost/near'\n"
        "global.index-url='http://localhost/far'\n"
        "global.trusted-host='localhost'\n"
        "install.find-links='\\n/one\\n/two'\n"
        "freeze.proxy='http://localhost/unused'\n"
    )
    script.main([])
    assert script.given["UV_DEFAULT_INDEX"] == "http://localhost/near"
    assert script.given["UV_INSECURE_HOST"] == "localhost"
    assert script.given["UV_FIND_LINKS"] == "/one,/two"
    assert "unused" not in script.given.get("ALL_PROXY", "")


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
    (cached := link.with_name("cached")).hardlink_to(link)
    script.main([])
    assert "José" in cached.read_text("utf-8")
    target = Path(link.read_text().strip())
    assert set(target.parts) == {".."}
    assert (link.parent / target).resolve() == script.ROOT


def test_an_unknown_command_lists_the_real_ones(script):
    with pytest.raises(SystemExit, match=r"python run\.py test"):
        script.main(["tset"])
