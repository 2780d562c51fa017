import asyncio
from dataclasses import dataclass
from io import BytesIO

import pandas as pd
import pytest

from helpers.kit import sampler
from helpers.kit.engine.experiment import Counting
from helpers.kit.widgets import controller, controls, work
from helpers.kit.widgets.convergence import convergence_panel
from tests.kit.widgets.toys import until
from tests.support import download, move_every_control

SAMPLED = []


@dataclass(frozen=True)
class Die(Counting):
    sides: int
    chunk_size = 1000
    title = description = "A die"

    @property
    def quantities(self):
        return ["one", "two", "three"][: self.sides]

    def sample(self, stream, size):
        SAMPLED.append(size)
        return stream.below(self.sides, size)


@pytest.fixture
def panel():
    size, sides = controls.size_slider("Rolls", 5000), controls.menu("Sides", [3, 2])
    made = convergence_panel("die", Die, size, {"sides": sides}, show=Die(3).quantities)
    SAMPLED.clear()
    return made


def test_every_control_changes_the_plot(panel):
    move_every_control(panel)


def test_going_on_continues_and_going_back_or_hiding_a_line_samples_nothing(panel):
    panel.set(n=20_000)
    panel.set(n=200, show=["one", "two"])
    panel.set(n=10_000)
    panel.set(n=20_000, show=["one", "two", "three"])
    assert sum(SAMPLED) == 15_000
    fresh = sampler.simulate(Die(3), 20_000, seed=1).plot()
    assert download(panel, "csv")[1] == fresh.export("csv")


def test_after_stop_only_a_larger_size_or_a_new_experiment_starts_work(panel):
    async def use():
        panel.set(n=10**8)
        panel.stop()
        reached, SAMPLED[:] = panel.settings["n"], []
        assert 5000 < reached < 10**8
        assert panel.message == f"Stopped at {reached:,} of 100,000,000 trials."
        assert pd.read_csv(BytesIO(download(panel, "csv")[1]))["n"].max() == reached
        panel.set(show=["one"])
        await until(lambda: not panel.busy)
        assert (SAMPLED, f"{reached:,} trials" in panel.shown.picture.caption) == ([], True)
        panel.set(n=reached + 1000)
        await until(lambda: not panel.busy)
        assert SAMPLED == [1000]

    asyncio.run(use())


def test_idle_time_draws_smaller_stops_and_leaves_the_view_alone(panel, monkeypatch):
    monkeypatch.setattr(controller, "IDLE_SECONDS", work.REST_SECONDS)

    async def use():
        with panel.acting():
            panel.prepare_ahead()
        assert not panel.busy
        await until(lambda: panel.stage.spare)

    asyncio.run(use())
    assert panel.form.key(n=2000) in panel.stage.kept
    assert SAMPLED == []
    assert "5,000 trials" in panel.shown.picture.caption
