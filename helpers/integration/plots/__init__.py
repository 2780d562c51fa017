"""The integration lesson's pictures."""

from collections import deque
from collections.abc import Sequence

from helpers.integration import studies
from helpers.integration.ball import BallDarts
from helpers.integration.menu import MENU, preset
from helpers.integration.plots import contests
from helpers.integration.plots.many_runs import errors
from helpers.integration.plots.points import board, darts_for_pi, placements
from helpers.integration.simulation import integrate
from helpers.kit import sampler
from helpers.kit.engine.run_cache import seeds_for
from helpers.kit.figures.picture import Picture
from helpers.kit.inputs import InputError, Number, one_of, sample_size, seed_number, whole_number

__all__ = ["board", "darts_for_pi", "placements", "race"]

RACE_RUNS = 20


def race(
    curve: str = "Bell curve",
    methods: str | Sequence[str] = studies.RACERS,
    *,
    seed: int = 1,
    runs: int = RACE_RUNS,
) -> Picture:
    """Race the methods on a curve from the menu: typical error against the number of points.

    >>> race("Parabola", ["hit-or-miss", "sobol"], runs=2).data()["method"].unique().tolist()
    ['hit-or-miss', 'sobol']
    """
    asked = methods if isinstance(methods, Sequence) and not isinstance(methods, str) else [methods]
    if not (names := [one_of(name, "A method", studies.RACERS) for name in asked]):
        raise InputError("Name at least one method, such as 'hit-or-miss'.")
    name, count = one_of(curve, "The curve", MENU), whole_number(runs, "runs", 1, 1000)
    result = deque(studies.race(name, seed=seed_number(seed), runs=count), maxlen=1).pop()
    return contests.race(result, list(dict.fromkeys(names)))


def slides(n: Number | None, seed: int) -> dict[str, Picture]:
    """The lesson's convergence plots, by file name."""
    size, seed = sample_size(10**7 if n is None else n), seed_number(seed)
    circle, darts = preset("Quarter circle"), studies.on_menu("Quarter circle")
    run = integrate(circle.formula, circle.x, circle.y, n=size, seed=seed)
    each = min(max(size, 1000), 10**6)
    runs = [sampler.simulate(darts, each, seed=one) for one in seeds_for(seed, 100)]
    return {
        "darts": board(run),
        "convergence": run.plot(),
        "errors": errors(runs),
        "race": race(seed=seed),
        "ball": contests.ball(
            sampler.simulate(BallDarts(), min(max(size, 20_000), 10**8), seed=seed)
        ),
    }
