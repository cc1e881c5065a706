"""Puts a call to the recorder before each statement.

Unlike sys.settrace, this gives the same steps on every interpreter and in every thread, one for
each statement however it is laid out, and leaves comprehensions and libraries at full speed.
"""

from __future__ import annotations

import ast
from types import CodeType

from . import protocol

# The recorder's name among the built-ins. A name of this form is not mangled in a class.
RECORDER = "__recorder__"
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
LOOPS = (ast.For, ast.AsyncFor, ast.While)
NOT_WORTH_A_STEP = (ast.Global, ast.Nonlocal, ast.Try)
Loops = tuple[int, ...]


def instrumented(source: bytes) -> CodeType:
    tree = ast.parse(source)
    tree.body = scope(tree.body, line=1)
    return compile(ast.fix_missing_locations(tree), protocol.SOURCE_PATH, "exec", dont_inherit=True)


def scope(body: list[ast.stmt], line: int) -> list[ast.stmt]:
    start = 0
    while start < len(body) and must_come_first(body[start]):
        start += 1
    return [*body[:start], tell("enter", line), *block(body[start:], ())]


def must_come_first(node: ast.stmt) -> bool:
    if isinstance(node, ast.ImportFrom):
        return node.module == "__future__"
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def block(body: list[ast.stmt], loops: Loops) -> list[ast.stmt]:
    return [each for node in body for each in statement(node, loops)]


def statement(node: ast.stmt, loops: Loops) -> list[ast.stmt]:
    """The statement with the recorder's calls added.

    `loops` holds the first lines of the loops around it, outermost first.
    """
    line = node.lineno
    if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
        define(node)
        return [node]
    if isinstance(node, LOOPS):
        node.body = [*block(node.body, (*loops, line)), step(protocol.LOOP_AGAIN, line, loops)]
        node.orelse = block(node.orelse, loops)
        return [step(protocol.LOOP_START, line, loops), node]
    before = step(protocol.LINE, line, loops)
    if isinstance(node, ast.Continue):
        return [before, step(protocol.LOOP_AGAIN, loops[-1], loops[:-1]), node]
    if isinstance(node, ast.Return):
        if node.value is None:
            return [before, tell("leave", line), node]
        node.value = call("leave", line, node.value)
    if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
        return [before, node, tell("hide_names_of", line, node.module)]
    for name in ("body", "orelse", "finalbody"):
        if hasattr(node, name):
            setattr(node, name, block(getattr(node, name), loops))
    for handler in getattr(node, "handlers", ()):
        handler.body = [step(protocol.LINE, handler.lineno, loops), *block(handler.body, loops)]
    for case in getattr(node, "cases", ()):
        case.body = block(case.body, loops)
    return [node] if isinstance(node, NOT_WORTH_A_STEP) else [before, node]


def define(node: ast.stmt) -> None:
    if isinstance(node, FUNCTIONS):
        node.body = [*scope(node.body, node.lineno), tell("leave", node.lineno)]
    elif isinstance(node, ast.ClassDef):
        for member in node.body:
            define(member)


def step(kind: str, line: int, loops: Loops) -> ast.stmt:
    return tell("step", line, kind, line, loops)


def tell(method: str, line: int, *constants: str | int | Loops | None) -> ast.stmt:
    arguments = [ast.Constant(each) for each in constants]  # type: ignore[arg-type]
    return ast.Expr(call(method, line, *arguments), **position(line))


def call(method: str, line: int, *arguments: ast.expr) -> ast.expr:
    function = ast.Attribute(ast.Name(RECORDER, ast.Load()), method, ast.Load())
    return ast.Call(function, list(arguments), [], **position(line))


def position(line: int) -> dict[str, int]:
    return {"lineno": line, "end_lineno": line, "col_offset": 0, "end_col_offset": 0}
