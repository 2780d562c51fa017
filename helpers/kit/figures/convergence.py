"""The convergence plot: estimates and their intervals against the sample size."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain, count

import numpy as np
from matplotlib.axes import Axes

from helpers.kit.engine.experiment import Counting
from helpers.kit.engine.record import Record
from helpers.kit.figures.axes import shortened
from helpers.kit.figures.bands import history_of, settings_of
from helpers.kit.figures.easel import Easel
from helpers.kit.figures.guest import draw_as_guest
from helpers.kit.figures.look import Look
from helpers.kit.figures.picture import Margins, Picture, new_picture
from helpers.kit.figures.series import Series, colour_for, draw_linear, draw_logarithmic
from helpers.kit.figures.style import COLOURS, DASHED, styled
from helpers.kit.inputs import InputError, one_of, quoted

__all__ = ["DASHED", "Axes", "ConvergencePlot", "draw_one", "draw_together"]

MOST_SIDE_BY_SIDE = 3
MOST_LINES = 30
COMMONEST = 10
Quantities = str | Sequence[str] | None
Shades = dict[str, int]
"""The number of each name's colour. A panel remembers them, whatever its settings become."""


class ConvergencePlot:
    """Draws runs, reusing one picture's axes and ticks, which are slow to make.

    Several probabilities share a logarithmic axis, and a few other quantities get linear axes of
    their own.
    """

    def __init__(self) -> None:
        self._shades: Shades = {}
        self._easels: defaultdict[tuple[bool, int], Easel] = defaultdict(Easel)

    @styled()
    def draw(
        self, run: Record, quantities: Quantities = None, *, upto: int | None = None
    ) -> Picture:
        """Plot the run. While it is still growing, upto is the size that it is heading for."""
        names, experiment = chosen(run, quantities), run.experiment
        together = len(names) > (1 if isinstance(experiment, Counting) else MOST_SIDE_BY_SIDE)
        columns = 1 if together else len(names)
        shape = together, columns
        picture = self._easels[shape].blank(partial(_layout, *shape))
        if together:
            draw_together(picture.axes[-1], run, names, upto=upto, shades=self._shades)
        else:
            for ax, name in zip(picture.axes, names, strict=True):
                draw_one(ax, run, name, upto=upto, shades=self._shades)
        caption, total = run.caption, len(experiment.quantities)
        if quantities is None and len(names) < total:
            caption += f" · the {len(names)} commonest of {total:,} outcomes"
        picture.describe(
            experiment.title if together else experiment.title_for(names),
            caption=caption,
            alt=f"Estimates for {', '.join(names)} against the number of {experiment.unit}, "
            "each inside a band that narrows as the number grows.",
            data=partial(history_of, run, names),
            settings=settings_of(run),
        )
        return picture

    def draw_into(self, ax: Axes, run: Record, quantities: Quantities, look: Look) -> Axes:
        """Plot the run on someone else's axes."""
        names, experiment = chosen(run, quantities), run.experiment
        if len(names) > 1:
            return draw_as_guest(ax, partial(draw_together, ax, run, names), experiment.title, look)
        return draw_as_guest(
            ax, partial(draw_one, ax, run, *names), experiment.title_for(names), look
        )


def _layout(together: bool, columns: int) -> Picture:
    margins = Margins(right=1.95) if together else Margins(left=1.3 if columns == 1 else 1)
    picture = new_picture("", alt="", margins=margins)
    picture.subplots(1, columns, gridspec_kw={"wspace": 0.25})
    return picture


def draw_together(
    ax: Axes,
    run: Record,
    names: Sequence[str],
    *,
    upto: int | None = None,
    shades: Shades | None = None,
) -> None:
    """Draw several quantities on one axis, each labelled in the right margin."""
    if isinstance(run.experiment, Counting):
        draw_logarithmic(ax, _series(run, names, shades), upto)
    else:
        draw_linear(ax, _series(run, names, shades), upto, named=True)
    ax.set_ylabel(run.experiment.measure, parse_math=False)


def draw_one(
    ax: Axes, run: Record, name: str, *, upto: int | None = None, shades: Shades | None = None
) -> None:
    """Draw one quantity on a linear axis."""
    draw_linear(ax, _series(run, [name], shades), upto)
    ax.set_ylabel(shortened(run.experiment.axis_label(name), 34), parse_math=False)


def chosen(run: Record, quantities: object) -> list[str]:
    """The names asked for. By default they are all, or of very many outcomes the commonest."""
    known = run.experiment.quantities
    if quantities is None:
        if not isinstance(run.experiment, Counting):
            return list(known)
        commonest = np.argsort(-run.curves.estimate[-1], kind="stable")
        most = len(known) if len(known) <= 16 else COMMONEST
        return [known[column] for column in sorted(commonest[:most])]
    is_many = isinstance(quantities, Iterable) and not isinstance(quantities, str)
    asked = list(quantities) if is_many and isinstance(quantities, Iterable) else [quantities]
    if not 1 <= len(asked) <= MOST_LINES:
        raise InputError(
            f"Choose at least one thing to show, up to {MOST_LINES}, such as {quoted(known[0])}."
        )
    # Outcomes may be numbers, and may differ only in their capitals.
    names = [
        str(each) if str(each) in known else one_of(each, "What to show", known) for each in asked
    ]
    return list(dict.fromkeys(names))


def _series(run: Record, names: Sequence[str], shades: Shades | None) -> list[Series]:
    known, shades = run.experiment.quantities, {} if shades is None else shades
    # A line keeps its colour when others are switched off, if there are colours enough.
    wanted = list(known if len(known) <= len(COLOURS) else names)
    taken: set[int] = set()
    for name in sorted(wanted, key=lambda name: name not in shades):
        if name not in shades or shades[name] in taken:
            unused = [shade for shade in range(len(COLOURS)) if shade not in shades.values()]
            shades[name] = next(shade for shade in chain(unused, count()) if shade not in taken)
        taken.add(shades[name])
    return [Series(name, run, known.index(name), colour_for(shades[name])) for name in names]
