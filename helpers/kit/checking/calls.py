"""Calling a student's function safely: it may raise, print, ask, exit, or never finish."""

import inspect
import math
import numbers
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from decimal import Decimal
from types import GeneratorType
from typing import Any, NamedTuple, NoReturn, TypeAlias

from helpers.kit.checking.console import Console, kept_figures
from helpers.kit.checking.messages import brief as brief
from helpers.kit.checking.messages import call_text as call_text
from helpers.kit.checking.messages import described, explained
from helpers.kit.checking.time_limits import MOST_LINES as MOST_LINES
from helpers.kit.checking.time_limits import Stopped, Watch, out_of_time
from helpers.kit.checking.verdict import Cause, NotStarted
from helpers.kit.checking.verdict import Mistake as Mistake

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
    """One call, as it would be typed, and what it returned, printed and drew with pyplot."""

    call: str
    value: Any
    printed: str
    figures: tuple[Any, ...] = ()

    @property
    def gave(self) -> str:
        """The start of a message about the value."""
        return f"{self.call} gave {brief(self.value)}"

    @property
    def no_return(self) -> str | None:
        """The cause, if the call gave nothing back."""
        return (PRINTS if self.printed else NO_RETURN) if self.value is None else None

    def should_give(self, wanted: str, cause: Cause = None) -> Mistake:
        """The mistake of giving another kind of thing than is wanted, or nothing."""
        message = f"{self.call} should give {wanted} but gave {brief(self.value)}."
        return Mistake(message, self.no_return or cause)


class Script:
    """A typist who has some lines ready. cause explains a call that asks for more."""

    def __init__(self, lines: Sequence[str], cause: str | None = None) -> None:
        self.lines, self.cause = lines, cause
        self.typed: list[str] = []
        self.prompts: list[str] = []

    def __call__(self, printed: str) -> str:
        if len(self.typed) == len(self.lines):
            asked = brief(printed.strip().rpartition("\n")[2])
            problem = f"was given the lines {brief(self.typed)}, but asked for more: {asked}."
            raise Stopped(problem, self.cause)
        self.prompts.append(printed)
        self.typed.append(self.lines[len(self.typed)])
        return self.typed[-1]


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
    done = observe(function, arguments, most_lines)
    if is_number(done.value):
        return float(done.value)
    text = "It gives text. Return the number itself, without formatting it."
    wanted = "a number of ordinary size" if isinstance(done.value, int) else "a number"
    raise done.should_give(wanted, {text: isinstance(done.value, str)})


def perform(
    function: Function, *arguments: Any, typed: Typist | None = None, most_lines: int = MOST_LINES
) -> Performance:
    """Like attempt(), for a function that prints, reads input() or draws. It may end by exit().

    typed is a function from what has just been printed to the next line that is typed.

    >>> perform(lambda: print("Hi,", input("Name? ")), typed=Script(["you"])).printed.splitlines()
    ['Name? ', 'Hi, you']
    """
    with kept_figures() as figures:
        done = observe(function, arguments, most_lines, typed or _refuse)
    return done._replace(figures=tuple(figures))


def printout(function: Function, *arguments: Any) -> Performance:
    """Like perform(), but printing nothing is a Mistake."""
    done = perform(function, *arguments)
    if not done.printed.strip():
        cause = {"It returns its answer, but should print it.": done.value is not None}
        raise Mistake(f"{done.call} printed nothing.", cause)
    return done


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
    return Performance(call, value, console.printed)


def is_number(value: Any) -> bool:
    """Whether a value is a finite number that a float can hold."""
    try:
        return isinstance(value, numbers.Real | Decimal) and math.isfinite(value)
    except OverflowError:
        return False


def home_of(function: Function) -> dict[str, Any] | None:
    """The global names of the notebook or script in which a function was written."""
    return getattr(inspect.unwrap(getattr(function, "func", function)), "__globals__", None)


@contextmanager
def stand_in(
    home: dict[str, Any] | None, name: str, judge: Function, look_up: Function
) -> Iterator[None]:
    """Let a table answer for the function of this name in home, if judge finds that one right.

    A strategy may call it for millions of steps, which is slow while every line is being watched.
    """
    if not home or not callable(hers := home.get(name)):
        yield
        return

    def quick(*arguments: Any, **keywords: Any) -> Any:
        try:
            return look_up(*arguments, **keywords)
        except (KeyError, TypeError):
            return hers(*arguments, **keywords)

    with suppress(Mistake):
        judge(hers)
        home[name] = quick
    try:
        yield
    finally:
        home[name] = hers


def _refuse(printed: str) -> NoReturn:
    cause = "It calls input(). All that it needs is in its parameters, so use those."
    raise Stopped("waited for someone to type.", cause)
