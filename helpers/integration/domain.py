"""Refusing a curve that has no value over a stretch, and naming ends of x that would do."""

import math
from collections.abc import Callable
from itertools import pairwise

import numpy as np

from helpers.integration.spans import Span, usable, written
from helpers.kit.engine.experiment import Array
from helpers.kit.inputs import InputError

Values = Callable[[Array], Array]


def refusal(
    name: str, raw: Values, xs: Array, has_value: Array, overflows: Callable[[float], bool]
) -> InputError:
    """Say where along xs the values are missing, and suggest the longest stretch that has them."""
    span, last = Span(float(xs[0]), float(xs[-1])), len(xs) - 1
    changes = np.diff(has_value, prepend=False, append=False).nonzero()[0].reshape(-1, 2)
    runs = [(first, stop - 1) for first, stop in changes.tolist() if stop - first > 2]

    def trouble(start: int, stop: int) -> str:
        x = float(xs[start + has_value[start : stop + 1].argmin()])
        if np.isnan(raw(np.array([x]))[0]):
            return "out of reach, since a part of it overflows," if overflows(x) else "undefined"
        return "infinite, or too large to use,"

    def ends(run: tuple[int, int]) -> tuple[str, str]:
        width = xs[run[1]] - xs[run[0]]
        low, high = (
            _edge(raw, xs, i, step, width) if 0 <= i + step <= last else written(xs[i], 15)
            for i, step in zip(run, (-1, 1), strict=True)
        )
        return low, high

    if not runs:
        return InputError(
            f"{name} is {trouble(0, last)} for x {span}. Try other ends, or a formula like x^2."
        )
    gaps: list[tuple[str, str]] = []
    if runs[0][0] > 0:
        gaps.append((trouble(0, last), f"below about x = {ends(runs[0])[0]}"))
    for before, after in pairwise(runs[:4]):
        where = f"from about x = {ends(before)[1]} to {ends(after)[0]}"
        gaps.append((trouble(before[1], after[0]), where))
    if runs[-1][1] < last:
        gaps.append((trouble(runs[-1][1], last), f"beyond about x = {ends(runs[-1])[1]}"))
    told = " ".join(gaps[0])
    if len(gaps) > 1:
        told += f" and {gaps[1][1] if gaps[1][0] == gaps[0][0] else ' '.join(gaps[1])}"
    more = ", among other places" if len(gaps) > 2 else ""
    low, high = ends(max(runs, key=lambda run: xs[run[1]] - xs[run[0]]))
    return InputError(f"{name} is {told}{more}. Try x from {low} to {high}.")


def _edge(raw: Values, xs: Array, i: int, step: int, width: float) -> str:
    """Where the values stop, on the way from xs[i] to the next place."""
    # A place that borrowed its value can lie just past the edge, so start from one that did not.
    inside = xs[i::-step]
    good, bad = inside[usable(raw(inside)).argmax()], xs[i + step]
    for _ in range(8):
        between = np.linspace(good, bad, 129)
        first_bad = int(usable(raw(between)).argmin()) or 128
        good, bad = between[first_bad - 1], between[first_bad]
    if abs(good) < 1e-12 * min(width, 1):
        return "0"
    # Round towards the good side, so that the ends suggested in a refusal will be accepted.
    size = min(abs(good), 10 * width)
    unit = -step * 10.0 ** (math.floor(math.log10(size) + 1e-9) - 4)
    return written(math.ceil(good / unit - 1e-6) * unit, 15)
