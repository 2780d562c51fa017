"""Reading a script or a notebook as statements, so that one bad statement spoils no other."""

import ast
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from helpers.kit.inputs import InputError, decoded

SUFFIXES = (".py", ".ipynb")
_STARTS_A_STATEMENT = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
_RUNS_ITS_BODY = re.compile(r"\A\s*%%(?:time|capture|prun|writefile)\b.*|(?<!.)%time +(?=\S)")


@dataclass(frozen=True)
class Statement:
    """One statement at the top level, and where it is, such as "cell 3, line 2"."""

    place: str
    tree: ast.stmt
    in_main: bool = False
    """Whether it stands under if __name__ == "__main__"."""


@dataclass(frozen=True)
class Unreadable:
    """Lines that are not Python, and the name of the function that they were to define."""

    problem: str
    name: str | None


def read_submission(path: Path) -> list[Statement | Unreadable]:
    """All the code in a file, in order."""
    try:
        text = decoded(path.read_bytes(), path.name)
    except OSError as error:
        raise InputError(f"{path.name} could not be read: {error.strerror}.") from None
    if path.suffix.lower() == ".py":
        return list(_statements(text, ""))
    return [
        statement
        for number, code in _code_cells(text, path.name)
        for statement in _statements(_without_magic(code), f"cell {number}, ")
    ]


def _code_cells(text: str, name: str) -> list[tuple[int, str]]:
    try:
        cells = enumerate(json.loads(text)["cells"], 1)
        return [(n, "".join(cell["source"])) for n, cell in cells if cell["cell_type"] == "code"]
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{name} is not a whole notebook. Save it again from Jupyter.") from None


def _without_magic(code: str) -> str:
    """A cell as plain Python. Its % and ! commands become calls of get_ipython()."""
    code = _RUNS_ITS_BODY.sub("", code)
    if _syntax_error(code) is None:
        return code
    from IPython.core.inputtransformer2 import TransformerManager

    try:
        plain: str = TransformerManager().transform_cell(code)
    except (SyntaxError, RuntimeError):
        return code
    return "\n" * (len(code) - len(code.lstrip("\n"))) + plain


def _syntax_error(code: str) -> SyntaxError | None:
    try:
        compile(code, "", "exec", dont_inherit=True)
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError) as error:
        return SyntaxError(str(error))
    return None


def _statements(code: str, cell: str) -> Iterator[Statement | Unreadable]:
    """Split at the left margin. A piece that does not compile may go on in the next, or be bad."""
    lines = re.split(r"\r\n?|\n", code)
    margins = [n for n, line in enumerate(lines) if _STARTS_A_STATEMENT.match(line)]
    edges = sorted({0, *(margins if _syntax_error(code) else ()), len(lines)})

    def piece(start: int, end: int) -> str:
        return "\n" * start + "\n".join(lines[start:end])

    done = 0
    for i, start in enumerate(edges[:-1]):
        if start < done:
            continue
        ends = (end for end in edges[i + 1 : i + 100] if not _syntax_error(piece(start, end)))
        if done := next(ends, 0):
            for tree in ast.parse(piece(start, done)).body:
                guard = isinstance(tree, ast.If) and "'__main__'" in ast.unparse(tree.test)
                for inner in tree.body if isinstance(tree, ast.If) and guard else [tree]:
                    yield Statement(f"{cell}line {inner.lineno}", inner, guard)
        elif error := _syntax_error(piece(start, edges[i + 1])):
            place = f"{cell}line {error.lineno or start + 1}"
            name = re.match(r"\s*def\s+(\w+)", piece(start, edges[i + 1]))
            yield Unreadable(f"{type(error).__name__} at {place}: {error.msg}", name and name[1])
