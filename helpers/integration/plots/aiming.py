"""The picture of importance sampling."""

import numpy as np

from helpers.integration import studies
from helpers.integration.darts import HitOrMiss
from helpers.kit.engine import run_cache
from helpers.kit.figures.axes import label_lines
from helpers.kit.figures.easel import Easel
from helpers.kit.figures.picture import Margins, Picture, new_picture
from helpers.kit.figures.style import BLUE, DASHED, GREY, INK, RED, styled
from helpers.kit.phrases import decimal


@styled()
def aims(darts: HitOrMiss, aim: studies.Aim, n: int, seeds: range, easel: Easel) -> Picture:
    """Where aimed points fall on a spike, and their estimates beside those of even points."""
    exact = studies.truth(darts)
    estimates = {
        "even": studies.mean_values(darts, n, seeds),
        "aimed": np.array([aim.estimate(darts, n, seed) for seed in seeds]),
    }
    errors = {name: float(run_cache.typical(each - exact)) for name, each in estimates.items()}
    gain = errors["even"] / errors["aimed"]
    change = f"divides the typical error by {decimal(gain, 2)}"
    if gain < 1:
        change = f"multiplies the typical error by {decimal(1 / gain, 2)}"
    rules = f"{darts.curve.name}, aimed at {aim.centre:g} with spread {aim.spread:g}"
    picture = easel.blank(_aiming_layout)
    picture.describe(
        f"This aim {change}",
        caption=f"{rules} · {n:,} points · seeds {seeds[0]} to {seeds[-1]}",
        alt="A narrow spike with the density of the aimed points over it. Beside it, two clouds of "
        "estimates round the exact value: from even points and from aimed points.",
        data={"run_seed": list(seeds), **estimates, "exact": exact},
        settings={"runs": len(seeds), "sample_size": n, "rules": rules},
    )
    left, right = picture.axes
    along = np.linspace(0.5, 0.9, 801)
    left.fill_between(along, darts.curve.heights(along), color=GREY, alpha=0.5, lw=0)
    left.plot(along, aim.density(along) / aim.density(np.array(aim.centre)), color=RED, ls=DASHED)
    even = studies.even_points(min(n, 200), seeds[0])
    rugs = [("even", even, -0.1, BLUE), ("aimed", aim.points(len(even), seeds[0]), -0.23, RED)]
    for name, xs, height, colour in rugs:
        left.plot(xs, np.full(len(xs), height), "|", color=colour, ms=13)
        left.text(0.905, height, name, color=colour, va="center", size=13)
    left.set_xlabel(f"x, with the first {len(even)} points")

    top = 2 * exact
    for place, (colour, mark, each) in enumerate(
        zip((BLUE, RED), "os", estimates.values(), strict=True)
    ):
        across, fits = place + np.linspace(-0.35, 0.35, len(each)), each <= top
        right.plot(across[fits], each[fits], mark, color=colour, ms=4, clip_on=False)
        right.plot(across[~fits], np.full(sum(~fits), top), "^", color=colour, clip_on=False)
    right.plot([-0.5, 1.5], [exact, exact], color=INK, lw=1.3, ls=DASHED)
    right.set(xlim=(-0.5, 1.5), ylim=(0, top), title=f"Estimates from {len(seeds)} runs")
    right.set_xticks([0, 1], [f"{name}\nerror {decimal(e, 2)}" for name, e in errors.items()])
    label_lines(right, [(exact, "exact", INK)])
    return picture


def _aiming_layout() -> Picture:
    picture = new_picture("", alt="", margins=Margins(left=0.3, right=0.75, top=1.2))
    left, right = picture.subplots(1, 2, gridspec_kw={"wspace": 0.3})
    left.set(xlim=(0.5, 0.9), ylim=(-0.32, 1.05), yticks=[], xticks=[0.5, 0.6, 0.7, 0.8, 0.9])
    left.set_title("The spike, and the aim (dashed)")
    left.spines["left"].set_visible(False)
    right.locator_params(axis="y", nbins=4)
    return picture
