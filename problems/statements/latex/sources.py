"""The files that a statement reaches, the limits on them, and the notes made on the way."""

from collections.abc import Callable
from pathlib import Path, PurePosixPath

from problems.definition import ProblemError
from problems.statements.latex.tokens import tidy

# The total for the statement and every file that it takes in, counted each time it is taken in.
MAX_SOURCE_CHARACTERS = 256 << 10
MAX_FILE_LOOKUPS = 2000
MAX_NAME_CHARACTERS = 200
MAX_NOTES = 50
MAX_QUOTED_CHARACTERS = 60


def brief(quoted: str) -> str:
    quoted = " ".join(quoted.split())
    is_long = len(quoted) > MAX_QUOTED_CHARACTERS
    return f"{quoted[:MAX_QUOTED_CHARACTERS]}…" if is_long else quoted


class Sources:
    def __init__(self, find_file: Callable[[str], Path | None]) -> None:
        self.find_file = find_file
        self.notes: list[str] = []
        self.characters = 0
        self.lookups = 0

    def note(self, sentence: str) -> None:
        if len(self.notes) >= MAX_NOTES:
            sentence = "there are more faults than are listed here"
        if sentence not in self.notes:
            self.notes.append(sentence)

    def admit(self, source: str) -> str:
        self.characters += len(source)
        if self.characters > MAX_SOURCE_CHARACTERS:
            raise ProblemError(
                f"the statement has over {MAX_SOURCE_CHARACTERS:,} characters of LaTeX"
            )
        return tidy(source)

    def find(self, name: str, suffixes: tuple[str, ...]) -> Path | None:
        if not name or len(name.encode()) > MAX_NAME_CHARACTERS:
            return None
        for suffix in suffixes:
            self.lookups += 1
            if self.lookups > MAX_FILE_LOOKUPS:
                raise ProblemError(f"the statement looks for over {MAX_FILE_LOOKUPS:,} files")
            if path := self.find_file(f"{PurePosixPath(name)}{suffix}"):
                return path
        return None

    def read(self, name: str, suffixes: tuple[str, ...] = ("",)) -> str:
        path = self.find(name, suffixes)
        if path is None:
            self.note(f"the file {brief(name)} is missing")
            return ""
        with path.open(encoding="utf-8", errors="replace") as file:
            content = file.read(MAX_SOURCE_CHARACTERS + 1)
        if "\N{REPLACEMENT CHARACTER}" in content:
            self.note(f"the file {brief(name)} has characters that cannot be read")
        return self.admit(content)
