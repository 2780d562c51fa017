"""How a function's arguments and its answer travel as lines of text, for workbook check --run."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any


def words(*values: Any) -> str:
    """Values separated by spaces, with any lists opened out.

    >>> words(["As", "Ks"], 3)
    'As Ks 3'
    """
    return " ".join(words(*v) if isinstance(v, list | tuple) else str(v) for v in values)


def truth(line: str) -> bool:
    """Read yes or no, as any language prints it.

    >>> truth("true"), truth("0")
    (True, False)
    """
    if line.casefold() not in ("true", "1", "yes", "false", "0", "no"):
        raise ValueError(line)
    return line.casefold() in ("true", "1", "yes")


def several(read: Callable[[str], Any]) -> Callable[[str], Iterable[Any]]:
    """A reader for a line of values that are separated by spaces.

    >>> several(int)("4 0 17")
    [4, 0, 17]
    """
    return lambda line: [read(word) for word in line.split()]


def printed(line: str) -> None:
    """Read the answer of a function that prints. A semicolon stands for the end of a line."""
    print(line.replace(";", "\n"))


@dataclass(frozen=True)
class Wire:
    """A request is the function's name, then write(*arguments). Its answer is read(line).

    answer says in a few words what the line should hold, for when read raises ValueError.
    """

    answer: str
    read: Callable[[str], Any] = str
    write: Callable[..., str] = words
