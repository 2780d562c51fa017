"""The small changes that make a mutant: the slips of a beginner, applied in every place."""

import ast
from copy import deepcopy

OPERATORS = {
    ast.Lt: [ast.LtE, ast.Gt, ast.NotEq],
    ast.LtE: [ast.Lt, ast.GtE, ast.Eq],
    ast.Gt: [ast.GtE, ast.Lt, ast.NotEq],
    ast.GtE: [ast.Gt, ast.LtE, ast.Eq],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Lt, ast.Gt],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.Div: [ast.FloorDiv, ast.Mult],
    ast.FloorDiv: [ast.Div, ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.BitAnd: [ast.BitOr],
}
CALLS = {
    "min": ["max({all})"],
    "max": ["min({all})"],
    "any": ["all({0})"],
    "all": ["any({0})"],
    "abs": ["{0}"],
    "sorted": ["list({0})"],
    "set": ["list({0})"],
    "ceil": ["int({0})", "round({0})", "int({0}) + 1"],
    "sample": ["random.choices({0}, k={1})", "list({0})[:{1}]", "random.sample({0}[1:], {1})"],
    "choice": ["{0}[0]", "random.choice({0}[:-1])"],
    "randrange": ["random.randint({all})", "random.randrange({1})"],
    "uniform": ["random.uniform(0, {1})", "random.randint(int({0}), int({1}))"],
    "startswith": ["{0} in {owner}", "{0} in {owner}[:2]", "{owner}[0] == {0}[0]"],
    "isdigit": ["{owner}.isalnum()", "{owner}[:1].isdigit()", "{owner}[-1:].isdigit()"],
    "count": ["{0} in {owner}"],
    "replace": ["{owner}"],
}


def mutated(tree, functions):
    """Copies of a program, each with one change in one of these functions."""
    for place, function in enumerate(tree.body):
        if isinstance(function, ast.FunctionDef) and function.name in functions:
            parameters = [argument.arg for argument in function.args.args]
            for changed in _with_one_change(function, parameters):
                body = [*tree.body[:place], deepcopy(changed), *tree.body[place + 1 :]]
                yield ast.fix_missing_locations(ast.Module(body, []))


def _with_one_change(node, parameters):
    yield from _changes(node, parameters)
    for name, value in ast.iter_fields(node):
        if isinstance(value, ast.AST) and name != "format_spec":
            yield from (_but(node, **{name: new}) for new in _with_one_change(value, parameters))
        for i, item in enumerate(value if isinstance(value, list) else []):
            for new in _with_one_change(item, parameters) if isinstance(item, ast.AST) else []:
                yield _but(node, **{name: [*value[:i], new, *value[i + 1 :]]})


def _changes(node, parameters):
    yield from (operator() for operator in OPERATORS.get(type(node), []))
    if isinstance(node, ast.If | ast.IfExp | ast.While):
        yield from (_but(node, test=ast.Constant(fixed)) for fixed in (True, False))
    if isinstance(node, ast.For | ast.comprehension):
        for part in ("1:", ":-1", ":1", "-1:"):
            yield _but(node, iter=_parsed(f"[*({ast.unparse(node.iter)})][{part}]"))
    match node:
        case ast.Constant(value=bool(truth)):
            yield ast.Constant(not truth)
        case ast.Constant(value=int(number)):
            yield from (_parsed(str(number + step)) for step in (1, -1))
        case ast.Constant(value=float(number)):
            yield ast.Constant(2 * number or 1.0)
        case ast.Name(id=name, ctx=ast.Load()) if name in parameters and len(parameters) > 1:
            yield _parsed(parameters[parameters.index(name) - 1])
        case ast.UnaryOp():
            yield node.operand
        case ast.BinOp():
            yield from (node.left, node.right)
        case ast.BoolOp(values=values):
            for i in range(len(values)):
                rest = values[:i] + values[i + 1 :]
                yield _but(node, values=rest) if rest[1:] else rest[0]
        case ast.Compare(ops=[_, _, *_] as ops, comparators=others):
            yield ast.Compare(node.left, ops[:-1], others[:-1])
            yield ast.Compare(others[0], ops[1:], others[1:])
        case ast.comprehension(ifs=[_, *_]):
            yield _but(node, ifs=[])
        case ast.Slice():
            yield from (_but(node, lower=None), _but(node, upper=None))
        case ast.Subscript(slice=ast.Name() | ast.Call() as index):
            yield from (_but(node, slice=_parsed(f"{ast.unparse(index)} {s} 1")) for s in "+-")
        case ast.Tuple(elts=[first, second, *rest]):
            yield _but(node, elts=[second, first, *rest])
        case ast.AugAssign():
            yield ast.Assign([node.target], node.value)
        case ast.Expr(value=ast.Call()):
            yield ast.Pass()
        case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name), args=[*arguments]):
            texts = [ast.unparse(argument) for argument in arguments]
            owner = ast.unparse(getattr(node.func, "value", node.func))
            whole = ", ".join([*texts, *map(ast.unparse, node.keywords)])
            for form in CALLS.get(name, []) if texts or name == "isdigit" else []:
                yield _parsed(form.format(*texts, all=whole, owner=owner))
            if name == "range":
                last = int(len(texts) > 1)
                longer = [*texts[:last], f"{texts[last]} + 1", *texts[last + 1 :]]
                yield _parsed(f"range({', '.join(longer)})")


def _but(node, **fields):
    return type(node)(**dict(ast.iter_fields(node)) | fields)


def _parsed(text):
    return ast.parse(text, mode="eval").body
