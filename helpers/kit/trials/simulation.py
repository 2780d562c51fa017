"""Simulating a plain function: any code that makes one trial and returns its result."""

import inspect
import math
import secrets
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from functools import partial, wraps
from numbers import Real
from typing import Any, TypeAlias, TypeVar, cast

from helpers.kit import sampler
from helpers.kit.engine.experiment import Chunk, Counting, Experiment, Trail
from helpers.kit.engine.randomness import Stream
from helpers.kit.inputs import InputError, Number, quoted, sample_size, seed_number
from helpers.kit.sampler import Run
from helpers.kit.trials.caller import Caller
from helpers.kit.trials.distribution import Tail
from helpers.kit.trials.kinds import KINDS
from helpers.kit.trials.known import Known, read_exact
from helpers.kit.trials.originals import OWN_N, Originals, Recipe, parameters_of
from helpers.kit.trials.rehearsal import rehearse
from helpers.kit.trials.results import Dropped, Form, Question, form_of, name_of
from helpers.kit.trials.snapshot import GENERATORS
from helpers.kit.trials.totals import MOST_STEPS, ChunkResults, Totals
from helpers.kit.trials.tree import MOST_SECONDS, Answer, TooHard, Tree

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
    return Tree(recipe, _call_of(recipe)[0]).count()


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
        if key in Question._fields and value is not None:
            _check_question(key, value)
        if key in Tail._fields and value is not None:
            if not (isinstance(value, Real) and math.isfinite(value)):
                raise InputError(f"{key} must be a number, as in {key}=10, not {quoted(value)}.")
            own[key] = float(value)
        ours[key] = own.pop(key)
    return ours, own


class Trial(Counting):
    """The experiment that a recipe describes. Its function is called a few times to try it.

    What it estimates depends on what comes up, so each run records an experiment from kinds.py.
    room is for the numbers of the paths that a run keeps. With seconds, exact=True gets only so
    long, and a note takes the place of its refusal.
    """

    chunk_size, title, quantities = 32_768, "", ()

    def __init__(self, recipe: Recipe, room: int = MOST_STEPS, seconds: float = 0) -> None:
        things, (self.call, shown) = recipe.copy.things, _call_of(recipe)
        self.recipe, self.room, self.witness = recipe, room, rehearse(recipe, self.call)
        name, ask, given = _plain_name(things["trial"]), things.get("ask"), things.get("given")
        self.name = name_of(ask, name) if ask else name
        self.condition = name_of(given) if given else ""
        self.tail = Tail(things.get("at_least"), things.get("at_most"))
        self._notes, self._known = [self.witness.note], dict[str, Known]()
        first = [each for each in self.witness.results[:2] if each is not Dropped]
        forms = [form_of(each, self.name, self.call) for each in first]
        self.truth = things.get("exact")
        if callable(self.truth) and not hasattr(self.truth, "cdf"):
            spare = recipe.copy.snapshot.load()  # The function may change what it uses.
            settings = shown | recipe.values(spare)
            self.truth = _worked_out(spare["exact"], {key: settings[key] for key in shown})
        elif self.truth is True:
            try:
                self.truth = Tree(recipe, self.call).count(seconds or MOST_SECONDS)
            except TooHard as error:
                if not seconds:
                    raise
                self.truth, self._notes = None, [f"No exact value is shown. {error}", *self._notes]
        for form in forms:
            self.known(form)

    @property
    def description(self) -> str:
        return self.call

    def known(self, form: Form | None) -> Known:
        """What is known exactly of results of this form, if the keywords suit it."""
        if form is None:
            return Known({})
        if self.tail.name and form.kind not in ("a number", "a path"):
            raise InputError(
                f"at_least or at_most marks a number, but {self.call} gives {form.kind}. "
                "Use ask= to make a number of it."
            )
        if repr(form) not in self._known:
            self._known[repr(form)] = read_exact(self.truth, form, self.tail)
        return self._known[repr(form)]

    def open_chunk(self, stream: Stream) -> Chunk:
        made = ChunkResults(self.name, self.call, self.tail, stream.branch[0], self.room)
        return partial(self._tallies, Caller(self.recipe, self.call, stream), made)

    def _tallies(self, caller: Caller, made: ChunkResults, sizes: Sequence[int]) -> Iterator[Trail]:
        done = 0
        while done < sizes[-1]:
            if caller.calls < sizes[-1]:
                with caller.slice(sizes[-1] - caller.calls) as results:
                    self.witness.confirm()
                    made.enter(caller.calls, results, filtered=bool(self.condition))
                self.known(made.form)
            reached = min(caller.calls, sizes[-1])
            ends, done = [*(size for size in sizes if done < size < reached), reached], reached
            afresh = self.recipe.copy.changes
            yield tuple(
                (end, totals._replace(printed=caller.silent < end, afresh=afresh))
                for end, totals in zip(ends, made.totals(ends), strict=True)
            )

    def add_totals(self, earlier: Totals, later: Totals) -> Totals:
        return earlier.joined(later, self.call)

    def as_recorded(self, trail: Trail) -> tuple[Experiment, Trail]:
        last, notes = trail[-1][1], list(filter(None, self._notes))
        if last.printed:
            notes.append(
                f"What {self.call} prints is hidden, since it is called so many times. To see it, "
                "call the function yourself."
            )
        kind, known = KINDS[last.form and last.form.kind], self.known(last.form)
        recorded = kind(self, self.name, self.condition, self.tail, known, notes, dict(trail))
        return recorded, tuple((size, recorded.totals_of(each)) for size, each in trail)


