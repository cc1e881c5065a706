"""Runs a solution on many small inputs in one process, and prints a line of JSON for each.

That is some fifty times as fast as a run for each, and less faithful. So it only finds suspects.
"""

from __future__ import annotations

import contextlib
import io
import json
import os
import signal
import sys
import time
from types import CodeType, ModuleType
from typing import Any

from . import branches, protocol
from .launcher import read_source

# Marking makes loops several times slower, which is worth it only while cases are quick.
SLOW_S, MAX_SLOW_CASES = 0.01, 3
STUCK_S, MAX_STUCK_CASES = 0.15, 2
MAX_OUTPUT_BYTES = 1 << 16


class Stuck(BaseException):
    pass


def raise_stuck(*details: object) -> None:
    raise Stuck


def run_program(code: CodeType) -> None:
    module = sys.modules["__main__"] = ModuleType("__main__")
    try:
        exec(code, vars(module))
    except SystemExit as ending:
        if ending.code:
            raise
    if threading := sys.modules.get("threading"):
        for each in threading.enumerate():
            if each is not threading.main_thread() and not each.daemon:
                each.join()


def run_call(code: CodeType, call: bytes, name: str, has_given: bool, judges_printed: bool) -> None:
    calls = __import__("_exercise.calls").calls
    names, shown = vars(calls.loader.load(name, has_given, code)), sys.stdout
    try:
        with contextlib.redirect_stdout(shown if judges_printed else io.StringIO()):
            value = calls.evaluate(call, names)
    except Exception as error:
        if not calls.is_deliberate(error):
            raise
        shown.write(calls.protocol.RAISES + calls.lineage_of(type(error)))
    else:
        if not judges_printed:
            calls.literals.write_value(value, shown.write)


def run_case(code: CodeType, given: bytes, module: list[Any]) -> tuple[str, bytes]:
    """Gives it real descriptors, as programs also use open(0) and os.write()."""
    (source, feed), (drain, sink) = os.pipe(), os.pipe2(os.O_NONBLOCK)
    os.write(feed, given)
    for own, usual in ((source, 0), (sink, 1)):
        os.dup2(own, usual)
    for each in (source, feed, sink):
        os.close(each)
    stdin, stdout = open(0, closefd=False), open(1, "w", closefd=False)  # noqa: SIM115
    vars(sys).update(stdin=stdin, __stdin__=stdin, stdout=stdout, __stdout__=stdout)
    depth, end = sys.getrecursionlimit(), protocol.FINISHED
    try:
        try:
            signal.setitimer(signal.ITIMER_PROF, STUCK_S, STUCK_S)
            run_call(code, given, *module) if module else run_program(code)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    except Stuck:
        end = protocol.STUCK
    except BaseException:
        end = protocol.CRASH
    sys.setrecursionlimit(depth)
    for stream in (sys.stdout, stdout):
        with contextlib.suppress(Exception):
            stream.flush()
    output = b""
    with contextlib.suppress(BlockingIOError):
        output = os.read(drain, MAX_OUTPUT_BYTES)
    os.close(drain)
    # If the program has closed these, the next case's pipes would be given their numbers.
    for usual in (0, 1):
        os.dup2(2, usual)
    return end, output


def main() -> None:
    order, launcher = json.load(sys.stdin), sys.modules["__main__"]
    sys.modules[f"{protocol.PACKAGE}.launcher"] = launcher
    results, source = os.dup(1), read_source()
    plain = compile(source, protocol.SOURCE_PATH, "exec", dont_inherit=True)
    code, slow, stuck = branches.marked(source), 0, 0
    signal.signal(signal.SIGPROF, raise_stuck)
    seen: set[int] = set()

    def send(record: object) -> None:
        os.write(results, json.dumps(record).encode() + b"\n")

    ends_at = time.process_time() + order["seconds"]
    for text in order["inputs"]:
        if (started := time.process_time()) > ends_at or stuck == MAX_STUCK_CASES:
            break
        end, output = run_case(code, text.encode("latin-1"), order["module"])
        slow += time.process_time() - started > SLOW_S
        if code is not plain and (end == protocol.STUCK or slow == MAX_SLOW_CASES):
            code = plain
            end, output = run_case(code, text.encode("latin-1"), order["module"])
        stuck += end == protocol.STUCK
        features = branches.take_features() - seen
        seen |= features
        send([end, output.decode("latin-1"), sorted(features)])
    send({"numbers": sorted(set().union(*branches.numbers.values()))})
    os._exit(0)
