"""Finds the packages in a folder, a zip or an XML bank, whatever their format, and reads them."""

import dataclasses
import itertools
import os
import re
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from problems import bundled
from problems.addresses import address_of, addresses_like
from problems.definition import Definition, ProblemError, Role
from problems.packages import archives, exercism, other_formats, plain, qingdao
from problems.packages.dmoj import reader as dmoj
from problems.packages.hydro import reader as hydro
from problems.packages.icpc import reader as icpc
from problems.packages.leftovers import some_of
from problems.packages.limits import MAX_PACKAGES
from problems.packages.polygon import reader as polygon
from problems.packages.questions import Question, is_bank, questions_in
from problems.packages.tree import Tree, visible_entries

# These number their folders, so their problems are called after their titles.
EXPORTS = (hydro, qingdao)
FORMATS = (*EXPORTS, icpc, polygon, dmoj, exercism)
# As in bank.xml#3, which names one of the problems in a path.
CHOICE_MARK = "#"
MAX_SEARCH_DEPTH = 6
MAX_ZIP_DEPTH = 2
# Polygon names a download after the problem, its revision and the system that it was built for.
POLYGON_SUFFIX = re.compile(r"-\d+\$(linux|windows)$")
NAME_BREAK = re.compile(r"[-_]")
SCRIPT = "it is a script for DOMjudge, which Cairn does not run, and no package"
AMONG_PACKAGES = "it holds just tests, and lies among packages; to use it, give it by itself"
NOT_A_PACKAGE = (
    "it has no problem.yaml, domjudge-problem.ini, problem.xml, init.yml or data/secret, no "
    "XML of Moodle or FPS, and no tests such as 1.in with 1.out"
)


@dataclass(frozen=True)
class Found:
    """A package that has been found but not yet read, or something that failed to be one."""

    # Where it is, as people should read it.
    place: str
    # The name of its folder or zip, or else one that is made of its title.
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
    # Its title, if it is called after that.
    title: str = ""
    # What it is, if `root` is an XML bank.
    question: Question | None = None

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
            definition = self.read_from(tree)
        except OSError as error:
            raise unreadable(error, self.place) from error
        for script in () if definition.tool(Role.CHECKER) else self.scripts:
            tree.doubt(
                f"{script} lies beside it and looks like its checker or interactor, which the "
                "package lacks; add that program, or make sure that none is needed"
            )
        notes: dict[str, Any] = {name: tuple(each) for name, each in vars(tree.notes).items()}
        return dataclasses.replace(definition, file_names=tree.file_names, **notes)

    def read_from(self, tree: Tree) -> Definition:
        if self.question:
            return self.question.read(tree, self.name)
        kind = next((each for each in FORMATS if each.is_package(self.root)), None)
        if kind in (None, icpc):
            other_formats.refuse_folder(self.root)
        definition: Definition = (kind or (plain if self.is_plain else icpc)).read(tree, self.name)
        return definition


def open_problem(name: str, workspace: Path) -> Definition:
    """Reads one problem, from a folder or zip that holds one package, or by its bundled slug."""
    return only_one(find_problems(name, workspace), name).read(workspace)


def only_one(found: list[Found], name: str) -> Found:
    if len(found) > 1:
        raise ProblemError(
            f"{name} holds {len(found)} problems; name one, such as {way_to(found[0], name)}"
        )
    return found[0]


def way_to(package: Found, given: str) -> str:
    """What to give in place of `given`, which holds many packages, to name just this one."""
    is_path = os.path.exists(package.place)
    return package.place if is_path else f"{given}{CHOICE_MARK}{package.name}"


def path_and_choice(given: str) -> tuple[Path, str]:
    """Splits bank.xml#3. A path may have the mark in its own name, and so may a title."""
    path = given
    while not os.path.exists(path) and CHOICE_MARK in path:
        path = path.rpartition(CHOICE_MARK)[0]
    return (Path(path), given[len(path) + 1 :]) if os.path.exists(path) else (Path(given), "")


