"""Turns source into something that a sandbox can run. Compilers are sandboxed too."""

import errno
import hashlib
import io
import os
import re
import shutil
import signal
from dataclasses import replace
from string import Template

from grader.exercises import launch
from grader.exercises.inside.protocol import SOURCE_PATH
from grader.languages.catalog import CODE_SUFFIXES, Language, is_source_in
from grader.languages.coding_line import python_file
from grader.languages.runnable import Files, Runnable
from grader.languages.toolchains import COMPILER_SCRATCH_MIB, WARM_PYTHON, Toolchain
from grader.precompiled import header_arguments
from grader.preloads import with_libraries
from grader.results import CompileError
from grader.sandbox.errors import HostTooBusy, SandboxError
from grader.sandbox.folder import Link
from grader.sandbox.inside import protocol
from grader.sandbox.process import Sandbox
from grader.sandbox.profile import Profile
from grader.sandbox.runs import Command, Outcome, RunLimits
from grader.slot import Slot
from grader.steps import pass_a_step, step
from grader.tasks import Program, Prompts, Setup, Solution

COMPILE_LIMITS = RunLimits(cpu_ms=30_000, wall_ms=60_000, memory_kib=2 << 20, output_bytes=1 << 20)
# An array with any initial value is stored whole in the program.
MAX_PROGRAM_BYTES = 256 << 20
MAX_MESSAGE_CHARACTERS = 8000
PROGRAM_NAME = "solution"
# The last words of GCC's driver or linker when a stage was killed, as for want of memory, or
# could not be started or read its files. A source that mimics them gains only a JE.
HOST_FAILURE = re.compile(
    r"^[\w+.-]+: fatal error: (?:"
    r"(?:Killed|Terminated) signal terminated program [\w+.-]+"
    r"|[\w.-]+ terminated with signal (?:9|15) \[\w+\]"
    r"|.*: (?:Resource temporarily unavailable|Cannot allocate memory|Input/output error"
    r"|Too many open files in system|Disk quota exceeded)"
    r")\ncompilation terminated\.\n?\Z",
    re.MULTILINE,
)
SUPPORT_VARIABLES = ("REPORT_FD", "READY_FD", "GO_FD", "LINE_BUFFERED")
TRACING = re.compile(r"settrace|[pP]rofile|monitoring|import trace|[pb]db")
COMPILER_STOPPED = {
    protocol.OVER_CPU: "Compiling took too long.",
    protocol.OVER_WALL: "Compiling took too long.",
    protocol.OVER_MEMORY: "Compiling took too much memory.",
    protocol.OVER_TASKS: "The compiler started too many processes.",
    protocol.OVER_SCRATCH: "The compiler wrote too much.",
}


def prepare(slot: Slot, program: Program) -> Runnable | CompileError:
    toolchain = slot.toolchain(program.language)
    setup = program.setup if isinstance(program, Solution) else Setup()
    if setup.needs_python and not toolchain.language.is_python:
        return CompileError("This problem can be solved only in Python.")
    # Links to the standard streams are for the program's runs, not for its compiler.
    links = tuple((name, text) for name, text in program.files if isinstance(text, Link))
    program = replace(program, files=tuple(each for each in program.files if each not in links))
    if toolchain.compile_profile:
        ready = prepare_compiled(slot, toolchain, toolchain.compile_profile, program)
    elif toolchain.language.is_python:
        ready = prepare_python(slot, toolchain, program, setup)
    else:
        ready = prepare_script(slot, toolchain, program)
    if isinstance(ready, CompileError):
        return ready
    profile = replace(ready.profile, may_write=setup.folder is not None)
    files, allowance = (*ready.files, *links), toolchain.language.allowance
    return replace(ready, profile=profile, files=files, folder=setup.folder, allowance=allowance)


def prepare_python(
    slot: Slot, toolchain: Toolchain, program: Program, setup: Setup
) -> Runnable | CompileError:
    """Makes a Python program ready to run, or returns its syntax error.

    The syntax is checked in a run of its own, so that a running program cannot claim a CE.
    """
    name, environment = toolchain.language.source_name, toolchain.language.environment
    source = program.source
    files = (*companions(program), (name, python_file(source)))
    code = "\n".join((setup.given, source, *(x for n, x in program.files if n.endswith(".py"))))
    profile = replace(toolchain.run_profile, may_write=setup.folder is not None)
    profile = with_libraries(slot, profile, setup.libraries, code, not toolchain.executable)
    command = Command()
    if toolchain.executable:
        command = Command(protocol.EXEC, (toolchain.executable, name), environment)
    if TRACING.search(code) and not toolchain.executable:
        command = command.with_variable(protocol.MAY_TRACE, "1")
    if setup.prompts is not Prompts.OUTPUT:
        command = command.with_variable(protocol.PROMPTS, setup.prompts)
    script = Runnable(profile, files, command, source.count("\n") + 1)
    ready = launch.as_module(script, setup) if setup.module else script
    error = syntax_error(slot, program.language, ready.profile, files)
    return error or breach_of_rules(slot, source, setup) or ready


