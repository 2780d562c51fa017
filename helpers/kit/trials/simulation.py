"""Simulating a plain function: any code that makes one trial and returns its result."""

import inspect
import math
import secrets
from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from functools import partial, wraps
from numbers import Real
from typing import Any, TypeAlias, TypeVar, cast

from helpers.kit import sampler
from helpers.kit.inputs import InputError, Number, quoted, sample_size, seed_number
from helpers.kit.sampler import Run
from helpers.kit.trials.known import is_scipy
from helpers.kit.trials.originals import OWN_N, Originals, parameters_of
from helpers.kit.trials.private_copy import Recipe
from helpers.kit.trials.question import Dropped, Question, Tail, name_of
from helpers.kit.trials.rehearsal import rehearse
from helpers.kit.trials.results import form_of
from helpers.kit.trials.snapshot import kind_of_generator
from helpers.kit.trials.tree import MOST_SECONDS, Answer, TooHard, Tree
from helpers.kit.trials.trial import Trial

F = TypeVar("F", bound=Callable[..., object])

Exact: TypeAlias = Any
"""True, to count it; a number; a distribution; or a function of the settings that gives one."""

_TAKEN = ("seed", "exact", "executor")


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
    if front == "exact":  # It has no number of trials.
        return keywords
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
    experiment = experiment_for(Originals(functions | {"exact": exact}, own).recipe())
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
    return Tree(recipe, _call_of(recipe)[0]).count()


def sorted_out(
    trial: object,
    keywords: Mapping[str, Any],
    names: tuple[str, ...] = Question._fields + Tail._fields,
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The trial with those of these keywords that are the run's, and then its own settings."""
    parameters, ours, own = parameters_of(trial), {"trial": trial}, dict(keywords)
    takes_any = any(each.kind is each.VAR_KEYWORD for each in parameters.values())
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


def experiment_for(recipe: Recipe, seconds: float | None = None) -> Trial:
    """The experiment that a recipe describes. Its function is called a few times to try it.

    With seconds, exact=True gets only so long, and a note takes the place of its refusal.
    """
    things, (call, shown), note = recipe.copy.things, _call_of(recipe), ""
    witness, known = rehearse(recipe, call), things.get("exact")
    name = _name_of(things["trial"])
    name = name_of(things["ask"], name) if things.get("ask") else name
    forms = [form_of(each, name, call) for each in witness.results[:2] if each is not Dropped]
    if callable(known) and not is_scipy(known):
        spare = recipe.copy.snapshot.load()  # The function may change what it uses.
        known = _worked_out(spare["exact"], {k: (shown | recipe.values(spare))[k] for k in shown})
    elif known is True:
        try:
            known = Tree(recipe, call).count(seconds or MOST_SECONDS)
        except TooHard as error:
            if not seconds:
                raise
            known, note = None, f"No exact value is shown. {error}"
    condition = name_of(things["given"]) if things.get("given") else ""
    tail = Tail(things.get("at_least"), things.get("at_most"))
    trial = Trial(recipe, name, call, condition, tail, known, witness, note)
    for form in forms:
        trial.known(form)
    return trial


def _call_of(recipe: Recipe) -> tuple[str, dict[str, object]]:
    """The call as it would be typed, with its question, and the settings that it shows."""
    things = recipe.copy.things
    name, settings = _name_of(things["trial"]), recipe.values(things)
    every = _with_defaults(things["trial"], name, settings)
    shown = {key: value for key, value in every.items() if not kind_of_generator(value)}
    call = f"{name}({', '.join(f'{key}={_written(value)}' for key, value in shown.items())})"
    return Question(things.get("given"), things.get("ask")).describe(call), shown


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
