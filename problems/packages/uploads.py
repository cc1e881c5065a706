"""Turns uploaded files and zips into tests, and accounts for every file that it leaves out."""

import re
import shutil
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

from grader.languages.source import DOCUMENTS
from grader.tasks import DataFiles
from problems.definition import ProblemError
from problems.exercises.data_files import OWN_SUFFIX, check_count, data_file
from problems.packages import archives
from problems.packages.file_pairs import File, full_path, natural_key, pair_up, reason_to_ignore
from problems.packages.limits import MAX_TESTS
from problems.testfiles import TestFile, normalised

MAX_NAME_LENGTH = 200
MAX_GROUP_NAME_LENGTH = 100
LINK = "a link, which is never followed"


@dataclass(frozen=True)
class Pair:
    name: str  # Unique within the upload.
    input: Path
    answer: Path | None  # None if it has to be computed. An empty file is an answer.
    input_name: str
    answer_name: str  # Empty if there is no answer.
    is_sample: bool
    # What its author should know of how the files were read, in sentences.
    notes: tuple[str, ...] = ()
    folders: tuple[str, ...] = ()
    files: DataFiles = ()


@dataclass(frozen=True)
class Skipped:
    name: str
    reason: str


def read_upload(
    files: Iterable[tuple[str, Path]], workspace: Path
) -> tuple[list[Pair], list[Skipped]]:
    """Pairs uploaded files into tests, and lists those that are skipped.

    `files` are the names as uploaded, each with its file on disk, which is never changed.
    """
    pool = Pool()
    for name, path in files:
        pool.add(name, path)
    matches, unused = pair_up([*pool.loose, *(x for x in pool.members if not owner_of(x))])
    data: dict[File, list[File]] = {match.input: [] for match in matches}
    inputs = {(file.archive, file.path): file for file in data}
    for file in filter(owner_of, pool.members):
        if owner := inputs.get((file.archive, owner_of(file))):
            data[owner].append(file)
        else:
            unused[file] = f"a data file, but there is no {owner_of(file)}"
    if len(matches) > MAX_TESTS:
        raise ProblemError(f"the upload holds {len(matches)} tests; the limit is {MAX_TESTS}")

    folder = Path(tempfile.mkdtemp(dir=workspace))
    pairs = []
    names: set[str] = set()
    try:
        tests = [file for match in matches for file in (match.input, match.answer) if file]
        paths = pool.on_disk([*tests, *(file for own in data.values() for file in own)], folder)
        for match in matches:
            own = {match.input: converted(paths[match.input], folder, is_input=True)}
            if match.answer:
                own[match.answer] = converted(paths[match.answer], folder)
            named = {file.path.partition(f"{OWN_SUFFIX}/")[2]: file for file in data[match.input]}
            check_count(len(named))
            own |= {file: data_file(name, paths[file], folder) for name, file in named.items()}
            pairs.append(
                Pair(
                    name=claim(match.name, names),
                    input=own[match.input].path,
                    answer=own[match.answer].path if match.answer else None,
                    input_name=pool.shown(match.input),
                    answer_name=pool.shown(match.answer) if match.answer else "",
                    is_sample=match.is_sample,
                    folders=tuple(map(printable, match.folders)),
                    files=tuple(sorted((name, own[file].path) for name, file in named.items())),
                    notes=tuple(
                        f"{pool.shown(file)} {read.doubt or read.change}."
                        for file, read in own.items()
                        if read.doubt or read.change
                    ),
                )
            )
    except BaseException:
        shutil.rmtree(folder)
        raise
    skipped = [
        Skipped(pool.shown(file), printable(reason))
        for file, reason in (pool.skipped | unused).items()
    ]
    return pairs, sorted(skipped, key=lambda each: (natural_key(each.name), each.reason))


def owner_of(file: File) -> str:
    """For a file in a folder NAME.files, the path of its test's input. For any other, ""."""
    stem, is_inside, _ = file.path.partition(f"{OWN_SUFFIX}/")
    return f"{stem}.in" if is_inside else ""


def groups_of(pairs: list[Pair], known: Iterable[str]) -> list[str]:
    """For each pair the group that its folder names, or "".

    `known` are the problem's groups. A folder that holds all the hidden tests is no group, unless
    the problem has one of that name.
    """
    by_folder = {folder_for(name).casefold(): name for name in known}
    hidden = [pair.folders for pair in pairs if not pair.is_sample]
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, zip(*hidden, strict=False))))

    def group_of(folders: tuple[str, ...]) -> str:
        own = "/".join(folders[shared:])[:MAX_GROUP_NAME_LENGTH].strip()
        return by_folder.get(folder_for(own or "".join(folders[-1:])).casefold(), own)

    groups = [group_of(pair.folders) for pair in pairs]
    # A sample joins a group only if that group has hidden tests too.
    scored = {group for group, pair in zip(groups, pairs, strict=True) if not pair.is_sample}
    return [group if group in scored else "" for group in groups]


