"""What the engine is asked to grade."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path

from grader.checking.comparisons import Comparison, TokenChecker
from grader.checking.protocols import Protocol
from grader.checking.values import ValueChecker

MAX_SOURCE_BYTES = 256 << 10
# The limit before decoding: UTF-32 takes four bytes for each one of ASCII, and four for its mark.
MAX_FILE_BYTES = 4 * MAX_SOURCE_BYTES + 4
# What a group's `requires` calls the tests that are in no group.
SAMPLES = ""


DataFiles = tuple[tuple[str, Path], ...]


class Prompts(StrEnum):
    """What becomes of the text that a Python solution gives to input()."""

    IGNORE = "ignore"
    # As in plain Python.
    OUTPUT = "output"
    # Prompts and typed lines are both output, as they look in a terminal.
    ECHO = "echo"


@dataclass(frozen=True)
class Folder:
    """The working folder of a problem that uses files. Each run gets a new one to write in."""

    # The files that every test has.
    files: DataFiles = ()
    # The input is in this file too.
    input_file: str = ""
    # If anything is written to this file, that is the output.
    output_file: str = ""
    # These files join the output. See checking/written.py.
    must_write: tuple[str, ...] = ()


@dataclass(frozen=True)
class Setup:
    """How a problem has a solution loaded, and what it asks of the code."""

    # The name under which the solution is imported. With none, it runs as a script.
    module: str = ""
    # Code that runs first, in the solution's own namespace.
    given: str = ""
    # Whether a call is judged by what it prints, instead of by its value.
    judges_printed: bool = False
    must_use: tuple[str, ...] = ()
    must_not_use: tuple[str, ...] = ()
    prompts: Prompts = Prompts.OUTPUT
    # With none, the working folder is read-only.
    folder: Folder | None = None
    # The names of the only libraries that may be imported. None stands for all that are installed.
    libraries: tuple[str, ...] | None = None

    @property
    def needs_python(self) -> bool:
        has_rules = self.must_use or self.must_not_use
        return bool(self.module or has_rules) or self.prompts is Prompts.ECHO


@dataclass(frozen=True)
class Program:
    language: str
    source: str
    # Headers, modules and further sources beside it, each with its relative path.
    # A Link in place of the text makes the file a link to a standard stream.
    files: tuple[tuple[str, str], ...] = ()

    def with_files(self, files: tuple[tuple[str, str], ...]) -> "Program":
        """A copy with these files added, replacing any of the same name."""
        return replace(self, files=tuple((dict(self.files) | dict(files)).items()))


@dataclass(frozen=True)
class Solution(Program):
    """A program as a problem runs it."""

    setup: Setup = field(default_factory=Setup)

    @classmethod
    def of(cls, program: Program, files: tuple[tuple[str, str], ...], setup: Setup) -> "Solution":
        return cls(program.language, program.source, program.with_files(files).files, setup)


@dataclass(frozen=True)
class Limits:
    time_ms: int
    memory_mib: int
    output_mib: int = 8


TOOL_LIMITS = Limits(time_ms=60_000, memory_mib=2048)


@dataclass(frozen=True)
class CustomChecker:
    program: Program
    flags: tuple[str, ...] = ()
    protocol: Protocol = Protocol.ICPC
    # Whether it may give a test a part of its points.
    may_award: bool = False
    # After a testlib interactor has accepted, this one checks the result file that it wrote.
    result_checker: "CustomChecker | None" = None
    # Whether the interactor gets each line at once, even if the solution does not flush.
    is_unbuffered: bool = False
    limits: Limits = TOOL_LIMITS


Checker = Comparison | ValueChecker | CustomChecker


class Rule(StrEnum):
    """How a group's score follows from its tests."""

    ALL = "all"
    SUM = "sum"
    MIN = "min"
    MEAN = "mean"
    # The problem's own grader decides.
    GRADER = "grader"


@dataclass(frozen=True)
class Group:
    name: str
    # The most that it can score.
    points: float
    rule: Rule = Rule.ALL
    # It scores only if every test of these groups passes. It may name itself.
    requires: tuple[str, ...] = ()
    # Whether its other tests still run once one has failed.
    goes_on: bool = False
    grader_flags: tuple[str, ...] = ()


@dataclass(frozen=True)
class Grader:
    """A program that reads lines of "VERDICT SCORE" and prints one such line for them all."""

    program: Program
    # Unless empty, it also totals the groups with the first flags, and then sets that total beside
    # the samples' result with the second, if there are any.
    total_flags: tuple[tuple[str, ...], ...] = ()


@dataclass(frozen=True)
class Suite:
    """A problem's test files, which only the tests' own sandbox gets."""

    module: str
    files: tuple[tuple[str, str], ...]
    # The id of each of their tests by its input, in the order of judging.
    ids: dict[Path, str]
    # Whether the tests after a failed one will be wanted too.
    goes_on: bool = False
    # What `from module import *` may bring. With more, a solution could replace the test's names.
    offered: tuple[str, ...] = ()


@dataclass(frozen=True)
class Test:
    name: str
    input: Path
    answer: Path
    checker: Checker = field(default_factory=TokenChecker)
    group: str = ""
    # What passing it is worth, if not what its group's rule implies.
    points: float | None = None
    # The kind of its problem: a key of grader.kinds.KINDS.
    kind_key: str = "program"
    # Set if it is one of the tests of a test file.
    suite: Suite | None = field(default=None, compare=False, repr=False)
    # Its own data files, which replace any of the same name that every test has.
    files: DataFiles = ()
    # The files that its answer holds. See checking/written.py.
    must_write: tuple[str, ...] = ()
    is_sample: bool = False

    @property
    def content(self) -> tuple[Path, Path, Checker, DataFiles]:
        """A key shared by tests that differ only in name, group or worth, so they run once."""
        return self.input, self.answer, self.checker, self.files


@dataclass(frozen=True)
class Task:
    tests: tuple[Test, ...]
    limits: Limits
    groups: tuple[Group, ...] = ()
    grader: Grader | None = None
    # By language, files that are put beside every solution.
    included: dict[str, tuple[tuple[str, str], ...]] = field(default_factory=dict)
    source_limit_kib: int | None = None
    setup: Setup = field(default_factory=Setup)
    # Whether every test runs, and earns its share of the points by its weight.
    credits_each_test: bool = False

    @property
    def paths(self) -> set[Path]:
        """Every file that grading reads."""
        shared = self.setup.folder.files if self.setup.folder else ()
        own = (
            each
            for test in self.tests
            for each in (("", test.input), ("", test.answer), *test.files)
        )
        return {path for _, path in (*shared, *own)}

    def as_run(self, program: Program) -> Program:
        return Solution.of(program, self.included.get(program.language, ()), self.setup)