@step
def syntax_error(slot: Slot, language: str, profile: Profile, files: Files) -> CompileError | None:
    toolchain = slot.toolchain(language)
    name, environment = toolchain.language.source_name, toolchain.language.environment

    def check_syntax(sandbox: Sandbox) -> CompileError | None:
        check = Command(protocol.CHECK_SYNTAX)
        if toolchain.executable:
            script = str(sandbox.folder.inside / "syntax.py")
            check = Command(protocol.EXEC, (toolchain.executable, "-S", script, name), environment)
        return checked(sandbox, check)

    return slot.use(profile, files, check_syntax)


def checked(sandbox: Sandbox, check: Command) -> CompileError | None:
    """Runs a check of the source, which prints a line's number and a message if it finds fault."""
    said = io.BytesIO()
    outcome = sandbox.run(check, COMPILE_LIMITS, b"", said)
    if stopped := stopped_compiler(outcome):
        return stopped
    if outcome.exit_code != 0 and not outcome.output_overflowed:
        raise SandboxError(f"the syntax check failed: {outcome.stderr or outcome.exit_code}")
    line, _, message = said.getvalue().decode(errors="replace").partition("\n")
    return CompileError(shorten(message), int(line)) if line else None


def breach_of_rules(slot: Slot, source: str, setup: Setup) -> CompileError | None:
    if not (setup.must_use or setup.must_not_use):
        return None
    return breach_in(slot, source, setup)


@step
def breach_in(slot: Slot, source: str, setup: Setup) -> CompileError | None:
    script = launch.launcher(
        "rules", f"main{[*setup.must_use], [*setup.must_not_use], bool(setup.module)}"
    )
    files = ((protocol.SOURCE_NAME, script), (SOURCE_PATH, python_file(source)))
    profile = launch.with_harness(WARM_PYTHON, "calls")
    return slot.use(profile, files, lambda sandbox: checked(sandbox, Command()))


def prepare_script(slot: Slot, toolchain: Toolchain, program: Program) -> Runnable | CompileError:
    language, profile = toolchain.language, toolchain.run_profile
    files = tuple((name, text.encode()) for name, text in sources_of(program, language))

    def command(arguments: tuple[str, ...]) -> Command:
        return Command(protocol.EXEC, (toolchain.executable, *arguments), language.environment)

    if language.check_arguments:
        outcome = run_check(slot, profile, files, command(language.check_arguments))
        if stopped := stopped_compiler(outcome):
            return stopped
        if outcome.exit_code != 0:
            return compile_error(language, outcome.stderr or "The syntax check failed.")
    run = replace(
        command(language.run_arguments or (language.source_name,)), runtime=language.runtime
    )
    return Runnable(profile, files, run, lines_to_blame(program, language))


@step
def run_check(slot: Slot, profile: Profile, files: Files, check: Command) -> Outcome:
    return slot.use(profile, files, lambda box: box.run(check, COMPILE_LIMITS, b"", io.BytesIO()))


def lines_to_blame(program: Program, language: Language) -> int:
    """The highest line that a report of an exception may name."""
    return program.source.count("\n") + 1 if language.exceptions else 0


def compile_error(language: Language, message: str) -> CompileError:
    found = re.search(language.error_line, message, re.MULTILINE)
    line = found[1] if found and re.fullmatch("[0-9]{1,9}", found[1] or "") else 0
    return CompileError(shorten(message), int(line))


def sources_of(program: Program, language: Language) -> tuple[tuple[str, str], ...]:
    known = {name: getattr(protocol, name) for name in SUPPORT_VARIABLES}
    support = (
        (name, Template(text).safe_substitute(known)) for name, text in language.support_files
    )
    return (*program.files, (language.source_name, program.source), *support)


def companions(program: Program) -> tuple[tuple[str, bytes], ...]:
    return tuple(
        (name, python_file(text) if name.endswith(".py") else text.encode())
        for name, text in program.files
    )


