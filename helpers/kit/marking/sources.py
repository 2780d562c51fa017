"""Reading a student's scripts and notebooks as statements, so that a bad one spoils no other."""

import ast
import codeop
import json
import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from keyword import iskeyword
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from helpers.kit.inputs import InputError, decoding
from helpers.kit.marking.marks import Result
from helpers.kit.marking.students import files_in

_STARTS_A_STATEMENT = re.compile(r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]")
_RUNS_ITS_BODY = re.compile(r"\A\s*%%(?:time|capture|prun|writefile)\b.*|(?<!.)%time +(?=\S)")
_DEFINES = re.compile(r"(?ma)^ {0,3}(?:def|class) +([^\W\d]\w*)")
_BESIDE_THE_WORK = re.compile(r"test.*|.*_test\.py|\d\d_.*\.ipynb")  # Her tests, and the lesson.
_UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


class Statement(NamedTuple):
    """One statement at the top level, and where it is, such as "cell 3, line 2"."""

    place: str
    tree: ast.stmt
    in_main: bool = False
    """Whether it stands under if __name__ == "__main__"."""


class Source:
    """The statements in a script or a notebook. Each place begins with the label.

    unreadable has the lines that are not Python, under what is wrong with them. A function that
    they were to define is replaced by one that raises that as a __Mistake__.
    """

    def __init__(self, path: Path, label: str = "") -> None:
        self.path, self.statements, self.unreadable = path, list[Statement](), dict[str, str]()
        if path.suffix.lower() == ".py":
            self._read(str(decoding(path.read_bytes())), label)
        else:
            for number, code in _code_cells(path):
                self._read(_without_magic(code), f"{label}cell {number}, ")
        for problem, piece in [*self.unreadable.items()]:
            for name in _DEFINES.findall(piece):
                if not (iskeyword(name) or self.written([name])):
                    cause = f"Python cannot read {name}. Look at that line and the one before."
                    self._read(f"def {name}(*_, **__): raise __Mistake__{problem, cause}", problem)

    def written(self, names: Collection[str]) -> dict[str, int]:
        """A digest of each of those functions that it defines with more than a stub."""
        functions = (s.tree for s in self.statements if isinstance(s.tree, ast.FunctionDef))
        written = (f for f in functions if f.name in names and not _is_stub(f))
        return {f.name: crc32(ast.dump(f).encode()) for f in written}

    def imports(self) -> set[str]:
        """The words in its import statements."""
        lines = (s.tree for s in self.statements if isinstance(s.tree, ast.Import | ast.ImportFrom))
        return set(re.findall(r"\w+", " ".join(map(ast.unparse, lines)))) - {self.path.stem}

    def _read(self, code: str, label: str) -> None:
        """Split at the left margin. A piece that does not compile may go on in the next."""
        lines = re.split(r"\r\n?|\n", code)
        margins = [n for n, line in enumerate(lines) if _STARTS_A_STATEMENT.match(line)]
        edges, done = sorted({0, *(margins if _syntax_error(code) else ()), len(lines)}), 0
        for i, start in enumerate(edges[:-1]):
            if start < done:
                continue
            for end in edges[i + 1 : i + 100]:
                error = _syntax_error(piece := "\n".join(lines[start:end]))
                if not (error and _is_unfinished(piece)):
                    break
            if not error:
                done = end
                for tree in ast.increment_lineno(ast.parse(piece), start).body:
                    guard = isinstance(tree, ast.If) and "'__main__'" in ast.unparse(tree.test)
                    for inner in tree.body if isinstance(tree, ast.If) and guard else [tree]:
                        place = f"{label}line {inner.lineno}"
                        self.statements.append(Statement(place, inner, guard))
            elif error := _syntax_error(piece := "\n".join(lines[start : edges[i + 1]])):
                said = _shifted(f"line {error.lineno or 1}: {error.msg}", start)
                self.unreadable[f"{type(error).__name__} at {label}{said}"] = piece


