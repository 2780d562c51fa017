"""Calling a plain function many times, with random numbers that a seed fixes.

The function draws from the generators of its private copy, and from those behind random and
np.random, which the whole process shares. They are borrowed for a moment at a time and then put
back, so the numbers do not depend on where the work pauses, and the user's own random state is left
as it was.
"""

import linecache
import pickle
import traceback
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, redirect_stdout
from types import FrameType
from typing import Any

from helpers.kit.engine.randomness import Stream
from helpers.kit.inputs import InputError
from helpers.kit.trials import guards
from helpers.kit.trials.own_code import is_own
from helpers.kit.trials.private_copy import Recipe


class Caller:
    """Calls a function again and again on one stream, and can pause between any two calls."""

    def __init__(self, recipe: Recipe, name: str, stream: Stream) -> None:
        self._recipe, self._name, self._stream = recipe, name, stream
        self.calls = 0
        self.first_to_print: int | None = None
        """Which call first printed something, counting from 0. What is printed is hidden."""
        self._state: tuple[Any, ...] = ()

    @property
    def position(self) -> list[bytes]:
        """Where each generator has got to. It changes if a call draws a random number."""
        return [pickle.dumps(each) for each in self._state]

    @contextmanager
    def slice(self, most: int) -> Iterator[list[object]]:
        """The results of up to so many calls: as many as fit in a short time, and at least one.

        They count as made only if the block ends well, so an interrupt does not disturb the stream.
        """
        copy, still = self._recipe.copy, False
        with guards.generators_borrowed():
            while not still:
                if self._state:
                    guards.restore(self._state, copy.own_generators)
                else:
                    guards.seed_from(self._stream, copy.own_generators)
                results: list[object] = []
                try:
                    self._call(results, most)
                    still = copy.kept_still()
                except InputError:
                    if copy.kept_still():  # Otherwise an earlier call may be to blame.
                        raise
            state = guards.state(copy.own_generators)
        yield results
        self._state, self.calls = state, self.calls + len(results)

    def _call(self, results: list[object], most: int) -> None:
        def printed() -> None:
            if self.first_to_print is None:
                self.first_to_print = self.calls + len(results)

        turns = [None] * most
        try:
            with (
                redirect_stdout(guards.Hidden(printed)),
                guards.seeding_refused(),
                guards.watched(turns),
            ):
                self._recipe.copy.repeat(self._recipe.bind, turns, results)
        except guards.Endless as error:
            raise InputError(
                f"One call of {self._name} was still running after {guards.PATIENCE_SECONDS:g} "
                f"seconds{where(error)}. Does a loop never end? If it is only slow, "
                "make it do one trial, not many."
            ) from None
        except guards.Reseeded as error:
            raise reseeding(self._name, where(error)) from None
        except (Exception, SystemExit) as error:
            raise InputError(
                f"{self._name} raised {type(error).__name__}: {error}{where(error)}. "
                "Correct the function, and run its cell again."
            ) from error


def where(error: BaseException) -> str:
    """The last line of the user's own code that was running, in brackets."""
    return own_line(traceback.walk_tb(error.__traceback__))


def own_line(steps: Iterable[tuple[FrameType, int]]) -> str:
    """The last of these lines that is the user's own, in brackets, or ""."""
    for frame, number in [step for step in steps if is_own(step[0].f_globals)][-1:]:
        line = linecache.getline(frame.f_code.co_filename, number).strip()
        return f" (line {number}: {line})" if line else f" (line {number})"
    return ""


def reseeding(name: str, where: str = "") -> InputError:
    """The refusal of a function that sets the seed itself."""
    return InputError(
        f"{name} calls random.seed{where}, which starts the random numbers again in every trial. "
        "Delete that line. To get the same run twice, pass a seed, as in seed=1."
    )
