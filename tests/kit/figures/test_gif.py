from io import BytesIO

import pytest
from PIL import Image, ImageSequence

from helpers.kit.figures.gif import Animation


def frames_of(content):
    with Image.open(BytesIO(content)) as gif:
        assert gif.info["loop"] == 0
        return [(f.convert("RGB"), f.info["duration"]) for f in ImageSequence.Iterator(gif)]


@pytest.mark.parametrize("colours", [["red"], ["red", "blue"]], ids=len)
def test_an_animation_loops_through_images_and_png_files_of_any_size(colours):
    animation, png = Animation(), BytesIO()
    animation.add(Image.new("RGB", (16, 8), "red"), 0.25)
    for colour in colours[1:]:
        Image.new("RGBA", (64, 32), colour).save(png, "png")
        animation.add(png.getvalue(), 2)
    seen = [(f.size, f.getpixel((8, 4)), pause) for f, pause in frames_of(animation.content())]
    assert seen == [((16, 8), (255, 0, 0), 250), ((16, 8), (0, 0, 255), 2000)][: len(colours)]
