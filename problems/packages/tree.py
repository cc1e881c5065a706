"""A package's files, and what was left out or changed in reading them."""

import os
from contextlib import suppress
from pathlib import Path

from problems.definition import ProblemError
from problems.packages.config import Config, read_text
from problems.testfiles import normalised

JUNK = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")


class Tree:
    """No link is followed out of `boundary`: the folder or zip that the package was found in."""

    def __init__(self, root: Path, boundary: Path, workspace: Path) -> None:
        self.root = root.resolve()
        self.boundary = boundary.resolve()
        self.workspace = workspace
        self.omissions: list[str] = []
        self.changes: list[str] = []
        self.configs: dict[Path, Config] = {}
        self.test_files: dict[Path, Path] = {}
        self.looked_at: set[Path] = set()

    def omit(self, text: str) -> None:
        if text not in self.omissions:
            self.omissions.append(text)

    def change(self, text: str) -> None:
        if text not in self.changes:
            self.changes.append(text)

    def name_of(self, path: Path) -> str:
        return os.fsencode(os.path.relpath(path, self.root)).decode(errors="replace")

    def entries(self, folder: Path) -> list[Path]:
        return visible_entries(folder) if self.inside(folder).is_dir() else []

    def inside(self, path: Path) -> Path:
        if not Path(os.path.realpath(path)).is_relative_to(self.boundary):
            raise ProblemError(
                f"{self.name_of(path)} is a link that leaves the package, and what it came in"
            )
        self.looked_at.add(path)
        return path

    def find(self, name: str, folder: Path | None = None) -> Path | None:
        """The file that a package's own text names, if it is there."""
        path = (folder or self.root) / name.replace("\\", "/")
        try:
            return path if self.inside(path).is_file() else None
        except (ProblemError, OSError, ValueError):
            return None

    def require_inside(self, name: str) -> Path | None:
        """Like find(), for a file that nothing else may quietly stand in for."""
        with suppress(OSError, ValueError):
            self.inside(self.root / name.replace("\\", "/"))
        return self.find(name)

    def read_config(self, path: Path) -> Config:
        if path not in self.configs:
            self.configs[path] = Config.read(self.inside(path), self.name_of(path))
        return self.configs[path]

    def read_optional(self, path: Path) -> str:
        return read_text(path) if self.inside(path).is_file() else ""

    def test_file(self, path: Path) -> Path:
        """Links to one file give one path, so that a test which groups share is run once."""
        if not self.inside(path).is_file():
            raise ProblemError(f"{self.name_of(path)} is not a file, or is a broken link")
        real = path.resolve()
        if real not in self.test_files:
            self.test_files[real] = normalised(real, self.workspace)
            if self.test_files[real] != real:
                self.change("test files were converted to UTF-8 with Unix line ends")
        return self.test_files[real]

    def omit_the_rest(self) -> None:
        """Names whatever at the top was never looked into."""
        used = {self.name_of(path).partition("/")[0] for path in self.looked_at}
        names = (self.name_of(path) for path in visible_entries(self.root))
        if rest := [name for name in names if name not in used]:
            self.omit(f"these are not used: {', '.join(rest)}")


def visible_entries(folder: Path) -> list[Path]:
    return sorted(
        path
        for path in folder.iterdir()
        if not path.name.startswith((".", "-")) and path.name not in JUNK
    )
