"""Simulating a plain function: any code that makes one trial and returns its result."""

import inspect
import math
import secrets
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from decimal import Decimal
from functools import partial, wraps
from numbers import Real
from typing import Any, SupportsFloat, TypeAlias, TypeVar, cast

from helpers.kit import sampler
from helpers.kit.inputs import InputError, Number, quoted, sample_size, seed_number
from helpers.kit.sampler import Run
from helpers.kit.trials.kinds import Chance, Labels, Mean
from helpers.kit.trials.originals import OWN_N, Originals, parameters_of
from helpers.kit.trials.private_copy import Recipe
from helpers.kit.trials.rehearsal import rehearse
from helpers.kit.trials.results import Kind, as_outcomes, kind_of
from helpers.kit.trials.snapshot import kind_of_generator
from helpers.kit.trials.trial import Trial

F = TypeVar("F", bound=Callable[..., object])

Known: TypeAlias = SupportsFloat | Mapping[str, SupportsFloat]
Exact: TypeAlias = Known | Callable[..., Known | None] | None
"""A number, a dict by label, or a function of the settings that gives one of those."""

_EXPERIMENTS: dict[Kind, type[Chance | Labels | Mean]] = {
    "True or False": Chance,
    "text": Labels,
    "a number": Mean,
}
_TAKEN = ("seed", "exact", "executor")
_ROUNDING = 0.005
"""How far a probability that was typed with two decimals may be out."""


def handed_over(front: F) -> F:
    """For a call that takes a trial: n= may be the trial's own, and a refusal is kept short."""

    @wraps(front)
    def call(trial: Any, /, *count: object, **keywords: object) -> object:
        try:
            return front(trial, *count, **_n_settled(front.__name__, trial, count, keywords))
        except InputError as error:
            # The message names the user's line, and the frames in between are no help to her.
            error.__traceback__ = error.__cause__ = None
            raise

    return cast(F, call)


def _n_settled(
    front: str, trial: object, count: tuple[object, ...], keywords: dict[str, object]
) -> dict[str, object]:
    if not callable(trial):
        raise InputError(
            f"A trial must be a function, not {quoted(trial)}. Give the function's name "
            "without brackets: seven, not seven()."
        )
    bound = getattr(trial, "keywords", ()) if isinstance(trial, partial) else ()
    if "n" not in keywords or OWN_N in keywords or "n" not in parameters_of(trial) or "n" in bound:
        return keywords
    name, n = _name_of(trial), keywords["n"]
    if not count and not isinstance(n, tuple | list | range | dict):
        raise InputError(
            f"{name} has a parameter called n, so n={quoted(n)} could mean two things. For that "
            f"many trials, write {front}({name}, {quoted(n)}). To pass it to {name}, give the "
            f"number of trials first: {front}({name}, 10_000, n={quoted(n)})."
        )
    return {OWN_N if key == "n" else key: value for key, value in keywords.items()}


@handed_over
def simulate(
    trial: Callable[..., object],
    /,
    n: Number = 10_000,
    *,
    seed: int | None = None,
    exact: Exact = None,
    executor: Executor | None = None,
    **settings: object,
) -> Run:
    """Call a function n times, and estimate the chance of each result, or the mean of a number.

    Other keywords are passed on to the function. Without a seed, one is picked and shown.

    >>> import random
    >>> def seven():
    ...     return random.randint(1, 6) + random.randint(1, 6) == 7
    >>> simulate(seven, 1000, seed=1, exact=1 / 6)
    <Run: seven() · 1,000 trials · seed 1>
    """
    size = sample_size(n)
    seed = secrets.randbelow(10**6) if seed is None else seed_number(seed)
    experiment = experiment_for(Originals({"trial": trial, "exact": exact}, settings).recipe())
    # Each worker might get its own copy of a library's generator, and repeat the same trials.
    workers = executor if experiment.witness.repeatable else None
    return sampler.simulate(experiment, size, seed=seed, executor=workers)


