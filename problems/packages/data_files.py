"""Reads a package's folders of data files."""

from collections.abc import Iterator
from pathlib import Path

from grader.tasks import DataFiles
from problems.definition import DATA_FILES, Asset, ProblemError
from problems.exercises.data_files import (
    MAX_FILE_BYTES,
    MAX_FILES,
    OWN_SUFFIX,
    fault_in_name,
    is_text,
)
from problems.packages.tree import Tree


def files_in(tree: Tree, folder: Path, is_binary: bool) -> DataFiles:
    found, pending = [], tree.entries(folder)
    for count, path in enumerate(pending):
        name = str(path.relative_to(folder))
        if count >= MAX_FILES:
            raise ProblemError(f"{tree.name_of(folder)} has more than {MAX_FILES} files")
        if fault := fault_in_name(name, may_have_folders=True):
            raise ProblemError(f"{tree.name_of(folder)}: {fault}")
        if tree.inside(path).is_dir():
            pending += tree.entries(path)
            continue
        if path.exists() and path.stat().st_size > MAX_FILE_BYTES:
            raise ProblemError(f"{tree.name_of(path)} is larger than {MAX_FILE_BYTES >> 20} MiB")
        is_kept = is_binary or not is_text(name)
        found.append((name, tree.test_file(path, ends_line=False, is_binary=is_kept)))
    return tuple(sorted(found))


def beside(tree: Tree, given: Path, is_binary: bool) -> DataFiles:
    """The own files of the test whose input is `given`."""
    return files_in(tree, given.with_suffix(OWN_SUFFIX), is_binary)


def for_every_test(tree: Tree, is_binary: bool) -> Iterator[Asset]:
    folder = tree.root / DATA_FILES
    for name, file in files_in(tree, folder, is_binary):
        yield Asset(DATA_FILES + name, file)
