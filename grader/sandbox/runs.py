"""What is asked of a sandbox, and what it answers."""

import signal
from dataclasses import dataclass

from grader.sandbox.inside import protocol


@dataclass(frozen=True)
class RunLimits:
    cpu_ms: int
    wall_ms: int
    memory_kib: int
    output_bytes: int


@dataclass(frozen=True)
class Command:
    action: str = protocol.RUN_SCRIPT
    # The script's arguments; for EXEC, the program and then its arguments.
    arguments: tuple[str, ...] = ()
    # Variables besides the usual ones. A warm script heeds only LINE_BUFFERED.
    environment: tuple[tuple[str, str], ...] = ()

    @property
    def is_own_program(self) -> bool:
        """One in the working folder, as against one that is installed."""
        return self.action == protocol.EXEC and self.arguments[0].startswith("./")


@dataclass(frozen=True)
class Outcome:
    # Negative for a signal.
    exit_code: int
    cpu_ms: float
    wall_ms: float
    # The part of that for which it had no core, was stopped, or waited for a disk or the judge.
    delay_ms: float
    memory_kib: int
    # The limit for which the run was killed (protocol.OVER_* or HELD), if any.
    killed_for: str
    output_overflowed: bool
    # These two are the program's own words.
    stderr: str
    report: str

    @property
    def was_killed_from_outside(self) -> bool:
        """As by the kernel, when the host is out of memory. A program can also do it to itself."""
        return self.exit_code == -signal.SIGKILL and not self.killed_for
