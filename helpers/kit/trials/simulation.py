"""Simulating a plain function: any code that makes one trial and returns its result."""

import math
import secrets
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from functools import wraps
from numbers import Real
from typing import Any, TypeAlias, TypeVar, cast

from helpers.kit import sampler
from helpers.kit.inputs import InputError, Number, quoted, sample_size, seed_number
from helpers.kit.sampler import Run
from helpers.kit.trials.distribution import Tail
from helpers.kit.trials.originals import OWN_N, Originals, parameters_of
from helpers.kit.trials.results import Question
from helpers.kit.trials.tree import Answer, Tree
from helpers.kit.trials.trial import Trial, call_of, plain_name

F = TypeVar("F", bound=Callable[..., object])

Exact: TypeAlias = Any
"""True, to count it; a number; a distribution; or a function of the settings that gives one."""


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
    name, n = plain_name(trial), keywords.get("n")
    if front == "exact" and count:
        raise InputError(f"exact counts, so it needs no number of trials. Write exact({name}).")
    is_own = "n" in parameters_of(trial)[0] and "n" not in getattr(trial, "keywords", ())
    if front == "exact" or "n" not in keywords or OWN_N in keywords or not is_own:
        return keywords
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

    given=f keeps only the results for which f gives True, and ask=f makes something of each.
    at_least=x or at_most=x marks a tail. Other keywords are passed on to the function.
    Without a seed, one is picked and shown. exact=True has the true values counted.

    >>> import random
    >>> def seven():
    ...     return random.randint(1, 6) + random.randint(1, 6) == 7
    >>> simulate(seven, 1000, seed=1, exact=1 / 6)
    <Run: seven() · 1,000 trials · seed 1>
    """
    size = sample_size(n)
    seed = secrets.randbelow(10**6) if seed is None else seed_number(seed)
    functions, own = sorted_out(trial, settings)
    experiment = Trial(Originals(functions | {"exact": exact}, own).recipe())
    # Each worker might get its own copy of a library's generator, and repeat the same trials.
    workers = executor if experiment.witness.repeatable else None
    return sampler.simulate(experiment, size, seed=seed, executor=workers)


@handed_over
def exact(trial: Callable[..., object], /, **settings: object) -> Answer:
    """Count every way that a trial can go: the chance of True, or of each result, as fractions.

    It takes given and ask as simulate() does. Other keywords are passed on to the function.

    >>> import random
    >>> def dice():
    ...     return random.randint(1, 6), random.randint(1, 6)
    >>> exact(dice, given=lambda roll: sum(roll) >= 10, ask=lambda roll: 6 in roll)
    Fraction(5, 6)
    >>> exact(dice, ask=sum)[7]
    Fraction(1, 6)
    """
    recipe = Originals(*sorted_out(trial, settings, Question._fields)).recipe()
    return Tree(recipe, call_of(recipe)[0]).count()


def sorted_out(
    trial: object,
    keywords: Mapping[str, Any],
    names: tuple[str, ...] = Question._fields + Tail._fields,
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The trial with those of these keywords that are the run's, and then its own settings."""
    (parameters, takes_any), ours, own = parameters_of(trial), {"trial": trial}, dict(keywords)
    for key, value in keywords.items():
        if key not in names or key in parameters or (takes_any and not callable(value)):
            continue
        if key in Question._fields and not (value is None or callable(value)):
            raise InputError(
                f"{key} must be a function of what the trial returns, not {quoted(value)}. "
                f"Give its name without brackets, as in {key}=has_six."
            )
        if key in Tail._fields and value is not None:
            if not (isinstance(value, Real) and math.isfinite(value)):
                raise InputError(f"{key} must be a number, as in {key}=10, not {quoted(value)}.")
            own[key] = float(value)
        ours[key] = own.pop(key)
    return ours, own
