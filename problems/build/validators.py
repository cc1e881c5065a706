"""Runs a problem's input validators."""

import functools
import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath

import checktestdata

from grader import runner
from grader.checking.protocols import ACCEPT, Protocol
from grader.languages.catalog import PYTHON
from grader.languages.runnable import Runnable
from grader.slot import Slot
from grader.tasks import TOOL_LIMITS, Program
from grader.tools import prepare_tool
from grader.verdicts import Cause, Verdict
from problems.build.generators import last_line
from problems.definition import CHECKTESTDATA, Case, Tool

# The checktestdata library turns a grammar into Python and runs that, so it needs the sandbox.
RUN_GRAMMAR = """import sys
from checktestdata.pyctd import main
sys.argv[1:] = ["grammar.ctd"]
main()
"""


@dataclass(frozen=True)
class Validator:
    tool: Tool
    runnable: Runnable

    @classmethod
    def prepare(cls, slot: Slot, tool: Tool) -> "Validator":
        return cls(tool, prepare_tool(slot, program_of(tool), "the validator"))

    def fault_in(self, slot: Slot, case: Case) -> str:
        runnable = self.runnable.with_arguments(self.flags_for(case))
        said = io.BytesIO()
        run = runner.run(slot, runnable, case.input, TOOL_LIMITS, said)
        if run.ending.cause is Cause.EXIT_STATUS and run.ending.exit_code == ACCEPT:
            return ""
        is_grammar = self.tool.program.language == CHECKTESTDATA
        if run.verdict is Verdict.AC and (is_grammar or self.tool.protocol is not Protocol.ICPC):
            return ""
        if is_grammar and run.stderr:
            return f"the validator refuses it: {last_line(run.stderr.splitlines()[0])}"
        words = last_line(run.stderr or said.getvalue()[-4096:].decode(errors="replace"))
        ending = run.ending.describe() or f"It ended with exit status 0 instead of {ACCEPT}."
        return f"the validator refuses it: {f'{words} {ending}'.strip()}"

    def flags_for(self, case: Case) -> Sequence[str]:
        flags = case.validator_flags
        if isinstance(flags, Mapping):
            return flags.get(self.tool.name) or flags.get(PurePath(self.tool.name).stem) or ()
        return flags


def program_of(validator: Tool) -> Program:
    if validator.program.language != CHECKTESTDATA:
        return validator.program
    grammar = ("grammar.ctd", validator.program.source)
    return Program(PYTHON.key, RUN_GRAMMAR, (*checktestdata_files(), grammar))


@functools.cache
def checktestdata_files() -> tuple[tuple[str, str], ...]:
    modules = sorted(Path(checktestdata.__file__).parent.glob("*.py"))
    return tuple((f"checktestdata/{each.name}", each.read_text("utf-8")) for each in modules)
