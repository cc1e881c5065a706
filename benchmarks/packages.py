"""How many of a folder's packages import, and how many of their solutions get the jury's verdict.

python -m benchmarks.packages [--language KEY]... FOLDER...
"""

import argparse
import dataclasses
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from grader.grade import grade
from grader.languages.catalog import LANGUAGES, PYPY, PYTHON
from grader.results import Grade
from grader.sandbox.errors import SandboxError
from grader.slot import Slot
from grader.tasks import Task
from grader.tools import ToolError
from grader.verdicts import Verdict
from judge.cli.local import local_slot
from judge.cli.texts import printable
from problems.build import admission, builder
from problems.build.trials import REQUIRED
from problems.definition import ACCEPTED, Definition, ProblemError, Solver
from problems.packages.finder import Found, find_problems

DIFFER = "solutions that differ"
# Whether a solution is too slow depends on the machine, so those count only with --language.
TOO_SLOW = {"time_limit_exceeded": {Verdict.TLE}}
EXPECTED = {ACCEPTED: {Verdict.AC}} | {
    label: REQUIRED[label] for label in ("wrong_answer", "run_time_error")
}


def measure(
    package: Found, slot: Slot, workspace: Path, languages: list[str]
) -> Iterator[tuple[str, str]]:
    """What to count, each with a line to print."""
    try:
        definition = package.read(workspace)
        if languages and all(x.program.language not in languages for x in definition.solvers):
            return
        admission.refuse_what_does_not_fit(definition)
        if languages:
            # Importing would run every accepted solution.
            built = builder.complete(definition, slot, workspace)
            yield "packages read", f"read, with a limit of {built.time_limit_ms} ms"
            chosen = tuple(x for x in built.solvers if x.program.language in languages)
            yield from compare(built, slot, chosen, EXPECTED | TOO_SLOW)
            return
        built, found = admission.admit(definition, slot, workspace, lambda *_: None)
    except (ProblemError, ToolError, SandboxError) as error:
        yield "packages refused", f"refused: {error}"
        return
    errors = [finding.text for finding in found.findings if finding.is_error]
    if errors:
        yield "packages imported as drafts, with errors", f"draft: {errors[0]}"
    else:
        yield "packages imported", f"imported, with a limit of {built.time_limit_ms} ms"
    for omission in built.omissions:
        if any(omission.startswith(f"submissions/{label}/") for label in EXPECTED):
            yield "files skipped among the solutions", omission
    yield from compare(built, slot, built.solvers, EXPECTED)


def compare(
    built: Definition, slot: Slot, solvers: tuple[Solver, ...], expected: dict[str, set[Verdict]]
) -> Iterator[tuple[str, str]]:
    task = builder.task_of(built)
    for solver in solvers:
        if solver.label not in expected:
            continue
        result = grade(slot, task, solver.program)
        if result.verdict in expected[solver.label]:
            yield "solutions that agree", ""
            continue
        counted, line = DIFFER, f"{solver.name}: {describe(result)}"
        if solver.program.language == PYTHON.key and builder.works_here(slot, PYPY.key):
            result = grade(slot, task, dataclasses.replace(solver.program, language=PYPY.key))
            line += f"; on PyPy: {describe(result)}"
            if result.verdict in expected[solver.label]:
                counted = "solutions that agree only on PyPy"
        if (
            solver.label != ACCEPTED
            and counted == DIFFER
            and (later := failure_as_filed(slot, task, solver))
        ):
            counted, line = "solutions that fail as filed, but not first", f"{line}; later: {later}"
        yield counted, f"{counted}: {line}"


def failure_as_filed(slot: Slot, task: Task, solver: Solver) -> str:
    """The format asks only that some test ends so."""
    for test in task.tests:
        alone = dataclasses.replace(task, tests=(test,), groups=())
        if (result := grade(slot, alone, solver.program)).verdict in REQUIRED[solver.label]:
            return describe(result)
    return ""


def describe(result: Grade) -> str:
    if failed := result.failed_test:
        return f"{result.verdict} on {failed.name}. {failed.ending.describe()}".strip()
    error = result.compile_error.message if result.compile_error else result.judge_error
    slowest = f"in {max(test.cpu_ms for test in result.tests)} ms" if result.tests else ""
    return f"{result.verdict} {error[:200] or slowest}".strip()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", metavar="FOLDER")
    parser.add_argument("--language", action="append", choices=LANGUAGES, default=[])
    arguments = parser.parse_args()
    folders = arguments.folders
    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory(prefix="cairn-") as unpacked, local_slot(folders) as slot:
        for package in (each for name in folders for each in find_problems(name, Path(unpacked))):
            print(printable(package.place), flush=True)
            with tempfile.TemporaryDirectory(dir=unpacked) as workspace:
                for counted, line in measure(package, slot, Path(workspace), arguments.language):
                    counts[counted] += 1
                    if line:
                        print(f"  {printable(line)}", flush=True)
    for counted, count in sorted(counts.items()):
        print(f"{count:5} {counted}")


if __name__ == "__main__":
    main()
