"""Runs one call test against the solution, and writes its value or its exception."""

from __future__ import annotations

import _ast
import os
import sys
from types import CodeType

from . import literals, loader, protocol

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

# Compiling a list takes some thirty times as long as reading it as JSON does.
LONG_CALL_BYTES = 10_000
RAISE_OPERATION = compile("raise", "", "exec").co_code[-2]
# The stepper and the sampler put their own version of the solution's code here.
traced_code: list[CodeType] = []


def main(name: str, has_given: bool, judges_printed: bool) -> None:
    if traced_code:
        return run_traced(name, has_given, judges_printed, traced_code[0])
    if sys.argv[1:] == [protocol.SERVE]:
        __import__("server", globals(), level=1).main(name, has_given)
    results, call = os.dup(1), read_call()
    start_of_input = os.lseek(0, 0, os.SEEK_CUR)
    # What the solution prints is shown but not judged, so it goes with standard error.
    os.dup2(2, 1)
    os.lseek(0, 0, os.SEEK_END)
    try:
        module = loader.load(name, has_given)
    except BaseException as error:
        crash(error, 1)
    os.lseek(0, start_of_input, os.SEEK_SET)
    if judges_printed:
        flush()
        os.dup2(results, 1)
    pieces = Pieces(results)
    try:
        value = evaluate(call, vars(module))
    except BaseException as error:
        # A function that is missing has not raised what the test expects.
        if not judges_printed and (is_deliberate(error) or not isinstance(error, NameError)):
            pieces.end(protocol.RAISES + lineage_of(type(error)))
        crash(error, protocol.RAISED_ON_PURPOSE if is_deliberate(error) else 1)
    flush()
    if not judges_printed:
        try:
            literals.write_value(value, pieces.add)
            pieces.end("")
        except BaseException as error:
            crash(error, 1)
    os._exit(0)


def run_traced(name: str, has_given: bool, judges_printed: bool, code: CodeType) -> None:
    """Runs the call for the stepper and the sampler, which show its value as printed output."""
    call = read_call()
    value = evaluate(call, vars(loader.load(name, has_given, code)))
    if not judges_printed:
        literals.write_value(value, sys.stdout.write)
        print()


def read_call() -> bytes:
    """Leaves standard input just after the call, where the call's own input begins."""
    whole = os.read(0, os.fstat(0).st_size)
    call, mark, _ = whole.partition(b"\n" + protocol.STDIN_LINE)
    os.lseek(0, len(call) + len(mark), os.SEEK_SET)
    return call


def evaluate(call: bytes, names: dict[str, Any]) -> object:
    """Runs the statements, and returns the value of the last if that is an expression."""
    text = call.decode().strip()
    if len(text) > LONG_CALL_BYTES:
        text = __import__("long_lists", globals(), level=1).without_long_lists(text, names)
    try:
        last = compile(text, protocol.CALL_NAME, "eval", dont_inherit=True)
    except SyntaxError:
        last = None
    if last is None:
        tree: Any = compile(text, protocol.CALL_NAME, "exec", _ast.PyCF_ONLY_AST, True)
        if tree.body and isinstance(tree.body[-1], _ast.Expr):
            ending = _ast.Expression(tree.body.pop().value)
            last = compile(ending, protocol.CALL_NAME, "eval", dont_inherit=True)
        exec(compile(tree, protocol.CALL_NAME, "exec", dont_inherit=True), names)
    return eval(last, names) if last else None


class Pieces:
    """Gathers the text of a value, and writes it out before it can take up much memory."""

    def __init__(self, descriptor: int) -> None:
        self.descriptor = descriptor
        self.pieces: list[str] = []
        self.size = 0

    def add(self, text: str) -> None:
        self.pieces.append(text)
        self.size += len(text)
        if self.size > 1 << 16:
            self.write()

    def end(self, text: str) -> None:
        self.pieces.append(text + "\n")
        self.write()

    def write(self) -> None:
        left = "".join(self.pieces).encode(errors="replace")
        self.pieces, self.size = [], 0
        while left:
            left = left[os.write(self.descriptor, left) :]


def lineage_of(kind: type) -> str:
    """An exception's name. One of the solution's own is followed by those that it derives from."""
    if kind.__module__ == "builtins":
        return kind.__name__
    return " < ".join(each.__name__ for each in kind.__mro__ if each not in (BaseException, object))


def is_deliberate(error: BaseException) -> bool:
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    code = last and last.tb_frame.f_code
    if not (last and code and code.co_filename in (protocol.SOURCE_PATH, protocol.GIVEN_PATH)):
        return False
    return code.co_code[last.tb_lasti] == RAISE_OPERATION


def flush() -> None:
    for stream in (sys.stdout, sys.__stdout__, sys.stderr):
        attempt(getattr(stream, "flush", None))


def attempt(action: Callable[[], object] | None) -> None:
    try:  # noqa: SIM105 (contextlib would make every fork dearer)
        action and action()
    except Exception:
        pass


def crash(error: BaseException, status: int) -> NoReturn:
    error.__traceback__ = loader.own_part(error.__traceback__)
    flush()
    attempt(lambda: sys.__excepthook__(type(error), error, error.__traceback__))
    attempt(lambda: sys.modules["_cairn.exception_report"].report("main", error))
    flush()
    os._exit(status)
