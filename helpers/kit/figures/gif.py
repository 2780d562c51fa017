"""Animated GIFs, made with Pillow alone, and the small palettes that they and small PNGs use."""

from io import BytesIO

import numpy as np
from PIL import Image, ImageOps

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


class Animation:
    """A GIF in the making: add its frames one at a time, then ask for its content.

    >>> animation = Animation()
    >>> for colour, seconds in [("red", 0.5), ("blue", 2)]:
    ...     animation.add(Image.new("RGB", (16, 9), colour), seconds)
    >>> Image.open(BytesIO(animation.content())).n_frames
    2
    """

    def __init__(self) -> None:
        self._frames: list[Image.Image] = []
        self._milliseconds: list[int] = []

    def add(self, frame: bytes | Image.Image, seconds: float) -> None:
        """Keep an image, or a PNG file's content, at a byte a pixel. The first sets the size."""
        image = Image.open(BytesIO(frame)) if isinstance(frame, bytes) else frame
        if self._frames and image.size != self._frames[0].size:
            image = ImageOps.pad(image.convert("RGB"), self._frames[0].size, color="white")
        self._frames.append(few_colours(image))
        self._milliseconds.append(round(1000 * seconds))

    def content(self) -> bytes:
        """The frames so far, as a file that loops for ever."""
        file, (first, *rest) = BytesIO(), self._frames
        # Pillow takes a list of pauses only if there are several frames.
        pauses = self._milliseconds if rest else self._milliseconds[0]
        first.save(file, "gif", save_all=True, append_images=rest, duration=pauses, loop=0)
        return file.getvalue()
