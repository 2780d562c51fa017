"""Animated GIFs, made with Pillow alone."""

from io import BytesIO

from PIL import Image, ImageOps

from helpers.display.quantizing import few_colours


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
