"""Finds the share of a solution's CPU time that each of its lines takes."""

import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

from grader.compiler import prepare
from grader.languages.catalog import LANGUAGES, PYTHON
from grader.results import CompileError
from grader.slot import Slot
from grader.tasks import DataFiles, Limits, Program
from grader.tracing.inside import protocol
from grader.tracing.runtime import run_watched

# About twenty samples.
MIN_SAMPLED_US = 40_000
SAMPLE = re.compile(rb"^(\d{1,9}) (\d{1,12})$", re.MULTILINE)
# As faulthandler writes them.
DUMP_START = b"Stack (most recent call first):\n"
OWN_FRAME = re.compile(rb'File "%b", line (\d{1,9}) ' % re.escape(protocol.SOURCE_PATH.encode()))


def time_by_line(
    slot: Slot, program: Program, stdin: Path, limits: Limits, files: DataFiles = ()
) -> dict[int, float]:
    """Each line's share of the CPU time on this input.

    Empty if there is too little to go by. A PyPy program is measured on CPython, since code from
    PyPy's compiler knows no lines.
    """
    if not LANGUAGES[program.language].is_python:
        return {}
    runnable = prepare(slot, replace(program, language=PYTHON.key))
    if isinstance(runnable, CompileError):
        return {}
    _, samples = run_watched(slot, runnable.with_data(files), "sampler", stdin, limits)
    return shares(samples, runnable.line_count)


def shares(samples: bytes, line_count: int) -> dict[int, float]:
    spent_us: Counter[int] = Counter()
    end = 0
    for sample in SAMPLE.finditer(samples):
        spent_us[int(sample[1])] += int(sample[2])
        end = sample.end()
    # A long C call is counted in the sample after it. One that never ended left only stack dumps.
    for frame in filter(None, map(OWN_FRAME.search, samples[end:].split(DUMP_START))):
        spent_us[int(frame[1])] += protocol.STUCK_MS * 1000
    real = {line: us for line, us in sorted(spent_us.items()) if us and 1 <= line <= line_count}
    total_us = sum(real.values())
    if total_us < MIN_SAMPLED_US:
        return {}
    return {line: us / total_us for line, us in real.items()}
