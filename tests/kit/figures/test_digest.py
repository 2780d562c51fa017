import pytest

from helpers.kit.figures.digest import digest
from helpers.kit.figures.picture import new_picture

DRAWINGS = {
    "line": lambda ax, y: ax.plot([1, 10**8], [1e-6, y * 1e-6]),
    "bar": lambda ax, y: ax.bar([0], [y]),
    "scatter": lambda ax, y: ax.scatter([0, 1], [0, y]),
    "band": lambda ax, y: ax.fill_between([0, 1], 0, [1, y]),
    "segments": lambda ax, y: ax.vlines([0], 0, y),
    "image": lambda ax, y: ax.imshow([[0, y]]),
    "mesh": lambda ax, y: ax.pcolormesh([[0, y]]),
    "steps": lambda ax, y: ax.stairs([1, y]),
    "text": lambda ax, y: ax.text(0, y, "here"),
    "colour": lambda ax, y: ax.bar([0], [1], color=(y / 10, 0, 0)),
    "tick labels": lambda ax, y: ax.set_xticks([0], [f"{y:.2f}"]),
    "inset": lambda ax, y: ax.inset_axes((0, 0, 1, 1)).plot([0, y]),
}


@pytest.mark.parametrize("draw", DRAWINGS.values(), ids=DRAWINGS)
def test_the_digest_follows_the_data_but_not_rounding_noise(draw):
    def digest_with(y):
        picture = new_picture("Title", alt="Alt")
        draw(picture.subplots(), y)
        return digest(picture)

    assert digest_with(2.0) == digest_with(2.0 + 1e-14)
    assert digest_with(2.0) != digest_with(2.01)
