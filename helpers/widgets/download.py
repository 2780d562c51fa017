"""Handing a file to the browser, which also works when the kernel is on another machine."""

import base64
import json
import uuid
from pathlib import PurePath

import ipywidgets as widgets

from helpers.display.files import MEDIA_TYPES

# Jupyter reruns the script whenever it redraws the output, so each download has a one-use ticket.
_SCRIPT = """{
  const [ticket, name, address] = %s;
  const used = (window.chanceWorkbookDownloads ??= new Set());
  if (!used.has(ticket)) {
    used.add(ticket);
    Object.assign(document.createElement("a"), {download: name, href: address}).click();
  }
}"""


class Downloader(widgets.Output):  # type: ignore[misc]
    """An invisible widget that starts downloads."""

    def __init__(self) -> None:
        super().__init__(layout={"display": "none"})

    def send_file(self, name: str, content: bytes) -> None:
        """Download the content under this file name."""
        media_type = MEDIA_TYPES[PurePath(name).suffix[1:]]
        address = f"data:{media_type};base64,{base64.b64encode(content).decode()}"
        script = _SCRIPT % json.dumps([uuid.uuid4().hex, name, address])
        data = {"application/javascript": script}
        self.outputs = ({"output_type": "display_data", "data": data, "metadata": {}},)
