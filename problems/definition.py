"""A problem as plain values, whether it came from a package or is on its way to the database."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from grader.errors import StatedError
from grader.tasks import Group, Program, Protocol

ACCEPTED = "accepted"
# The label of a solution that may pass or fail.
UNSURE = "unsure"
# The language of an input validator that is a Checktestdata grammar.
CHECKTESTDATA = "ctd"
# What is being done, and how many of how many steps are finished.
OnProgress = Callable[[str, int, int], None]


class CheckerKind(StrEnum):
    # With flags for letter case, spacing and float tolerance.
    TOKENS = "tokens"
    # With the same flags, but line breaks count.
    BY_LINE = "by_line"
    # These two in any order.
    LINES = "lines"
    TOKEN_SET = "token_set"
    CUSTOM = "custom"
    INTERACTIVE = "interactive"


class Role(StrEnum):
    # Of an interactive problem, this is the interactor.
    CHECKER = "checker"
    # Checks the result file that a testlib interactor wrote.
    RESULT_CHECKER = "result_checker"
    GRADER = "grader"
    # A file that is put beside every solution in its language. It need not be code.
    INCLUDED = "included"
    SPEC = "spec"
    VALIDATOR = "validator"
    GENERATOR = "generator"


class ProblemError(StatedError):
    """Something is wrong with a problem. The message is one line that names the cause."""


@dataclass(frozen=True)
class Recipe:
    """How to make an input that its package leaves out."""

    name: str
    program: Program
    arguments: tuple[str, ...]
    # On standard error.
    prints_answer: bool = False


@dataclass(frozen=True)
class Case:
    name: str
    is_sample: bool
    input: Path
    # None until the reference solver has made it.
    answer: Path | None
    checker_flags: tuple[str, ...] = ()
    # For every validator, or for each by its name.
    validator_flags: Sequence[str] | Mapping[str, Sequence[str]] = ()
    group: str = ""
    # Rather than typed or packaged.
    is_answer_computed: bool = False
    # What passing it is worth, if not what its group's rule implies.
    points: float | None = None
    # What the statement shows of a sample in place of its files.
    shown_input: str | None = None
    shown_answer: str | None = None
    # While it has one, its files are empty ones that wait to be filled.
    recipe: Recipe | None = None


@dataclass(frozen=True)
class Solver:
    name: str
    # What should become of it, as the name of an ICPC submissions folder.
    label: str
    program: Program
    is_reference: bool = False


@dataclass(frozen=True)
class Tool:
    role: Role
    name: str
    program: Program
    # Of a checker or a validator. Any validator may exit with 42; only an ICPC one has to.
    protocol: Protocol = Protocol.ICPC


@dataclass(frozen=True)
class Asset:
    """A picture, a statement as a PDF, or a download."""

    # "statement/NAME", "attachments/NAME", or "solution/NAME" for the editorial's.
    name: str
    file: Path


@dataclass(frozen=True)
class Translation:
    language: str
    title: str
    statement: str


@dataclass(frozen=True)
class Definition:
    slug: str
    title: str
    cases: tuple[Case, ...]
    memory_limit_mib: int
    output_limit_mib: int
    # None until it has been derived from the right solvers, by the next two.
    time_limit_ms: int | None
    time_multiplier: float = 2
    time_step_ms: int = 1000
    solvers: tuple[Solver, ...] = ()
    tools: tuple[Tool, ...] = ()
    checker_kind: CheckerKind = CheckerKind.TOKENS
    # See CustomChecker.is_unbuffered.
    is_unbuffered: bool = False
    groups: tuple[Group, ...] = ()
    # See Grader.total_flags.
    total_flags: tuple[tuple[str, ...], ...] = ()
    # The languages that solutions may be in. With none named, any will do.
    solution_languages: tuple[str, ...] = ()
    # Markdown. Where it is empty, the asset statement/problem.LANGUAGE.pdf stands for it.
    statement: str = ""
    # Of the title and the statement.
    language: str = "en"
    translations: tuple[Translation, ...] = ()
    editorial: str = ""
    assets: tuple[Asset, ...] = ()
    hints: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    rating: int | None = None
    # Otherwise a solver is shown the first test that they fail.
    hides_tests: bool = False
    # The smallest failing input, stepping through, and where the time goes.
    hides_explanations: bool = False
    author: str = ""
    source: str = ""
    source_url: str = ""
    licence: str = ""
    rights_owner: str = ""
    # What other tools know it by.
    uuid: str = ""
    # Parts of its package that were left out, and parts that were changed to fit, in sentences.
    omissions: tuple[str, ...] = ()
    changes: tuple[str, ...] = ()
    # Reasons to think that its package does not say all about how it is judged.
    doubts: tuple[str, ...] = ()

    def tool(self, role: Role) -> Tool | None:
        return next((tool for tool in self.tools if tool.role is role), None)

    def program_of(self, role: Role) -> Program | None:
        return tool.program if (tool := self.tool(role)) else None
