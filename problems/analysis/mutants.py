"""Makes small faulty variants of a Python solution, which strong tests should all catch."""

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise

from problems.definition import ProblemError

OPERATORS: dict[type[ast.AST], tuple[str, ...]] = {
    ast.Lt: ("<=", ">"),
    ast.LtE: ("<", ">="),
    ast.Gt: (">=", "<"),
    ast.GtE: (">", "<="),
    ast.Eq: ("!=",),
    ast.NotEq: ("==",),
    ast.In: ("not in",),
    ast.NotIn: ("in",),
    ast.Is: ("is not",),
    ast.IsNot: ("is",),
    # Each binds as tightly as the one it replaces, so the operands stay the same.
    ast.Add: ("-",),
    ast.Sub: ("+",),
    ast.FloorDiv: ("*", "%"),
    ast.Mult: ("//",),
    ast.Mod: ("//",),
    ast.And: ("or",),
    ast.Or: ("and",),
}
OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any"}
DROPPABLE = (
    ast.Assign | ast.AugAssign | ast.AnnAssign | ast.Expr | ast.Delete
    | ast.Return | ast.Raise | ast.Break | ast.Continue
)  # fmt: skip
SEQUENCES = ast.List | ast.ListComp | ast.Tuple | ast.JoinedStr
LOOSER_THAN_PLUS = ast.BoolOp | ast.Compare | ast.IfExp | ast.NamedExpr | ast.Lambda | ast.Yield
BITWISE = ast.BitAnd | ast.BitOr | ast.BitXor | ast.LShift | ast.RShift
TUNING_CALLS = {"setrecursionlimit", "stack_size"}
# Between two operands there are only brackets, comments, line breaks and the operator.
OPERATOR = re.compile(rb"(?:[\s()\\]|#[^\r\n]*)*+(not[ \t]+in|is[ \t]+not|[a-z]+|[-+*/%<>=!]+)")
LINE_BREAK = re.compile(rb"\r\n|\r|\n")
UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


@dataclass(frozen=True)
class Variant:
    line: int
    before: str
    after: str
    source: str


@dataclass(frozen=True, order=True)
class Edit:
    """A replacement in the source. Offsets count bytes of UTF-8, as the columns of `ast` do."""

    start: int
    end: int
    text: str


class Program:
    def __init__(self, source: str) -> None:
        self.content = source.encode()
        self.lines = self.content.splitlines(keepends=True)
        self.offsets = [0, *accumulate(map(len, self.lines))]

    def start(self, node: ast.expr | ast.stmt) -> int:
        return self.offsets[node.lineno - 1] + node.col_offset

    def end(self, node: ast.expr | ast.stmt) -> int:
        assert node.end_lineno and node.end_col_offset is not None
        return self.offsets[node.end_lineno - 1] + node.end_col_offset

    def text(self, node: ast.expr | ast.stmt) -> bytes:
        return self.content[self.start(node) : self.end(node)]

    def replacing(self, node: ast.expr | ast.stmt, text: str) -> Edit:
        return Edit(self.start(node), self.end(node), text)

    def changed(self, edit: Edit) -> Variant:
        content = self.content[: edit.start] + edit.text.encode() + self.content[edit.end :]
        index = len(LINE_BREAK.findall(content, 0, edit.start))
        before, after = self.lines[index], content.splitlines()[index]
        return Variant(index + 1, before.decode().strip(), after.decode().strip(), content.decode())


def variants_of(source: str, most: int = 400) -> list[Variant]:
    """Up to `most` variants of the source, in line order, each with one small change.

    A dropped statement leaves its further lines blank; no other line changes.
    """
    source = source.removeprefix("\ufeff")
    try:
        tree = parsed(source)
    except SyntaxError as error:
        place = f"line {error.lineno}: " if error.lineno else ""
        raise ProblemError(f"the solution is not valid Python: {place}{error.msg}") from None
    except ValueError as error:
        raise ProblemError(f"the solution is not valid Python: {error}") from None
    except (RecursionError, MemoryError):
        raise ProblemError("the solution is nested too deeply to be parsed") from None
    program = Program(source)
    edits = {
        edit for node, parent in walk(tree, program) for edit in edits_of(node, parent, program)
    }
    seen = {fingerprint(tree)}
    found: dict[Edit, Variant] = {}
    # Parsing is the cost, so only as many edits are tried as are needed.
    for edit in spread_first(sorted(edits), most):
        if len(found) >= most:
            break
        variant = program.changed(edit)
        try:
            shape = fingerprint(parsed(variant.source))
        except UNPARSABLE:
            continue
        if shape not in seen:
            seen.add(shape)
            found[edit] = variant
    return [found[edit] for edit in sorted(found)]


