"""Running a notebook from the top in a kernel of its own, and saying where it failed."""

import logging
import os
import re
import shutil
import warnings
from contextlib import suppress
from pathlib import Path
from subprocess import DEVNULL
from typing import Any

import nbformat
import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbconvert.filters.ansi import strip_ansi
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

import helpers
from helpers.kit.inputs import InputError
from helpers.kit.launcher import name_clashes
from helpers.kit.pages.web_page import removed, tags
from helpers.kit.records import STATE, upgrade

MOST_COPIED_FILES, MOST_COPIED_BYTES = 2000, 200_000_000
MOST_PRINTED = 5_000_000
"""Characters from one cell. A loop that prints for ever would fill the memory before its time."""

_SETUP = """import sys
sys.path.append({home!r})
from helpers.kit.widgets.capture import Capture
Capture(get_ipython(), {plots!r})
del sys, Capture"""
_SKIP = "To keep its saved output and not run it, give the cell the tag skip-execution."
_QUIET = logging.Logger(__name__, logging.CRITICAL)  # Failures are reported in our own words.


class Runner(NotebookClient):
    """Runs a notebook in its folder, or in a copy of that in scratch. Its plots go to plots."""

    def __init__(
        self, path: Path, plots: Path | None, seconds: int, scratch: Path | None = None
    ) -> None:
        super().__init__(
            read_notebook(path),
            iopub_timeout=60,
            raise_on_iopub_timeout=True,
            allow_errors=True,
            coalesce_streams=True,
            store_widget_state=False,
            log=_QUIET,
        )
        upgrade(self.nb, path.parent)
        self.path, self.plots, self._seconds = path, plots, seconds
        self.folder, self._scratch = path.parent, scratch
        self.progress = f"{path.name}: starting"
        self._printed, self._stopped = 0, ""
        self.on_cell_executed = self._hear_reply
        self.widget_registry = {}  # So what an Output widget would hold stays under its cell.

    def run(self) -> str:
        """Fill in the outputs of self.nb. Give any failure, in words to follow its name."""
        cells = self.nb.cells
        if self._stopped or not any(cell.cell_type == "code" for cell in cells):
            return ""
        try:
            self.folder = working_copy(self.folder, self._scratch) if self._scratch else self.folder
        except OSError as error:
            return f": its folder was not copied. {error}. Try --in-place."
        try:
            self._start_kernel()
            with self.setup_kernel():
                if fault := self._set_up():
                    return f": {next(name_clashes(self.path.parent), fault)}"
                self.timeout = self._seconds
                for index, cell in enumerate(cells):
                    self.progress = f"{self.path.name}: cell {index + 1} of {len(cells)}"
                    if fault := self._stopped or self._run_cell(cell, index):
                        return f", {_place(cells, index)}\n  {fault}"
        except RuntimeError as error:
            return f": Python could not be started for it. {error}"
        return ""

    def stop(self, reason: str) -> None:
        """End the run, from any thread."""
        self._stopped = self._stopped or reason
        if pid := getattr(getattr(self.km, "provisioner", None), "pid", None):
            with suppress(psutil.Error):
                psutil.Process(pid).kill()

    def output(self, outs: list[NotebookNode], msg: dict[str, Any], *rest: Any) -> Any:
        """Keep an output, unless the cell has printed too much."""
        self._printed += len(msg["content"].get("text", ""))
        if self._printed > MOST_PRINTED:
            return self.stop("It printed too much for a page. Does a loop never end?")
        return super().output(outs, msg, *rest)

    def _start_kernel(self, tries: int = 3) -> None:
        """A kernel dies if another program takes one of its ports as it starts, so try again."""
        # With nowhere to look for kernels, Jupyter falls back on the Python that is running.
        self.km = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
        self.km.log = _QUIET
        env = {name: value for name, value in os.environ.items() if name != "MPLBACKEND"}
        self.start_new_kernel(cwd=self.folder, env=env, stdout=DEVNULL, stderr=DEVNULL)
        try:
            self.start_new_kernel_client()
        except RuntimeError:
            if self._stopped or tries == 1:
                raise
            self._start_kernel(tries - 1)

    def _set_up(self) -> str:
        home = str(Path(helpers.__file__).parent.parent)
        cell = new_code_cell(_SETUP.format(home=home, plots=self.plots and str(self.plots)))
        self.nb.cells.append(cell)
        self.execute_cell(cell, -1, store_history=False)
        return _error_in(self.nb.cells.pop())

    def _run_cell(self, cell: NotebookNode, index: int) -> str:
        """Run a cell, and say what went wrong if anything did."""
        self._printed = 0
        if self.kc:  # As JupyterLab does, so that panels are as they were saved.
            page = {"tags": tags(cell), "shown": not removed(cell) & {"cell", "output"}}
            self.kc.session.metadata = {
                "cellId": cell.get("id"),
                STATE: cell.metadata.get(STATE),
                "page": page,
            }
        try:
            self.execute_cell(cell, index)
        except CellTimeoutError:
            self.stop(
                f"It had not finished after {self.timeout:,} s. Does a loop never end? "
                "If it only needs longer, raise --timeout."
            )
        except DeadKernelError:
            self.stop("Python stopped altogether. It may have run out of memory.")
        excused = {"raises-exception", "skip-execution"} & set(tags(cell))
        return self._stopped or ("" if excused else _error_in(cell))

    def _hear_reply(self, execute_reply: dict[str, Any], **_: Any) -> None:
        if any(
            each["source"] == "ask_exit" for each in execute_reply["content"].get("payload", [])
        ):
            self.stop(f"It calls exit(). {_SKIP}")


