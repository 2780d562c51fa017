"""Reducing a picture to a palette, for GIFs and for small PNGs."""

import numpy as np
from PIL import Image

COLOURS = 255  # A GIF keeps one more for "unchanged".
KEPT = 150


def few_colours(image: Image.Image) -> Image.Image:
    """The image in at most 255 colours.

    The commonest colours stay exact, so that flat areas neither change shade nor flicker from
    frame to frame. The rest of the palette is spread over edges and small details.

    >>> few_colours(Image.new("RGB", (2, 2), (253, 254, 255))).convert("RGB").getpixel((0, 0))
    (253, 254, 255)
    """
    rgb = image.convert("RGB")
    codes = np.asarray(rgb.convert("RGBX")).view("<u4")[..., 0]
    seen, counts = np.unique(codes, return_counts=True)
    common = np.sort(seen[np.argsort(counts, kind="stable")[-KEPT:]])
    places = np.searchsorted(common, codes).clip(max=len(common) - 1)

    rough = rgb.quantize(COLOURS - KEPT, Image.Quantize.FASTOCTREE)
    indices = np.where(common[places] == codes, places, np.asarray(rough) + len(common))
    reduced = Image.fromarray(indices.astype(np.uint8))
    exact = common.view(np.uint8).reshape(-1, 4)[:, :3].ravel().tolist()
    reduced.putpalette([*exact, *(rough.getpalette() or [])[: 3 * (COLOURS - KEPT)]])
    return reduced
