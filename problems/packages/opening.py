"""Finds the problem that a command line names."""

import tempfile
from pathlib import Path

from problems import bundled
from problems.definition import Definition, ProblemError
from problems.packages import archives, icpc


def open_problem(name: str, workspace: Path) -> Definition:
    """`name` is a folder, a zip or a bundled slug. The result may point into `workspace`."""
    path = Path(name)
    try:
        # A learner's own folder or program may well have the name of the problem.
        if name in bundled.bundled_slugs() and not icpc.is_package(path):
            return open_bundled(name, workspace)
        if path.is_dir():
            return read_folder(path, path.resolve().name, workspace)
        if path.is_file():
            unpacked = Path(tempfile.mkdtemp(dir=workspace))
            archives.unpack(path, unpacked)
            return read_folder(without_wrapper(unpacked), path.stem, workspace)
    except OSError as error:
        raise ProblemError(f"cannot read {error.filename or name}: {error.strerror}") from error
    raise ProblemError(
        f"{name} is not a folder, a zip or a bundled problem ({', '.join(bundled.bundled_slugs())})"
    )


def open_bundled(slug: str, workspace: Path) -> Definition:
    return icpc.read_package(bundled.LIBRARY / slug, slug, workspace)


def read_folder(folder: Path, slug: str, workspace: Path) -> Definition:
    if not icpc.is_package(folder):
        raise ProblemError(f"{slug} is not a problem package: it has no problem.yaml and no data/")
    return icpc.read_package(folder, slug, workspace)


def without_wrapper(folder: Path) -> Path:
    """People zip the package's folder as often as its contents."""
    packages = [
        path
        for path in folder.iterdir()
        if path.name != "__MACOSX" and not path.is_symlink() and icpc.is_package(path)
    ]
    return packages[0] if len(packages) == 1 and not icpc.is_package(folder) else folder
