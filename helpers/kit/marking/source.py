"""Reading a script or a notebook as statements, so that one bad statement spoils no other."""

import ast
import codeop
import json
import re
from collections.abc import Iterator
from contextlib import suppress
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


def read_submission(path: Path, label: str = "") -> list[Statement | Unreadable]:
    """All the code in a file, in order. Each place begins with the label."""
    content = path.read_bytes()
    try:
        text = decoded(content, path.name)
    except InputError:  # Only comments and messages need more than ASCII.
        text = content.decode(errors="replace")
    if path.suffix.lower() == ".py":
        return list(_statements(text, label))
    return [
        statement
        for number, code in _code_cells(text, path.name)
        for statement in _statements(_without_magic(code), f"{label}cell {number}, ")
    ]


def _code_cells(text: str, name: str) -> list[tuple[int, str]]:
    try:
        notebook = json.loads(text)
        sheet, key = (
            (notebook, "source") if "cells" in notebook else (notebook["worksheets"][0], "input")
        )
        cells = enumerate(sheet["cells"], 1)
        return [(n, "".join(cell[key])) for n, cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError):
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


def _is_unfinished(code: str) -> bool:
    """Whether more lines could make Python of some code that is not."""
    with suppress(SyntaxError, ValueError, RecursionError, MemoryError):
        return codeop.compile_command(code, symbol="exec") is None
    return False


def _statements(code: str, cell: str) -> Iterator[Statement | Unreadable]:
    """Split at the left margin. A piece that does not compile may go on in the next, or be bad."""
    lines = re.split(r"\r\n?|\n", code)
    margins = [n for n, line in enumerate(lines) if _STARTS_A_STATEMENT.match(line)]
    edges = sorted({0, *(margins if _syntax_error(code) else ()), len(lines)})
    done = 0
    for i, start in enumerate(edges[:-1]):
        if start < done:
            continue
        for end in edges[i + 1 : i + 100]:
            piece = "\n".join(lines[start:end])
            error = _syntax_error(piece)
            if not (error and _is_unfinished(piece)):
                break
        if not error:
            done = end
            for tree in ast.increment_lineno(ast.parse(piece), start).body:
                guard = isinstance(tree, ast.If) and "'__main__'" in ast.unparse(tree.test)
                for inner in tree.body if isinstance(tree, ast.If) and guard else [tree]:
                    yield Statement(f"{cell}line {inner.lineno}", inner, guard)
        elif error := _syntax_error(piece := "\n".join(lines[start : edges[i + 1]])):
            said = _shifted(f"line {error.lineno or 1}: {error.msg}", start)
            name = re.match(r"\s*def\s+(\w+)", piece)
            yield Unreadable(f"{type(error).__name__} at {cell}{said}", name and name[1])


def _shifted(message: str, lines: int) -> str:
    return re.sub(r"(?<=line )\d+", lambda number: str(int(number[0]) + lines), message)
