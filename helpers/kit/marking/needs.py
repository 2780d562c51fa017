"""What a student's functions depend on: some of her statements, her modules, or the workbook's.

A submission also runs its whole program, draws, and asks questions. Leaving that out saves minutes,
so a statement is run only if it may set or change something that a marked function uses.
"""

import ast
import builtins
import inspect
import symtable
import sys
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, TypeAlias

from helpers.kit.marking.sources import Statement

Definition: TypeAlias = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef

HERS = "handed_in"
"""The package that holds her modules, so that her helpers.py and the workbook's can both be."""

_FIXING = Definition | ast.Import | ast.ImportFrom
_ONLY_LOOK = {*dir(str), "get", "items", "keys", "values", "copy"}


class Needs:
    """What the statements of one submission set, change and call."""

    def __init__(self, statements: Sequence[Statement], wanted: Collection[str]) -> None:
        self.statements, self.wanted = statements, set(wanted)
        trees = [statement.tree for statement in statements]
        self.definitions = [tree for tree in trees if isinstance(tree, Definition)]
        variables = _set_by(t for t in trees if not isinstance(t, _FIXING))
        self.fixed = (_set_by(trees) | set(dir(builtins))) - variables - {"sys", "os"}
        """Functions and modules, which a mention does not change. sys and os hold settings."""
        self.effects = {statement: self._may_change(statement) for statement in statements}

    def to_run(self, functions: Collection[str] = ()) -> list[Statement]:
        """The statements to run, in their order, so that some or all wanted functions work."""
        effects = self.effects
        names, chosen = {*(functions or self.wanted), "*", "sys", "os"}, set[Statement]()
        while more := [s for s in self.statements if s not in chosen and effects[s] & names]:
            chosen.update(more)
            names.update(*(_used_by(statement.tree) for statement in more))
        return [statement for statement in self.statements if statement in chosen]

    def is_the_program(self, statement: Statement) -> bool:
        """Whether a statement puts several marked functions to work, and sets up none of them."""
        reached = {definition.name for definition in self._reached(statement.tree)}
        assigned = self._assigned(statement.tree)
        sets_up = any(assigned & _used_by(definition) for definition in self.definitions)
        return len(reached & self.wanted) > 1 and not sets_up

    def _may_change(self, statement: Statement) -> set[str]:
        tree = statement.tree
        if isinstance(tree, _FIXING):
            return _set_by([tree])
        assigned, reached = self._assigned(tree), self._reached(tree)
        if isinstance(tree, ast.Assert) or (statement.in_main and self.is_the_program(statement)):
            return assigned
        names = set().union(*map(_used_by, [tree, *reached])) - self.fixed
        changed = {name for each in [tree, *reached] for name in _changed_in(each)}
        # One that only tries her answers out may take minutes, so a mere mention is no reason.
        is_a_try = reached and _called_by(tree) & {each.name for each in reached} <= self.wanted
        if isinstance(tree, ast.Assign) and all(isinstance(t, ast.Name) for t in tree.targets):
            if is_a_try or self.is_the_program(statement):
                return assigned
            names &= changed | (_used_by(tree) if reached else set())  # As in n = fill(table).
        return assigned | (names & changed if is_a_try else names)

    def _assigned(self, tree: ast.AST) -> set[str]:
        """The names that a statement assigns, itself or through a function that says global."""
        inside = (node for definition in self._reached(tree) for node in ast.walk(definition))
        return _set_by([tree]).union(*(n.names for n in inside if isinstance(n, ast.Global)))

    def _reached(self, tree: ast.AST) -> list[Definition]:
        """The functions that a statement calls, and those that they mention in turn."""
        if isinstance(tree, Definition):
            return []
        called = _called_by(tree)
        reached = [definition for definition in self.definitions if definition.name in called]
        for definition in reached:
            used = _used_by(definition)
            reached += [d for d in self.definitions if d.name in used and d not in reached]
        return reached


