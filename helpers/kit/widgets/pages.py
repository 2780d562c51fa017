"""A panel as HTML that needs no Python, server or network."""

import base64
import json
from collections.abc import Container, Mapping, Sequence
from dataclasses import replace
from io import BytesIO
from math import inf
from typing import Any, TypeAlias

from markupsafe import Markup
from matplotlib.figure import Figure
from PIL import Image

from helpers.kit.figures.gif import few_colours
from helpers.kit.figures.lettering import all_texts, written
from helpers.kit.figures.margins import is_chart
from helpers.kit.phrases import counted
from helpers.kit.widgets import PAGE_SCRIPT, PAGE_STYLE
from helpers.kit.widgets.controls import ControlRows
from helpers.kit.widgets.controls.basic import Chips, Control, Menu, TickBox, Trigger
from helpers.kit.widgets.controls.sliders import NumberSlider, Slider
from helpers.kit.widgets.stage import Shot
from helpers.kit.widgets.work import View

Values: TypeAlias = dict[str, Any]
"""A control's values by their words: first the one that it has, then any others."""
READY = "text/vnd.chance-workbook.page+html"
"""The type of a notebook's output that can go into a page as it is."""

PHONE_PIXELS, SMALLEST_LETTER_PIXELS = 370, 8
PAGE_INCHES, PAGE_TEXT_SCALE = 7.2, 1.3
"""For a phone's sake, a page's pictures are narrower than a notebook's, with larger type."""

_IMAGE = Markup(
    '<div class="cw-frame{wide}"><img class="cw-picture" src="{src}" alt="{alt}" '
    'width="{size[0]}" height="{size[1]}" style="min-width:{least}px"></div>'
)
_STILL = Markup(
    '<div class="cw-panel"><div class="cw-settings">{}</div><div>{}</div>{}'
    '<div class="cw-report">{}</div></div>'
)
_PANEL = Markup('<div class="cw-page mathjax_ignore" data-fixed="{}" data-told="{}"{}>{}</div>')
_PAGE = Markup(
    '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
    '<meta name="viewport" content="width=device-width, initial-scale=1">'
    # The browser then fetches nothing, whatever a notebook's own HTML asks for.
    '<meta http-equiv="Content-Security-Policy" '
    "content=\"default-src data: blob: 'unsafe-inline' 'unsafe-eval'\">"
    "<title>{title}</title>{head}<style>{style}</style></head>\n"
    '<body><main>{body}</main>\n<script type="module">{script}</script></body></html>\n'
)


def embedded(view: View, *, is_movie: bool = False, **look: Any) -> dict[str, Any]:
    """A view for a page, in few bytes. A movie has too many frames to lay out or keep sharp."""
    picture, (width, height) = view.picture, view.picture.get_size_inches()
    if width > PAGE_INCHES and not (is_movie or look.get("size")):
        # A chart gains height for its larger type. A drawing only needs room for its heading.
        body = height * PAGE_INCHES / width
        height = min(1.67 * body, body + 3) if any(map(is_chart, picture.axes)) else body + 0.7
        look = {
            "size": (PAGE_INCHES, min(max(height, 1.5), 60)),
            "text_scale": PAGE_TEXT_SCALE,
        } | look
    picture = picture.restyled(**look) if look else picture
    shot, file = Shot.of(replace(view, picture=picture)), BytesIO()
    image = Image.open(
        BytesIO(picture.export("png", dpi=look["dpi"]) if "dpi" in look else shot.png)
    )
    if is_movie:
        image.save(file, "webp", quality=70, method=2)
    else:
        few_colours(image).save(file, "webp", lossless=True, quality=25, method=2)
    src = f"data:image/webp;base64,{base64.b64encode(file.getvalue()).decode()}"
    return shot.face() | {"src": src, "least": least_width(picture)}


def least_width(figure: Figure) -> int:
    """How many pixels wide a figure must be for its lettering to be read. 0 if a phone has them."""
    texts = [*written(figure.texts), *(text for ax in figure.axes for text in all_texts(ax))]
    points = min((float(text.get_fontsize()) for text in texts), default=inf)
    pixels = round(SMALLEST_LETTER_PIXELS * 72 * figure.get_figwidth() / points)
    return min(pixels, 2 * PHONE_PIXELS) if pixels > PHONE_PIXELS else 0


