"""Starter code, given code and test files, which Cairn adds to the ICPC format."""

from pathlib import Path
from typing import Any

from grader.kinds import FUNCTION, PROGRAM
from grader.languages.catalog import PYTHON
from grader.languages.source import SourceError, decode_source
from grader.tasks import MAX_FILE_BYTES, Program
from problems.definition import ProblemError, Role, Tool
from problems.exercises.settings import fault_in_module
from problems.packages.icpc.extras import NAME, extras_of
from problems.packages.tree import Tree

STARTER, GIVEN, TESTS = "starter.py", "given.py", "tests"


def is_function(tree: Tree) -> bool:
    extras = extras_of(tree)
    return (
        "kind" in extras.values
        and extras.choice("kind", [PROGRAM.key, FUNCTION.key]) == FUNCTION.key
    )


def fields_of(tree: Tree) -> dict[str, Any]:
    """The fields of a Definition that these files and keys decide."""
    extras, fields = extras_of(tree), {"starter": source_in(tree, tree.root / STARTER)}
    if not is_function(tree):
        lone = [key for key in ("module", "compare") if key in extras.values]
        lone += [GIVEN] * (tree.root / GIVEN).is_file()
        if lone:
            raise ProblemError(f"{lone[0]} needs kind: function in {NAME}")
        return fields
    if "module" in extras.values and (fault := fault_in_module(extras.text("module"))):
        raise ProblemError(f"{NAME}: module: {fault}")
    compare = extras.choice("compare", ["value", "printed"]) if "compare" in extras.values else ""
    return fields | {
        "kind_key": FUNCTION.key,
        "given": source_in(tree, tree.root / GIVEN),
        "judges_printed": compare == "printed",
    }


def source_in(tree: Tree, path: Path) -> str:
    """A Python file's text, or "" if it is absent or blank."""
    if not tree.inside(path).is_file():
        return ""
    with path.open("rb") as file:
        content = file.read(MAX_FILE_BYTES + 1)
    try:
        return decode_source(content) if content.strip() else ""
    except SourceError as error:
        raise ProblemError(f"{tree.name_of(path)}: {error}") from None


def test_file(tree: Tree, path: Path) -> Tool:
    if path.is_dir():
        raise ProblemError(f"{tree.name_of(path)} is a folder; put its files beside the test files")
    text = source_in(tree, path) if path.suffix == ".py" else tree.read_optional(path)
    return Tool(Role.TEST_FILE, path.name, Program(PYTHON.key, text))


def test_files(tree: Tree) -> tuple[Tool, ...]:
    paths = tree.entries(tree.root / TESTS) if is_function(tree) else []
    return tuple(test_file(tree, path) for path in paths)
