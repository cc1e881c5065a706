"""A package's files, and the notes that are made in reading them."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from grader.text import NotText, decode
from problems.definition import ProblemError
from problems.packages.config import Config, TextLoader, repeated_keys
from problems.packages.keys import Keys
from problems.testfiles import normalised

JUNK = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")
MAX_TEXT_BYTES = 1 << 20
# Of test files with the same fault, only so many are named.
NAMED_TEST_FILES = 10


@dataclass
class Notes:
    """What reading a package has to report.

    See the fields of Definition with the same names. Each dict is an ordered set of sentences.
    """

    omissions: dict[str, None] = field(default_factory=dict)
    changes: dict[str, None] = field(default_factory=dict)
    assumptions: dict[str, None] = field(default_factory=dict)
    doubts: dict[str, None] = field(default_factory=dict)


class Tree:
    """Gives access to a package's files, and records which were looked at.

    No link is followed out of `boundary`: the folder or zip that the package was found in.
    """

    def __init__(
        self, root: Path, boundary: Path, workspace: Path, notes: Notes | None = None
    ) -> None:
        self.root = root.resolve()
        self.boundary = boundary.resolve()
        self.workspace = workspace
        self.notes = notes or Notes()
        self.configs: dict[Path, Config] = {}
        self.test_files: dict[tuple[Path, bool], Path] = {}
        self.file_names: dict[Path, str] = {}
        # Readers ask for each file's name many times.
        self.names: dict[Path, str] = {}
        self.remarked_files = 0
        self.looked_at: set[Path] = set()
        # Files that the package describes but lacks: from the path that each would have to its
        # file.
        self.supplied: dict[Path, Path] = {}

    def omit(self, text: str) -> None:
        self.notes.omissions[text] = None

    def change(self, text: str) -> None:
        self.notes.changes[text] = None

    def assume(self, text: str) -> None:
        self.notes.assumptions[text] = None

    def doubt(self, text: str) -> None:
        self.notes.doubts[text] = None

    def account_for(self, values: object, place: str, keys: Keys) -> None:
        for text in keys.doubts(values, place):
            self.doubt(text)

    def name_of(self, path: Path) -> str:
        if (name := self.names.get(path)) is None:
            relative = os.path.relpath(path, self.root)
            name = self.names[path] = os.fsencode(relative).decode(errors="replace")
        return name

    def entries(self, folder: Path) -> list[Path]:
        return visible_entries(folder) if self.inside(folder).is_dir() else []

    def inside(self, path: Path) -> Path:
        if not Path(os.path.realpath(path)).is_relative_to(self.boundary):
            raise ProblemError(
                f"{self.name_of(path)} is a link that leaves the package, and what it came in"
            )
        self.looked_at.add(path)
        return path

    def supply(self, path: Path, file: Path) -> None:
        """Lets `file` stand in for `path`, unless the package has its own file there."""
        if not self.has(path):
            self.supplied[path] = file

    def has(self, path: Path) -> bool:
        return path in self.supplied or os.path.lexists(path)

    def file_at(self, path: Path) -> Path:
        return self.supplied.get(path) or self.inside(path)

    def find(self, name: str, folder: Path | None = None) -> Path | None:
        """The file that a package's own text names, if it is there."""
        path = (folder or self.root) / name.replace("\\", "/")
        try:
            return path if self.inside(path).is_file() else None
        except (ProblemError, OSError, ValueError):
            return None

    def require_inside(self, name: str) -> Path | None:
        """Like find(), but raises for a link out of the package, which must not pass as absent."""
        with suppress(OSError, ValueError):
            self.inside(self.root / name.replace("\\", "/"))
        return self.find(name)

    def read_config(
        self, path: Path, keys: Keys | None, loader: type[yaml.SafeLoader] = TextLoader
    ) -> Config:
        if path not in self.configs:
            text = self.read_optional(path)
            config = Config.parse(text, self.name_of(path), loader)
            for key in repeated_keys(text):
                self.doubt(
                    f"{config.place}, line {key.start_mark.line + 1}: {key.value[:100]} is given "
                    "again, so its first value would not be used; keep one"
                )
            if keys:
                self.account_for(config.values, config.place, keys)
            self.configs[path] = config
        return self.configs[path]

    def read_json(self, path: Path, keys: Keys, max_bytes: int = MAX_TEXT_BYTES) -> Config:
        if path not in self.configs:
            name = self.name_of(path)
            try:
                values = json.loads(self.read_optional(path, max_bytes))
            except (ValueError, RecursionError) as error:
                raise ProblemError(f"{name} is not valid JSON: {error}") from None
            if not isinstance(values, dict):
                raise ProblemError(f"{name} must hold a JSON object")
            self.account_for(values, name, keys)
            self.configs[path] = Config(values, name)
        return self.configs[path]

    def read_optional(self, path: Path, max_bytes: int = MAX_TEXT_BYTES) -> str:
        if not (found := self.file_at(path)).is_file():
            return ""
        name = self.name_of(path)
        with found.open("rb") as file:
            content = file.read(max_bytes + 1)
        if len(content) > max_bytes:
            raise ProblemError(f"{name} is larger than {max_bytes >> 20} MiB")
        try:
            decoded = decode(content)
        except NotText:
            raise ProblemError(f"{name} is not text; save it as UTF-8") from None
        if decoded.is_unclear:
            self.omit(
                f"{name} is not UTF-8, and its encoding is unclear; it was read as "
                f"{decoded.encoding}, so check its letters, or save it as UTF-8"
            )
        elif decoded.is_guess:
            self.change(f"{name} is not UTF-8, and was read as {decoded.encoding}")
        return decoded.text

    def test_file(self, path: Path, *, ends_line: bool, is_binary: bool = False) -> Path:
        """The path of a test file, normalised unless it is binary.

        Links to one file give one path, so that a test which groups share is run once.
        """
        if not (file := self.file_at(path)).is_file():
            raise ProblemError(f"{self.name_of(path)} is not a file, or is a broken link")
        real = file.resolve()
        if is_binary:
            return real
        if (real, ends_line) not in self.test_files:
            read = normalised(real, self.workspace, ends_line=ends_line)
            self.test_files[real, ends_line] = read.path
            self.file_names[read.path] = self.name_of(path)
            self.remarked_files += bool(read.doubt or read.change)
            is_named = self.remarked_files <= NAMED_TEST_FILES
            name = self.name_of(path) if is_named else "yet another test file"
            if read.doubt:
                self.doubt(f"{name} {read.doubt if is_named else 'must be saved as UTF-8'}")
            elif read.change:
                self.assume(f"{name} {read.change}")
            elif read.path != real:
                self.change("test files were converted to UTF-8 with Unix line ends")
        return self.test_files[real, ends_line]

    def omit_the_rest(self) -> None:
        """Notes as omitted every top-level file or folder that was never looked into."""
        used = {self.name_of(path).partition("/")[0] for path in self.looked_at}
        names = (self.name_of(path) for path in visible_entries(self.root))
        if rest := [name for name in names if name not in used]:
            self.omit(f"these are not used: {', '.join(rest)}")


def visible_entries(folder: Path, hidden_starts: tuple[str, ...] = (".", "-")) -> list[Path]:
    return sorted(
        path
        for path in folder.iterdir()
        if not path.name.startswith(hidden_starts)
        and path.name not in JUNK
        # A virtual environment, under whatever name.
        and not os.path.exists(path / "pyvenv.cfg")
    )
