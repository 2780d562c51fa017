"""The notebook's side of a private copy: taking it, and telling when it is out of date."""

import hashlib
import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from helpers.kit.inputs import InputError
from helpers.kit.trials.private_copy import Call, PrivateCopy, Things
from helpers.kit.trials.results import Question
from helpers.kit.trials.snapshot import Packer, Snapshot

OWN_N = "trial_n"
"""The keyword for a trial's own parameter n, since n is the number of trials."""


class Pick(NamedTuple):
    """A setting whose value is in the copy, at this place among its "values"."""

    place: int


class Recipe(NamedTuple):
    """One experiment: a private copy, and the settings with which its "trial" is called."""

    copy: PrivateCopy
    settings: Mapping[str, object]

    def values(self, things: Things) -> dict[str, object]:
        """The settings, with their values out of these copies."""
        return {
            name: things["values"][value.place] if isinstance(value, Pick) else value
            for name, value in self.settings.items()
        }

    def bind(self, things: Things) -> Call:
        """The call that makes one trial with these copies."""
        trial: Callable[..., object] = things["trial"]
        call = partial(trial, **self.values(things)) if self.settings else trial
        return Question(things.get("given"), things.get("ask")).put_to(call)


class Originals:
    """Some functions by role, the settings that they are given, and those that are on menus.

    >>> marks = [50]
    >>> originals = Originals({"trial": lambda marks: marks[0]}, {"marks": marks})
    >>> marks[0] += 20
    >>> originals.outdated()
    'marks has changed.'
    """

    def __init__(
        self,
        functions: Mapping[str, object],
        fixed: Mapping[str, object] = {},
        menus: Mapping[str, Sequence[object]] = {},
    ) -> None:
        rng = parameters_of(functions.get("trial"))[0].get("rng", False)
        if (rng is None or rng is inspect.Parameter.empty) and "rng" not in {*fixed, *menus}:
            fixed = {**fixed, "rng": np.random.default_rng()}
        options = [(name, each) for name, menu in menus.items() for each in menu]
        self._fixed, self._values = list(fixed), [*fixed.items(), *options]
        self._functions = {role: _follower(each) for role, each in functions.items()}
        self._latest = [_follower(value) for _, value in self._values]
        self.renew()

    def renew(self) -> None:
        """Take a new copy of everything as it is in the notebook now."""
        things = {role: latest() for role, latest in self._functions.items()}
        values = tuple(latest() for latest in self._latest)
        self.copy = PrivateCopy(Snapshot(things | {"values": values}))
        self._taken = self._fingerprints()

    def recipe(self, **chosen: object) -> Recipe:
        """The experiment with these values of the sliders, boxes and menus."""
        settings = chosen | {name: Pick(place) for place, name in enumerate(self._fixed)}
        for place, (name, option) in enumerate(self._values):
            if name in chosen and chosen[name] is option:
                settings[name] = Pick(place)
        return Recipe(self.copy, {"n" if k == OWN_N else k: each for k, each in settings.items()})

    def outdated(self) -> str:
        """A sentence on what has changed in the notebook since the copy was taken, or ""."""
        try:
            now = self._fingerprints()
        except InputError:
            return "Something that this uses has changed."
        keys = [key for key in self._taken if key in now and now[key] != self._taken[key]]
        names = list(
            dict.fromkeys(key[1] for key in keys or sorted(now.keys() ^ self._taken.keys()))
        )
        if len(names) > 1:
            last = "more" if len(names) > 4 else names[-1]
            return f"{', '.join(names[:-1][:3])} and {last} have changed."
        return f"{names[0]} has changed." if names else ""

    def _fingerprints(self) -> dict[tuple[str, str], bytes]:
        """A digest of each function and setting, and of each global that those lead to."""
        waiting = {}
        for role, latest in self._functions.items():
            name = getattr(function := latest(), "__name__", "")
            waiting[role, name if name.isidentifier() else f"The {role}"] = function
        for place, latest in enumerate(self._latest):
            waiting[str(place), self._values[place][0]] = latest()
        found: dict[tuple[str, str], bytes] = {}
        while waiting:
            packer = Packer(waiting.pop(key := next(iter(waiting))), shallow=True)
            found[key] = hashlib.sha256(packer.content).digest()
            waiting |= {key: each for key, each in packer.uses.items() if key not in found}
        return found


def parameters_of(function: Any) -> tuple[dict[str, Any], bool]:
    """The default of each of a function's parameters, and whether it takes any other keyword.

    >>> parameters_of(lambda sides=6, **others: sides)
    ({'sides': 6}, True)
    """
    try:
        every = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):  # Some built-in functions do not say what they take.
        return {}, True
    named = {p.name: p.default for p in every if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)}
    return named, any(p.kind is p.VAR_KEYWORD for p in every)


def _follower(function: Any) -> Callable[[], Any]:
    """A way to get whichever function goes by this one's name, now or after its cell is rerun.

    One that has already lost its name stays as it is, so that two versions can be compared.
    """
    if isinstance(function, partial):
        inner = _follower(function.func)
        return lambda: partial(inner(), *function.args, **function.keywords)
    home = getattr(inspect.unwrap(function), "__globals__", {}) if callable(function) else {}
    own = getattr(function, "__name__", "") if home else ""
    names = [name for name, each in home.items() if each is function and own in (name, "<lambda>")]
    return lambda: home.get(names[0], function) if names else function