def read_notebook(path: Path) -> NotebookNode:
    """A Python notebook, in today's format."""
    try:
        with warnings.catch_warnings(action="ignore"):  # Such as that its cells lack ids.
            notebook: NotebookNode = nbformat.reads(path.read_text("utf-8-sig"), 4)
        if not all(cell.cell_type and isinstance(cell.source, str) for cell in notebook.cells):
            raise ValueError
    except OSError as error:
        raise InputError(f"Could not read {path}: {error.strerror}.") from error
    except Exception as error:  # nbformat raises whatever a damaged file happens to cause.
        raise InputError(f"{path} is not a Jupyter notebook, or it is damaged.") from error
    language = notebook.metadata.get("kernelspec", {}).get("language", "python")
    if not language.lower().startswith("python"):
        raise InputError(f"{path} is written in {language}. Only Python notebooks can be exported.")
    return notebook


def working_copy(home: Path, scratch: Path) -> Path:
    """A copy of a notebook's folder, so that what its cells write replaces nothing of the user's.

    The nearest files are copied first. Hidden folders, whatever is past the limits, and the
    folder's surroundings are only linked, so that a cell can still read ../data.
    """
    home = home.resolve()
    copy = scratch / home.relative_to(home.anchor)
    copy.mkdir(parents=True)
    files, size = 0, 0
    folders = [(home, copy), *zip(home.parents, copy.parents, strict=False)]
    for real, twin in folders:
        for entry in sorted(real.glob("*")):
            with suppress(OSError):  # It cannot be read, or Windows allows no links.
                files += (inside := real.is_relative_to(home))
                wanted = inside and files <= MOST_COPIED_FILES and entry != scratch.resolve()
                made = twin / entry.name
                if wanted and entry.is_file() and size + entry.stat().st_size <= MOST_COPIED_BYTES:
                    size += Path(shutil.copy2(entry, made)).stat().st_size
                elif wanted and entry.is_dir() and not (entry.is_symlink() or entry.name[0] == "."):
                    made.mkdir()
                    folders.append((entry, made))
                else:
                    made.symlink_to(entry, entry.is_dir())
    return copy


def _error_in(cell: NotebookNode) -> str:
    """A cell's error and its line. A cell whose picture cannot be drawn has one too."""
    for error in (each for each in cell.get("outputs", []) if each.output_type == "error"):
        words = f"{error.ename}: {error.evalue}"
        if error.ename == "StdinNotImplementedError":
            words = f"It waits for someone to type. {_SKIP}"
        trace, lines = strip_ansi("\n".join(error.traceback)), cell.source.split("\n")
        found = re.search(rf"In ?\[{cell.execution_count}\], line (\d+)", trace)
        if found and int(found[1]) <= len(lines):
            return f"line {found[1]}: {lines[int(found[1]) - 1].strip()}\n  {words}"
        return words
    return ""


def _place(cells: list[NotebookNode], index: int) -> str:
    """Where a cell is. They are counted as JupyterLab counts them, with the text cells."""
    text = "\n".join(cell.source for cell in cells[:index] if cell.cell_type == "markdown")
    headings = re.findall(r"^#+ +(.+)", text, re.MULTILINE)
    under = f' under "{headings[-1]}"' if headings else ""
    first_line = cells[index].source.strip().partition("\n")[0]
    return f"cell {index + 1}{under}, which begins: {first_line}"
