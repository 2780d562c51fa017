"""Calling a plain function many times, with random numbers that a seed fixes.

The function draws from the generators behind random and np.random, which the whole process shares.
They are borrowed for a moment at a time and then put back, so the numbers do not depend on where
the work pauses, and the user's own random state is left as it was.
"""

import pickle
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import partial
from typing import Any

from helpers.kit.engine.randomness import Stream
from helpers.kit.inputs import InputError
from helpers.kit.trials import guards


class Caller:
    """Calls a function again and again on one stream, and can pause between any two calls."""

    def __init__(self, function: partial[object], name: str, stream: Stream) -> None:
        self._function, self._name, self._stream = function, name, stream
        self.calls = 0
        self.first_to_print: int | None = None
        """Which call first printed something, counting from 0. What is printed is hidden."""
        self._state: tuple[Any, Any] | None = None

    @property
    def position(self) -> bytes:
        """Where the generators have got to. It changes if a call draws a random number."""
        return pickle.dumps(self._state)

    @contextmanager
    def slice(self, most: int) -> Iterator[list[object]]:
        """The results of up to so many calls: as many as fit in a short time, and at least one.

        They count as made only if the block ends well, so an interrupt does not disturb the stream.
        """
        results: list[object] = []
        with guards.generators_borrowed():
            if self._state:
                guards.restore(self._state)
            else:
                guards.seed_from(self._stream)
            self._call(results, most)
            state = guards.state()
        yield results
        self._state, self.calls = state, self.calls + len(results)

    def _call(self, results: list[object], most: int) -> None:
        def printed() -> None:
            if self.first_to_print is None:
                self.first_to_print = self.calls + len(results)

        function, turns = self._function, [None] * most
        call = function if function.args or function.keywords else function.func
        try:
            with (
                redirect_stdout(guards.Hidden(printed)),
                guards.seeding_refused(),
                guards.watched(turns),
            ):
                for _ in turns:
                    results.append(call())
        except guards.Endless as error:
            raise InputError(
                f"One call of {self._name} was still running after {guards.PATIENCE_SECONDS:g} "
                f"seconds{self._where(error)}. Does a loop never end? If it is only slow, "
                "make it do one trial, not many."
            ) from None
        except guards.Reseeded as error:
            raise reseeding(self._name, self._where(error)) from None
        except (Exception, SystemExit) as error:
            raise InputError(
                f"{self._name} raised {type(error).__name__}: {error}{self._where(error)}. "
                "Correct the function, and run its cell again."
            ) from error

    def _where(self, error: BaseException) -> str:
        """The last line of the user's own code that was running."""
        home = getattr(self._function.func, "__globals__", None)
        steps = [s for s in traceback.walk_tb(error.__traceback__) if s[0].f_globals is home]
        for step in traceback.StackSummary.extract(iter(steps[-1:])):
            return f" (line {step.lineno}: {step.line})" if step.line else f" (line {step.lineno})"
        return ""


def reseeding(name: str, where: str = "") -> InputError:
    """The refusal of a function that sets the seed itself."""
    return InputError(
        f"{name} calls random.seed{where}, which starts the random numbers again in every trial. "
        "Delete that line. To get the same run twice, pass a seed, as in seed=1."
    )
