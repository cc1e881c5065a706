"""What is asked of a sandbox, and what it answers."""

import signal
from dataclasses import dataclass, replace

from grader.sandbox.inside import protocol
from grader.sandbox.runtimes import Runtime

NO_RUNTIME = Runtime()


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
    # Variables besides the usual ones. A warm script heeds only LINE_BUFFERED and PROMPTS.
    environment: tuple[tuple[str, str], ...] = ()
    runtime: Runtime = NO_RUNTIME

    def with_variable(self, name: str, value: str) -> "Command":
        return replace(self, environment=(*self.environment, (name, value)))

    @property
    def is_own_program(self) -> bool:
        """Whether it starts a program in the working folder, rather than an installed one."""
        return self.action == protocol.EXEC and self.arguments[0].startswith("./")


@dataclass(frozen=True)
class Outcome:
    # Negative for a signal.
    exit_code: int
    cpu_ms: float
    wall_ms: float
    # The part of the wall time spent without a core, stopped, or waiting for a disk or the judge.
    delay_ms: float
    memory_kib: int
    # The limit for which the run was killed (protocol.OVER_* or HELD), if any.
    killed_for: str
    output_overflowed: bool
    # The program can write anything in these two.
    stderr: str
    report: str
    runtime: Runtime = NO_RUNTIME

    @property
    def was_killed_from_outside(self) -> bool:
        """Whether it got a SIGKILL that was not the watchdog's.

        The kernel sends one when the host is out of memory, but a program can also kill itself.
        """
        return self.exit_code == -signal.SIGKILL and not self.killed_for