def prepare_compiled(
    slot: Slot, toolchain: Toolchain, profile: Profile, program: Program
) -> Runnable | CompileError:
    language = toolchain.language
    texts = sources_of(program, language)
    further = [f"./{name}" for name, _ in program.files if is_source_in(language, name)]
    recipe = (toolchain.description, language.compile_arguments, texts)
    key = hashlib.sha256(repr(recipe).encode()).hexdigest()
    pass_a_step(slot)
    binary = slot.cache.get(key)
    if binary is None:
        files = tuple((name, text.encode()) for name, text in texts)

        def build(sandbox: Sandbox) -> bytes | CompileError:
            if quick := header_arguments(sandbox, slot.cache, toolchain, program):
                made = run_compiler(sandbox, toolchain, quick + further)
                if isinstance(made, bytes) or made.message in COMPILER_STOPPED.values():
                    return made
                # So that errors read as they do without the precompiled header.
                sandbox.folder.place(files)
            return run_compiler(sandbox, toolchain, further)

        built = slot.use(profile, files, build)
        if isinstance(built, CompileError):
            return built
        slot.cache.put(key, binary := built)
    command = Command(protocol.EXEC, (f"./{PROGRAM_NAME}",), runtime=language.runtime)
    if language.run_arguments:
        arguments = (each.replace("$PROGRAM", PROGRAM_NAME) for each in language.run_arguments)
        command = replace(
            command, arguments=(toolchain.executable, *arguments), environment=language.environment
        )
    # Data files stay beside the compiled program, which may read them as it runs.
    code = (*CODE_SUFFIXES, *language.extensions)
    data = (file for file in companions(program) if not file[0].endswith(code))
    placed = (*data, (PROGRAM_NAME, binary))
    return Runnable(toolchain.run_profile, placed, command, lines_to_blame(program, language))


def run_compiler(
    sandbox: Sandbox, toolchain: Toolchain, further: list[str]
) -> bytes | CompileError:
    scratch = sandbox.folder.scratch
    target = scratch / PROGRAM_NAME
    language, arguments = toolchain.language, [toolchain.executable]
    for each in language.compile_arguments:
        arguments += (
            further if each == "$FURTHER_SOURCES" else [each.replace("$PROGRAM", str(target))]
        )
    environment = (("TMPDIR", str(scratch)), *language.environment)
    command = Command(protocol.EXEC, tuple(arguments), environment)
    try:
        outcome = sandbox.run(command, COMPILE_LIMITS, b"", io.BytesIO())
        if stopped := stopped_compiler(outcome):
            return stopped
        if outcome.exit_code != 0:
            raise_if_host_failed(outcome, sandbox)
            message = outcome.stderr.replace(f"{scratch}/", "") or "The compiler failed."
            return compile_error(language, message)
        if target.stat().st_size > MAX_PROGRAM_BYTES:
            return CompileError(f"The compiled program is over {MAX_PROGRAM_BYTES >> 20} MiB.")
        return target.read_bytes()
    finally:
        sandbox.folder.clear()


def raise_if_host_failed(outcome: Outcome, sandbox: Sandbox) -> None:
    # The source can put any words into the compiler's messages, so the disk is looked at too.
    disk_full = os.strerror(errno.ENOSPC)
    free_bytes = shutil.disk_usage(sandbox.folder.scratch).free
    if disk_full in outcome.stderr and free_bytes < COMPILER_SCRATCH_MIB << 20:
        raise SandboxError(f"compiling failed: {disk_full}")
    if outcome.exit_code in (-signal.SIGKILL, -signal.SIGTERM):
        raise SandboxError("the compiler was killed")
    if failure := HOST_FAILURE.search(outcome.stderr):
        raise SandboxError(f"compiling failed: {failure[0].splitlines()[0]}")


def stopped_compiler(outcome: Outcome) -> CompileError | None:
    # No source can hold up a syntax check, although that runs in a solution's sandbox.
    if outcome.killed_for == protocol.HELD:
        raise HostTooBusy
    return CompileError(COMPILER_STOPPED[outcome.killed_for]) if outcome.killed_for else None


def shorten(message: str) -> str:
    message = message.rstrip().replace("\0", "\ufffd")
    if len(message) > MAX_MESSAGE_CHARACTERS:
        return f"{message[:MAX_MESSAGE_CHARACTERS]}\n[the rest is left out]"
    return message
