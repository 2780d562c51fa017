"""A panel as HTML that needs no Python, server or network."""

import base64
import json
from collections.abc import Sequence
from io import BytesIO
from typing import Any

from markupsafe import Markup
from PIL import Image

from helpers.display.quantizing import few_colours
from helpers.widgets.controls.sliders import Slider
from helpers.widgets.scripts import PAGE_SCRIPT, STYLE
from helpers.widgets.stage import Shot

_FRAGMENT = Markup(
    '<style>{style}</style><div class="cw-page" data-panel="{data}"></div>'
    '<noscript><img src="{still}" alt="{alt}" style="max-width:100%">{report}</noscript>'
    '<script type="module">{script}</script>'
)
_PAGE = Markup(
    '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
    '<meta name="viewport" content="width=device-width, initial-scale=1"><title>{}</title></head>'
    '<body style="max-width:880px;margin:1em auto;padding:0 0.5em;font-family:sans-serif">'
    "<main>{}</main></body></html>\n"
)


def embedded(shot: Shot, *, is_movie: bool) -> dict[str, Any]:
    """A shot for a page, in few bytes. A movie has too many frames to keep each one sharp."""
    image, file = Image.open(BytesIO(shot.png)), BytesIO()
    kind = "webp" if is_movie else "png"
    (image if is_movie else few_colours(image)).save(file, kind, quality=70, method=2)
    src = f"data:image/{kind};base64,{base64.b64encode(file.getvalue()).decode()}"
    return shot.face() | {"src": src}


def fragment(name: str, slider: Slider, shots: Sequence[dict[str, Any]], settings: str) -> str:
    """A slider with an embedded shot for each of its stops. The other settings are only stated."""
    data = {"name": name, "slider": slider.face() | {"main": True}, "settings": settings}
    still = shots[slider.nearest(slider.value)]
    return str(
        _FRAGMENT.format(
            style=Markup(STYLE),
            data=json.dumps(data | {"shots": shots}, ensure_ascii=False),
            still=still["src"],
            alt=still["alt"],
            report=Markup(still["report"]),
            script=Markup(PAGE_SCRIPT),
        )
    )


def whole_page(title: str, body: str) -> str:
    """A web page around a fragment."""
    return str(_PAGE.format(title, Markup(body)))
