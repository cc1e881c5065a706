"""The files of a package that no reader took. One that could affect grading becomes a doubt."""

import functools
import os
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from problems.packages import file_pairs
from problems.packages.tree import Tree, visible_entries

SETTINGS_SUFFIXES = (".yaml", ".yml", ".toml", ".ini", ".cfg", ".conf", ".xml", ".json")
ARCHIVE_SUFFIXES = (".zip", ".gz", ".tgz", ".bz2", ".xz", ".7z", ".rar", ".tar", ".zst")
CHECKER_WORDS = ("check", "chk", "spj", "interact", "grader", "compar", "scorer", "manager")
NAMED_FILES = 3


def account_for_files(tree: Tree, harmless: str, tests_in: str, has_checker: bool) -> None:
    """Notes the files that were not read: as doubts if they look like tests, settings or checkers.

    `harmless` has path patterns for what the format never grades by, and `tests_in` is the pattern
    for where it keeps tests.
    """
    names: dict[str, list[str]] = {}
    for name in unread_files(tree, harmless.split()):
        is_among_tests = fnmatchcase(name, tests_in)
        if is_among_tests and leads_to_unseen_folder(tree, tree.root / name):
            tree.doubt(f"{name} is a link to a folder, and would not be used; copy its tests here")
        elif kind := looks_like(name, is_among_tests, has_checker):
            names.setdefault(kind, []).append(name)
            tree.looked_at.add(tree.root / name)
    for kind, own in names.items():
        tree.doubt(
            f"{some_of(own)} would not be used, but may be {kind}; move or rename what is "
            "needed, and remove the rest"
        )
    tree.omit_the_rest()


def leads_to_unseen_folder(tree: Tree, path: Path) -> bool:
    real = Path(os.path.realpath(path))
    is_seen = real.is_relative_to(tree.root) and "/." not in f"/{real.relative_to(tree.root)}"
    return os.path.isdir(path) and not is_seen and real != tree.root


def some_of(names: list[str]) -> str:
    more = f" and {len(names) - NAMED_FILES} more" * (len(names) > NAMED_FILES)
    return ", ".join(names[:NAMED_FILES]) + more


def unread_files(tree: Tree, harmless: list[str]) -> Iterator[str]:
    # Resolving every link is slow, and most packages leave no file to ask about.
    taken = functools.cache(lambda: set(map(os.path.realpath, tree.looked_at)))
    folders = [tree.root]
    for folder in folders:
        for path in visible_entries(folder):
            name = tree.name_of(path)
            if any(fnmatchcase(name, pattern) for pattern in harmless):
                continue
            if path.is_dir() and not path.is_symlink():
                folders.append(path)
            elif path not in tree.looked_at and os.path.realpath(path) not in taken():
                yield name


def looks_like(name: str, is_among_tests: bool, has_checker: bool) -> str:
    suffix, words = Path(name).suffix.lower(), file_pairs.words(name)
    if suffix in SETTINGS_SUFFIXES:
        return "settings"
    is_numbered = Path(name).name.isdecimal()
    is_test = is_numbered or suffix in ARCHIVE_SUFFIXES or file_pairs.mark(file_pairs.File(name))
    if is_among_tests and is_test and not file_pairs.reason_to_ignore(name):
        return "tests"
    is_program = not suffix or file_pairs.KIND_BY_EXTENSION.get(suffix[1:]) in file_pairs.PROGRAMS
    checks = any(word.startswith(CHECKER_WORDS) for word in words) or (
        "input" not in words and any(word.startswith("validat") for word in words)
    )
    return "a checker" if is_program and checks and not has_checker else ""
