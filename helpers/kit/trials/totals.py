"""What is kept of a trial's results: totals of them all, and the first of them as they were."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import compress, pairwise, repeat
from operator import is_not
from typing import Any, NamedTuple

import numpy as np

from helpers.kit.engine import moments
from helpers.kit.engine.experiment import Array
from helpers.kit.inputs import InputError, quoted
from helpers.kit.trials.distribution import Distribution, Tail
from helpers.kit.trials.results import Dropped, Form, as_columns, as_paths, form_of

MOST_RESULTS, MOST_STEPS = 100_000, 12_000_000
"""How many results are kept as they were, and how many numbers in all if they are paths."""
MOST_LABELS = 1000
MOST_SIDE = 13
"""Two parts are counted in a joint table while each has no more values than this."""


class Numbers(NamedTuple):
    """The totals of a column of numbers."""

    moments: Array
    distribution: Distribution

    def __add__(self, later: Any) -> "Numbers":
        both = self.distribution.joined(later.distribution)
        return Numbers(moments.add(self.moments, later.moments), both)


class First(NamedTuple):
    """The first results, as so many from the store of each chunk. A store only ever grows."""

    pieces: tuple[tuple[Any, int], ...] = ()
    used: float = 0
    """The share of the room that they fill."""

    def then(self, later: "First") -> "First":
        """These, and the later ones too if there is room."""
        return self if self.used >= 1 else First(self.pieces + later.pieces, self.used + later.used)


class Totals(NamedTuple):
    """Everything that is known of some trials. Its size does not grow with their number."""

    form: Form | None = None
    """None until a trial has been kept."""
    kept: int = 0
    columns: dict[str, Any] = {}  # noqa: RUF012
    """For each, the count of True, a Counter of texts, or Numbers."""
    in_tail: int = 0
    pairs: Counter[tuple[Any, Any]] | None = None
    """Of two parts, taken in the order of their names."""
    products: float = 0
    """Of two parts, the sum of the products of their distances from their means."""
    rows: First = First()
    paths: First = First()
    printed: bool = False
    afresh: bool = False
    """Whether the trials change their copy."""

    def mean(self, name: str) -> float:
        """The mean of a column of numbers, or the share of True."""
        total = self.columns[name]
        return float(total.moments[0, 0] if isinstance(total, Numbers) else total) / self.kept

    def joined(self, later: "Totals", call: str) -> "Totals":
        """The totals of these trials and of the ones that followed."""
        printed, afresh = self.printed or later.printed, self.afresh or later.afresh
        if not (self.form and later.form):
            return (self if self.form else later)._replace(printed=printed, afresh=afresh)
        if self.form != later.form:
            raise InputError(f"{call} gave results of two kinds. Make every return the same kind.")
        kept, products = self.kept + later.kept, self.products + later.products
        columns = {name: total + later.columns[name] for name, total in self.columns.items()}
        if _are_two_numbers(self.form):
            across, up = (later.mean(name) - self.mean(name) for name in columns)
            products += across * up * self.kept * later.kept / kept
        return Totals(
            self.form,
            kept,
            _few_labels(columns, call),
            self.in_tail + later.in_tail,
            self.pairs and later.pairs and self.pairs + later.pairs if _fit(columns) else None,
            products,
            self.rows.then(later.rows),
            self.paths.then(later.paths),
            printed,
            afresh,
        )


class ChunkResults:
    """The results of one chunk. Plain Python is slow, so they are kept to be built on."""

    def __init__(self, name: str, call: str, tail: Tail, chunk: int, room: int) -> None:
        self._name, self._call, self._tail, self._room = name, call, tail, room
        # Earlier chunks fill about as much room each as this one, so a late one need keep nothing.
        self._allowed = 4 / chunk if chunk else np.inf
        self.form: Form | None = None
        self.columns: dict[str, Array] = {}
        self._kept_by = np.zeros(1, np.int32)
        """How many have been kept after each number of calls."""
        self._paths: list[Array] = []
        self._steps = [0]

    def enter(self, calls: int, results: list[Any], *, filtered: bool) -> None:
        """Note the results that follow so many calls, in place of any from an interrupted try."""
        before, keep = int(self._kept_by[calls]), np.ones(len(results), bool)
        if filtered:
            flags = bytes(map(is_not, results, repeat(Dropped)))
            keep, results = np.frombuffer(flags, bool), list(compress(results, flags))
        if results:
            self.form = self.form or form_of(results[0], self._name, self._call)
            for name, more in as_columns(results, self.form, self._call).items():
                self.columns[name] = np.append(self.columns.get(name, more)[:before], more)
            del self._paths[before:], self._steps[before + 1 :]
            if self.form.kind == "a path" and self._steps[-1] < self._room * min(self._allowed, 1):
                for path in as_paths(results, self._call):
                    self._paths.append(path)
                    self._steps.append(self._steps[-1] + len(path))
        counts = before + np.cumsum(keep, dtype=np.int32)
        self._kept_by = np.append(self._kept_by[: calls + 1], counts)

    def totals(self, ends: Sequence[int]) -> Iterator[Totals]:
        """The totals after each number of calls. They do not depend on where the work paused."""
        totals = Totals()
        for start, end in pairwise([0, *self._kept_by[list(ends)].tolist()]):
            if self.form and end > start:
                totals = self._grown(totals, self.form, end)
            yield totals

    def _grown(self, last: Totals, form: Form, end: int) -> Totals:
        columns: dict[str, Any] = {}
        so_far = {name: values[:end] for name, values in self.columns.items()}
        for name, values in so_far.items():
            new, old = values[last.kept :], last.columns.get(name)
            if form.columns[name] == "text":
                columns[name] = (old or Counter()) + Counter(new.tolist())
            elif form.columns[name] == "a number":
                more = Distribution.of(new, old.distribution.width if old else 0.0)
                every = old.distribution.joined(more) if old else more
                columns[name] = Numbers(moments.tally(values[:, None]), every)
            else:
                columns[name] = int(np.count_nonzero(values))
        totals = Totals(form, end, _few_labels(columns, self._call))
        if self._tail.name and form.kind in ("a number", "a path"):
            totals = totals._replace(in_tail=int(self._tail.holds(*so_far.values()).sum()))
        if _fit(columns):
            parts = (so_far[name][last.kept :].tolist() for name in sorted(columns))
            pairs = Counter(zip(*parts, strict=True))
            totals = totals._replace(pairs=(last.pairs or Counter()) + pairs)
        if _are_two_numbers(form):
            across, up = (values - values.mean() for values in so_far.values())
            totals = totals._replace(products=float((across * up).sum()))
        if count := min(end, len(self._paths)):
            used = max(self._steps[count] / self._room, end / MOST_RESULTS)
            totals = totals._replace(paths=self._first(self._paths, count, used))
        return totals._replace(rows=self._first(self.columns, end, end / MOST_RESULTS))

    def _first(self, store: object, count: int, used: float) -> First:
        return First(((store, count),), used) if used < self._allowed else First((), 1)


def _are_two_numbers(form: Form) -> bool:
    return len(form.columns) == 2 and "text" not in form.columns.values()


def _fit(columns: dict[str, Any]) -> bool:
    """Whether these are two parts with few enough values for a joint table."""
    values = (t.distribution.values if isinstance(t, Numbers) else t for t in columns.values())
    return len(columns) == 2 and all(isinstance(v, int) or len(v) <= MOST_SIDE for v in values)


def _few_labels(columns: dict[str, Any], call: str) -> dict[str, Any]:
    for total in columns.values():
        if isinstance(total, Counter) and len(total) > MOST_LABELS:
            raise InputError(
                f"{call} gave more than {MOST_LABELS:,} different texts, such as "
                f"{quoted(next(iter(total)))}. Return the kind of result, True or False, or a "
                "number that is not in quotes."
            )
    return columns
