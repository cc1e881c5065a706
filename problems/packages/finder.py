"""Finds the packages in a folder or a zip, whatever their format, and reads them."""

import dataclasses
import itertools
import os
import re
import tempfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from problems import bundled
from problems.definition import Definition, ProblemError, Role
from problems.packages import archives, exercism, other_formats, plain
from problems.packages.dmoj import reader as dmoj
from problems.packages.icpc import reader as icpc
from problems.packages.leftovers import some_of
from problems.packages.polygon import reader as polygon
from problems.packages.tree import Tree, visible_entries

FORMATS = (icpc, polygon, dmoj, exercism)
MAX_SEARCH_DEPTH = 6
MAX_ZIP_DEPTH = 2
MAX_PACKAGES = 1000
# Polygon names a download after the problem, its revision and the system that it was built for.
POLYGON_SUFFIX = re.compile(r"-\d+\$(linux|windows)$")
NAME_BREAK = re.compile(r"[-_]")
SCRIPT = "it is a script for DOMjudge, which Cairn does not run, and no package"
AMONG_PACKAGES = "it holds just tests, and lies among packages; to use it, give it by itself"
NOT_A_PACKAGE = (
    "it has no problem.yaml, domjudge-problem.ini, problem.xml, init.yml or data/secret, and no "
    "tests such as 1.in with 1.out"
)


@dataclass(frozen=True)
class Found:
    """A package that has been found but not yet read, or something that failed to be one."""

    # Where it is, as people should read it.
    place: str
    # The name of its folder or zip.
    name: str
    root: Path
    boundary: Path
    # Why it cannot even be opened. Empty if it can.
    fault: str = ""
    # Whether it is no package but only lies among them, such as a zip or folder of bare tests.
    is_stray: bool = False
    # The names of the scripts beside it that DOMjudge may have been set up to judge it with.
    scripts: tuple[str, ...] = ()
    # Whether it is just tests, in no package format.
    is_plain: bool = False

    def read(self, workspace: Path, graded: Iterable[Path] = ()) -> Definition:
        """Reads the package.

        The result may point to files in it and in `workspace`. The solutions that are to be
        `graded` may lie in the package, and are not taken for a part of it.
        """
        if self.fault:
            raise ProblemError(self.fault)
        tree = Tree(self.root, self.boundary, workspace)
        tree.looked_at.update(path.resolve() for path in graded)
        try:
            if not any(each.is_package(self.root) for each in (polygon, dmoj, exercism)):
                other_formats.refuse_folder(self.root)
            usual = plain if self.is_plain else icpc
            kind = next((each for each in FORMATS if each.is_package(self.root)), usual)
            definition: Definition = kind.read(tree, self.name)
        except OSError as error:
            raise unreadable(error, self.place) from error
        for script in () if definition.tool(Role.CHECKER) else self.scripts:
            tree.doubt(
                f"{script} lies beside it and looks like its checker or interactor, which the "
                "package lacks; add that program, or make sure that none is needed"
            )
        notes: dict[str, Any] = {name: tuple(each) for name, each in vars(tree.notes).items()}
        return dataclasses.replace(definition, file_names=tree.file_names, **notes)


def open_problem(name: str, workspace: Path) -> Definition:
    """Reads one problem, from a folder or zip that holds one package, or by its bundled slug."""
    return only_one(find_problems(name, workspace), name).read(workspace)


def only_one(found: list[Found], name: str) -> Found:
    if len(found) > 1:
        raise ProblemError(
            f"{name} holds {len(found)} problems; name one, such as {found[0].place}"
        )
    return found[0]


def open_bundled(slug: str, workspace: Path) -> Definition:
    return found_bundled(slug).read(workspace)


def found_bundled(slug: str) -> Found:
    return Found(slug, slug, bundled.LIBRARY / slug, bundled.LIBRARY)


def find_problems(name: str, workspace: Path) -> list[Found]:
    path = Path(name)
    # A learner's own folder or program may well have the name of the problem.
    if name in bundled.bundled_slugs() and not (is_package(path) or icpc.has_data(path)):
        return [found_bundled(name)]
    if not os.path.exists(path):
        raise ProblemError(
            f"{name} is not a folder, a zip or the slug of a bundled problem, such as "
            f"{bundled.STARTERS[-1]}"
        )
    return [each for each in find_packages(path, name, workspace) if not each.is_stray]


def find_packages(path: Path, place: str, workspace: Path) -> list[Found]:
    """The packages in a folder or zip.

    Raises ProblemError if there are none. `place` is what the person called the path, and gives a
    lone package its name.
    """
    # Among real packages, a folder of bare tests is only something that they were made from.
    for takes_plain in (False, True):
        found = found_by(Search(workspace, takes_plain), path, place)
        if not all(each.is_stray for each in found):
            return found
    lone = plain.lone_inputs_in(path) if path.is_dir() else []
    aside = f"; no answer was found for {some_of(lone)}" * bool(lone)
    raise ProblemError(f"{place} is not a problem package, and holds none: {NOT_A_PACKAGE}{aside}")


