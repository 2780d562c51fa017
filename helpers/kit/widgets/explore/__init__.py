"""A convergence panel for any function that makes one trial."""

import math
import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from numbers import Integral, Real
from typing import Any

from helpers.kit.engine.run_cache import KeptRun
from helpers.kit.figures import many_runs
from helpers.kit.figures.outcomes import VIEWS, views_of
from helpers.kit.inputs import InputError, Number, quoted, sample_size, seed_number
from helpers.kit.trials.distribution import Tail
from helpers.kit.trials.kinds import Chance, Labels, NoneKept
from helpers.kit.trials.originals import OWN_N, Originals, parameters_of
from helpers.kit.trials.results import Question
from helpers.kit.trials.simulation import Exact, handed_over, sorted_out
from helpers.kit.widgets import controls
from helpers.kit.widgets.controls.basic import Menu
from helpers.kit.widgets.controls.sliders import NumberSlider
from helpers.kit.widgets.convergence import LabelChips, OtherView, convergence_panel
from helpers.kit.widgets.explore.explorer import Explorer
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


def knob(function: Callable[..., object], name: str, given: Any) -> controls.Control | None:
    """The control for a keyword, or None if its value is to be passed on as it is.

    A range or a choice starts at the function's own default, where that is one of its values.

    >>> def birthday(people=23): ...
    >>> [knob(birthday, "people", given).value for given in [(2, 60), (30, 60), [10, 23], 40]]
    [23, 45, 23, 40]
    """
    name = "n" if name == OWN_N else name
    default = parameters_of(function)[0].get(name)
    if isinstance(given, bool):
        return controls.tick_box(name, given)
    if isinstance(given, str):
        return controls.text_box(name, given)
    if _is_number(given):
        return _slider(name, *_around(given), start=given)
    made: controls.Control
    if isinstance(given, range) and len(given) > 1:
        made = _slider(name, min(given[0], given[-1]), max(given[0], given[-1]), abs(given.step))
    elif isinstance(given, tuple) and len(given) in (2, 3) and all(map(_is_number, given)):
        # (0, 1) is a range of chances to a function whose own default is 0.5.
        decimals = isinstance(default, float) and len(given) == 2
        made = _slider(name, *(map(float, given) if decimals else given))
    elif isinstance(given, list | tuple | range | Mapping):
        made = _menu(name, given)
    else:
        return None
    with suppress(TypeError, ValueError):  # No default, or one that is not on offer.
        made.value = made.accept(default)
    return made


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


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)


def _around(value: Any) -> tuple[Any, Any]:
    """A range for a lone number. Unlike interact's it keeps its sign, and a chance stays one."""
    whole = isinstance(value, Integral)
    if not whole and 0 <= value <= 1:
        return 0.0, 1.0
    if value == 0:
        return 0, 10
    near = (1 if value > 0 else -1) if whole else 0.0
    return min(near, 3 * value), max(near, 3 * value)


def _slider(
    name: str, low: Any, high: Any, step: Any = None, start: Any = None
) -> controls.Control:
    if not low < high or (step is not None and not 0 < step <= high - low):
        raise InputError(
            f"{name} must be (lowest, highest) or (lowest, highest, step), such as (2, 60), not "
            f"{quoted((low, high, step)[: 2 if step is None else 3])}. For a menu, give a list."
        )
    if all(isinstance(number, Integral) for number in (low, high, step or 1)):
        made = controls.slider(name, 0, low, high, int(step or 1), width=260)
    else:
        power = 10.0 ** math.floor(math.log10((high - low) / 20))
        neat = max(digit * power for digit in (1, 2, 5) if digit * power <= (high - low) / 19.9)
        step = max(float(step or neat), (high - low) / 1000)
        made = controls.slider(name, 0, float(low), float(high), step, width=260)
    made.value = made.stops[(len(made.stops) - 1) // 2] if start is None else made.accept(start)
    return made


def _menu(name: str, given: Any) -> controls.Control:
    if not given:
        raise InputError(f"{name} needs at least one thing to choose from, such as [1, 2, 3].")
    options = list(given.items() if isinstance(given, Mapping) else map(_named, given))
    width = min(max(9 * len(str(text)) for text, _ in options) + 40, 260)
    return controls.menu(name, [(str(text), value) for text, value in options], width=width)


def _named(option: Any) -> tuple[str, Any]:
    if isinstance(option, tuple) and len(option) == 2 and isinstance(option[0], str):
        return option
    return getattr(option, "__name__", str(option)), option


def _unwrapped(given: Any) -> Any:
    """ipywidgets.fixed(value) passes a value on as it is."""
    return given.get_interact_value() if hasattr(given, "get_interact_value") else given
