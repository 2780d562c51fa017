"""The integration lesson's pictures."""

from helpers.display.picture import Picture
from helpers.engine import sampling
from helpers.engine.many_runs import growing
from helpers.inputs import Number, sample_size, seed_number
from helpers.integration import studies
from helpers.integration.ball import BallDarts
from helpers.integration.menu import preset
from helpers.integration.plots.contests import ball, race
from helpers.integration.plots.many_runs import errors
from helpers.integration.plots.points import board, darts_for_pi, placements
from helpers.integration.simulation import integrate

__all__ = ["board", "darts_for_pi", "placements"]


def slides(n: Number | None, seed: int) -> dict[str, Picture]:
    """The lesson's convergence plots, by file name."""
    size, seed = sample_size(10**7 if n is None else n), seed_number(seed)
    circle, darts = preset("Quarter circle"), studies.on_menu("Quarter circle")
    run = integrate(circle.formula, circle.x, circle.y, n=size, seed=seed)
    each = min(max(size, 1000), 10**6)
    *_, runs = growing(darts, each, seed=seed, count=100)
    *_, result = studies.race("Bell curve", seed=seed, runs=20)
    return {
        "darts": board(run),
        "convergence": run.plot(),
        "errors": errors(runs),
        "race": race(result),
        "ball": ball(sampling.simulate(BallDarts(), min(max(size, 20_000), 10**8), seed=seed)),
    }
