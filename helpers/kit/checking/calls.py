"""Calling a student's function safely: it may raise, print, ask, exit, or never finish."""

import inspect
import math
import numbers
from collections.abc import Callable, Iterable
from decimal import Decimal
from types import GeneratorType
from typing import Any, NamedTuple, NoReturn, TypeAlias

from helpers.kit.checking.console import Console, kept_figures
from helpers.kit.checking.messages import brief as brief
from helpers.kit.checking.messages import call_text as call_text
from helpers.kit.checking.messages import described, explained
from helpers.kit.checking.time_limits import MOST_LINES as MOST_LINES
from helpers.kit.checking.time_limits import Stopped, Watch, out_of_time
from helpers.kit.checking.verdict import Mistake as Mistake
from helpers.kit.checking.verdict import NotStarted

Function: TypeAlias = Callable[..., Any]
Typist: TypeAlias = Callable[[str], str]

PRINTS = "It prints, but print gives nothing back to the caller. Is a return statement missing?"
NO_RETURN = "It gives nothing back. Is a return statement missing?"


class Raised(Mistake):
    """The student's function raised an error, which is kept as error."""

    def __init__(self, message: str, cause: str | None, error: Exception) -> None:
        super().__init__(message, cause)
        self.error = error


class Performance(NamedTuple):
    """All that one call did: what it returned, what it printed, and its pyplot figures."""

    value: Any
    printed: str
    figures: tuple[Any, ...] = ()


def attempt(function: Function, *arguments: Any, most_lines: int = MOST_LINES) -> Any:
    """Return function(*arguments), or raise a Mistake that says how the call failed.

    A call is stopped after running most_lines lines of code from the function's own notebook, or
    when it has used too much time or memory. Printing is hidden.

    >>> attempt(lambda n: [][n], 0)  # doctest: +ELLIPSIS
    Traceback (most recent call last):
    helpers.kit.checking.calls.Raised: <lambda>(0) raised IndexError: ... (line 1).
    """
    return observe(function, arguments, most_lines).value


def attempt_number(function: Function, *arguments: Any, most_lines: int = MOST_LINES) -> float:
    """Like attempt(), but an answer that is not a finite number is a Mistake too."""
    call = call_text(function, *arguments)
    answer, printed, _ = observe(function, arguments, most_lines)
    if is_number(answer):
        return float(answer)
    cause = None
    if answer is None:
        cause = PRINTS if printed else NO_RETURN
    elif isinstance(answer, str):
        cause = "It gives text. Return the number itself, without formatting it."
    wanted = "a number of ordinary size" if isinstance(answer, int) else "a number"
    raise Mistake(f"{call} should give {wanted} but gave {brief(answer)}.", cause)


def perform(
    function: Function,
    *arguments: Any,
    typed: Iterable[str] | Typist = (),
    most_lines: int = MOST_LINES,
) -> Performance:
    """Like attempt(), for a function that prints, reads input() or draws. It may end by exit().

    typed is the lines to type, or a function from what has just been printed to the next line.

    >>> perform(lambda: print("Hello,", input("Name? ")), typed=["you"]).printed.splitlines()
    ['Name? ', 'Hello, you']
    """
    with kept_figures() as figures:
        done = observe(function, arguments, most_lines, typed if callable(typed) else _type(typed))
    return done._replace(figures=tuple(figures))


def observe(
    function: Function, arguments: Iterable[Any], most_lines: int, typist: Typist | None = None
) -> Performance:
    """One watched call. Without a typist, input() and exit() are mistakes."""
    arguments = tuple(arguments)
    call = call_text(function, *arguments)  # Written first, since the call may change a list.
    watch = Watch(home_of(function), most_lines)
    console = Console(watch, typist or _refuse)
    try:
        if watch.allowance.spent > watch.allowance.seconds:
            raise out_of_time(watch.allowance)
        with console.installed():
            value = watch.run(function, *arguments)
    except Stopped as stopped:
        raise Mistake(f"{call} {stopped}", stopped.cause) from None
    except SystemExit:
        if typist is None:
            cause = "exit() ends the whole program. Use return to leave a function."
            raise Mistake(f"{call} raised SystemExit.", cause) from None
        value = None
    except Mistake:
        raise
    except NotImplementedError:
        raise NotStarted(f"{call} raised NotImplementedError. Put your code there.") from None
    except Exception as error:
        message = f"{call} raised {described(error, watch.home)}."
        raise Raised(message, explained(error, function, arguments), error) from None
    if isinstance(value, GeneratorType):
        cause = "yield makes a generator. Use return to give the whole answer at once."
        if value.__name__ == "<genexpr>":
            cause = "Round brackets with a for inside make a generator. Square ones make a list."
        raise Mistake(f"{call} gave a generator, which has not worked anything out yet.", cause)
    return Performance(value, console.printed)


def is_number(value: Any) -> bool:
    """Whether a value is a finite number that a float can hold."""
    try:
        return isinstance(value, numbers.Real | Decimal) and math.isfinite(value)
    except OverflowError:
        return False


def home_of(function: Function) -> dict[str, Any] | None:
    """The global names of the notebook or script in which a function was written."""
    return getattr(inspect.unwrap(getattr(function, "func", function)), "__globals__", None)


def _refuse(printed: str) -> NoReturn:
    cause = "It calls input(). All that it needs is in its parameters, so use those."
    raise Stopped("waited for someone to type.", cause)


def _type(lines: Iterable[str]) -> Typist:
    script = list(lines)
    left = iter(script)

    def typist(printed: str) -> str:
        if not script:
            _refuse(printed)
        if (line := next(left, None)) is None:
            asked = brief(printed.strip().rpartition("\n")[2])
            raise Stopped(f"was given the lines {brief(script)}, but asked for more: {asked}.")
        return line

    return typist
