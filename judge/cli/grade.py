"""`cairn grade`: grades solutions on this machine, with no site."""

import argparse
import dataclasses
import functools
import json
from pathlib import Path

from rich.console import Console
from rich.text import Text

from grader.feedback import function_mistakes
from grader.feedback.lookalikes import lookalikes_in
from grader.grade import grade, self_test, start_of
from grader.kinds.styles import Style
from grader.languages.catalog import LANGUAGES
from grader.languages.source import SourceError, decode_source
from grader.preloads import shown_by
from grader.results import CompileError, Grade
from grader.sandbox.libraries import modules_of
from grader.slot import Slot
from grader.tasks import Program, Prompts, Task
from grader.verdicts import Verdict
from judge.cli.failure import ALL_WELL, CHECK_FAILED, CommandFailed
from judge.cli.local import found_in, say
from judge.cli.texts import printable, read_solution
from problems.build import answer_faults, builder
from problems.definition import Definition
from problems.exercises.file_tests import without_id
from problems.packages.finder import Found, way_to
from problems.packages.limits import TIME_LIMIT_IS

SHOWN_LINES = 10
SHOWN_COLUMNS = 200


def run(arguments: argparse.Namespace) -> int:
    programs = [read_program(name, arguments.language) for name in arguments.files]
    verdicts, say_once = set(), functools.cache(say)
    with found_in(arguments.problem) as (found, slot, workspace):

        @functools.cache
        def problem_in(package: Found) -> tuple[Definition, Task]:
            if package.place != arguments.problem:
                say_once(f"the problem is {package.place}")
            definition = package.read(workspace, graded=map(Path, arguments.files))
            if arguments.time_limit:
                limit_ms = round(arguments.time_limit * 1000)
                definition = dataclasses.replace(definition, time_limit_ms=limit_ms)
            built = answer_faults.gradable(definition, slot, workspace)
            for assumption in built.assumptions:
                if not (arguments.time_limit and assumption.startswith(TIME_LIMIT_IS)):
                    say_once(assumption)
            return built, builder.task_of(built)

        packages = [package_for(name, found, arguments.problem) for name in arguments.files]
        for language in {each.language for each in programs if isinstance(each, Program)}:
            self_test(slot, language)
        for name, program, package in zip(arguments.files, programs, packages, strict=True):
            built, task = problem_in(package)
            if isinstance(program, Program):
                own = LANGUAGES[program.language]
                if limits := own.allowance.in_words(task.limits):
                    say_once(f"the limits in {own.name} are {limits}")
            result = graded(slot, built, task, program)
            failed = result.failed_test
            if failed and failed.ending.is_failed_import and isinstance(program, Program):
                say_once(importable_in(slot, task, program.language))
            for case in (each for each in built.cases if failed and each.name == failed.name):
                if remark := answer_faults.stray_space_of(built, case):
                    say_once(remark)
            verdicts.add(result.verdict)
            if arguments.json:
                print(json.dumps(as_json(name, result)), flush=True)
            else:
                show(name, program, result, task)
    if Verdict.JE in verdicts:
        raise CommandFailed("the judge failed, so not every file was graded")
    return ALL_WELL if verdicts == {Verdict.AC} else CHECK_FAILED


def graded(slot: Slot, built: Definition, task: Task, program: Program | CompileError) -> Grade:
    allowed = built.solution_languages
    if isinstance(program, Program) and allowed and program.language not in allowed:
        program = CompileError(f"This problem may be solved only in {', '.join(allowed)}.")
    if isinstance(program, CompileError):
        return Grade(Verdict.CE, 0, compile_error=program)
    return grade(slot, task, program)


def importable_in(slot: Slot, task: Task, language: str) -> str:
    shown = shown_by(slot, slot.toolchain(language).run_profile, task.setup.libraries)
    others = "".join(f", {module}" for module in modules_of(shown))
    more = "; `cairn libraries add` adds more" * (task.setup.libraries is None)
    return f"solutions to this problem may import the standard library{others}{more}"


def package_for(name: str, found: list[Found], given: str) -> Found:
    """The package that a solution is for. Of several, the one that it is in or is named after."""
    path = Path(name).resolve()
    fitting = [each for each in found if path.is_relative_to(each.root.resolve())]
    fitting = fitting or [each for each in found if each.name.lower() == path.stem.lower()]
    if len(found) > 1 and len(fitting) != 1:
        raise CommandFailed(
            f"which of the {len(found)} problems is {name} for? Name the file after its problem, "
            f"or give one package, such as {way_to(found[0], given)}"
            + ". If all are one problem's tests, put its seconds into a file .timelimit above them"
            * all(each.is_plain for each in found)
        )
    return (fitting or found)[0]