def sources_in(folder: Path, topic: str, oldest_first: list[str], result: Result) -> list[Source]:
    """The code in a folder, the file to prefer first. What is doubtful goes in the result."""
    files = {path: path.relative_to(folder).as_posix() for path in files_in(folder)}
    paths = [path for path in files if path.suffix.lower() in (".py", ".ipynb")]
    if not paths:
        names = ", ".join([*files.values()][:5]) or "nothing"
        advice = "Another language needs --run."
        raise InputError(f"No .py or .ipynb file was handed in, but {names}. {advice}")
    sources = []
    for path in paths:
        try:
            sources.append(Source(path, f"{files[path]}, " * (len(paths) > 1)))
        except InputError as error:
            if len(paths) == 1:
                raise
            result.flags.append(str(error))

    # A module that her program imports serves that program, even with functions of the same name.
    work = [source for source in sources if not _BESIDE_THE_WORK.fullmatch(source.path.name)]
    imported = {name for source in work for name in source.imports()}
    rivals = {source for source in work if source.path.stem not in imported}
    ages = {Path(name).stem: age for age, name in enumerate(oldest_first)}

    def merit(source: Source) -> tuple[int, ...]:
        age = ages.get(Path(files[source.path].partition("/")[0]).stem, 0)
        done, named = len(source.written(result.lesson.by_name)), source.path.stem.lower() == topic
        return source in work, done > 0, source in rivals, age, named, done

    sources.sort(key=merit, reverse=True)
    first: dict[str, tuple[str, int]] = {}
    for source in sources:
        for name, code in source.written(result.lesson.by_name).items():
            file = files[source.path]
            best, its_code = first.setdefault(name, (file, code))
            if its_code != code and source in rivals:
                result.flags.append(f"{best} was marked, but {file} has other answers.")
    return sources


def look_alikes(sources: Sequence[Source], names: Collection[str]) -> dict[str, str]:
    """The reason for each name that is written only as a method, or is spelled another way."""
    plain, reasons = {name.replace("_", ""): name for name in names}, {}
    for tree in (statement.tree for source in sources for statement in source.statements):
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef) and not _is_stub(node):
                name = plain.get(node.name.replace("_", "").lower())
                if name and node.name != name:
                    reasons[name] = "It is spelled another way. The check needs this very name."
                elif name and node is not tree:
                    reasons[name] = "It is inside a class or function, where no check can call it."
    return reasons


def _code_cells(path: Path) -> list[tuple[int, str]]:
    try:
        notebook, key = json.loads(str(decoding(path.read_bytes()))), "source"
        if "cells" not in notebook:  # It is of version 3.
            notebook, key = notebook["worksheets"][0], "input"
        cells = enumerate(notebook["cells"], 1)
        return [(n, "".join(cell[key])) for n, cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError):
        advice = "Save it again from Jupyter."
        raise InputError(f"{path.name} is not a whole notebook. {advice}") from None


def _without_magic(code: str) -> str:
    """A cell as plain Python. Its % and ! commands become calls of get_ipython()."""
    if _syntax_error(code := _RUNS_ITS_BODY.sub("", code)):
        from IPython.core.inputtransformer2 import TransformerManager

        with suppress(SyntaxError, RuntimeError):
            blank_lines = "\n" * (len(code) - len(code.lstrip("\n")))
            code = blank_lines + TransformerManager().transform_cell(code)
    return code


def _syntax_error(code: str) -> SyntaxError | None:
    try:
        compile(code, "", "exec", dont_inherit=True)
    except _UNPARSABLE as error:
        return error if isinstance(error, SyntaxError) else SyntaxError(str(error))
    return None


def _is_unfinished(code: str) -> bool:
    """Whether more lines could make Python of some code that is not."""
    with suppress(*_UNPARSABLE):
        return codeop.compile_command(code, symbol="exec") is None
    return False


def _shifted(message: str, lines: int) -> str:
    return re.sub(r"(?<=line )\d+", lambda number: str(int(number[0]) + lines), message)


def _is_stub(function: ast.FunctionDef) -> bool:
    lines = (line.value if isinstance(line, ast.Expr) else line for line in function.body)
    return all(isinstance(line, ast.Pass | ast.Constant) for line in lines)
