"""Dependencies point one way, and a folder's name says what may be imported there."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path

import nbformat
import pytest

import helpers
from helpers.kit.resources import NOTEBOOKS, TOPICS

PACKAGE = Path(helpers.__file__).parent
MODULES = {
    ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts): path
    for path in sorted(PACKAGE.rglob("*.py"))
}
WIDGETS = ("ipywidgets", "anywidget", "helpers.kit.widgets")
DRAWING = ("matplotlib", "helpers.kit.figures", "helpers.display")
ROOMS = ("simulation", "plots", "panels", "exercises")


def imports(source):
    """Every dotted name that the code imports, at the top or inside a function."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "relative imports would escape this test"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def forbidden(module):
    _, folder, room, *_ = [*module.split("."), ""]
    always = (*(f"helpers.{t}" for t in TOPICS if t != folder), "matplotlib.pyplot")
    panels, plots, exercises = (f"helpers.{folder}.{r}" for r in ("panels", "plots", "exercises"))
    if folder == "__init__" or room in ("widgets", "pages", "panels") or module.endswith("panels"):
        return always
    if room == "covers":  # A covered widget goes inside another. Panels fold themselves.
        return (*always, "helpers.kit.widgets")
    if room == "engine":
        above = (f"helpers.kit.{part}" for part in ("checking", "sampler", "trials"))
        return (*always, *WIDGETS, *DRAWING, *above)
    if room == "trials":
        return (*always, *WIDGETS, *DRAWING, "helpers.kit.checking")
    if folder not in TOPICS:
        return (*always, *WIDGETS)
    if room in ("plots", "exercises"):
        return (*always, *WIDGETS, panels, *[exercises] * (room == "plots"))
    # Drawing a frame is the movie lesson's very subject.
    return (*always, *WIDGETS, *(() if folder == "movie" else DRAWING), panels, plots, exercises)


@pytest.mark.parametrize("topic", TOPICS)
def test_every_topic_has_the_same_rooms(topic):
    assert [room for room in ROOMS if not is_module(f"helpers.{topic}.{room}")] == []


def test_no_modules_import_each_other_in_a_circle():
    def home(name):
        return name if name in MODULES else name.rpartition(".")[0]

    needs = {m: set(map(home, imports(p.read_text("utf-8")))) for m, p in MODULES.items()}
    assert set(TopologicalSorter(needs).static_order()) >= set(MODULES)


def test_no_module_imports_against_the_flow():
    wrong = [
        (module, name)
        for module, path in MODULES.items()
        for name in imports(path.read_text("utf-8"))
        if any(f"{name}.".startswith(f"{banned}.") for banned in forbidden(module))
    ]
    assert wrong == []


def test_computing_loads_no_drawing_widgets_or_dask():
    script = (
        "import sys; from helpers import bagels, boggle, integration, poker, three_card\n"
        "poker.simulate(10, seed=1).table\n"
        "print(*{'matplotlib', 'ipywidgets', 'dask'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b""


@pytest.mark.parametrize("path", sorted(NOTEBOOKS.glob("0[1-9]*.ipynb")), ids=lambda p: p.stem)
def test_a_notebook_uses_only_public_names(path):
    code = "\n".join(c.source for c in nbformat.read(path, 4).cells if c.cell_type == "code")
    used = {name for name in imports(code) if name.startswith("helpers.")}
    modules = {name.rpartition(".")[2]: name for name in used if is_module(name)}
    used |= {
        f"{modules[node.value.id]}.{node.attr}"
        for node in ast.walk(ast.parse(code))
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") in modules
    }
    names = [name.rpartition(".") for name in used if not is_module(name)]
    assert names
    assert [name for home, _, name in names if name not in import_module(home).__all__] == []


def is_module(name):
    return name in MODULES or f"{name}.__init__" in MODULES
