"""A judge in a process of its own, so that it can be another user, or be killed.

It is run from a copy of grader/, reads one JSON request a line, and answers each with one.
"""

import dataclasses
import io
import json
import os
import signal
import sys
from pathlib import Path

from grader import compiler, runner
from grader.grade import grade
from grader.languages.toolchains import COMPILER_FILES
from grader.results import CompileError
from grader.sandbox.detect import survey_host
from grader.sandbox.errors import SandboxError
from grader.sandbox.inside import protocol
from grader.sandbox.profile import Profile
from grader.sandbox.runs import Command, RunLimits
from grader.slot import Slot
from grader.tasks import Folder, Limits, Program, Setup, Task, Test


def do_grade(slot, source, language, tests, limits, has_folder=False):
    setup = Setup(folder=Folder(output_file="out") if has_folder else None)
    task = Task(tuple(Test("1", Path(a), Path(b)) for a, b in tests), Limits(**limits), setup=setup)
    return dataclasses.asdict(grade(slot, task, Program(language, source)))


def do_act(slot, source, language, stdin, limits):
    """Like do_grade on one test, but a program is compiled only once."""
    if source not in compiled:
        compiled[source] = compiler.prepare(slot, Program(language, source))
    if isinstance(runnable := compiled[source], CompileError):
        return {"verdict": "CE", "output": "", "stderr": runnable.message}
    output = io.BytesIO()
    run = runner.run(slot, runnable, stdin.encode(), Limits(**limits), output)
    return {
        "verdict": run.verdict,
        "output": output.getvalue().decode().strip(),
        "stderr": run.stderr,
    }


def do_run(slot, source, stdin):
    runnable = compiler.prepare(slot, Program("python", source))
    output = io.BytesIO()
    run = runner.run(slot, runnable, Path(stdin), Limits(20_000, 256), output)
    return {"status": run.ending.exit_code, "stdout": output.getvalue().hex(), "stderr": run.stderr}


def do_hide(slot, private, site_folders, **request):
    interpreter = dataclasses.replace(slot.host.interpreter, site_folders=tuple(site_folders))
    with Slot(
        dataclasses.replace(slot.host, private=tuple(private), interpreter=interpreter)
    ) as other:
        return do_tool(other, **request)


def do_tool(slot, source, shown=(), hidden=()):
    """Runs a shell script with a compiler's rights."""

    def run(sandbox):
        output = io.BytesIO()
        scratch = (("SCRATCH", str(sandbox.folder.scratch)),)
        command = Command(protocol.EXEC, ("/bin/sh", "tool.sh"), scratch)
        outcome = sandbox.run(command, RunLimits(5000, 10_000, 256 << 10, 1000), b"", output)
        ending = outcome.killed_for or ("failed" if outcome.exit_code else "ended")
        return {"verdict": ending, "tests": [{"output": output.getvalue().decode()}]}

    profile = Profile((*COMPILER_FILES, *shown), tuple(hidden), scratch_mib=4)
    return slot.use(profile, (("tool.sh", source.encode()),), run)


def do_hold(slot, source):
    """Leaves a submission in another slot's sandbox, as a second worker would."""
    neighbours.append(neighbour := Slot(slot.host))
    runnable = compiler.prepare(neighbour, Program("python", source))
    return str(neighbour.sandboxes[runnable.profile].folder.work / "solution.py")


def do_state(slot):
    noticed = signals.copy()
    signals.clear()
    return {"layers": slot.host.layers, "signals": noticed}


if __name__ == "__main__":
    # As in conda's builds of Python.
    vars(os).pop("memfd_create", None)
    neighbours, signals, compiled = [], [], {}
    signal.signal(signal.SIGUSR1, lambda number, frame: signals.append(number))
    with Slot(survey_host()) as slot:
        for line in sys.stdin:
            request = json.loads(line)
            try:
                reply = globals()[f"do_{request.pop('do')}"](slot, **request)
            except SandboxError as error:
                reply = {"refusal": str(error)}
            print(json.dumps(reply), flush=True)
    for neighbour in neighbours:
        neighbour.close()
