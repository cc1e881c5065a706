"""Records a Python solution's run, statement by statement."""

import codecs
import json
from dataclasses import replace

from grader.compiler import prepare
from grader.languages.catalog import LANGUAGES
from grader.results import CompileError
from grader.sandbox.inside.protocol import HELD, OVER_CPU, OVER_MEMORY, OVER_WALL
from grader.sandbox.runs import Outcome
from grader.slot import Slot
from grader.tasks import DataFiles, Limits, Program
from grader.tracing import records
from grader.tracing.inside import protocol
from grader.tracing.runtime import run_watched
from grader.tracing.traces import Step, Stop, Trace

__all__ = ["Trace", "trace"]

# Added to the time limit, since recording takes time of its own.
EXTRA_TIME_MS = 2000
MAX_OUTPUT_CHARACTERS = 10_000
MAX_STEP_BYTES = 880_000
KILLED_FOR = {OVER_CPU: Stop.TIME, OVER_WALL: Stop.TIME, HELD: Stop.TIME, OVER_MEMORY: Stop.MEMORY}


def trace(
    slot: Slot, program: Program, stdin: bytes, limits: Limits, files: DataFiles = ()
) -> Trace | CompileError:
    if not LANGUAGES[program.language].is_python:
        return Trace(Stop.UNTRACEABLE)
    runnable = prepare(slot, program)
    if isinstance(runnable, CompileError):
        return runnable
    longer = replace(limits, time_ms=limits.time_ms + EXTRA_TIME_MS)
    outcome, stream = run_watched(slot, runnable.with_data(files), "recorder", stdin, longer)
    try:
        return read_trace(stream, outcome, runnable.line_count, len(stdin))
    except records.Garbled:
        return Trace(Stop.UNTRACEABLE)


class Output:
    def __init__(self) -> None:
        self.decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        self.text = ""
        self.is_cut = False

    def add(self, written: bytes) -> None:
        if not self.is_cut:
            more, room = self.decoder.decode(written), MAX_OUTPUT_CHARACTERS - len(self.text)
            self.text += records.printable(more[:room].replace("\r\n", "\n"))
            self.is_cut = len(more) > room


def read_trace(stream: bytes, outcome: Outcome, line_count: int, input_bytes: int) -> Trace:
    written, *pieces = stream.split(protocol.RECORD_MARK, protocol.MAX_STEPS + 1)
    steps: list[Step] = []
    output, size, stop = Output(), 0, None
    for piece in pieces:
        record, is_whole, following = piece.partition(b"\n")
        if len(steps) == protocol.MAX_STEPS:
            stop = Stop.STEPS
        if stop or not is_whole:
            break
        output.add(written)
        step = records.read_step(record, line_count, input_bytes, len(output.text))
        size += len(json.dumps(step.dump()))
        if size > MAX_STEP_BYTES:
            stop = Stop.SIZE
            break
        steps.append(step)
        written = following
    if not steps:
        raise records.Garbled
    if not stop:
        stop = stop_of(outcome, steps[-1])
        # Files that were left open are flushed after the last record.
        output.add(written)
        if steps[-1].kind not in (protocol.END, protocol.CRASH):
            steps.append(closing_step(steps[-1], stop))
        steps[-1] = replace(steps[-1], printed=len(output.text))
    return Trace(stop, tuple(steps), output.text[: steps[-1].printed], output.is_cut)


def closing_step(last: Step, stop: Stop) -> Step:
    """A last step for a program that was ended in the middle of a line, and so recorded none."""
    line = 0 if stop is Stop.FINISHED else last.line
    return replace(last, kind=protocol.END, line=line, title="", own=(), shared=(), note="")


def stop_of(outcome: Outcome, last: Step) -> Stop:
    if outcome.output_overflowed:
        return Stop.OUTPUT
    if last.kind == protocol.CRASH:
        return Stop.CRASHED
    if outcome.killed_for or outcome.exit_code < 0:
        return KILLED_FOR.get(outcome.killed_for, Stop.KILLED)
    return Stop.EXIT_STATUS if outcome.exit_code else Stop.FINISHED
