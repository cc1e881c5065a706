"""Runs a problem's generators."""

import dataclasses
import functools
import tempfile
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import BinaryIO

from grader import runner
from grader.checking.comparisons import CHUNK_BYTES, chunks_of
from grader.compiler import PROGRAM_NAME
from grader.languages.catalog import LANGUAGES
from grader.languages.runnable import Runnable
from grader.results import Run
from grader.sandbox.folder import left_in
from grader.sandbox.inside import protocol
from grader.sandbox.process import Sandbox
from grader.sandbox.runs import Command
from grader.sandbox.streams import emptied
from grader.slot import Slot
from grader.steps import step
from grader.tasks import Limits, Program
from grader.tools import ToolError, prepare_tool
from grader.verdicts import Verdict
from problems.definition import (
    GENERATOR_LIMITS,
    STDERR,
    STDOUT,
    Case,
    Definition,
    Invocation,
    OnFault,
    ProblemError,
    Recipe,
    raise_fault,
)
from problems.testfiles import new_file, normalised

MESSAGE_CHARACTERS = 200
SCRATCH_MIB = 1024
COMPILED_PATH = "generators/run"
# Only a tool's scratch folder can be written to, so a generator that writes files moves there.
OWN_NAME = "generator-itself.py"
PYTHON_MOVER = f"""import os, runpy, sys
sys.argv[0] = os.path.abspath("{OWN_NAME}")
os.chdir(sys.argv.pop())
runpy.run_path(sys.argv[0], run_name="__main__")
"""
# What a run has made, by the name of a stream or of a file.
Made = dict[str, Path]


def with_inputs(
    definition: Definition,
    slot: Slot,
    workspace: Path,
    on_run: Callable[[], None] = lambda: None,
    on_fault: OnFault = raise_fault,
) -> Definition:
    """Makes the files of the tests that have a recipe, by running their generators.

    A test that cannot be made is reported to `on_fault`, and left out if that returns.
    """
    sharing: dict[Invocation, list[Case]] = defaultdict(list)
    for case in definition.cases:
        if case.recipe:
            sharing[case.recipe.invocation].append(case)
    prepared = functools.cache(functools.partial(prepare_tool, slot))
    finished: dict[int, Case] = {}
    doubts = list(definition.doubts)

    @functools.cache
    def cleaned(path: Path, invocation: Invocation) -> Path:
        read = normalised(path, workspace, ends_line=True)
        if read.doubt:
            doubts.append(f"what the generator makes for {invocation} {read.doubt}")
        return read.path

    def taken(sources: tuple[str, ...], recipe: Recipe, made: Made) -> Path | None:
        path = next((made[name] for name in sources if name in made), None)
        return cleaned(path, recipe.invocation) if path and not recipe.is_binary else path

    def filled(case: Case, made: Made) -> Case:
        assert case.recipe
        given = taken(case.recipe.input_from, case.recipe, made)
        if case.recipe.input_from and not given:
            raise ProblemError(f"{case.recipe.invocation} writes no input for {case.name}")
        answer = taken(case.recipe.answer_from, case.recipe, made) or case.answer
        return dataclasses.replace(case, input=given or case.input, answer=answer, recipe=None)

    for invocation, cases in sharing.items():
        recipes = [case.recipe for case in cases if case.recipe]
        wanted = {name for each in recipes for name in (*each.input_from, *each.answer_from)}
        try:
            program = invocation.program
            program = with_mover(program) if wanted - {STDOUT, STDERR} else program
            generator = prepared(program, f"the generator {invocation.name}")
            made = follow(slot, as_generator(generator), invocation, wanted, workspace)
            finished |= {id(case): filled(case, made) for case in cases}
        except (ProblemError, ToolError) as fault:
            on_fault(fault)
        on_run()
    kept = (finished.get(id(case), case) for case in definition.cases)
    return dataclasses.replace(
        definition, cases=tuple(case for case in kept if not case.recipe), doubts=tuple(doubts)
    )


def follow(
    slot: Slot, generator: Runnable, invocation: Invocation, wanted: set[str], workspace: Path
) -> Made:
    for arguments in (invocation.arguments, *invocation.retries):
        runnable = generator.with_arguments(arguments)
        run, made = run_once(slot, runnable, invocation.stdin, invocation.limits, wanted, workspace)
        if run.verdict is not Verdict.RTE:
            break
    check(run, f"the generator {invocation.name}", arguments)
    return made


