"""Following a movie while the notebook that defines it is edited."""

from collections.abc import Callable
from functools import partial
from io import BytesIO
from typing import Any

import cloudpickle

from helpers.movie.movies import Movie


def following(draw: Movie) -> Callable[[], Movie]:
    """A way to get whichever function goes by this one's name, now or after its cell is rerun.

    One that has already lost its name stays as it is, so that two versions can be compared.
    """
    if isinstance(draw, partial):
        inner = following(draw.func)
        return lambda: partial(inner(), *draw.args, **draw.keywords)
    home = getattr(draw, "__globals__", {})
    own = getattr(draw, "__name__", "")
    names = [name for name, value in home.items() if value is draw and own in (name, "<lambda>")]
    return lambda: home.get(names[0], draw) if names else draw


def recipe(draw: Movie) -> object:
    """A value that changes with a movie, and with any of the notebook's code or data that it uses.

    Pickling a notebook's function gathers exactly those things.
    """
    file = BytesIO()
    try:
        _Gatherer(file).dump(draw)
    except Exception:
        return object()  # There is no telling, so it counts as changed.
    # A module's function is pickled by name alone, and the module may have been reloaded.
    return getattr(draw, "func", draw), file.getvalue()


class _Gatherer(cloudpickle.Pickler):  # type: ignore[misc]
    def reducer_override(self, thing: Any) -> Any:
        if hasattr(thing, "cache_info") and hasattr(thing, "__wrapped__"):
            return id, (thing.__wrapped__,)  # A cached function would be pickled by name.
        return super().reducer_override(thing)
