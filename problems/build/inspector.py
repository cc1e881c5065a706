"""Looks at one test at a time: is its input valid, and what does the reference make of it?"""

import dataclasses
import functools
from collections.abc import Sequence
from pathlib import Path

from grader.kinds import FUNCTION
from grader.kinds.test_files import id_in
from grader.languages.runnable import Runnable
from grader.slot import Slot
from grader.tasks import DataFiles
from grader.tools import check_output, prepare_tool
from grader.verdicts import Verdict
from problems.build import builder, generators
from problems.build.validators import Validator, program_of
from problems.definition import Case, Definition, ProblemError, Role
from problems.inputspec.spec import InputSpec, Reading
from problems.testfiles import new_file


class Inspector:
    """Runs a problem's input spec, validators, generator and reference on single inputs.

    Its methods raise ProblemError or ToolError if one of those programs is at fault.
    """

    def __init__(self, definition: Definition, slot: Slot, workspace: Path) -> None:
        self.definition = definition
        self.slot = slot
        self.workspace = workspace
        spec = definition.program_of(Role.SPEC)
        self.has_calls = definition.kind is FUNCTION
        self.spec = InputSpec(spec.source, slot, workspace, self.has_calls) if spec else None
        self.readings: list[Reading] = []
        self.is_patient = True

    @functools.cached_property
    def validators(self) -> list[Validator]:
        """The problem's validators whose language runs here."""
        return [
            Validator.prepare(self.slot, tool)
            for tool in self.definition.tools
            if tool.role is Role.VALIDATOR
            and builder.works_here(self.slot, program_of(tool).language)
        ]

    @functools.cached_property
    def generator(self) -> Runnable:
        program = self.definition.program_of(Role.GENERATOR)
        if program is None:
            raise ProblemError("the problem has no generator")
        return prepare_tool(self.slot, program, "the generator")

    @functools.cached_property
    def reference(self) -> Runnable:
        reference = builder.choose_reference(self.definition, self.slot)
        return builder.compiled(self.slot, self.definition, reference)

    def as_case(self, name: str, file: Path, *, trusts_spec: bool = False) -> tuple[Case, str]:
        """Makes a test of a new input, with the flags of the last test under which it is valid.

        Also returns why the input is invalid, or "" if some flags allow it.
        """
        if self.has_calls and id_in(file):
            return Case(name, False, file, self.no_answer), "it names a file's test, and is no call"
        # The last first: later groups allow more.
        kinds = {repr(case.validator_flags): case for case in self.definition.cases}
        refused = []
        for kind in reversed(kinds.values()):
            case = dataclasses.replace(
                kind,
                name=name,
                input=file,
                answer=self.no_answer,
                files=self.public_files,
                is_sample=False,
            )
            refused.append((case, self.fault_in_input(case, trusts_spec=trusts_spec)))
            if not refused[-1][1]:
                return refused[-1]
        return refused[0]

    @property
    def public_files(self) -> DataFiles:
        """A new input gets the first sample's own files, and never a hidden test's."""
        return next((case.files for case in self.definition.cases if case.is_sample), ())

    @functools.cached_property
    def no_answer(self) -> Path:
        return new_file(self.workspace)

    def fault_in_input(self, case: Case, *, trusts_spec: bool = False) -> str:
        """Why an input is invalid, or "". Pass `trusts_spec` if the spec itself drew the input."""
        if self.spec and not trusts_spec and not self.has_calls:
            reading = self.spec.read(case.input)
            if reading.error:
                return reading.error
            self.readings.append(reading)
        if self.has_calls and id_in(case.input):
            return ""
        faults = (validator.fault_in(self.slot, case) for validator in self.validators)
        return next(filter(None, faults), "")

    def reference_output(self, case: Case) -> Path:
        parts = (self.definition, self.slot, self.reference, case, self.workspace)
        try:
            return builder.run_reference(*parts, is_patient=self.is_patient)
        except builder.ReferenceFailed as failure:
            # After one timeout, stop giving the reference extra time.
            self.is_patient &= failure.run.verdict is not Verdict.TLE
            raise

    def agrees(self, case: Case, output: Path) -> bool:
        with output.open("rb") as file:
            return check_output(self.slot, builder.as_test(self.definition, case), file).is_accepted

    def generate(self, arguments: Sequence[str]) -> Path:
        return generators.generate(self.slot, self.generator, arguments, self.workspace)