def run_once(
    slot: Slot,
    runnable: Runnable,
    stdin: Path | None,
    limits: Limits,
    wanted: Collection[str],
    workspace: Path,
) -> tuple[Run, Made]:
    made = {STDOUT: new_file(workspace), STDERR: new_file(workspace)}
    with made[STDOUT].open("w+b") as output, made[STDERR].open("w+b") as errors:
        stderr = errors if STDERR in wanted else None
        if not (names := set(wanted) - made.keys()):
            return runner.run(slot, runnable, stdin or b"", limits, output, stderr=stderr), made
        with tempfile.TemporaryFile(dir=workspace) as written:
            parts = (runnable, stdin or b"", limits, sorted(names), output, written)
            run, sizes = run_in_scratch(slot, *parts)
            written.seek(0)
            return run, made | {name: split_off(written, sizes[name], workspace) for name in sizes}


def split_off(joined: BinaryIO, size: int, workspace: Path) -> Path:
    """A new file with the next `size` bytes, which may be too many to hold in memory."""
    with (path := new_file(workspace)).open("wb") as file:
        for start in range(0, size, CHUNK_BYTES):
            file.write(joined.read(min(CHUNK_BYTES, size - start)))
    return path


@step
def run_in_scratch(
    slot: Slot,
    runnable: Runnable,
    stdin: Path | bytes,
    limits: Limits,
    names: list[str],
    output: BinaryIO,
    written: BinaryIO,
) -> tuple[Run, dict[str, int]]:
    """Runs a generator, and joins the named files that it writes. Also returns the size of each."""

    def attempt(sandbox: Sandbox) -> tuple[Run, dict[str, int]]:
        for stream in (output, written):
            emptied(stream)
        command, sizes = in_scratch(runnable, sandbox), {}
        outcome = sandbox.run(command, runner.run_limits(limits), stdin, output)
        for name in names:
            if file := left_in(sandbox.folder.scratch, name):
                with file:
                    sizes[name] = sum(map(written.write, chunks_of(file)))
        if settings := next(sandbox.folder.scratch.glob("*.yaml"), None):
            raise ProblemError(f"a generator writes {settings.name}, which is not supported")
        return runner.diagnose(outcome, limits, line_count=0), sizes

    profile = dataclasses.replace(runnable.profile, scratch_mib=SCRATCH_MIB)
    return slot.use(profile, runnable.files, attempt)


def as_generator(runnable: Runnable) -> Runnable:
    """Puts a compiled generator under generators/.

    BAPCtools' validation.h goes by that path to make a test instead of validating one.
    """
    if runnable.command.arguments[:1] != (f"./{PROGRAM_NAME}",):
        return runnable
    files = ((COMPILED_PATH if name == PROGRAM_NAME else name, x) for name, x in runnable.files)
    command = dataclasses.replace(runnable.command, arguments=(f"./{COMPILED_PATH}",))
    return dataclasses.replace(runnable, files=tuple(files), command=command)


def with_mover(program: Program) -> Program:
    if LANGUAGES[program.language].is_python:
        return Program(program.language, PYTHON_MOVER, (*program.files, (OWN_NAME, program.source)))
    return program


def in_scratch(runnable: Runnable, sandbox: Sandbox) -> Command:
    scratch = str(sandbox.folder.scratch)
    if protocol.SOURCE_NAME in dict(runnable.files):
        return runnable.with_arguments([scratch]).command
    own, back = dict(runnable.files), f"./../{sandbox.folder.work.name}/"
    arguments = (back + x if x.removeprefix("./") in own else x for x in runnable.command.arguments)
    command = dataclasses.replace(runnable.command, arguments=tuple(arguments))
    return command.with_variable(protocol.START_FOLDER, scratch)


def generate(slot: Slot, generator: Runnable, arguments: Sequence[str], workspace: Path) -> Path:
    runnable = generator.with_arguments(arguments)
    run, made = run_once(slot, runnable, None, GENERATOR_LIMITS, [STDOUT], workspace)
    check(run, "the generator", arguments)
    return normalised(made[STDOUT], workspace, ends_line=True).path


def check(run: Run, name: str, arguments: Sequence[str]) -> None:
    if run.verdict is not Verdict.AC:
        reason = f"{run.ending.describe()} {last_line(run.stderr)}".strip()
        raise ProblemError(f"{name} gets {run.verdict} for {' '.join(arguments)!r}. {reason}")


def last_line(stderr: str) -> str:
    return stderr.strip().rpartition("\n")[2].replace("\0", "")[:MESSAGE_CHARACTERS]
