"""What the engine is asked to grade."""

from dataclasses import dataclass, field
from pathlib import Path

from grader.checkers import TokenChecker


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
class Test:
    name: str
    input: Path
    answer: Path
    checker: TokenChecker = field(default_factory=TokenChecker)


@dataclass(frozen=True)
class Task:
    tests: tuple[Test, ...]
    limits: Limits
