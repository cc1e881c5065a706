"""The kinds of problem. Each says how a test is run and compared."""

from grader.kinds.base import Kind
from grader.kinds.function import FunctionKind
from grader.kinds.interactive import InteractiveKind
from grader.kinds.program import ProgramKind

PROGRAM, INTERACTIVE, FUNCTION = ProgramKind(), InteractiveKind(), FunctionKind()
KINDS: dict[str, Kind] = {each.key: each for each in (PROGRAM, INTERACTIVE, FUNCTION)}
