"""What the engine is asked to grade."""

from dataclasses import dataclass, field
from pathlib import Path

from grader.checkers import LineSetChecker, TokenChecker


@dataclass(frozen=True)
class Program:
    language: str
    source: str


@dataclass(frozen=True)
class Limits:
    time_ms: int
    memory_mib: int
    output_mib: int = 8


@dataclass(frozen=True)
class CustomChecker:
    program: Program
    flags: tuple[str, ...] = ()
    # It then talks to the solution as that runs, instead of reading its output afterwards.
    is_interactive: bool = False


Checker = TokenChecker | LineSetChecker | CustomChecker


@dataclass(frozen=True)
class Group:
    """Its points are won by passing every one of its tests."""

    name: str
    points: float


@dataclass(frozen=True)
class Test:
    name: str
    input: Path
    answer: Path
    checker: Checker = field(default_factory=TokenChecker)
    group: str = ""


@dataclass(frozen=True)
class Task:
    tests: tuple[Test, ...]
    limits: Limits
    groups: tuple[Group, ...] = ()