def chosen(found: list[Found], choice: str, place: str) -> list[Found]:
    """The packages with this address, or else this title, or else this number among them."""
    own = [each for each in found if each.name == choice]
    own = own or [each for each in found if each.title.casefold() == choice.casefold()]
    own = own or [each for number, each in enumerate(found, start=1) if str(number) == choice]
    if not own:
        raise ProblemError(
            f"{place} holds no problem {choice!r}; give a title, a number up to {len(found)}, or "
            f"an address such as {some_of([each.name for each in found])}"
        )
    return own


def open_bundled(slug: str, workspace: Path) -> Definition:
    return found_bundled(slug).read(workspace)


def found_bundled(slug: str) -> Found:
    return Found(slug, slug, bundled.LIBRARY / slug, bundled.LIBRARY)


def find_problems(name: str, workspace: Path) -> list[Found]:
    path = Path(name)
    # A learner's own folder or program may well have the name of the problem.
    if name in bundled.bundled_slugs() and not (is_package(path) or icpc.has_data(path)):
        return [found_bundled(name)]
    if not os.path.exists(path_and_choice(name)[0]):
        raise ProblemError(
            f"{name} is not a folder, a zip or the slug of a bundled problem, such as "
            f"{bundled.STARTERS[-1]}"
        )
    return [each for each in find_packages(path, name, workspace) if not each.is_stray]


def find_packages(path: Path, place: str, workspace: Path) -> list[Found]:
    """The packages in a folder, zip or XML bank. The path may end in a choice of one of them.

    Raises ProblemError if there are none. `place` is what the person called the path, and gives a
    lone package its name.
    """
    whole, choice = path_and_choice(str(path))
    if choice:
        place = place.removesuffix(CHOICE_MARK + choice)
        return chosen(find_packages(whole, place, workspace), choice, place)
    path = whole
    # Among real packages, a folder of bare tests is only something that they were made from.
    for takes_plain in (False, True):
        found = found_by(Search(workspace, takes_plain), path, place)
        if not all(each.is_stray for each in found):
            return list(with_addresses(found))
    lone = plain.lone_inputs_in(path) if path.is_dir() else []
    aside = f"; no answer was found for {some_of(lone)}" * bool(lone)
    raise ProblemError(f"{place} is not a problem package, and holds none: {NOT_A_PACKAGE}{aside}")


def found_by(search: "Search", path: Path, place: str) -> list[Found]:
    try:
        if path.is_dir():
            packages = search.in_folder(Found(place, path.resolve().name, path, path), 0, 0)
        elif is_bank(path):
            packages = search.in_bank(Found(place, Path(place).name, path, path))
        else:
            other_formats.refuse_file(path, place)
            packages = search.in_zip(path, place, 0)
        found = list(itertools.islice(packages, MAX_PACKAGES + 1))
    except OSError as error:
        raise unreadable(error, place) from error
    if len(found) > MAX_PACKAGES:
        raise ProblemError(f"{place} holds more than {MAX_PACKAGES} packages")
    return found


def with_addresses(found: list[Found]) -> Iterator[Found]:
    """Calls after its title each package that has one, with a number if that name is taken."""
    taken = {each.name for each in found if not each.title}
    for each in found:
        if each.title:
            names = addresses_like(address_of(each.title) or "problem")
            taken.add(name := next(name for name in names if name not in taken))
            each = dataclasses.replace(each, name=name)
        yield each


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
            yield self.with_title(folder)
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
            is_xml = path.suffix.lower() == ".xml" and os.path.isfile(path)
            if not (os.path.isdir(path) or is_zip or is_xml):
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
                elif is_xml:
                    inner += self.in_bank(child) if is_bank(path) else ()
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

    def with_title(self, folder: Found) -> Found:
        for kind in (each for each in EXPORTS if each.is_package(folder.root)):
            # Reading the package reports what is wrong with it.
            with suppress(ProblemError, OSError):
                title = kind.title_of(Tree(folder.root, folder.boundary, self.workspace))
                return dataclasses.replace(folder, title=title)
        return folder

    def in_bank(self, bank: Found) -> Iterator[Found]:
        questions = questions_in(bank.root, bank.name, self.workspace)
        for number, each in enumerate(questions, start=1):
            place = f"{bank.place}{CHOICE_MARK}{number}"
            title = each.title or f"{Path(bank.name).stem} {number}"
            yield dataclasses.replace(bank, place=place, title=title, question=each)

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
            and found[0].root.is_dir()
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
