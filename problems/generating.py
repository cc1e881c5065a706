"""Runs a problem's generators."""

import dataclasses
import functools
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from pathlib import Path

from grader import running
from grader.runnable import Runnable
from grader.slot import Slot
from grader.tasks import Limits
from grader.tools import prepare_tool
from grader.verdicts import Verdict
from problems.definition import Definition, ProblemError
from problems.testfiles import normalised

GENERATOR_LIMITS = Limits(time_ms=30_000, memory_mib=2048, output_mib=256)
MESSAGE_CHARACTERS = 200


def with_inputs(definition: Definition, slot: Slot, on_run: Callable[[], None]) -> Definition:
    """Follows each test's recipe."""
    prepared = functools.cache(functools.partial(prepare_tool, slot))
    for case in definition.cases:
        if recipe := case.recipe:
            generator = prepared(recipe.program, f"the generator {recipe.name}")
            answer = case.answer if recipe.prints_answer else None
            generate(slot, generator, recipe.arguments, case.input, answer)
            for made in filter(None, (case.input, answer)):
                normalised(made, made.parent).replace(made)
            on_run()
    cases = (dataclasses.replace(case, recipe=None) for case in definition.cases)
    return dataclasses.replace(definition, cases=tuple(cases))


def generate(
    slot: Slot,
    generator: Runnable,
    arguments: Sequence[str],
    target: Path,
    stderr_target: Path | None = None,
) -> None:
    runnable = generator.with_arguments(arguments)
    with (
        target.open("wb") as output,
        stderr_target.open("wb") if stderr_target else nullcontext() as stderr,
    ):
        run = running.run(slot, runnable, b"", GENERATOR_LIMITS, output, stderr=stderr)
    if run.verdict is not Verdict.AC:
        reason = f"{run.ending.describe()} {last_line(run.stderr)}".strip()
        raise ProblemError(
            f"the generator gets {run.verdict} for {' '.join(arguments)!r}. {reason}"
        )


def last_line(stderr: str) -> str:
    return stderr.strip().rpartition("\n")[2].replace("\0", "")[:MESSAGE_CHARACTERS]
