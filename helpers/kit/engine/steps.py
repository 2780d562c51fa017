"""Long work as a generator, which pauses often so that a panel can show progress or stop it."""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

T = TypeVar("T")

Steps: TypeAlias = Generator[None, None, T]
"""Work that yields at each pause, and returns its result. `yield from` runs it inside more work."""


def finish(steps: Generator[object, None, T]) -> T:
    """Do the work without pausing, and give its result."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            result: T = end.value
            return result
