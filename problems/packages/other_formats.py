"""Formats that Cairn does not read, known only so that they can be refused by name."""

import re
from pathlib import Path

from problems.definition import ProblemError
from problems.packages import archives

START_BYTES = 4096
XML_ROOTS = {"fps": "an FPS XML file", "quiz": "a Moodle question bank"}
XML_ROOT = re.compile(r"\s*(?:<[?!][^>]*>\s*)*+<([\w:-]+)")
# Each format, keyed by the files and folders that all its packages have.
FOLDERS = {
    ("problem.yaml", "testdata"): "a Hydro package",
    ("testdata/config.yaml",): "a Hydro package",
    ("problem.json", "testcase"): "a QingdaoU export",
    ("task.yaml",): "a CMS task",
    ("problem.conf",): "a UOJ problem",
}
WHAT_IS_READ = (
    "which Cairn does not read; it reads ICPC, DOMjudge, Polygon and DMOJ packages, and folders "
    "that hold just tests"
)


def refuse_file(path: Path, place: str) -> None:
    """Raises ProblemError, saying what the file is, unless it seems meant as an archive."""
    with path.open("rb") as file:
        start = file.read(START_BYTES)
    if path.name == "problem.xml":
        raise ProblemError(f"{place} is one file of a Polygon package; give its folder, or a zip")
    is_archive = start.startswith(archives.ZIP_MARKS) or archives.other_archive_kind(start)
    # Only the root's name is wanted, and that is ASCII in any encoding.
    root = XML_ROOT.match(start.decode("ascii", errors="ignore").replace("\0", ""))
    if root:
        kind = XML_ROOTS.get(root[1], "an XML or HTML file")
        raise ProblemError(f"{place} is {kind}, {WHAT_IS_READ}")
    if not is_archive and Path(place).suffix.lower() not in archives.ZIP_SUFFIXES:
        raise ProblemError(f"{place} is neither a folder nor a zip; give the package that it is in")


def format_of(folder: Path) -> str:
    found = (kind for names, kind in FOLDERS.items() if all((folder / x).exists() for x in names))
    is_icpc = (folder / "data/secret").exists() or (folder / "generators").exists()
    return "" if is_icpc else next(found, "")


def refuse_folder(folder: Path) -> None:
    if kind := format_of(folder):
        raise ProblemError(f"it is {kind}, {WHAT_IS_READ}")
