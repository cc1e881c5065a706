"""Compiles a program so that a signal is handled at the end of the statement that it came in.

CPython looks for signals only at calls and loop ends, which would get the blame for the lines
before them. So each statement is followed by `pass`, and its NOP is exchanged for RESUME, which
looks for signals and costs about as little. Where RESUME is longer, it takes several NOPs.
"""

from __future__ import annotations

import ast
import dis
from opcode import opmap
from types import CodeType, FrameType

from . import protocol
from .instrumenter import must_come_first

# Added to the line of a checkpoint's first `pass`, twice to that of its second, and so on.
# That marks them, and keeps the compiler from dropping them.
LINE_OFFSET = 1_000_000
NOP = opmap["NOP"]
RESUME = opmap["RESUME"]
RESULT = "__result__"
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def first_instruction() -> bytes:
    """RESUME, with which all code starts, and the cache that follows it since CPython 3.15."""
    code = compile("", "", "exec")
    return code.co_code[: list(dis.get_instructions(code))[1].offset]


CHECK = first_instruction()
CHECK_WORDS = len(CHECK) // 2


def with_checkpoints(source: bytes) -> CodeType:
    tree = ast.parse(source)
    tree.body = block(tree.body)
    ast.fix_missing_locations(tree)
    return armed(compile(tree, protocol.SOURCE_PATH, "exec", dont_inherit=True))


def block(body: list[ast.stmt]) -> list[ast.stmt]:
    return [each for node in body for each in statement(node)]


def statement(node: ast.stmt) -> list[ast.stmt]:
    if must_come_first(node):
        return [node]
    if isinstance(node, ast.Return) and node.value:
        keep = ast.copy_location(ast.Assign([ast.Name(RESULT, ast.Store())], node.value), node)
        node.value = ast.Name(RESULT, ast.Load())
        return [keep, *checkpoint(node), node]
    for part in (node, *getattr(node, "handlers", ()), *getattr(node, "cases", ())):
        for name in ("body", "orelse", "finalbody"):
            if body := getattr(part, name, None):
                after_heading = [] if isinstance(node, DEFINITIONS) else checkpoint(node)
                setattr(part, name, [*after_heading, *block(body)])
    return [node, *checkpoint(node)]


def checkpoint(node: ast.stmt) -> list[ast.stmt]:
    return [
        ast.Pass(lineno=line, end_lineno=line, col_offset=0, end_col_offset=0)
        for line in marks_of(node.lineno)
    ]


def marks_of(line: int) -> list[int]:
    return [line + LINE_OFFSET * place for place in range(1, CHECK_WORDS + 1)]


def armed(code: CodeType) -> CodeType:
    instructions = bytearray(code.co_code)
    lines_of_nops = {
        offset: line
        for start, end, line in code.co_lines()
        for offset in range(start, end, 2)
        if line and line > LINE_OFFSET and instructions[offset] == NOP
    }
    for offset, line in lines_of_nops.items():
        # The compiler may have merged one of them into the instruction that follows.
        found = [lines_of_nops.get(at) for at in range(offset, offset + len(CHECK), 2)]
        if found == marks_of(line % LINE_OFFSET):
            instructions[offset : offset + len(CHECK)] = CHECK
    constants = (armed(each) if isinstance(each, CodeType) else each for each in code.co_consts)
    return code.replace(co_code=bytes(instructions), co_consts=tuple(constants))


def line_to_blame(frame: FrameType | None) -> int:
    """The innermost line of the program on this stack, or 0.

    A sample taken just as a function starts is charged to its caller.
    """
    while frame:
        code = frame.f_code
        if code.co_filename == protocol.SOURCE_PATH and (line := frame.f_lineno):
            if line > LINE_OFFSET:
                return line % LINE_OFFSET
            if code.co_code[frame.f_lasti] != RESUME:
                return line
        frame = frame.f_back
    return 0
