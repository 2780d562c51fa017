"""Giving a user their own copies of the notebooks, and opening them in JupyterLab.

The server's token and loopback defaults are left alone.
"""

import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import helpers
from helpers.kit.covers import STYLE_SHEET
from helpers.kit.files import write_file
from helpers.kit.inputs import InputError
from helpers.kit.phrases import counted
from helpers.kit.resources import NOTEBOOKS


def copy_notebooks(folder: Path) -> Iterator[str]:
    """Copy whatever the folder lacks, yielding lines that say what happened."""
    copied = 0
    for original in _originals():
        target = folder / original.relative_to(NOTEBOOKS)
        is_notebook = original.suffix == ".ipynb"
        try:
            if not (target.exists() or target.is_symlink()):
                write_file(target, original.read_bytes())
                copied += is_notebook
            elif is_notebook and not _same(target, original):
                yield (
                    f"Kept your {target.name}, which differs from the packaged one. "
                    "Rename yours to get a fresh copy."
                )
        except OSError as error:
            reason = f"Could not use {target}: {error.strerror}." if error.strerror else str(error)
            raise InputError(f"{reason} Choose another folder.") from error
    if copied:
        yield f"Copied {counted(copied, 'notebook')} to {folder}"
    else:
        yield f"The notebooks are in {folder}"


def name_clashes(folder: Path) -> Iterator[str]:
    """A warning for each of the user's files that ``import helpers`` could load by mistake."""
    for place in (folder, folder / "assignments"):
        for own in (place / "helpers.py", place / "helpers" / "__init__.py"):
            if own.is_file() and not own.samefile(helpers.__file__):
                clash = own if own.name == "helpers.py" else own.parent
                yield (
                    f"Rename {clash}, say to my_{clash.name}. The lessons import a package "
                    "called helpers, and Python can load only one thing of that name."
                )


def _originals() -> list[Path]:
    patterns = ("*.ipynb", "pictures/*.png", "assignments/**/*")
    return sorted(
        path
        for pattern in patterns
        for path in NOTEBOOKS.glob(pattern)
        if path.is_file()
        and not any(
            part.startswith((".", "__pycache__")) for part in path.relative_to(NOTEBOOKS).parts
        )
    )


def _same(target: Path, original: Path) -> bool:
    """Whether the cells say the same. Jupyter rewrites a notebook that was only opened or run."""
    try:
        ours, theirs = (json.loads(path.read_bytes())["cells"] for path in (original, target))
        return ["".join(c["source"]) for c in ours] == ["".join(c["source"]) for c in theirs]
    except (OSError, ValueError, LookupError, TypeError):
        return False


START_PAGE = "00_start_here.ipynb"
_ANNOUNCEMENTS = "@jupyterlab/apputils-extension:announcements"


def launch(folder: Path, extras: Sequence[str] = ()) -> None:
    """Serve a folder until the user quits, opening the browser at the start page."""
    from jupyterlab.labapp import LabApp

    options = [
        f"--ServerApp.root_dir={folder}",
        f"--LabApp.default_url=/lab/tree/{START_PAGE}",
        "--LabApp.extension_manager=readonly",  # The other manager goes online.
        "--LabApp.custom_css=True",
        *extras,
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.append("--allow-root")  # Containers often have no other user.
    settings = {
        "page_config_hook": _without_news,
        "static_custom_path": [str(STYLE_SHEET.parent)],
    }
    LabApp.initialize_server(options, tornado_settings=settings).start()


def _without_news(_: object, page: dict[str, Any]) -> dict[str, Any]:
    """Turn off the news pop-up and the update check, for this launch only."""
    return page | {"disabledExtensions": [*page.get("disabledExtensions", []), _ANNOUNCEMENTS]}