def image(shot: Mapping[str, Any]) -> Markup:
    """A picture alone. If the screen is too narrow for its lettering, it scrolls sideways."""
    return _IMAGE.format(**shot, wide=" cw-wide" if shot["least"] else "")


def fragment(
    name: str,
    form: ControlRows,
    made: Mapping[str, Values],
    shots: Mapping[tuple[str, ...], dict[str, Any]],
    faults: Sequence[str],
) -> str:
    """A panel with a shot for each combination of the values made. The rest is shown as fixed.

    data-fixed has the labels of what does not work here, and data-told what the export is to say.
    """
    working = {each: form.controls[each] for each in made if len(made[each]) > 1}
    rows = [
        _face(control, made[n]) | {"main": n == form.main_name} for n, control in working.items()
    ]
    idle = [part for part in form.parts if not (part.hidden or part in working.values())]
    buttons = ", ".join(part.label for part in idle if isinstance(part, Trigger))
    fewer = ", ".join(c.label for n, c in working.items() if len(made[n]) < _count(c))
    ending = [buttons and f"In the notebook only: {buttons}."]
    ending += [fewer and f"The notebook has more values of {fewer}."]

    def words(shot: Mapping[str, Any], but: Container[str]) -> str:
        fixed = " · ".join(said for each, said in shot["fixed"].items() if each not in but)
        return "\n".join(
            filter(None, [fixed and f"Fixed on this page: {fixed}", " ".join(ending).strip()])
        )

    first = next(iter(shots.values()))
    html = _STILL.format(words(first, ()), first["note"], image(first), Markup(first["report"]))
    data = Markup()
    if working:
        listed = [
            (first | shot | {"fixed": words(first | shot, working)})
            | {"key": [said for each, said in zip(made, key, strict=True) if each in working]}
            for key, shot in shots.items()
        ]
        panel = json.dumps({"name": name, "faces": rows, "shots": listed}, ensure_ascii=False)
        data = Markup(' data-panel="{}"').format(panel)
        html = Markup("<noscript>{}</noscript>").format(html)
    labels = [part.label for part in idle]
    told = [f"On the page, {name} has {counted(len(shots), 'picture')}."]
    told += [f"Fixed: {', '.join(labels)}." * bool(labels), f"Thinned: {fewer}." * bool(fewer)]
    labels += [chip for part in idle if isinstance(part, Chips) for chip in part.names]
    labels += ["Stop"] if form.main_name in working else ["Stop", "Sweep"]
    said = " ".join(filter(None, [*told, *faults]))
    return str(_PANEL.format(json.dumps(labels), said, data, html))


def _face(control: Control, values: Values) -> dict[str, Any]:
    """A control that has only these values. A box for text becomes a menu."""
    if isinstance(control, TickBox):
        return control.face() | {"value": next(iter(values.values()))}
    now = next(iter(values))
    if isinstance(control, Slider):
        place = float if isinstance(control, NumberSlider) else control.nearest
        texts = sorted(values, key=lambda words: place(values[words]))
        slider = Slider(control.label, texts, now, max(control.width or 0, 260), texts)
        slider.frame_seconds = control.frame_seconds
        return slider.face()
    texts = [text for text, _ in control.choices] if isinstance(control, Menu) else []
    in_order = [text for text in dict.fromkeys([*texts, *values]) if text in values]
    return Menu(control.label, in_order, now, 0).face()


def _count(control: Control) -> float:
    """How many values it has in the notebook."""
    if isinstance(control, Slider | Menu):
        return len(control.stops if isinstance(control, Slider) else control.choices)
    return 2 if isinstance(control, TickBox) else inf


def whole_page(title: str, body: str, *, head: str = "") -> str:
    """A web page around fragments, with the code and the style that they need."""
    style, script = Markup(PAGE_STYLE), Markup(PAGE_SCRIPT)
    return str(_PAGE.format(title=title, head=head, style=style, body=Markup(body), script=script))


def own_page(name: str, fragment: str, title: str | None = None) -> bytes:
    """A file that holds one panel alone."""
    return whole_page(title or name.replace("-", " ").capitalize(), fragment).encode()
