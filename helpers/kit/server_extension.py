"""A Jupyter server extension: it saves each panel as its stills, and upgrades what it opens.

A panel's outputs are a live widget and stills of what it shows. The widget dies with the kernel,
and a notebook saved with it reopens with "model not found". Other outputs are left as they are.
"""

from inspect import iscoroutinefunction
from pathlib import Path
from typing import Any

from helpers.kit.records import upgrade

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
PANEL_MARK = "chance_workbook_panel"


def keep_pictures(notebook: dict[str, Any]) -> None:
    """Drop the live widget from every panel's outputs."""
    for cell in notebook.get("cells", []):
        outputs = cell.get("outputs", [])
        for output in [each for each in outputs if PANEL_MARK in each.get("metadata", {})]:
            output["data"].pop(WIDGET_VIEW, None)
            if not output["data"]:
                outputs.remove(output)


def _before_save(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") == "notebook" and isinstance(model.get("content"), dict):
        keep_pictures(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    manager = server.contents_manager
    manager.register_pre_save_hook(_before_save)
    read = manager.get  # Jupyter has no hook for opening a notebook.

    def upgraded(model: dict[str, Any]) -> dict[str, Any]:
        if model["type"] == "notebook" and model["content"]:
            upgrade(model["content"], Path(server.root_dir, model["path"]).parent)
        return model

    async def get_later(*arguments: Any, **options: Any) -> dict[str, Any]:
        return upgraded(await read(*arguments, **options))

    def get(*arguments: Any, **options: Any) -> dict[str, Any]:
        return upgraded(read(*arguments, **options))

    manager.get = get_later if iscoroutinefunction(read) else get
