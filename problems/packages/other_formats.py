"""Formats that Cairn does not read, known only so that they can be refused by name."""

from pathlib import Path

from problems.definition import ProblemError
from problems.packages import archives
from problems.packages.banks import xml_files

# Each format, keyed by the files and folders that all its packages have.
FOLDERS = {
    ("task.yaml",): "a CMS task",
    ("problem.conf",): "a UOJ problem",
}
WHAT_IS_READ = (
    "which Cairn does not read; it reads ICPC, DOMjudge, Polygon and DMOJ packages, the exports of "
    "Moodle, Hydro and QingdaoU, FPS files, and folders that hold just tests"
)


def refuse_file(path: Path, place: str) -> None:
    """Raises ProblemError, saying what the file is, unless it seems meant as an archive."""
    with path.open("rb") as file:
        start = file.read(archives.START_BYTES)
    if not start and Path(place).suffix.lower() == ".xml":
        raise ProblemError(f"{place} is empty")
    if path.name == "problem.xml":
        raise ProblemError(f"{place} is one file of a Polygon package; give its folder, or a zip")
    is_archive = start.startswith(archives.ZIP_MARKS) or archives.other_archive_kind(start)
    if root := xml_files.root_of(path):
        raise ProblemError(f"{place} is an XML or HTML file of <{root[:40]}>, {WHAT_IS_READ}")
    if not is_archive and Path(place).suffix.lower() not in archives.ZIP_SUFFIXES:
        raise ProblemError(
            f"{place} is neither a folder nor a zip nor XML; give the package that it is in"
        )


def format_of(folder: Path) -> str:
    found = (kind for names, kind in FOLDERS.items() if all((folder / x).exists() for x in names))
    is_icpc = (folder / "data/secret").exists() or (folder / "generators").exists()
    return "" if is_icpc else next(found, "")


def refuse_folder(folder: Path) -> None:
    if kind := format_of(folder):
        raise ProblemError(f"it is {kind}, {WHAT_IS_READ}")
