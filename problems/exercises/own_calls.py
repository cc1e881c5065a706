"""Decides whether the reference may be run on a learner's own call.

A call runs in the reference's namespace, where `open(__file__).read()` would give the reference
away. So it may use only plain values, a few built-ins, and what the reference offers.
"""

import ast
from collections.abc import Iterable

from grader.exercises.inside.protocol import STDIN_LINE
from problems.exercises.signatures import Function, statements_of, stored_in

BUILT_INS = """abs all any bool bytes chr complex dict divmod enumerate filter float frozenset int
    isinstance iter len list map max min next ord pow print range repr reversed round set sorted str
    sum tuple zip"""
# format() and format_map() can read any attribute.
METHODS = {x for kind in (list, dict, set, str) for x in dir(kind) if not x.startswith("format")}
COMPREHENSIONS = ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
STATEMENTS = ast.Expr | ast.Assign | ast.AugAssign | ast.For


class Refused(Exception):
    pass


def fault_in_call(text: str, reference: str, given: str) -> str:
    """Why the reference may not be asked about this call, or ""."""
    offered, given_code = statements_of(reference), statements_of(given)
    definitions = [x for x in (*offered, *given_code) if isinstance(x, Function | ast.ClassDef)]
    constants = stored_in(each for each in given_code if isinstance(each, ast.Assign))
    names = {*BUILT_INS.split(), *constants, *(each.name for each in definitions)}
    attributes = METHODS.union(*(members_of(x) for x in definitions if isinstance(x, ast.ClassDef)))
    try:
        call = ast.parse(text.partition(f"\n{STDIN_LINE.decode()}")[0].strip())
        check_statements(call.body, public(names), public(attributes))
    except Refused as refusal:
        return f"your own call cannot use {refusal}"
    except SyntaxError as error:
        return f"line {error.lineno} of your call is not Python: {error.msg}"
    except (ValueError, RecursionError, MemoryError):
        return "your call nests too deeply"
    return ""


def public(names: set[str]) -> set[str]:
    return {name for name in names if not name.startswith("_")}


def members_of(kind: ast.ClassDef) -> set[str]:
    methods = {each.name for each in kind.body if isinstance(each, Function)}
    fields = (x for x in ast.walk(kind) if isinstance(x, ast.Attribute))
    own = stored_in(each for each in kind.body if not isinstance(each, Function))
    return methods | own | {x.attr for x in fields if isinstance(x.ctx, ast.Store)}


def check_statements(statements: list[ast.stmt], names: set[str], attributes: set[str]) -> None:
    """A variable counts as the call's own only where it has surely been assigned."""
    for each in statements:
        if not isinstance(each, STATEMENTS):
            raise Refused(f"statements other than assignments and for, as on line {each.lineno}")
        if isinstance(each, ast.For):
            for part in (each.iter, each.target):
                check(part, names, attributes)
            check_statements(each.body, names | assigned([each.target]), attributes)
            check_statements(each.orelse, names, attributes)
            continue
        check(each, names, attributes)
        if isinstance(each, ast.AugAssign) and (unknown := assigned([each.target]) - names):
            raise Refused(f"the name {min(unknown)[:60]}")
        if isinstance(each, ast.Assign):
            names = names | assigned(each.targets)


def assigned(targets: Iterable[ast.expr]) -> set[str]:
    """The variables that assigning to these targets sets."""
    names = set()
    for each in targets:
        if isinstance(each, ast.Name):
            names.add(each.id)
        elif isinstance(each, ast.Tuple | ast.List | ast.Starred):
            names |= assigned([each.value] if isinstance(each, ast.Starred) else each.elts)
    return names


def check(node: ast.AST, names: set[str], attributes: set[str]) -> None:
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id not in names:
        raise Refused(f"the name {node.id[:60]}")
    if isinstance(node, ast.Attribute) and node.attr not in attributes:
        raise Refused(f"the attribute .{node.attr[:60]}")
    if isinstance(node, ast.Lambda):
        check(node.args, names, attributes)
        own = {x.arg for x in ast.iter_child_nodes(node.args) if isinstance(x, ast.arg)}
        names, children = names | own, [node.body]
    if isinstance(node, COMPREHENSIONS):
        for loop in node.generators:
            for part in (loop.iter, loop.target):
                check(part, names, attributes)
            names = names | assigned([loop.target])
            for condition in loop.ifs:
                check(condition, names, attributes)
        children = [each for each in children if not isinstance(each, ast.comprehension)]
    for child in children:
        check(child, names, attributes)