def found_by(search: "Search", path: Path, place: str) -> list[Found]:
    try:
        if path.is_dir():
            packages = search.in_folder(Found(place, path.resolve().name, path, path), 0, 0)
        else:
            other_formats.refuse_file(path, place)
            packages = search.in_zip(path, place, 0)
        found = list(itertools.islice(packages, MAX_PACKAGES + 1))
    except OSError as error:
        raise unreadable(error, place) from error
    if len(found) > MAX_PACKAGES:
        raise ProblemError(f"{place} holds more than {MAX_PACKAGES} packages")
    return found


def is_package(folder: Path) -> bool:
    return any(each.is_package(folder) for each in FORMATS)


def unreadable(error: OSError, place: str) -> ProblemError:
    return ProblemError(f"cannot read {error.filename or place}: {error.strerror}")


class Search:
    def __init__(self, workspace: Path, takes_plain: bool) -> None:
        self.workspace = workspace
        self.takes_plain = takes_plain
        self.visited: set[Path] = set()

    def in_folder(
        self, folder: Found, depth: int, zip_depth: int, tally: archives.Tally | None = None
    ) -> Iterator[Found]:
        real = folder.root.resolve()
        if real in self.visited:
            return
        self.visited.add(real)
        if is_package(real):
            yield folder
            return
        if self.takes_plain and (other_formats.format_of(real) or plain.is_package(real)):
            yield dataclasses.replace(folder, is_plain=True)
            return
        has_data = icpc.has_data(real)
        inner: list[Found] = []
        others: list[Found] = []
        for path in visible_entries(real):
            name = os.fsencode(path.name).decode(errors="replace")
            child = Found(f"{folder.place.rstrip('/')}/{name}", name, path, folder.boundary)
            is_zip = path.suffix.lower() in archives.ZIP_SUFFIXES
            if not os.path.isdir(path) and not is_zip:
                continue
            try:
                if not path.resolve().is_relative_to(folder.boundary.resolve()):
                    fault = "it is a link that leaves what was given"
                    inner.append(dataclasses.replace(child, fault=fault, is_stray=True))
                elif path.is_dir():
                    if depth < MAX_SEARCH_DEPTH and not has_data:
                        own = list(self.in_folder(child, depth + 1, zip_depth, tally))
                        inner += own
                        others += [child] * (not own)
                elif zip_depth < MAX_ZIP_DEPTH:
                    inner += self.in_zip(path, child.place, zip_depth, tally)
            except (ProblemError, OSError) as error:
                fault = getattr(error, "strerror", None) or str(error)
                inner.append(dataclasses.replace(child, fault=fault))
        # A folder of bare data may be only what the packages beside it were made from.
        if has_data and all(each.fault for each in inner):
            yield folder
        else:
            yield from with_scripts(inner)
            for child in others if not all(each.is_stray for each in inner) else ():
                if plain.is_package(child.root):
                    yield dataclasses.replace(child, fault=AMONG_PACKAGES, is_stray=True)

    def in_zip(
        self, archive: Path, place: str, zip_depth: int, tally: archives.Tally | None = None
    ) -> Iterator[Found]:
        """Unpacks a zip and finds the packages in it. Zips inside it share its limits."""
        tally = tally or archives.Tally()
        folder = Path(tempfile.mkdtemp(dir=self.workspace))
        archives.unpack(archive, folder, Path(place).name, tally)
        name = POLYGON_SUFFIX.sub("", Path(place).stem)
        found = list(self.in_folder(Found(place, name, folder, folder), 0, zip_depth + 1, tally))
        if (
            len(found) == 1
            and found[0].boundary == folder
            and found[0].root.parent == folder.resolve()
        ):
            # People zip the package's folder as often as its contents.
            yield dataclasses.replace(found[0], place=place, name=name)
        elif found:
            yield from found
        else:
            is_script = any((folder / each).is_file() for each in ("build", "run"))
            fault = SCRIPT if is_script else f"it is no package: {NOT_A_PACKAGE}"
            yield Found(place, name, folder, folder, fault, is_stray=True)


def with_scripts(found: list[Found]) -> Iterator[Found]:
    """Gives each package the DOMjudge scripts beside it whose names begin with the same word.

    For example, tour_compare.zip goes with tour.zip and tour_bonus.zip.
    """
    scripts = [each.name for each in found if each.fault == SCRIPT]
    for each in found:
        words = NAME_BREAK.split(each.name)
        own = (f"{name}.zip" for name in scripts if NAME_BREAK.split(name)[0] == words[0])
        yield dataclasses.replace(each, scripts=tuple(own))
