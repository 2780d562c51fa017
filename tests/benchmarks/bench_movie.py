"""Playing a movie and dropping balls, against the usual ways of doing each."""

from io import BytesIO

import numpy as np
from matplotlib.figure import Figure
from matplotlib.patches import Polygon
from matplotlib.path import Path

from helpers import movie
from helpers.movie import panels
from helpers.movie.scenes import story
from tests.benchmarks.harness import Result, best_times, peak_mib

NUMBERS = range(1, 144, 18)
BALLS = 10**7

PLAY = """
from helpers.movie import panels
panel = panels.player(frames=1000)
for n in range({}):
    panel.set(n=n)
"""


def with_patches():
    """The same frames, less their lettering, with a new figure each and a patch for each shape."""
    for n in NUMBERS:
        window = Figure((10, 5), dpi=108).subplots()
        window.set(xlim=(-2, 18), ylim=(-0.5, 9.5))
        for shape in story.scene(n):
            starts = np.flatnonzero(shape.moves == Path.MOVETO)
            for outline in [] if shape.text else np.split(shape.points, starts)[1:]:
                window.add_patch(Polygon(outline, facecolor=shape.colour))
        window.figure.savefig(BytesIO(), format="png")


def measure():
    panel = panels.player()

    def with_player():
        panel.stage.kept.clear()  # Or the frames would be drawn only in the first round.
        for n in NUMBERS:
            panel.controls["n"].value = n

    ours, theirs = (s / len(NUMBERS) for s in best_times(with_player, with_patches, rounds=3))
    detail = f"{ours * 1000:.0f} ms a frame; patches {theirs * 1000:.0f} ms"
    yield Result("Player, speed over a patch for each shape", theirs / ours, detail, at_least=3)

    ours, theirs = best_times(
        lambda: movie.simulate(BALLS, seed=1).history,
        lambda: np.bincount(np.random.default_rng(1).binomial(10, 0.5, BALLS)),
        rounds=3,
    )
    detail = f"{BALLS / ours / 1e6:.0f}M balls/s; NumPy {BALLS / theirs / 1e6:.0f}M"
    yield Result("Galton board, speed over NumPy's binomial", theirs / ours, detail, at_least=3)

    short, long = (peak_mib(PLAY.format(frames)) for frames in (500, 1000))
    detail = f"{long:.0f} MiB and {short:.0f} MiB"
    yield Result("Peak memory, 1,000 frames over 500", long / short, detail, at_most=1.05)
