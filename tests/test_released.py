"""What release 25d1fad promised still holds. released.json records its calls and seeded results."""

import inspect
import json
import random
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

import helpers
from helpers.kit.resources import TOPICS

RELEASED = json.loads(Path(__file__).with_name("released.json").read_text("utf-8"))
VALUE = object()


def broken_calls(function, promised):
    """How a call that was right in the release could now fail, or mean something else."""
    signature = inspect.signature(function)
    kinds = {kind: [p for p in promised if p[1] == kind] for _, kind, _ in promised}
    ordered = [name for name, _, _ in kinds.get("POSITIONAL_OR_KEYWORD", [])]
    named = [name for name, _, _ in kinds.get("KEYWORD_ONLY", [])]
    first = [VALUE] * len(kinds.get("POSITIONAL_ONLY", []))
    required = [name for name, _, default in promised if not default and name in ordered + named]
    spare = [VALUE] * 9 * ("VAR_POSITIONAL" in kinds)
    try:
        signature.bind(*first, **dict.fromkeys(required))
        signature.bind(*first, **dict.fromkeys(ordered + named))
        bound = signature.bind(*first, *ordered, *spare, **dict.fromkeys(named)).arguments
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
    names = {"helpers": helpers, "np": np, "random": random, **topics}
    assert eval(expression, names) == RELEASED["seeded"][expression]
