"""A problem as plain values, whether it came from a package or is on its way to the database."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from grader.tasks import Group, Program

ACCEPTED = "accepted"
# What is being done, and how many of how many steps are finished.
OnProgress = Callable[[str, int, int], None]


class CheckerKind(StrEnum):
    # With flags for letter case, spacing and float tolerance.
    TOKENS = "tokens"
    LINES = "lines"
    CUSTOM = "custom"
    INTERACTIVE = "interactive"


class Role(StrEnum):
    # Of an interactive problem, this is the interactor.
    CHECKER = "checker"
    SPEC = "spec"
    VALIDATOR = "validator"
    GENERATOR = "generator"


class ProblemError(Exception):
    """Something is wrong with a problem. The message is one line that names the cause."""


@dataclass(frozen=True)
class Case:
    name: str
    is_sample: bool
    input: Path
    # None until the reference solver has made it.
    answer: Path | None
    checker_flags: tuple[str, ...] = ()
    validator_flags: tuple[str, ...] = ()
    group: str = ""
    # Rather than typed or packaged.
    is_answer_computed: bool = False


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


@dataclass(frozen=True)
class Picture:
    # "statement/NAME", or "solution/NAME" for the editorial's.
    name: str
    file: Path


@dataclass(frozen=True)
class Definition:
    slug: str
    title: str
    cases: tuple[Case, ...]
    memory_limit_mib: int
    output_limit_mib: int
    # None until it has been derived from the reference solver, by the next two.
    time_limit_ms: int | None
    time_multiplier: float = 2
    time_step_ms: int = 1000
    solvers: tuple[Solver, ...] = ()
    tools: tuple[Tool, ...] = ()
    checker_kind: CheckerKind = CheckerKind.TOKENS
    groups: tuple[Group, ...] = ()
    statement: str = ""
    editorial: str = ""
    pictures: tuple[Picture, ...] = ()
    hints: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    rating: int | None = None
    source: str = ""
    licence: str = ""
    # Parts of its package that were left out, in sentences.
    omissions: tuple[str, ...] = ()

    def program_of(self, role: Role) -> Program | None:
        return next((tool.program for tool in self.tools if tool.role is role), None)
