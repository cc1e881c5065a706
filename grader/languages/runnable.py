"""A program in the form that a sandbox runs."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader.languages.allowance import Allowance
from grader.sandbox.folder import Link
from grader.sandbox.profile import Profile
from grader.sandbox.runs import Command
from grader.tasks import DataFiles, Folder, Limits

Files = tuple[tuple[str, bytes | Path | Link], ...]


@dataclass(frozen=True)
class Runnable:
    profile: Profile
    files: Files
    command: Command
    line_count: int
    folder: Folder | None = None
    allowance: Allowance = field(default_factory=Allowance)

    def limits_for(self, limits: Limits) -> Limits:
        """A problem's limits, as they are for this program's language."""
        return self.allowance.applied_to(limits)

    def with_data(self, files: DataFiles) -> "Runnable":
        """A copy for a test that has data files of its own."""
        if not files:
            return self
        folder = self.folder or Folder()
        folder = replace(folder, files=tuple((dict(folder.files) | dict(files)).items()))
        return replace(self, profile=replace(self.profile, may_write=True), folder=folder)

    def files_for(self, stdin: Path | bytes) -> Files:
        """All that its working folder holds when it starts on this input."""
        if self.folder is None:
            return self.files
        named = {self.folder.input_file: stdin} if self.folder.input_file else {}
        return tuple({**dict(self.folder.files), **named, **dict(self.files)}.items())

    def with_arguments(self, arguments: Sequence[str]) -> "Runnable":
        command = replace(self.command, arguments=(*self.command.arguments, *arguments))
        return replace(self, command=command)
