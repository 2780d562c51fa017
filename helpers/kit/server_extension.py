"""A Jupyter server extension that saves each panel as its picture and words.

A panel's outputs are a live widget and stills of what it shows. The widget dies with the kernel,
and a notebook saved with it reopens with "model not found". Other outputs are left as they are.
"""

from typing import Any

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
    server.contents_manager.register_pre_save_hook(_before_save)