def experiment_for(recipe: Recipe) -> Trial:
    """The experiment that a recipe describes. Its function is called a few times to try it."""
    things = recipe.copy.things
    name, settings = _name_of(things["trial"]), recipe.values(things)
    every = _with_defaults(things["trial"], name, settings)
    shown = {key: value for key, value in every.items() if not kind_of_generator(value)}
    call = f"{name}({', '.join(f'{key}={_written(value)}' for key, value in shown.items())})"
    witness = rehearse(recipe, call)
    kind = kind_of(witness.results[0], call)
    as_outcomes(witness.results[:2], kind, call)
    if callable(exact := things.get("exact")):
        spare = recipe.copy.snapshot.load()  # The function may change what it uses.
        exact = _worked_out(spare["exact"], {k: (shown | recipe.values(spare))[k] for k in shown})
    return _EXPERIMENTS[kind](recipe, name, call, kind, _known(exact, kind, name), witness)


def _name_of(function: object) -> str:
    inner = function.func if isinstance(function, partial) else function
    return str(getattr(inner, "__name__", type(inner).__name__)).replace("<lambda>", "trial")


def _written(value: object) -> str:
    text = _name_of(value) if callable(value) else quoted(value)
    return type(value).__name__ if " at 0x" in text else text


def _with_defaults(
    function: Callable[..., object], name: str, settings: Mapping[str, object]
) -> dict[str, object]:
    """Every setting that the function will get, once it is clear that it can be called."""
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):  # Some built-in functions do not say what they take.
        return dict(settings)
    named = {p.name: p for p in parameters if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD)}
    if not any(p.kind is p.VAR_KEYWORD for p in parameters):
        for key in settings.keys() - named.keys():
            has = f"It has {', '.join(named)}." if named else "It has none."
            raise InputError(f"{name} has no setting called {key}. {has}")
    every = {key: p.default for key, p in named.items()} | dict(settings)
    for key in (key for key, value in every.items() if value is inspect.Parameter.empty):
        if key in _TAKEN:
            raise InputError(
                f"{name} has a parameter called {key}, but that keyword belongs to the run. "
                "Give the parameter another name, and make the function do just one trial."
            )
        how = "Give the number of trials first, and then add it" if key == "n" else "Add it"
        raise InputError(f"{name} needs a value for {key}. {how} as a keyword: {key}=...")
    return every


def _worked_out(exact: Callable[..., object], settings: Mapping[str, object]) -> object:
    """Call exact with those settings that it names. A lone setting may go by another name."""
    try:
        wanted = inspect.signature(exact).parameters
        takes_all = any(p.kind is p.VAR_KEYWORD for p in wanted.values())
        named = {key: each for key, each in settings.items() if takes_all or key in wanted}
        if wanted and settings and not named:
            if len(settings) > 1:
                raise TypeError("none of its parameters is named after a setting")
            return exact(*settings.values())
        return exact(**named)
    except Exception as error:
        raise InputError(
            f"exact raised {type(error).__name__}: {error}. It is given the trial's settings by "
            f"name: {', '.join(settings) or 'here there are none'}."
        ) from error


def _known(exact: object, kind: Kind, name: str) -> dict[str, float]:
    if exact is None:
        return {}
    labelled = dict(exact.items()) if hasattr(exact, "items") else None  # A dict or a Series.
    if kind == "a number" and labelled:
        raise InputError(
            f"{name} gives a number, so exact must be its mean. For the probability of each "
            "number, return str() of it, and write the dict's keys as text too."
        )
    if kind != "text":
        return {name: _exact_number(exact, kind)}
    if labelled is None or not all(isinstance(label, str) for label in labelled):
        raise InputError(
            f"{name} gives text, so exact must be a dict from text to probability, such as "
            f'{{"heads": 0.5, "tails": 0.5}}, not {quoted(exact)}.'
        )
    known = {str(label): _exact_number(value, kind) for label, value in labelled.items()}
    if (total := sum(known.values())) > 1 + _ROUNDING * len(known):
        raise InputError(
            f"The probabilities in exact add up to {total:.3g}. A trial has one result, so they "
            "can add up to 1 at most."
        )
    return known


def _exact_number(value: object, kind: Kind) -> float:
    if not isinstance(value, Real | Decimal) or not abs(number := float(value)) < math.inf:
        raise InputError(f"exact must be a number, such as 1 / 6, not {quoted(value)}.")
    if kind != "a number" and not -1e-9 <= number <= 1 + 1e-9:
        raise InputError(f"exact must be a probability, from 0 to 1, not {quoted(value)}.")
    return number if kind == "a number" else min(max(number, 0.0), 1.0)
