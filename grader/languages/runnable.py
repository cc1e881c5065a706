"""A program in the form that a sandbox runs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from grader.sandbox.folder import Link
from grader.sandbox.profile import Profile
from grader.sandbox.runs import Command

Files = tuple[tuple[str, bytes | Path | Link], ...]


@dataclass(frozen=True)
class Runnable:
    profile: Profile
    files: Files
    command: Command
    line_count: int

    def with_arguments(self, arguments: Sequence[str]) -> "Runnable":
        command = replace(self.command, arguments=(*self.command.arguments, *arguments))
        return replace(self, command=command)