def parsed(source: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        # The compiler finds what the parser lets through, such as a return outside a function.
        compile(source, "<solution>", "exec", dont_inherit=True)
        return ast.parse(source)


def fingerprint(tree: ast.AST) -> int:
    """A hash of a syntax tree.

    Unlike ast.dump it does not recurse, so long elif chains are safe.
    """
    parts: list[object] = []
    pending: list[object] = [tree]
    while pending:
        item = pending.pop()
        parts.append(type(item))
        if isinstance(item, ast.AST):
            pending += [getattr(item, name, None) for name in item._fields]
        elif isinstance(item, list):
            parts.append(len(item))
            pending += item
        else:
            parts.append(item)
    return hash(tuple(parts))


def spread_first(edits: list[Edit], most: int) -> list[Edit]:
    """Orders edits: an even spread of `most` first, then their neighbours to replace failures."""
    if not 0 < most < len(edits):
        return edits
    bounds = [index * len(edits) // most for index in range(most + 1)]
    ranked = (pair for low, high in pairwise(bounds) for pair in enumerate(edits[low:high]))
    return [edit for _, edit in sorted(ranked)]


def walk(tree: ast.AST, program: Program) -> Iterator[tuple[ast.AST, ast.AST]]:
    """Each node that is worth changing, with its parent."""
    pending = [tree]
    while pending:
        parent = pending.pop()
        annotations = (getattr(parent, "annotation", None), getattr(parent, "returns", None))
        for node in ast.iter_child_nodes(parent):
            if node in annotations or is_noise(node):
                continue
            if isinstance(node, ast.FormattedValue) and not is_in_place(node.value, program):
                continue
            yield node, parent
            pending.append(node)


def is_noise(node: ast.AST) -> bool:
    match node:
        case ast.Expr(value=ast.Constant()) | ast.AnnAssign(value=None) | ast.Assert():
            return True
        case ast.Compare(left=left, comparators=[right]):
            return "__name__" in (name_of(left), name_of(right))
        case ast.Call(func=function) | ast.Expr(value=ast.Call(func=function)):
            return name_of(function) in TUNING_CALLS
    return False


def is_in_place(field: ast.expr, program: Program) -> bool:
    """Whether an f-string field is where `ast` says. Before Python 3.12, it may not be."""
    try:
        opens_field = program.content[: program.start(field)].rstrip(b"( \t\r\n").endswith(b"{")
        there = ast.parse(b"(%s)" % program.text(field), mode="eval").body
    except (*UNPARSABLE, IndexError):
        return False
    return opens_field and fingerprint(there) == fingerprint(field)


def name_of(node: ast.expr) -> str:
    match node:
        case ast.Name(id=name) | ast.Attribute(attr=name):
            return name
    return ""


def edits_of(node: ast.AST, parent: ast.AST, program: Program) -> Iterator[Edit]:
    if isinstance(node, DROPPABLE):
        yield dropped(node, program)
    match node:
        case ast.Compare():
            for left, operator in zip([node.left, *node.comparators], node.ops, strict=False):
                yield from swapped(left, operator, program)
        case ast.BoolOp():
            for left in node.values[:-1]:
                yield from swapped(left, node.op, program)
        case ast.BinOp() if not is_sequence(node.left) and not is_sequence(node.right):
            yield from swapped(node.left, node.op, program)
        case ast.AugAssign() if not is_sequence(node.value):
            yield from swapped(node.target, node.op, program, suffix="=")
        case ast.UnaryOp(op=ast.Not()):
            text, start = program.text(node), program.start(node)
            yield Edit(start, start + len(text) - len(text[3:].lstrip(b" \t")), "")
        case ast.Constant(value=bool(value)):
            yield program.replacing(node, str(not value))
        case ast.Constant(value=int(value)) if value.bit_length() < 1000:
            binds_tighter = isinstance(parent, ast.Attribute) or (
                isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.Pow)
            )
            for other in (value - 1, value + 1):
                yield program.replacing(
                    node, f"({other})" if other < 0 and binds_tighter else str(other)
                )
        case ast.Call(func=function) if name_of(function) in OPPOSITES:
            name, end = name_of(function), program.end(function)
            if program.text(function).endswith(name.encode()):
                yield Edit(end - len(name), end, OPPOSITES[name])
        case ast.Call(func=ast.Name(id="range")):
            for argument in node.args:
                yield from off_by_one(argument, program)
        case ast.Subscript(slice=index):
            for each in index.elts if isinstance(index, ast.Tuple) else [index]:
                yield from off_by_one(each, program)
        case ast.Slice():
            for bound in filter(None, (node.lower, node.upper, node.step)):
                yield from off_by_one(bound, program)


def is_sequence(node: ast.expr) -> bool:
    """Whether it is plainly a string, list or tuple.

    Changing an operator on one could only crash, which says nothing about the tests.
    """
    is_text = isinstance(node, ast.Constant) and isinstance(node.value, str | bytes)
    return is_text or isinstance(node, SEQUENCES)


def swapped(
    left: ast.expr, operator: ast.AST, program: Program, suffix: str = ""
) -> Iterator[Edit]:
    if found := OPERATOR.match(program.content, program.end(left)):
        start, end = found.span(1)
        # In a<-b, the minus belongs to b.
        signs = re.match(rb"[<>=!]=?|//=?|[-+*%]=?", found[1])
        for other in OPERATORS.get(type(operator), ()):
            yield Edit(start, start + signs.end() if signs else end, other + suffix)


def off_by_one(node: ast.expr, program: Program) -> Iterator[Edit]:
    match node:
        # Changing the constant does this already, and reads better.
        case (
            ast.Constant()
            | ast.UnaryOp(operand=ast.Constant())
            | ast.BinOp(op=ast.Add() | ast.Sub(), right=ast.Constant())
            | ast.BinOp(op=ast.Add() | ast.Sub(), left=ast.Constant())
        ):
            return
    if isinstance(node, ast.Slice | ast.Starred) or is_sequence(node):
        return
    needs_brackets = isinstance(node, LOOSER_THAN_PLUS) or isinstance(
        getattr(node, "op", None), BITWISE | ast.Not
    )
    for change in (" - 1", " + 1"):
        if not needs_brackets:
            yield Edit(program.end(node), program.end(node), change)
        elif node.lineno == node.end_lineno:
            yield program.replacing(node, f"({program.text(node).decode()}){change}")


def dropped(statement: ast.stmt, program: Program) -> Edit:
    breaks = [each.decode() for each in LINE_BREAK.findall(program.text(statement))]
    # What follows a semicolon has to stay on the same logical line.
    is_followed = program.content[program.end(statement) :].lstrip(b" \t").startswith(b";")
    joint = " \\" if is_followed else ""
    return program.replacing(statement, "pass" + "".join(joint + each for each in breaks))
