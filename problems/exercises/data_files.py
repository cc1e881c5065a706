"""The names and the form of a problem's data files, and of those that its solutions write."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from grader.kinds import PROGRAM
from grader.languages.catalog import LANGUAGES
from problems.definition import Definition, ProblemError
from problems.testfiles import TestFile, normalised

# For every test, and as many again for each one.
MAX_FILES = 200
MAX_FILE_BYTES = 64 << 20
MAX_WRITTEN = 10
MAX_NAME_CHARACTERS = 100
# Beside NAME.in, the folder of that test's own files is NAME.files.
OWN_SUFFIX = ".files"
PART = r"\w(?:[\w .,+()&'=@-]*[\w)])?"
# These are read as tests are, whatever they were saved as. Others are kept byte for byte.
TEXT_SUFFIXES = (".csv", ".tsv", ".txt", ".json", ".jsonl", ".md", ".log", ".in")
TAKEN_NAMES = {"solution", *(each.source_name for each in LANGUAGES.values())}


def is_text(name: str) -> bool:
    return PurePosixPath(name).suffix.lower() in TEXT_SUFFIXES


def fault_in_name(name: str, may_have_folders: bool = False) -> str:
    parts = name.split("/") if may_have_folders else [name]
    if (
        len(name.encode(errors="replace")) > 2 * MAX_NAME_CHARACTERS
        or len(name) > MAX_NAME_CHARACTERS
    ):
        return f"a file's name may have {MAX_NAME_CHARACTERS} characters, unlike “{name[:40]}…”"
    if not all(re.fullmatch(PART, each) for each in parts):
        shown = "".join(each if each.isprintable() else "?" for each in name)
        return f"“{shown}” cannot name a file here; give a plain name such as sales.csv"
    if parts[0] in TAKEN_NAMES or parts[0].startswith("_cairn"):
        return f"a file cannot be called {name}, as the solution itself needs that name"
    return ""


def check_count(files: int) -> None:
    if files > MAX_FILES:
        raise ProblemError(f"a problem may have {MAX_FILES} data files, and each test as many more")


def data_file(name: str, path: Path, workspace: Path, is_binary: bool = False) -> TestFile:
    """An uploaded data file, in the form that solutions get."""
    if fault := fault_in_name(name, may_have_folders=True):
        raise ProblemError(fault)
    if path.stat().st_size > MAX_FILE_BYTES:
        raise ProblemError(f"the file {name} is larger than {MAX_FILE_BYTES >> 20} MiB")
    is_kept = is_binary or not is_text(name)
    return TestFile(path) if is_kept else normalised(path, workspace, ends_line=False)


def faults_in_names(
    input_file: str, output_file: str, must_write: tuple[str, ...]
) -> Iterator[str]:
    names = [*filter(None, (input_file, output_file)), *must_write]
    yield from filter(None, map(fault_in_name, names))
    if len(must_write) > MAX_WRITTEN:
        yield f"a solution can be asked for at most {MAX_WRITTEN} files"
    if output_file and output_file in (input_file, *must_write):
        yield f"{output_file} is the output file, so it cannot be named for anything else"


def faults_in(definition: Definition) -> Iterator[str]:
    """Faults in the files that a problem names."""
    named = definition.input_file, definition.output_file, definition.must_write
    yield from faults_in_names(*named)
    if any(named) and definition.kind is not PROGRAM:
        yield "only a program that is not interactive can have an input file or output files"
    every = (definition.data_files, *(case.files for case in definition.cases))
    if clashes := {name for files in every for name, _ in files} & {*named[:2]}:
        yield f"{min(clashes)} is both a data file and the input or output file; rename one"
