"""A folder that holds just tests, such as 1.in with 1.out."""

import os
import re
from collections import Counter
from pathlib import Path

from grader.languages.source import DOCUMENTS
from problems.definition import DATA_FILES, Case, Definition, ProblemError
from problems.exercises.data_files import OWN_SUFFIX
from problems.packages import archives, data_files, file_pairs
from problems.packages.config import positive_number
from problems.packages.icpc import extras
from problems.packages.leftovers import account_for_files, looks_like, some_of
from problems.packages.limits import MAX_TESTS, MAX_TIME_LIMIT_S, stated_or_usual
from problems.packages.texts import Writings
from problems.packages.tree import Tree, visible_entries

OUTPUT_LIMIT_MIB = 64
STATEMENTS = ("problem.md", "statement.md", "README.md")
# A folder with only such words in its name is a part of one problem, not a problem of its own.
PART_WORDS = {
    *file_pairs.MARKERS,
    *file_pairs.FILLERS,
    *file_pairs.SECRET_WORDS,
    *["testcase", "testcases", "testdata", "testset", "pretest", "pretests", "public", "private"],
    *["subtask", "subtasks", "sub", "group", "groups", "batch", "small", "medium", "large"],
    *["basic", "simple", "easy", "hard", "big", "huge", "edge", "corner", "random", "stress"],
    *["manual", "custom", "extra", "generated", "official", "final", "system", "full", "main"],
}
# All the tests under a folder that has one of these files belong to one problem.
OWN_SETTINGS = (".timelimit", extras.NAME)
# Editors and build tools put these beside a solution.
HARMLESS_FILES = "pyproject.toml setup.cfg pytest.ini tox.ini ruff.toml compile_commands.json"
UNMARKED, SECOND_ANSWER = "its name says neither input nor answer", "a second answer"
NUMBER = re.compile(r"\d+")
ICPC_ONLY_KEYS = ("generate", "bridges", "has_grader")


def is_package(folder: Path) -> bool:
    """Whether a folder holds one problem's tests, and not what look like several problems."""
    files = files_in(folder)
    matches = file_pairs.pair_up(files)[0]
    if not any(match.answer for match in matches):
        return False
    tops = Counter(top for match in matches if (top := match.input.path.rpartition("/")[0]))
    own = {name.partition("/")[0] for name, count in tops.items() if not is_part(name, count)}
    if not own or len(matches) > tops.total() or any((folder / x).exists() for x in OWN_SETTINGS):
        return True
    # A checker or settings beside the only folder of tests must not be passed over.
    beside = (file.path for file in files if "/" not in file.path)
    return len(own) == 1 and any(looks_like(name, False, False) for name in beside)


def is_part(folder: str, test_count: int) -> bool:
    """Whether a folder of tests is part of one problem, going by its name.

    A single test may have a folder to itself, of any name.
    """
    *above, last = [file_pairs.words(name) for name in folder.split("/")]
    named = above if test_count == 1 and above else [*above, last]
    return (test_count == 1 and not above) or all(
        PART_WORDS.intersection(words) and all(x in PART_WORDS or x.isdecimal() for x in words)
        for words in named
    )


def files_in(root: Path) -> list[file_pairs.File]:
    folders, files = [root], []
    for folder in folders:
        for path in visible_entries(folder, hidden_starts=(".",)):
            is_own_files = path.suffix == OWN_SUFFIX and path.with_suffix(".in").exists()
            if path.is_dir() and not (
                path.is_symlink() or is_own_files or path == root / DATA_FILES
            ):
                folders.append(path)
            elif not path.is_dir():
                files.append(file_pairs.File(os.path.relpath(path, root)))
        if len(files) + len(folders) > archives.MAX_FILES:
            return []
    return files


def read(tree: Tree, slug: str) -> Definition:
    matches, unused = file_pairs.pair_up(files_in(tree.root))
    if len(matches) > MAX_TESTS:
        raise ProblemError(f"it has more than {MAX_TESTS} tests")
    note_unpaired(tree, matches, unused)
    stated = tree.read_optional(tree.root / ".timelimit").strip()
    seconds = positive_number(stated, MAX_TIME_LIMIT_S, ".timelimit") if stated else None
    time_limit_ms, memory_mib = stated_or_usual(seconds, None, tree.assume)
    writings = Writings(tree, {})
    statement = next(filter(None, map(tree.find, STATEMENTS)), None)
    if statement is None:
        tree.omit("the package has no statement")
    text = writings.read(statement, "statement", "en")[1] if statement else ""
    cases = (case_of(tree, each) for each in matches if each.answer)
    definition = Definition(
        slug=slug,
        title=slug,
        statement=text,
        assets=writings.assets(),
        cases=tuple(sorted(cases, key=lambda case: not case.is_sample)),
        time_limit_ms=time_limit_ms,
        memory_limit_mib=memory_mib,
        output_limit_mib=OUTPUT_LIMIT_MIB,
    )
    definition = extras.apply(tree, definition)
    for key in (key for key in ICPC_ONLY_KEYS if key in extras.extras_of(tree).values):
        tree.doubt(f"{extras.NAME}: {key} would not be used, as it is only for ICPC packages")
    account_for_files(tree, HARMLESS_FILES, tests_in="*", has_checker=False)
    return definition


def note_unpaired(
    tree: Tree, matches: list[file_pairs.Match], unused: dict[file_pairs.File, str]
) -> None:
    names: dict[str, list[str]] = {}
    lone = {match.input: "an input with no answer" for match in matches if not match.answer}
    stems = {stem_of(file) for match in matches for file in (match.input, match.answer) if file}
    shapes = {NUMBER.sub("0", stem) for stem in stems}
    for file, reason in (unused | lone).items():
        # Beside 1.in, 1.log is a solution's. But 3.txt, with no 3.in, may be a test.
        is_wanted = "answer" in reason
        if reason == UNMARKED:
            is_wanted = stem_of(file) not in stems and NUMBER.sub("0", stem_of(file)) in shapes
        if is_wanted and not is_document(path := tree.inside(tree.root / file.path)):
            reason = SECOND_ANSWER if reason.startswith(SECOND_ANSWER) else reason
            names.setdefault(reason, []).append(tree.name_of(path))
    for reason, own in names.items():
        # Beside an .ans, an .out is what some solution printed.
        note = tree.assume if reason == SECOND_ANSWER else tree.doubt
        note(f"{some_of(sorted(own))} would not be used: {reason}")


def stem_of(file: file_pairs.File) -> str:
    return file.path.rpartition("/")[2].partition(".")[0]


def lone_inputs_in(folder: Path) -> list[str]:
    return [
        match.input.path for match in file_pairs.pair_up(files_in(folder))[0] if not match.answer
    ]


def is_document(path: Path) -> bool:
    """Whether a file's content shows it to be no test, such as the a.out that a compiler leaves."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(archives.START_BYTES).startswith(tuple(DOCUMENTS))


def case_of(tree: Tree, match: file_pairs.Match) -> Case:
    assert match.answer
    given = tree.root / match.input.path
    is_binary = extras.extras_of(tree).flag("binary_data")
    return Case(
        name=os.fsencode(match.name).decode(errors="replace"),
        is_sample=match.is_sample,
        input=tree.test_file(given, ends_line=True, is_binary=is_binary),
        answer=tree.test_file(tree.root / match.answer.path, ends_line=False, is_binary=is_binary),
        files=data_files.beside(tree, given, is_binary) if given.suffix == ".in" else (),
        checker_flags=("case_sensitive",) * extras.takes_flags(extras.comparison_of(tree)),
    )
