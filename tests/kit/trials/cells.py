"""Code run as a notebook runs it."""

IMPORTS = (
    "import collections, dataclasses, enum, functools, heapq, itertools, random, types"
    ";;import numpy as np, pandas as pd;;from helpers import explore, simulate"
)


def notebook(source="", home=None):
    """The variables after running some code, in which ;; may stand for the end of a line."""
    home = {"__name__": "__main__"} if home is None else home
    exec(f"{IMPORTS};;{source}".replace(";;", "\n"), home)
    return home
