"""The kinds of problem. Each says how a test is run and compared."""

from grader.kinds.base import Kind
from grader.kinds.interactive import InteractiveKind
from grader.kinds.program import ProgramKind

PROGRAM, INTERACTIVE = ProgramKind(), InteractiveKind()
KINDS: dict[str, Kind] = {each.key: each for each in (PROGRAM, INTERACTIVE)}
