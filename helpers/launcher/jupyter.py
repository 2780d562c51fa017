"""Starting JupyterLab for a classroom. Its token and loopback defaults are left alone."""

import os
import sys
from pathlib import Path
from typing import Any

START_PAGE = "00_start_here.ipynb"
_ANNOUNCEMENTS = "@jupyterlab/apputils-extension:announcements"


def lab_command(folder: Path) -> list[str]:
    """The command that opens JupyterLab on a folder, at the start page if it is there."""
    command = [
        *(sys.executable, "-P", "-m", "helpers.launcher.jupyter"),
        f"--ServerApp.root_dir={folder}",
        "--LabApp.extension_manager=readonly",  # The other manager goes online.
    ]
    if (folder / START_PAGE).exists():
        command.append(f"--LabApp.default_url=/lab/tree/{START_PAGE}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")  # Containers often have no other user.
    return command


def _without_news(_: object, page: dict[str, Any]) -> dict[str, Any]:
    """Turn off the news pop-up and the update check, for this launch only."""
    return page | {"disabledExtensions": [*page.get("disabledExtensions", []), _ANNOUNCEMENTS]}


if __name__ == "__main__":
    from jupyterlab.labapp import LabApp

    settings = {"page_config_hook": _without_news}
    LabApp.initialize_server(sys.argv[1:], tornado_settings=settings).start()
