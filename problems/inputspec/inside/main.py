"""Loads the spec, does one action with it, and reports in records."""

import io
import json
import os
import sys
import traceback
from collections.abc import Callable
from typing import Any, BinaryIO

from . import protocol
from .api import Describe, Mode
from .stops import Fault, TooLarge, Unmet

MESSAGE_CHARACTERS = 1000


def main(act: Callable[..., None]) -> None:
    """Runs one action. `act` gets the spec, standard input, the records' file and the arguments."""
    # The real streams are set aside, so that print() and input() in a spec cannot disturb them.
    with open(os.dup(0), "rb") as source, open(os.dup(1), "wb") as results:
        os.dup2(2, 1)
        sys.stdin = io.StringIO()
        try:
            act(load(), source, results, *sys.argv[1:])
        except BaseException as error:
            send(results, protocol.FAULT, message=explain(error)[:MESSAGE_CHARACTERS])
        else:
            send(results, protocol.DONE)


def load() -> Describe:
    names: dict[str, Any] = {"__name__": "input_spec"}
    with open(protocol.SPEC_NAME, "rb") as file:
        exec(compile(file.read(), protocol.SPEC_NAME, "exec"), names)
    if not callable(names.get("describe")):
        raise Fault("it defines no function describe(test)")
    describe: Describe = names["describe"]
    return describe


def send_input(results: BinaryIO, name: str, drawn: Mode | None) -> None:
    content = drawn.content if drawn else b""
    code = "".join(f"{each}\n" for each in drawn.code).encode() if drawn else b""
    send(results, protocol.INPUT, name=name, size=len(content), code_size=len(code))
    results.write(content)
    results.write(code)


def send(results: BinaryIO, kind: str, **details: object) -> None:
    results.write(json.dumps({"kind": kind, **details}).encode() + b"\n")


def explain(error: BaseException) -> str:
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == protocol.SPEC_NAME]
    if isinstance(error, SyntaxError) and error.filename == protocol.SPEC_NAME:
        lines, reason = [error.lineno or 1], f"{type(error).__name__}: {error.msg}"
    elif isinstance(error, Fault):
        reason = str(error)
    elif isinstance(error, Unmet):
        reason = f"no input could be drawn that meets this condition: {error}"
    elif isinstance(error, TooLarge):
        reason = (
            f"an input grows past {protocol.MAX_INPUT_BYTES >> 20} MiB; lower a bound, "
            "or require() a limit on the total before the values are drawn"
        )
    else:
        reason = f"{type(error).__name__}: {error}".removesuffix(": ")
    return f"the input spec, line {lines[-1]}: {reason}" if lines else f"the input spec: {reason}"
