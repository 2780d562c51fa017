"""Every convergence plot as colour-blind readers see it, simulated by ColorAide."""

import random
from functools import cache
from itertools import combinations

import pytest
from coloraide import Color
from matplotlib.colors import to_hex

from helpers import explore, simulate, three_card
from helpers.bagels import plots as bagels_plots
from helpers.integration import panels as integration_panels
from helpers.kit.figures.style import COLOURS, INK
from tests.kit.figures.test_looks import PLOTS, plot

VISIONS = ["protan", "deutan", "tritan"]
CLEARLY_DIFFERENT = 10  # In CIEDE2000, where about 1 can just be seen in two patches that touch.
MORE_PLOTS = {
    "three-card hands": lambda: three_card.simulate(1000, seed=1).plot(),
    "six strategies": lambda: bagels_plots.slides(20, 1)["convergence"],
    "race": lambda: integration_panels.race().shown.picture,
    "labels": lambda: simulate(lambda: random.choice("abcdefghijk"), 500, seed=1).plot(),
}


@cache
def difference(one, other, vision):
    seen = [Color(colour).filter(vision).clip() for colour in (one, other)]
    return seen[0].delta_e(seen[1], method="2000")


def confused(colours):
    return [
        (*pair, vision)
        for pair in combinations(sorted(colours), 2)
        for vision in VISIONS
        if difference(*pair, vision) < CLEARLY_DIFFERENT
    ]


@pytest.mark.parametrize("name", [*PLOTS, *MORE_PLOTS])
def test_no_two_lines_of_a_plot_look_alike(name):
    for ax in (plot(name) if name in PLOTS else MORE_PLOTS[name]()).axes:
        solid = [line for line in ax.lines if line.get_linestyle() == "-"]
        colours = {to_hex(line.get_color()) for line in solid} - {INK}
        assert colours
        assert confused(colours) == []


def test_the_simulation_finds_a_red_and_a_green_that_are_confused():
    assert ("#6b7a1e", "#c8450a", "protan") in confused(["#c8450a", "#6b7a1e"])


def test_every_colour_can_be_read_as_a_label():
    assert min(Color(colour).contrast("white") for colour in COLOURS) >= 3


def test_a_label_keeps_its_colour_when_a_setting_or_the_seed_changes():
    def draw(low=0):
        return "abcdefgh"[random.randrange(low, low + 5)]

    panel, seen = explore(draw, n=200, low=(0, 3)), set()
    for settings in [{}, {"low": 3}, {"seed": 5}, {"low": 1}]:
        panel.set(**settings)
        texts = [text for ax in panel.shown.picture.axes for text in ax.texts]
        seen |= {(text.get_text(), text.get_color()) for text in texts if len(text.get_text()) == 1}
    assert len(seen) == len(dict(seen)) == len({colour for _, colour in seen}) == 8
