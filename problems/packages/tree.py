"""A package's files. No link is followed out of the package."""

import os
from pathlib import Path

from problems.definition import ProblemError
from problems.packages.config import Config, read_text


class Tree:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.configs: dict[Path, Config] = {}

    def entries(self, folder: Path) -> list[Path]:
        if not self.inside(folder).is_dir():
            return []
        return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "-")))

    def inside(self, path: Path) -> Path:
        if not Path(os.path.realpath(path)).is_relative_to(self.root):
            raise ProblemError(f"{path.relative_to(self.root)} is a link that leaves the package")
        return path

    def read_config(self, path: Path) -> Config:
        if path not in self.configs:
            self.configs[path] = Config.read(self.inside(path))
        return self.configs[path]

    def read_optional(self, path: Path) -> str:
        return read_text(path) if self.inside(path).is_file() else ""
