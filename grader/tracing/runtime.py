"""Runs a solution in the sandbox under one of the watchers in inside/."""

import functools
import io
from dataclasses import replace
from pathlib import Path

from grader.exercises.inside.protocol import SOURCE_PATH as MODULE_PATH
from grader.languages.runnable import Files, Runnable
from grader.runner import run_limits
from grader.sandbox.inside.protocol import SOURCE_NAME
from grader.sandbox.process import Sandbox
from grader.sandbox.runs import Outcome
from grader.slot import Slot
from grader.steps import step
from grader.tasks import Limits
from grader.tracing import inside
from grader.tracing.inside import protocol

# Watching takes memory of its own, which must not end a program that fits.
EXTRA_MEMORY_MIB = 64
OUTPUT_MIB = 16


@functools.cache
def runtime_files() -> Files:
    modules = sorted(Path(inside.__file__).parent.glob("*.py"))
    return tuple((f"{protocol.PACKAGE}/{module.name}", module.read_bytes()) for module in modules)


@step
def run_watched(
    slot: Slot, runnable: Runnable, watcher: str, stdin: Path | bytes, limits: Limits
) -> tuple[Outcome, bytes]:
    """Runs a solution under `watcher`, a module of inside/, and stops it at the time limit.

    Returns the outcome and the watcher's output, which the program could have forged.
    """
    files = dict(runnable.files_for(stdin)) | dict(runtime_files())
    files[protocol.SOURCE_PATH] = files.get(MODULE_PATH, files[SOURCE_NAME])
    if MODULE_PATH in files:
        files[protocol.CALLER_PATH] = files[SOURCE_NAME]
    files[SOURCE_NAME] = f"from {protocol.PACKAGE}.{watcher} import main\nmain()\n".encode()
    roomy = Limits(limits.time_ms, limits.memory_mib + EXTRA_MEMORY_MIB, OUTPUT_MIB)
    own_limits = replace(run_limits(roomy), cpu_ms=limits.time_ms)

    def attempt(sandbox: Sandbox) -> tuple[Outcome, bytes]:
        output = io.BytesIO()
        return sandbox.run(runnable.command, own_limits, stdin, output), output.getvalue()

    return slot.use(runnable.profile, tuple(files.items()), attempt)
