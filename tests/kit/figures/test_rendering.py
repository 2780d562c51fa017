from io import BytesIO

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image

from helpers import poker
from helpers.kit.figures.style import styled


def test_stamped_lettering_looks_like_matplotlibs_own():
    picture = poker.simulate(1000, seed=1).plot()
    with styled():
        picture.text(0.3, 0.4, "Faint gÅ√", alpha=0.4, size=40, style="italic")
        picture.axes[0].text(900, 0.01, "Clipped at the edge", clip_on=True)
    canvas = FigureCanvasAgg(picture)
    canvas.draw()
    plain = np.array(canvas.buffer_rgba(), int)[..., :3]
    for _ in ("drawn", "stamped again"):
        quick = np.array(Image.open(BytesIO(picture.screen_png())), int)
        assert np.abs(quick - plain).max() <= 12
