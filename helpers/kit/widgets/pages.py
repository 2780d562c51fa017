"""A panel as HTML that needs no Python, server or network."""

import base64
import json
from collections.abc import Sequence
from io import BytesIO
from typing import Any

from markupsafe import Markup
from PIL import Image

from helpers.kit.figures.gif import few_colours
from helpers.kit.widgets.controls.sliders import Slider
from helpers.kit.widgets.scripts import PAGE_SCRIPT, STYLE
from helpers.kit.widgets.stage import Shot

READY = "text/vnd.chance-workbook.page+html"
"""The type of a notebook's output that can go into a page as it is."""

_IMAGE = Markup('<img class="cw-picture" src="{src}" alt="{alt}" width="{0}" height="{1}">')
_STILL = Markup(
    '<div class="cw-panel"><div class="cw-settings">{}</div><div>{}</div>{}'
    '<div class="cw-report">{}</div></div>'
)
_WITH_SLIDER = Markup('<div class="cw-page" data-panel="{}"><noscript>{}</noscript></div>')
_PAGE = Markup(
    '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
    '<meta name="viewport" content="width=device-width, initial-scale=1">'
    # The browser then fetches nothing, whatever a notebook's own HTML asks for.
    '<meta http-equiv="Content-Security-Policy" '
    "content=\"default-src data: blob: 'unsafe-inline' 'unsafe-eval'\">"
    "<title>{title}</title>{head}<style>{style}</style></head>\n"
    '<body><main>{body}</main>\n<script type="module">{script}</script></body></html>\n'
)
_PAGE_STYLE = """
body {
  max-width: 886px; margin: 1em auto 3em; padding: 0 10px; color: #1b1f24; background: #fff;
  font: 17px/1.5 system-ui, sans-serif; -webkit-text-size-adjust: 100%;
}
.cw-page .cw-settings { overflow-wrap: anywhere; }
@media (max-width: 600px) {
  body { font-size: 16px; }
  .cw-panel .cw-settings { font-size: 12px; }
  .cw-report tr:has(> :nth-child(4)) > * { white-space: nowrap; padding-inline: 0.4em !important; }
  .cw-page .cw-slider > :is([type="range"], button) { height: 44px; }
}
"""


def embedded(shot: Shot, *, is_movie: bool = False) -> dict[str, Any]:
    """A shot for a page, in few bytes. A movie has too many frames to keep each one sharp."""
    image, file = Image.open(BytesIO(shot.png)), BytesIO()
    if is_movie:
        image.save(file, "webp", quality=70, method=2)
    else:
        few_colours(image).save(file, "webp", lossless=True, quality=25, method=2)
    src = f"data:image/webp;base64,{base64.b64encode(file.getvalue()).decode()}"
    return shot.face() | {"src": src}


def image(shot: Shot) -> str:
    """A picture alone."""
    return str(_IMAGE.format(*shot.size, **embedded(shot)))


def still(shot: Shot, settings: str) -> str:
    """A panel with nothing to move: its settings, note, picture and report."""
    words = " · ".join(filter(None, ["This panel's controls work in the notebook", settings]))
    return _still(embedded(shot), words)


def fragment(name: str, slider: Slider, shots: Sequence[dict[str, Any]], settings: str) -> str:
    """A slider with an embedded shot for each of its stops. The other settings are only stated."""
    data = {"name": name, "slider": slider.face() | {"main": True}, "settings": settings}
    words = " · ".join(filter(None, [f"{slider.label}: {slider.words()}", settings]))
    without_script = Markup(_still(shots[slider.nearest(slider.value)], words))
    return str(
        _WITH_SLIDER.format(json.dumps(data | {"shots": shots}, ensure_ascii=False), without_script)
    )


def whole_page(title: str, body: str, *, head: str = "") -> str:
    """A web page around fragments, with the code and the style that they need."""
    style, script = Markup(STYLE + _PAGE_STYLE), Markup(PAGE_SCRIPT)
    return str(_PAGE.format(title=title, head=head, style=style, body=Markup(body), script=script))


def title_for(name: str) -> str:
    """A panel's name as the title of its page.

    >>> title_for("poker-convergence")
    'Poker convergence'
    """
    return name.replace("-", " ").capitalize()


def _still(face: dict[str, Any], settings: str) -> str:
    picture = _IMAGE.format(*face["size"], **face)
    return str(_STILL.format(settings, face["note"], picture, Markup(face["report"])))
