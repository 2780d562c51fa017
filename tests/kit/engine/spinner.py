"""A small experiment with float totals and many chunks, and what it means for runs to agree."""

from dataclasses import dataclass, field

from helpers.kit.engine.experiment import Averaging
from helpers.kit.engine.run_cache import KeptRun


@dataclass(frozen=True)
class Spinner(Averaging):
    sampled: list = field(default_factory=list)

    chunk_size = 100
    title, rules, quantities = "A spinner", "0 to 1", ("spin",)

    def sample(self, stream, size):
        self.sampled.append(size)
        return stream.uniform(size, 1)


def without_history(experiment, n, seed):
    """The end of a run, which is far quicker to find when it is short."""
    *_, run = KeptRun(experiment, seed, stops=(), marks=()).runs(n)
    return run


def bits(run):
    return run.seed, run.experiment.quantities, [(n, each.tobytes()) for n, each in run.trail]
