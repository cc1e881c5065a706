"""A problem as plain values, whether it came from a package or is on its way to the database."""

from dataclasses import dataclass
from pathlib import Path

from grader.tasks import Program

ACCEPTED = "accepted"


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


@dataclass(frozen=True)
class Solver:
    name: str
    # What should become of it, as the name of an ICPC submissions folder.
    label: str
    program: Program
    is_reference: bool = False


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
    statement: str = ""
    editorial: str = ""
    pictures: tuple[Picture, ...] = ()
    hints: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    rating: int | None = None
    source: str = ""
    licence: str = ""