def folder_for(group: str) -> str:
    return re.sub(r"[^\w .+-]", "_", group).strip(". ") or "_"


@dataclass
class Pool:
    """Everything in an upload. Nothing is unpacked until all of it has passed the limits."""

    loose: dict[File, Path] = field(default_factory=dict)
    members: dict[File, zipfile.ZipInfo] = field(default_factory=dict)
    skipped: dict[File, str] = field(default_factory=dict)
    zips: dict[str, Path] = field(default_factory=dict)
    tally: archives.Tally = field(default_factory=lambda: archives.Tally("the upload"))
    uploads: int = 0

    def add(self, name: str, path: Path) -> None:
        self.uploads += 1
        file = File(name.replace("\\", "/")[-archives.MAX_PATH_BYTES :])
        # By name first, since an office document is a zip too.
        reason = LINK if path.is_symlink() else reason_to_ignore(file.path)
        if not reason:
            with path.open("rb") as opened:
                start = opened.read(archives.START_BYTES)
            if is_archive(name, start):
                self.add_zip(claim(name, set(self.zips)), path)
                return
            reason = reason_in_content(start)
        self.tally.add(1, 0 if reason else path.stat().st_size)
        if reason:
            self.skipped[file] = reason
        else:
            self.loose[file] = path

    def add_zip(self, name: str, path: Path) -> None:
        self.zips[name] = path
        with archives.open_zip(path, name) as opened:
            members = archives.checked_members(opened, self.tally)
            if not members:
                self.tally.add(1, 0)
                self.skipped[File(name)] = "an empty zip"
            for inner, member in members.items():
                file = File(inner, name)
                if reason := reason_to_skip(file, opened, member):
                    self.skipped[file] = reason
                else:
                    self.members[file] = member

    def on_disk(self, files: list[File], folder: Path) -> dict[File, Path]:
        """Unpacks those of `files` that are in zips, and returns where each file is.

        They are unpacked under numbers, so no name from an archive reaches the disk.
        """
        paths = dict(self.loose)
        by_zip = defaultdict(list)
        for file in files:
            if file in self.members:
                by_zip[file.archive].append(file)
        for name, wanted in by_zip.items():
            with archives.open_zip(self.zips[name], name) as opened:
                for file in wanted:
                    paths[file] = folder / str(len(paths))
                    archives.extract(opened, self.members[file], paths[file])
        return paths

    def shown(self, file: File) -> str:
        return printable(full_path(file) if self.uploads > 1 else file.path)


def is_archive(name: str, start: bytes) -> bool:
    return (
        start.startswith(archives.ZIP_MARKS)
        or bool(archives.other_archive_kind(start))
        or name.lower().endswith(".zip")
    )


def reason_to_skip(file: File, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> str:
    if archives.is_link(member):
        return LINK
    if owner_of(file) and not any(
        part.startswith((".", "__MACOSX")) for part in file.path.split("/")
    ):
        return ""
    if reason := reason_to_ignore(file.path):
        return reason
    start = archives.start_of(archive, member)
    if is_archive(file.path, start):
        return "an archive inside a zip; upload its files separately"
    return reason_in_content(start)


def reason_in_content(start: bytes) -> str:
    """Why a file's first bytes show it to be no test, as for a.out or a word processor's 1.in."""
    kind = next((kind for mark, kind in DOCUMENTS.items() if start.startswith(mark)), "")
    return kind and f"{kind}, not a test"


def converted(path: Path, folder: Path, *, is_input: bool = False) -> TestFile:
    result = normalised(path, folder, ends_line=is_input)
    if result.path != path and path.parent == folder:
        path.unlink()
    return result


def printable(text: str) -> str:
    """A name made fit to store and show. A long one loses its middle, as ends tell files apart."""
    if len(text) > MAX_NAME_LENGTH:
        half = (MAX_NAME_LENGTH - 1) // 2
        text = f"{text[:half]}…{text[-half:]}"
    return "".join(each if each.isprintable() else "\ufffd" for each in text)


def claim(name: str, taken: set[str]) -> str:
    """A printable form of the name that is not yet in `taken`, to which it is added."""
    name = unique = printable(name)
    number = 1
    while unique in taken:
        number += 1
        suffix = f" ({number})"
        unique = name[: MAX_NAME_LENGTH - len(suffix)] + suffix
    taken.add(unique)
    return unique
