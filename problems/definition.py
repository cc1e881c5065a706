"""A problem as plain values, whether it came from a package or is on its way to the database."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from grader.checking.protocols import Protocol
from grader.errors import StatedError
from grader.kinds import FUNCTION, KINDS, PROGRAM
from grader.kinds.base import Kind
from grader.tasks import TOOL_LIMITS, DataFiles, Folder, Group, Limits, Program, Prompts, Setup
from problems.fields import ANSWERS, PAGES, VERDICTS, Stored, stored_fields_of

ACCEPTED = "accepted"
# The label of a solver that may pass or fail.
UNSURE = "unsure"
# How the name of an asset begins if it is a data file.
DATA_FILES = "data_files/"
# The language of an input validator that is a Checktestdata grammar.
CHECKTESTDATA = "ctd"
# What is being done, and how many of how many steps are finished.
OnProgress = Callable[[str, int, int], None]
# A callback for a fault in one test. If it returns, the work goes on without that test.
OnFault = Callable[[StatedError], None]
GENERATOR_LIMITS = Limits(time_ms=60_000, memory_mib=2048, output_mib=256)
# What a recipe calls a generator's streams. No file can have these names.
STDOUT, STDERR = "/stdout", "/stderr"


class CheckerKind(StrEnum):
    # Compares tokens, with flags for letter case, spacing and float tolerance.
    TOKENS = "tokens"
    # As TOKENS, but line breaks count.
    BY_LINE = "by_line"
    # Compares exactly, except for space at the ends of lines.
    LAYOUT = "layout"
    # These two accept the lines, or the tokens, in any order.
    LINES = "lines"
    TOKEN_SET = "token_set"
    # A program of the problem's own, which may be an interactor.
    CUSTOM = "custom"


class Role(StrEnum):
    # In an interactive problem, this is the interactor.
    CHECKER = "checker"
    # Checks the result file that a testlib interactor wrote.
    RESULT_CHECKER = "result_checker"
    GRADER = "grader"
    # A file that is put beside every solution in its language. It need not be code.
    INCLUDED = "included"
    # A file name that solutions may open to reach a standard stream. The tool's source names the
    # stream, such as /dev/stdin.
    LINK = "link"
    SPEC = "spec"
    VALIDATOR = "validator"
    GENERATOR = "generator"
    # A unittest, pytest or doctest file, or one that such a file needs. Solutions never get it.
    TEST_FILE = "test_file"


class ProblemError(StatedError):
    """Something is wrong with a problem. The message is one line that names the cause."""


def raise_fault(fault: StatedError) -> None:
    raise fault


@dataclass(frozen=True)
class Solver:
    name: str
    # The result that is expected of it, as an ICPC submissions folder such as "wrong_answer".
    label: str
    program: Program
    is_reference: bool = False


@dataclass(frozen=True)
class Invocation:
    """One run of a generator."""

    name: str
    program: Program
    arguments: tuple[str, ...] = ()
    stdin: Path | None = None
    limits: Limits = GENERATOR_LIMITS
    # Other arguments to try, in turn, for as long as the generator crashes.
    retries: tuple[tuple[str, ...], ...] = ()

    def __str__(self) -> str:
        return repr(" ".join((self.name, *self.arguments)))


@dataclass(frozen=True)
class Recipe:
    """How to make the files of a test that its package leaves out."""

    invocation: Invocation
    # Where to find the input and the answer: streams, or files that the generator writes. The first
    # that exists is used.
    input_from: tuple[str, ...] = (STDOUT,)
    answer_from: tuple[str, ...] = ()
    # Whether the generated files are kept byte for byte, and not normalised as text.
    is_binary: bool = False


@dataclass(frozen=True)
class Case:
    name: str
    is_sample: bool
    input: Path
    # None until the reference has made it.
    answer: Path | None
    checker_flags: tuple[str, ...] = ()
    # One list for all validators, or a map from each one's name to its list.
    validator_flags: Sequence[str] | Mapping[str, Sequence[str]] = ()
    group: str = ""
    # Whether the reference made the answer, rather than its being typed or packaged.
    is_answer_computed: bool = False
    # What passing it is worth, if not what its group's rule implies.
    points: float | None = None
    # What the statement shows of a sample in place of its files.
    shown_input: str | None = None
    shown_answer: str | None = None
    # How to generate the test. While this is set, the files that it will make are placeholders.
    recipe: Recipe | None = None
    # The solver that makes this test's missing answer, in place of the reference.
    answerer: Solver | None = None
    # Its own data files, sorted by name.
    files: DataFiles = ()

    @property
    def paths(self) -> list[Path]:
        return [self.input, *filter(None, [self.answer]), *(path for _, path in self.files)]


@dataclass(frozen=True)
class Tool:
    role: Role
    name: str
    program: Program
    # How a checker or validator reports. Any validator may accept by exiting with 42; only an ICPC
    # one has to.
    protocol: Protocol = Protocol.ICPC


@dataclass(frozen=True)
class Asset:
    """A picture, a statement as a PDF, a download, or a data file that every test has."""

    # "statement/NAME", "attachments/NAME", "data_files/NAME", or the editorial's "solution/NAME".
    name: str
    file: Path


@dataclass(frozen=True)
class Translation:
    language: str
    title: str
    statement: str


@dataclass(frozen=True)
class Definition:
    """A whole problem.

    Each field marked `Stored` is a column of Revision; see problems/fields.py.
    """

    slug: str
    title: Annotated[str, Stored(PAGES)]
    cases: tuple[Case, ...]
    memory_limit_mib: Annotated[int, Stored(ANSWERS)]
    output_limit_mib: Annotated[int, Stored(ANSWERS)]
    # None until it has been derived from the solvers' times, using the next three fields.
    time_limit_ms: Annotated[int | None, Stored(ANSWERS)]
    time_multiplier: float = 2
    time_step_ms: int = 1000
    # The names of the solvers that have to fit in the limit. None stands for the accepted ones.
    timed_solvers: tuple[str, ...] | None = None
    solvers: tuple[Solver, ...] = ()
    tools: tuple[Tool, ...] = ()
    kind_key: Annotated[str, Stored(ANSWERS)] = PROGRAM.key
    # The name under which the solution is imported, where it is.
    module: Annotated[str, Stored(ANSWERS, in_yaml=True)] = "solution"
    # Code that runs first, in that module's namespace.
    given: Annotated[str, Stored(ANSWERS)] = ""
    # Whether a call is judged by what it prints, instead of by its value.
    judges_printed: Annotated[bool, Stored(ANSWERS)] = False
    # What the editor starts with.
    starter: Annotated[str, Stored(VERDICTS)] = ""
    # Rules on a solution's code. See grader/exercises/inside/rules.py.
    must_use: Annotated[tuple[str, ...], Stored(ANSWERS, in_yaml=True)] = ()
    must_not_use: Annotated[tuple[str, ...], Stored(ANSWERS, in_yaml=True)] = ()
    prompts: Annotated[Prompts, Stored(ANSWERS, in_yaml=True)] = Prompts.OUTPUT
    # See Folder, for these three.
    input_file: Annotated[str, Stored(ANSWERS, in_yaml=True)] = ""
    output_file: Annotated[str, Stored(ANSWERS, in_yaml=True)] = ""
    must_write: Annotated[tuple[str, ...], Stored(ANSWERS, in_yaml=True)] = ()
    # Whether solutions may write files even if the problem itself has none and names none.
    may_write: Annotated[bool, Stored(ANSWERS)] = False
    # The only libraries that solutions may import. None stands for all that are installed.
    libraries: Annotated[tuple[str, ...] | None, Stored(ANSWERS, in_yaml=True)] = None
    # Whether every test runs and earns a share. A test's `points` are then its weight.
    credits_each_test: Annotated[bool, Stored(VERDICTS, in_yaml=True)] = False
    checker_kind: Annotated[CheckerKind, Stored(ANSWERS)] = CheckerKind.TOKENS
    # The interactor hears each line at once, though the solution does not flush.
    is_unbuffered: Annotated[bool, Stored(ANSWERS, in_yaml=True)] = False
    checker_limits: Annotated[Limits, Stored(ANSWERS)] = TOOL_LIMITS
    source_limit_kib: Annotated[int | None, Stored(VERDICTS)] = None
    # With no groups, the problem is simply passed or failed.
    groups: Annotated[tuple[Group, ...], Stored(VERDICTS)] = ()
    # See Grader.total_flags.
    total_flags: Annotated[tuple[tuple[str, ...], ...], Stored(VERDICTS, in_yaml=True)] = ()
    # The languages that solutions may be in. With none named, any will do.
    solution_languages: Annotated[tuple[str, ...], Stored(PAGES, in_yaml=True)] = ()
    # Markdown. Where it is empty, the asset statement/problem.LANGUAGE.pdf stands for it.
    statement: Annotated[str, Stored(PAGES)] = ""
    # The language of the title and the statement.
    language: Annotated[str, Stored(PAGES)] = "en"
    translations: Annotated[tuple[Translation, ...], Stored(PAGES)] = ()
    editorial: Annotated[str, Stored(PAGES)] = ""
    assets: tuple[Asset, ...] = ()
    hints: Annotated[tuple[str, ...], Stored(PAGES)] = ()
    tags: tuple[str, ...] = ()
    rating: Annotated[int | None, Stored(PAGES)] = None
    # Unless this is set, a learner is shown the first test that they fail.
    hides_tests: Annotated[bool, Stored(PAGES, in_yaml=True)] = False
    # Withholds the smallest failing input, stepping through, and where the time goes.
    hides_explanations: Annotated[bool, Stored(PAGES, in_yaml=True)] = False
    author: Annotated[str, Stored(PAGES, in_yaml=True)] = ""
    source: Annotated[str, Stored(PAGES, in_yaml=True)] = ""
    source_url: Annotated[str, Stored(PAGES, in_yaml=True)] = ""
    licence: Annotated[str, Stored(PAGES, in_yaml=True)] = ""
    rights_owner: Annotated[str, Stored(PAGES, in_yaml=True)] = ""
    # Identifies the problem across packages and other judges.
    uuid: Annotated[str, Stored(PAGES, in_yaml=True)] = ""
    # Until its test files are listed: corrections for their tests, each a dict by the test's id.
    stated_tests: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    # Parts of its package that were left out, and parts that were changed to fit, in sentences.
    omissions: tuple[str, ...] = ()
    changes: tuple[str, ...] = ()
    # Changes that bear on verdicts, such as a limit where none was stated.
    assumptions: tuple[str, ...] = ()
    # Parts of its package that were not understood and could affect grading. A problem with any
    # doubt is not graded.
    doubts: Annotated[tuple[str, ...], Stored(VERDICTS)] = ()
    # What its package calls the tests' files, for messages.
    file_names: Mapping[Path, str] = field(default_factory=dict, compare=False)

    @property
    def kind(self) -> Kind:
        return KINDS[self.kind_key]

    @property
    def statements(self) -> list[Translation]:
        """Its title and statement in every language, the main one first."""
        return [Translation(self.language, self.title, self.statement), *self.translations]

    @property
    def setup(self) -> Setup:
        loading = (
            (self.module, self.given, self.judges_printed)
            if self.kind is FUNCTION
            else ("", "", False)
        )
        rules = self.must_use, self.must_not_use
        return Setup(*loading, *rules, self.prompts, self.folder, self.libraries)

    @property
    def paths(self) -> set[Path]:
        """Every file of its tests and assets."""
        return {*(x for case in self.cases for x in case.paths), *(x.file for x in self.assets)}

    @property
    def has_own_files(self) -> bool:
        """Whether its tests differ in their data files, so that an input alone makes no test."""
        return any(case.files for case in self.cases)

    @property
    def data_files(self) -> DataFiles:
        own = (each for each in self.assets if each.name.startswith(DATA_FILES))
        return tuple(sorted((each.name.removeprefix(DATA_FILES), each.file) for each in own))

    @property
    def folder(self) -> Folder | None:
        folder = Folder(self.data_files, self.input_file, self.output_file, self.must_write)
        is_used = self.may_write or folder != Folder() or self.has_own_files
        return folder if is_used else None

    def tool(self, role: Role) -> Tool | None:
        return next((tool for tool in self.tools if tool.role is role), None)

    def program_of(self, role: Role) -> Program | None:
        return tool.program if (tool := self.tool(role)) else None

    def is_timed(self, solver: Solver) -> bool:
        if self.timed_solvers is None:
            return solver.label == ACCEPTED
        return solver.name in self.timed_solvers


STORED_FIELDS = stored_fields_of(Definition)
