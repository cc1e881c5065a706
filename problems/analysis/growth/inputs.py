"""Makes valid inputs of known sizes, from a spec or a generator."""

import dataclasses
import functools
import json
import tempfile
from pathlib import Path

from grader import runner
from grader.tasks import Limits
from grader.verdicts import Verdict
from problems.analysis.budget import Budget
from problems.analysis.growth.families import Family, Variable
from problems.build.inspector import Inspector
from problems.definition import Case
from problems.inputspec.inside import sizes
from problems.inputspec.runtime import Record, garbled, one_line, records, run_spec
from problems.inputspec.spec import EXPLAINING_LIMITS, InputSpec
from problems.testfiles import new_file

# Far from any seed that an author would have made a test with, yet within a 32-bit integer.
SEEDS = range(1_731_904_517, 2**31, 10_000_019)
GENERATOR_LIMITS = Limits(time_ms=2000, memory_mib=2048, output_mib=16)
MAX_SIZE = 10**18


class Inputs:
    def __init__(self, inspector: Inspector) -> None:
        self.inspector = inspector
        self.drawn: dict[str, tuple[int, Path] | None] = {}
        empty = new_file(inspector.workspace)
        cases = inspector.definition.cases
        template = cases[-1] if cases else Case("", False, empty, empty)
        # New inputs are run with the last test's flags, but not its files.
        self.case = dataclasses.replace(template, name="a new input", input=empty, answer=empty)

    @property
    def spec(self) -> InputSpec:
        assert self.inspector.spec
        return self.inspector.spec

    @functools.cached_property
    def variables(self) -> list[Variable]:
        spec = self.spec
        with tempfile.TemporaryFile(dir=spec.workspace) as output:
            run_spec(spec.slot, spec.source, (sizes.SURVEY,), b"", EXPLAINING_LIMITS, output)
            return [as_variable(record) for record in records(output, sizes.VARIABLE)]

    def at(self, family: Family, size: int) -> Path | None:
        drawn = self.draw(family, size, may_shrink=False)
        return drawn[1] if drawn else None

    def largest(self, family: Family) -> tuple[int, Path] | None:
        return self.draw(family, family.top, may_shrink=True)

    def smallest(self, family: Family) -> tuple[int, Path] | None:
        for size in (family.least + step for step in (0, 1, 2, 3, 7, 15)):
            if size < family.top and (input := self.at(family, size)):
                return size, input
        return None

    def draw(self, family: Family, size: int, may_shrink: bool) -> tuple[int, Path] | None:
        order = json.dumps(dataclasses.asdict(family) | {"size": size, "may_shrink": may_shrink})
        if order not in self.drawn:
            self.drawn[order] = None
            for made in self.spec.draw(sizes.DRAW, order, 1, 1, EXPLAINING_LIMITS):
                if not made.name.isdecimal() or not family.least <= int(made.name) <= size:
                    raise garbled()
                if self.is_valid(made.file):
                    self.drawn[order] = int(made.name), made.file
        return self.drawn[order]

    def from_generator(self, budget: Budget, reserve_s: float) -> dict[int, Path]:
        """Valid inputs from the problem's generator, keyed by their length in bytes."""
        inspector, made = self.inspector, {}
        for seed in SEEDS:
            if not budget.allows("Generating inputs", reserve_s):
                break
            # Inspector.generate would wait for longer than the whole budget.
            runnable = inspector.generator.with_arguments([str(seed)])
            file = new_file(inspector.workspace)
            with file.open("w+b") as output:
                run = runner.run(inspector.slot, runnable, b"", GENERATOR_LIMITS, output)
            if run.verdict is not Verdict.AC:
                break
            if (length := file.stat().st_size) and length not in made and self.is_valid(file):
                made[length] = file
        return made

    def is_valid(self, input: Path) -> bool:
        """Whether the validators accept an input.

        The spec is not asked: it accepts what it draws.
        """
        case, slot = dataclasses.replace(self.case, input=input), self.inspector.slot
        return not any(validator.fault_in(slot, case) for validator in self.inspector.validators)


def as_variable(record: Record) -> Variable:
    match record:
        case {"low": int(low), "high": int(high), "repeats": list(repeats)}:
            return Variable(
                one_line(record.get("name")),
                min(low, MAX_SIZE),
                min(high, MAX_SIZE),
                one_line(record.get("line")),
                is_array=bool(record.get("is_array")),
                is_single=bool(record.get("is_single")),
                lengthens=bool(record.get("lengthens")),
                sets_bounds=bool(record.get("sets_bounds")),
                repeats=[one_line(name) for name in repeats],
            )
    raise garbled()
