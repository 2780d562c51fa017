"""Which of a submission's statements its functions depend on.

A submission also runs its whole program, draws, and asks questions. Leaving that out saves minutes,
so a statement is run only if it may set or change something that a marked function uses.
"""

import ast
import builtins
import symtable
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cache

from helpers.kit.marking.source import Statement

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_IMPORTS = (ast.Import, ast.ImportFrom)
_ONLY_LOOK = {*dir(str), "get", "items", "keys", "values", "copy"}


class Needs:
    """What the statements of one submission set, change and call."""

    def __init__(self, statements: Sequence[Statement], wanted: Collection[str]) -> None:
        self.statements, self.wanted = statements, set(wanted)
        trees = [statement.tree for statement in statements]
        self.definitions = [tree for tree in trees if isinstance(tree, _DEFINITIONS)]
        variables = _set_by(t for t in trees if not isinstance(t, (*_DEFINITIONS, *_IMPORTS)))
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
        if isinstance(tree, (*_DEFINITIONS, *_IMPORTS)):
            return _set_by([tree])
        assigned = self._assigned(tree)
        if isinstance(tree, ast.Assert) or (statement.in_main and self.is_the_program(statement)):
            return assigned
        if isinstance(tree, ast.Assign) and all(isinstance(t, ast.Name) for t in tree.targets):
            return assigned
        trees = [tree, *(reached := self._reached(tree))]
        names = set().union(*map(_used_by, trees)) - self.fixed
        if reached and _called_by(tree) & {each.name for each in reached} <= self.wanted:
            # It only tries her answers out, perhaps for minutes, so a mere mention is no reason.
            names &= {name for each in trees for name in _changed_in(each)}
        return assigned | names

    def _assigned(self, tree: ast.AST) -> set[str]:
        """The names that a statement assigns, itself or through a function that says global."""
        inside = (node for definition in self._reached(tree) for node in ast.walk(definition))
        return _set_by([tree]).union(*(n.names for n in inside if isinstance(n, ast.Global)))

    def _reached(
        self, tree: ast.AST
    ) -> list[ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef]:
        """The functions that a statement calls, and those that they mention in turn."""
        if isinstance(tree, _DEFINITIONS):
            return []
        called = _called_by(tree)
        reached = [definition for definition in self.definitions if definition.name in called]
        for definition in reached:
            used = _used_by(definition)
            reached += [d for d in self.definitions if d.name in used and d not in reached]
        return reached


def _set_by(trees: Iterable[ast.AST]) -> set[str]:
    """The names that statements assign at their own level."""
    names = set()
    for tree in trees:
        if isinstance(tree, _DEFINITIONS):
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
