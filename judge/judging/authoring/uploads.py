"""A file or folder that is being imported, unpacked."""

import functools
import tempfile
from contextlib import ExitStack
from pathlib import Path

from problems.definition import Definition, ProblemError
from problems.packages.finder import Found, find_packages


class Upload(ExitStack):
    """It holds its files, and the package that was read last, until it is closed."""

    def __init__(self, path: Path, place: str) -> None:
        super().__init__()
        self.path, self.place = path, place
        self.reading = self.enter_context(ExitStack())
        self.last: tuple[Found, Definition] | None = None

    @functools.cached_property
    def packages(self) -> list[Found]:
        try:
            return find_packages(self.path, self.place, new_folder(self))
        except ProblemError as error:
            return [Found(self.place, "", self.path, self.path, fault=str(error))]

    def read(self, package: Found) -> Definition:
        if not (self.last and self.last[0] is package):
            self.last = None
            self.reading.close()
            self.last = package, package.read(new_folder(self.reading))
        return self.last[1]


def new_folder(owner: ExitStack) -> Path:
    return Path(owner.enter_context(tempfile.TemporaryDirectory(prefix="cairn-import-")))