def _check_question(key: str, function: object) -> None:
    if not callable(function):
        raise InputError(
            f"{key} must be a function of what the trial returns, not {quoted(function)}. "
            f"Give its name without brackets, as in {key}=has_six."
        )
    if sum(each is inspect.Parameter.empty for each in parameters_of(function)[0].values()) > 1:
        raise InputError(
            f"{key} gets all that the trial returns as one value, so give its function one "
            "parameter. For a pair called roll, the parts are roll[0] and roll[1]."
        )


def _n_settled(
    front: str, trial: object, count: tuple[object, ...], keywords: dict[str, object]
) -> dict[str, object]:
    if not callable(trial):
        raise InputError(
            f"A trial must be a function, not {quoted(trial)}. Give the function's name "
            "without brackets: seven, not seven()."
        )
    name, n = _plain_name(trial), keywords.get("n")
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


def _call_of(recipe: Recipe) -> tuple[str, dict[str, object]]:
    """The call as it would be typed, with its question, and the settings that it shows."""
    things = recipe.copy.things
    every = _with_defaults(things["trial"], recipe.values(things))
    shown = {key: value for key, value in every.items() if type(value) not in GENERATORS}
    settings = ", ".join(f"{key}={_written(value)}" for key, value in shown.items())
    call = f"{_plain_name(things['trial'])}({settings})"
    if things.get("ask"):
        call = f"{name_of(things['ask'])} of {call}"
    return f"{call} given {name_of(things['given'])}" if things.get("given") else call, shown


def _plain_name(function: object) -> str:
    """A function's name. A lambda is called "trial"."""
    inner = function.func if isinstance(function, partial) else function
    return str(getattr(inner, "__name__", type(inner).__name__)).replace("<lambda>", "trial")


def _written(value: object) -> str:
    text = _plain_name(value) if callable(value) else quoted(value)
    return type(value).__name__ if " at 0x" in text else text


def _with_defaults(trial: object, settings: Mapping[str, object]) -> dict[str, object]:
    """Every setting that the trial will get, once it is clear that it can be called."""
    name, (defaults, takes_any) = _plain_name(trial), parameters_of(trial)
    for key in () if takes_any else settings.keys() - defaults.keys():
        has = ", ".join(defaults) or "none"
        raise InputError(f"{name} has no setting called {key}. It has {has}.")
    every = defaults | dict(settings)
    for key in (key for key, value in every.items() if value is inspect.Parameter.empty):
        if key in ("seed", "exact", "executor"):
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
        wanted, takes_any = parameters_of(exact)
        named = {key: each for key, each in settings.items() if takes_any or key in wanted}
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
