import gc
import os
import sys
from collections import Counter
from pathlib import Path
from types import ModuleType

import pytest
from hypothesis import settings

# The workers and their kernels inherit these. Each has one core, where more threads only contend.
for library in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"):
    os.environ.setdefault(library, "1")
# The tests start many processes, and each would otherwise compile the helpers again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=100
)
settings.load_profile("seeded")

pytest_plugins = ["tests.sockets"]
collect_ignore = ["notebooks/assignments"]  # The starter programs are unfinished on purpose.


@pytest.fixture
def editor(monkeypatch):
    from tests.kit.widgets.editor import Editor  # Few tests need the widgets that this loads.

    made = Editor(monkeypatch)
    yield made
    made.close()


@pytest.fixture(autouse=True)
def no_shell_is_left():
    """Publishing an output starts an IPython shell, which later tests would take for a notebook."""
    yield
    assert "IPython" not in sys.modules or sys.modules["IPython"].get_ipython() is None


def pytest_addoption(parser):
    parser.addoption("--exhaustive", action="store_true", help="run only the long tests")


def pytest_configure(config):
    config.option.nbval_sanitize_with = str(Path(__file__).parent / "tests/notebooks/nbval.cfg")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    wanted = config.getoption("--exhaustive")
    chosen = [item for item in items if bool(item.get_closest_marker("exhaustive")) == wanted]
    sizes = Counter(item.path for item in chosen)

    def turn(item):
        """Notebooks first, and long files before short, so that the workers finish together.

        The browser comes last: while it is open, Playwright's event loop counts as running, and a
        panel in any other test would take it for a kernel's.
        """
        in_browser = item.path.parent.name == "browser"
        return in_browser, item.path.suffix != ".ipynb", -sizes[item.path], item.path

    items[:] = sorted(chosen, key=turn)


def pytest_collection_finish():
    """What is loaded by now stays to the end, so the collector need not look through it again."""
    gc.collect()
    gc.freeze()


@pytest.fixture
def outside(monkeypatch):
    """An installed library, which a trial's private copy does not reach into."""
    module = ModuleType("outside")
    module.__file__, module.calls = "/site-packages/outside.py", []
    monkeypatch.setitem(sys.modules, "outside", module)
    return module
