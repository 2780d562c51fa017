"""What release 83fafdb promised still holds. released.json records its calls and seeded results."""

import inspect
import json
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

import pytest

from helpers.topics import TOPICS

RELEASED = json.loads(Path(__file__).with_name("released.json").read_text("utf-8"))
VALUE = object()


def broken_calls(function, promised):
    """How a call that was right in the release could now fail, or mean something else."""
    signature = inspect.signature(function)
    kinds = {kind: [p for p in promised if p[1] == kind] for _, kind, _ in promised}
    ordered = [name for name, _, _ in kinds.get("POSITIONAL_OR_KEYWORD", [])]
    named = [name for name, _, _ in kinds.get("KEYWORD_ONLY", [])]
    required = [name for name, kind, default in promised if not default and "VAR" not in kind]
    spare = [VALUE] * 9 * ("VAR_POSITIONAL" in kinds)
    try:
        signature.bind(**dict.fromkeys(required))
        signature.bind(**dict.fromkeys(ordered + named))
        bound = signature.bind(*ordered, *spare, **dict.fromkeys(named)).arguments
    except TypeError as error:
        return [str(error)]
    return [f"{name} has moved" for name in ordered if bound.get(name) != name]


@pytest.mark.parametrize("path", RELEASED["calls"])
def test_every_name_keeps_its_import_path_and_parameters(path):
    module, calls = import_module(path), RELEASED["calls"][path]
    assert [name for name in calls if not hasattr(module, name)] == []
    faults = {
        name: broken_calls(getattr(module, name), promised)
        for name, promised in calls.items()
        if promised is not None
    }
    assert {name: found for name, found in faults.items() if found} == {}


@pytest.mark.parametrize(
    ("function", "kept"),
    [
        (lambda n, size=1, extra=0, *, seed, more=0: 0, True),
        (lambda size=1, n=1, *, seed: 0, False),
        (lambda count, size=1, *, seed: 0, False),
        (lambda n, size, *, seed: 0, False),
        (lambda n, *, size=1, seed: 0, False),
        (lambda n, size=1, *, seed, more: 0, False),
    ],
    ids=["added to", "reordered", "renamed", "default lost", "keyword only", "more required"],
)
def test_the_comparison_tells_an_addition_from_a_break(function, kept):
    either = "POSITIONAL_OR_KEYWORD"
    promised = [["n", either, False], ["size", either, True], ["seed", "KEYWORD_ONLY", False]]
    assert (broken_calls(function, promised) == []) == kept


@pytest.mark.parametrize("expression", RELEASED["seeded"])
def test_a_seed_gives_what_it_gave(expression):
    topics = {topic: import_module(f"helpers.{topic}") for topic in TOPICS}
    assert eval(expression, topics) == RELEASED["seeded"][expression]


def test_an_experiment_written_for_the_release_still_runs(tmp_path):
    from helpers.experiment import Counting
    from helpers.sampling import simulate

    @dataclass(frozen=True)
    class Die(Counting):
        sides: int = 4
        title = "Every face comes up alike"

        @property
        def rules(self):
            return f"A die of {self.sides} sides"

        @property
        def quantities(self):
            return [f"Face {face + 1}" for face in range(self.sides)]

        def sample(self, stream, size):
            return stream.below(self.sides, size)

        def exact(self):
            return [1 / self.sides] * self.sides

    run = simulate(Die(), 100_000, seed=7)
    assert run.table["count"].tolist() == [24954, 25108, 25108, 24830]
    assert "A die of 4 sides" in run.save(tmp_path / "die.csv").read_text("utf-8")
    assert "A die of 4 sides" in run.save(tmp_path / "die.svg").read_text("utf-8")
