"""A convergence panel for any function that makes one trial."""

import math
import re
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from helpers.kit.engine.run_cache import KeptRun
from helpers.kit.figures import many_runs
from helpers.kit.figures.outcomes import VIEWS, views_of
from helpers.kit.inputs import InputError, Number, sample_size, seed_number
from helpers.kit.trials.kinds import Chance, Labels, NoneKept
from helpers.kit.trials.originals import Originals
from helpers.kit.trials.question import Question, Tail
from helpers.kit.trials.simulation import Exact, handed_over, sorted_out
from helpers.kit.widgets import controls
from helpers.kit.widgets.controls.basic import Menu
from helpers.kit.widgets.controls.sliders import NumberSlider
from helpers.kit.widgets.convergence import LabelChips, OtherView, convergence_panel
from helpers.kit.widgets.explore.explorer import Explorer
from helpers.kit.widgets.explore.knobs import knob
from helpers.kit.widgets.panel import Panel

FIRST_SIZE, MOST_TRIALS = 1000, 10**6
WAIT_SECONDS, SLOW_SECONDS = 1, 10
"""After the first of these times, a run that would take the second is no longer waited for."""


@handed_over
def explore(
    trial: Callable[..., object],
    /,
    n: Number | None = None,
    *,
    seed: int = 1,
    exact: Exact = None,
    view: str | None = None,
    result: str | None = None,
    **settings: Any,
) -> Panel:
    """Put a function that makes one trial on a sample-size slider.

    exact, given, ask, at_least and at_most are as in simulate(), and show lists the labels to draw.
    Each other keyword is passed to the function, and becomes a control: (low, high) a slider, a
    list a menu, True or False a box to tick. view is "convergence", "distribution", "across" and
    the name of a slider, or with an exact value "error" or "intervals". For those two, result
    picks a label.

    >>> import random
    >>> def seven():
    ...     return random.randint(1, 6) + random.randint(1, 6) == 7
    >>> explore(seven, exact=1 / 6).shown.picture.caption
    'seven() · 1,000 trials · seed 1'
    """
    functions, settings = sorted_out(trial, settings, (*Question._fields, *Tail._fields, "show"))
    show = functions.pop("show", None)
    knobs = {name: k for name, given in settings.items() if (k := knob(trial, name, given))}
    fixed = {name: _unwrapped(given) for name, given in settings.items() if name not in knobs}
    menus = {name: [v for _, v in k.choices] for name, k in knobs.items() if isinstance(k, Menu)}
    explorer = Explorer(Originals(functions | {"exact": exact}, fixed, menus))
    first = explorer.experiment(**{name: each.read() for name, each in knobs.items()})

    wanted = FIRST_SIZE if n is None else sample_size(n)
    kept = explorer.kept(first, seed_number(seed))
    size = _size_slider(kept, wanted, insist=n is not None)
    run: Any = kept.at(kept.nearest(wanted))  # It shows what kind of result the trial gives.
    known = list(first.known(run.experiment.last.form).values)
    is_text = isinstance(run.experiment, Labels)

    labels = controls.menu("Result", [] if known == [first.name] and not is_text else known)
    views: dict[str, OtherView] = {
        f"across {each.label}": partial(explorer.across, name, each.stops)
        for name, each in knobs.items()
        if isinstance(each, NumberSlider)
    }
    if known or (first.truth is not None and not run.kept):
        views["error"] = partial(explorer.many, many_runs.errors)
        views["intervals"] = partial(explorer.many, many_runs.coverage)
    elif view in ("error", "intervals"):
        raise InputError(f"The {view} view needs the true value. Add it, as in exact=1 / 6.")
    presets = {"seed": seed, "view": view, "result": result, "show": show}
    presets["n"] = None if n is None else size.value  # As a keyword, it beats a saved size.

    panel = convergence_panel(
        "explore-" + re.sub(r"[\W_]+", "-", first.name).strip("-"),
        explorer.experiment,
        size,
        knobs,
        kept=explorer.kept,
        labels=LabelChips(run) if is_text else None,
        pictures=VIEWS[:1] if type(run.experiment) in (Chance, NoneKept) else views_of(run),
        views=views,
        extras={"result": labels} if labels.options else {},
        settings={name: value for name, value in presets.items() if value is not None},
        outdated=explorer.outdated,
        renew=explorer.renew,
    )
    if n is not None and size.value != wanted:
        panel.set(n=wanted)
    return panel


def _size_slider(run: KeptRun, wanted: int, *, insist: bool) -> controls.Control:
    """Start the run. If it is slow, the slider begins where it got to, and ends sooner."""
    began, reached, most = time.monotonic(), wanted, MOST_TRIALS
    for done in run.grow(wanted):
        spent = time.monotonic() - began
        if spent > WAIT_SECONDS and spent * wanted / done > SLOW_SECONDS:
            in_ten_minutes = 10 ** max(math.floor(math.log10(600 * done / spent)), 2)
            reached, most = done, min(in_ten_minutes, most)
            break
    if insist:
        most = max(most, 10 ** math.ceil(math.log10(wanted)))
    return controls.size_slider("Trials", reached, least=10 if reached >= 10 else 1, most=most)


def _unwrapped(given: Any) -> Any:
    """ipywidgets.fixed(value) passes a value on as it is."""
    return given.get_interact_value() if hasattr(given, "get_interact_value") else given
