"""Starting JupyterLab for a classroom. Its token and loopback defaults are left alone."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from helpers.display.covers import STYLE_SHEET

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