def read_program(name: str, chosen: str | None) -> Program | CompileError:
    language, content = read_solution(name, chosen)
    try:
        return Program(language.key, decode_source(content, is_python=language.is_python))
    except SourceError as error:
        return CompileError(str(error))


def as_json(name: str, result: Grade) -> dict[str, object]:
    tests = [
        {
            "name": test.name,
            "verdict": test.verdict,
            "cpu_ms": test.cpu_ms,
            "memory_kib": test.memory_kib,
        }
        for test in result.tests
    ]
    return {
        "file": name,
        "verdict": result.verdict,
        "score": result.score,
        "tests": tests,
        "explanation": explanation_of(result),
    }


def explanation_of(result: Grade) -> str:
    if error := result.compile_error:
        return f"Line {error.line}: {error.message}" if error.line else error.message
    sentences = (test.ending.describe() for test in (result.failed_test, *result.tests) if test)
    return result.judge_error or next(filter(None, sentences), "")


def show(name: str, program: Program | CompileError, result: Grade, task: Task) -> None:
    console = Console(highlight=False, soft_wrap=True)
    style = "bold green" if result.verdict is Verdict.AC else "bold red"
    summary = result.verdict.label
    if result.verdict is Verdict.AC:
        summary += f", {len(result.tests)} of {len(task.tests)} tests"
    elif failed := result.failed_test:
        summary += f" on {failed.name}"
    if task.groups:
        summary += f", {result.score:g} of {sum(group.points for group in task.groups):g} points"
    elif task.credits_each_test and result.failed_test:
        passed = sum(test.verdict is Verdict.AC for test in result.tests)
        summary += f", {passed} of {len(task.tests)} tests passed, {result.score:g} points"
    if result.tests:
        cpu_ms = max(test.cpu_ms for test in result.tests)
        memory_mib = max(test.memory_kib for test in result.tests) / 1024
        summary += f" ({cpu_ms} ms, {memory_mib:.1f} MiB)"
    console.print(
        Text.assemble(printable(name), ": ", (result.verdict, style), " ", printable(summary))
    )
    source = program.source if isinstance(program, Program) else ""
    for title, text in details_of(source, result, task):
        console.print(Text(f"  {title}", "dim"))
        lines = text.splitlines() or ["(nothing)"]
        if len(lines) > SHOWN_LINES:
            half = SHOWN_LINES // 2
            lines = [*lines[:half], "…", *lines[-half:]]
        for line in lines:
            console.print(Text(f"    {printable(line[:SHOWN_COLUMNS])}"))


def details_of(source: str, result: Grade, task: Task) -> list[tuple[str, str]]:
    details = [("why", explanation_of(result))] if explanation_of(result) else []
    if not (failed := result.failed_test):
        return details
    test = next(test for test in task.tests if test.name == failed.name)
    style = Style.of(test, task.setup.judges_printed, task.setup.prompts is Prompts.ECHO)
    with test.input.open("rb") as given, test.answer.open("rb") as answer:
        text, expected = start_of(given), start_of(answer)
    if failed.verdict is Verdict.WA or not style.is_program:
        details.append((style.input_title.lower(), without_id(text) if test.suite else text))
    if failed.verdict is Verdict.WA:
        details += [("expected", expected)] * (style is not Style.FILE)
        details.append((style.output_title.lower().removeprefix("your "), failed.output))
        if unseen := lookalikes_in(failed.output, expected):
            details.append(
                ("looks the same, but", "{} is printed, and {} is expected".format(*unseen))
            )
    if failed.conversation:
        lines = (
            f"{'>' if turn.is_solution else '<'} {line}"
            for turn in failed.conversation
            for line in turn.text.splitlines()
        )
        details.append(("conversation, with > for the solution", "\n".join(lines)))
    if failed.checker_message:
        details.append(("checker", failed.checker_message))
    if failed.verdict is Verdict.RTE and failed.stderr:
        details.append(("stderr", failed.stderr))
    if not style.is_program:
        shown = failed.output, failed.stderr, style is Style.PRINTED
        if advice := function_mistakes.advice_for(source, failed.verdict, failed.ending, *shown):
            details.append(("advice", advice))
    others = [x.name for x in result.tests if x.verdict is not Verdict.AC and x is not failed]
    if task.credits_each_test and others:
        details.append(("also failed", "\n".join(others)))
    return details