def import_from(folders: Sequence[Path]) -> None:
    """Put some folders first for imports by the code in them. The last holds all the others."""
    package = sys.modules[HERS] = ModuleType(HERS)
    package.__path__ = [str(folder) for folder in folders]
    sys.path += package.__path__
    found = [path for folder in folders for path in folder.iterdir()]
    own = {p.stem for p in found if p.suffix == ".py" or (p / "__init__.py").exists()}
    own |= {"helpers"} & {path.name for path in found if path.is_dir()}
    real = builtins.__import__

    def hers_first(
        name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        top, importer = name.partition(".")[0], str((globals or {}).get("__file__"))
        if level or top not in own or not importer.startswith(str(folders[-1])):
            return real(name, globals, locals, fromlist, level)
        module = real(f"{HERS}.{name}", globals, locals, fromlist)
        return module if fromlist else sys.modules[f"{HERS}.{top}"]

    builtins.__import__ = hers_first


def origin(value: object) -> str:
    """The name of the module that something comes from, if it says.

    >>> origin(sys), origin(partial), origin([])
    ('sys', 'functools', '')
    """
    return str(getattr(value, "__name__" if inspect.ismodule(value) else "__module__", ""))


def borrowed(function: object) -> set[str]:
    """The workbook's modules that a function uses, itself or through more of her own code."""
    homes = [vars(module) for name, module in sys.modules.items() if name.startswith(HERS)]
    reached, used = [function], set()
    for value in reached:
        more = [value.func] if isinstance(value, partial) else []
        if (source := origin(value)).partition(".")[0] == "helpers":
            used.add(source)
        elif source.startswith(HERS) and inspect.isclass(value):
            more += vars(value).values()
        elif source.startswith(HERS):
            names = _names(getattr(inspect.unwrap(value), "__code__", None))  # type: ignore[arg-type]
            more += [type(value), *(home[name] for home in homes for name in names & home.keys())]
            if f"{HERS}.helpers" not in sys.modules:  # An import may be inside the function.
                used |= {name for name in names if name.partition(".")[0] == "helpers"}
        reached += [each for each in more if all(each is not seen for seen in reached)]
    return used


def _set_by(trees: Iterable[ast.AST]) -> set[str]:
    """The names that statements assign at their own level."""
    names = set()
    for tree in trees:
        if isinstance(tree, Definition):
            names.add(tree.name)
        elif isinstance(tree, ast.alias):
            names.add((tree.asname or tree.name).partition(".")[0])
        elif isinstance(tree, ast.Name) and isinstance(tree.ctx, ast.Store):
            names.add(tree.id)
        elif not isinstance(tree, ast.comprehension):
            names |= _set_by(ast.iter_child_nodes(tree))
    return names


def _called_by(tree: ast.AST) -> set[str]:
    return {ast.unparse(node.func) for node in ast.walk(tree) if isinstance(node, ast.Call)}


def _changed_in(tree: ast.AST) -> Iterator[str]:
    """The names whose values some code changes in plain sight, as in a[0] = 1 or a.sort()."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute | ast.Subscript) and (
            isinstance(node.ctx, ast.Store) or getattr(node, "attr", "get") not in _ONLY_LOOK
        ):
            yield from (name.id for name in ast.walk(node.value) if isinstance(name, ast.Name))


@cache
def _used_by(tree: ast.AST) -> set[str]:
    """The global names that a statement mentions, inside its functions too."""
    tables, names = [symtable.symtable(ast.unparse(tree), "", "exec")], set()
    for table in tables:
        tables += table.get_children()
        names |= {symbol.get_name() for symbol in table.get_symbols() if symbol.is_global()}
    return names


def _names(code: object) -> set[str]:
    """The names and the texts in some code, and in the functions inside it."""
    if not isinstance(code, CodeType):
        return {code} if isinstance(code, str) else set()
    return set(code.co_names).union(*map(_names, code.co_consts))
