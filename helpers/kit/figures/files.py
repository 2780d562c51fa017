"""A figure as the bytes of a file. The same run always gives the same bytes."""

from io import BytesIO
from typing import Any

from matplotlib.figure import Figure

SLIDE_DPI = 200


def figure_bytes(
    figure: Figure, kind: str, *, title: str, description: str, dpi: int = SLIDE_DPI
) -> bytes:
    """A figure as a PNG, SVG or PDF file, with no date in it."""
    details: dict[str, dict[str, Any]] = {
        "png": {"Description": description, "Software": "Chance Workbook"},
        "svg": {"Description": description, "Creator": "Chance Workbook", "Date": None},
        "pdf": {"Subject": description, "Creator": "Chance Workbook", "CreationDate": None},
    }
    file = BytesIO()
    figure.savefig(file, format=kind, dpi=dpi, metadata={"Title": title, **details[kind]})
    return file.getvalue()
