"""Copying a figure. copy.deepcopy will not do: its artists would remove themselves from the old."""

import pickle
from io import BytesIO
from types import FunctionType
from typing import TypeVar

from matplotlib.figure import Figure

AnyFigure = TypeVar("AnyFigure", bound=Figure)


def copy_of(figure: AnyFigure, shared: object) -> AnyFigure:
    """A figure that has only its functions, and one other object, in common with this one."""
    file, kept = BytesIO(), []

    class Writer(pickle.Pickler):
        def persistent_id(self, thing: object) -> int | None:
            if thing is None or not (thing is shared or type(thing) is FunctionType):
                return None
            kept.append(thing)
            return len(kept) - 1

    class Reader(pickle.Unpickler):
        def persistent_load(self, place: int) -> object:
            return kept[place]

    Writer(file).dump(figure)
    copy: AnyFigure = Reader(BytesIO(file.getvalue())).load()
    return copy
