"""Looks at one test at a time: is its input valid, and what does the reference make of it?"""

import dataclasses
import functools
import io
from collections.abc import Sequence
from pathlib import Path

from grader import running
from grader.compiling import Runnable
from grader.grading import check_output
from grader.slot import Slot
from grader.tasks import Limits
from grader.tools import ACCEPT, TOOL_LIMITS, prepare_tool
from grader.verdicts import Cause, Verdict
from problems import building
from problems.definition import Case, Definition, ProblemError, Role
from problems.inputspec.spec import InputSpec, Reading

GENERATOR_LIMITS = Limits(time_ms=30_000, memory_mib=2048, output_mib=256)
MESSAGE_CHARACTERS = 200


class Inspector:
    """Its methods raise ProblemError or ToolError if one of the problem's programs is at fault."""

    def __init__(self, definition: Definition, slot: Slot, workspace: Path) -> None:
        self.definition = definition
        self.slot = slot
        self.workspace = workspace
        spec = definition.program_of(Role.SPEC)
        self.spec = InputSpec(spec.source, slot, workspace) if spec else None
        self.readings: list[Reading] = []
        self.is_patient = True

    @functools.cached_property
    def validators(self) -> list[Runnable]:
        tools = [tool for tool in self.definition.tools if tool.role is Role.VALIDATOR]
        return [prepare_tool(self.slot, tool.program, "the validator") for tool in tools]

    @functools.cached_property
    def generator(self) -> Runnable:
        program = self.definition.program_of(Role.GENERATOR)
        if program is None:
            raise ProblemError("the problem has no generator")
        return prepare_tool(self.slot, program, "the generator")

    @functools.cached_property
    def reference(self) -> Runnable:
        return building.compiled(self.slot, building.choose_reference(self.definition, self.slot))

    def fault_in_input(self, case: Case) -> str:
        if self.spec:
            reading = self.spec.read(case.input)
            if reading.error:
                return reading.error
            self.readings.append(reading)
        for validator in self.validators:
            runnable = with_arguments(validator, case.validator_flags)
            run = running.run(self.slot, runnable, case.input, TOOL_LIMITS, io.BytesIO())
            # 42 is the package format's way, and 0 is how a script of assertions ends.
            exits_42 = run.ending.cause is Cause.EXIT_STATUS and run.ending.exit_code == ACCEPT
            if run.verdict is not Verdict.AC and not exits_42:
                reason = f"{last_line(run.stderr)} {run.ending.describe()}".strip()
                return f"the validator refuses it: {reason}"
        return ""

    def reference_output(self, case: Case) -> Path:
        parts = (self.definition, self.slot, self.reference, case, self.workspace)
        try:
            return building.run_reference(*parts, is_patient=self.is_patient)[0]
        except building.ReferenceFailed as failure:
            # One long wait has shown all that more of them would.
            self.is_patient &= failure.verdict is not Verdict.TLE
            raise

    def agrees(self, case: Case, output: Path) -> bool:
        with output.open("rb") as file:
            return check_output(
                self.slot, building.as_test(self.definition, case), file
            ).is_accepted

    def generate(self, arguments: Sequence[str]) -> Path:
        made = building.new_file(self.workspace)
        with made.open("wb") as output:
            runnable = with_arguments(self.generator, arguments)
            run = running.run(self.slot, runnable, b"", GENERATOR_LIMITS, output)
        if run.verdict is not Verdict.AC:
            reason = f"{run.ending.describe()} {last_line(run.stderr)}".strip()
            raise ProblemError(
                f"the generator gets {run.verdict} for {' '.join(arguments)!r}. {reason}"
            )
        return made


def with_arguments(runnable: Runnable, arguments: Sequence[str]) -> Runnable:
    command = runnable.command
    command = dataclasses.replace(command, arguments=(*command.arguments, *arguments))
    return dataclasses.replace(runnable, command=command)


def last_line(stderr: str) -> str:
    return stderr.strip().rpartition("\n")[2].replace("\0", "")[:MESSAGE_CHARACTERS]
