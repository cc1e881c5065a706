"""Writes what the format can say, reads that back, and puts the difference into cairn.yaml."""

import dataclasses
import re
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any, BinaryIO

from grader.kinds import FUNCTION
from grader.tasks import Folder, Prompts
from problems.definition import Definition, Solver, Tool
from problems.exercises import file_tests
from problems.exercises.file_tests import in_data
from problems.fingerprints import content_of
from problems.packages.export.data import DataWriter
from problems.packages.export.layout import Layout
from problems.packages.export.programs import ProgramWriter
from problems.packages.export.texts import write_texts
from problems.packages.icpc import exercise, extras, reader
from problems.packages.tree import Tree


def export(definition: Definition, target: BinaryIO, name: str) -> tuple[str, ...]:
    """Writes a zip that holds one folder. Returns what its user should know, in sentences."""
    layout = Layout()
    with tempfile.TemporaryDirectory(prefix="cairn-") as folder:
        definition = file_tests.as_packaged(definition, Path(folder))
        data, programs = DataWriter(layout, definition), ProgramWriter(layout, definition)
        data.write()
        programs.write()
        write_texts(layout, definition)
        write_exercise(layout, definition)
        plain = read_back(layout, Path(folder))
        if files_of(plain) != files_of(definition):
            layout.extras["binary_data"] = True
        layout.extras |= corrections(definition, plain, data, programs)
        wanted, got = content_of(definition), content_of(read_back(layout, Path(folder)))
    if lost := [key for key in wanted if wanted[key] != got.get(key)]:
        layout.note(f"importing this package will not give quite the same {', '.join(lost)}")
    if definition.is_unbuffered:
        layout.note("with other tools, solutions will have to flush their output")
    if definition.folder not in (None, Folder()):
        layout.note("other tools will not give solutions the problem's data files or named files")
    if definition.prompts is Prompts.ECHO:
        layout.note("other tools will not show typed lines in the output, as its answers do")
    layout.write_zip(target, re.sub(r"[^a-z0-9]", "", name.lower()) or "problem")
    return tuple(layout.notes)


def write_exercise(layout: Layout, definition: Definition) -> None:
    if definition.starter:
        layout.add(exercise.STARTER, definition.starter)
    if definition.kind is FUNCTION:
        layout.extras["kind"] = FUNCTION.key
        layout.note("it asks for a function, which other tools cannot grade")
        if definition.given:
            layout.add(exercise.GIVEN, definition.given)
        if definition.judges_printed:
            layout.extras["compare"] = "printed"
    elif definition.must_use or definition.must_not_use or definition.credits_each_test:
        layout.note("other tools will check no rules on the code, and give no credit for each test")


def read_back(layout: Layout, folder: Path) -> Definition:
    if layout.extras:
        layout.add_yaml(extras.NAME, layout.extras)
    layout.write_folder(folder / "package")
    # The boundary is /, as the links are ours and lead to wherever the problem's files are.
    return reader.read(Tree(folder / "package", Path("/"), folder), "")


def files_of(definition: Definition) -> set[Path]:
    """The paths of all test files. A file that reading had to change shows up as another path."""
    files = (file for case in in_data(definition) for file in case.paths)
    return {file.resolve() for file in (*files, *(file for _, file in definition.data_files))}


def corrections(
    wanted: Definition, got: Definition, data: DataWriter, programs: ProgramWriter
) -> dict[str, Any]:
    names = {folder: name for name, folder in data.folders.items()}
    groups = {
        each.name: dataclasses.replace(
            each, requires=tuple(names.get(folder, folder) for folder in each.requires)
        )
        for each in got.groups
    }
    found = differences(wanted, got, [*extras.PROBLEM_FIELDS, "language"])
    further = {
        "groups": by_name(
            {data.folders[each.name]: each for each in wanted.groups}, groups, extras.GROUP_FIELDS
        ),
        "tests": by_name(
            dict(zip(data.paths, data.cases, strict=True)),
            {each.name: each for each in got.cases},
            extras.TEST_FIELDS,
        )
        | dict(wanted.stated_tests),
        "order": data.paths != [each.name for each in in_data(got)] and data.paths,
        "solvers": by_name(
            programs.solvers, {each.name: each for each in got.solvers}, extras.SOLVER_FIELDS
        ),
        "tools": by_name(
            programs.tools, {extras.key_of(each): each for each in got.tools}, extras.TOOL_FIELDS
        ),
    }
    return found | {key: value for key, value in further.items() if value}


def by_name(wanted: dict[str, Any], got: dict[str, Any], fields: Iterable[str]) -> dict[str, Any]:
    found = {name: differences(wanted[name], got[name], fields) for name in wanted if name in got}
    return {name: changes for name, changes in found.items() if changes}


def differences(wanted: object, got: Any, fields: Iterable[str]) -> dict[str, Any]:
    values = {field: getattr(wanted, field) for field in fields}
    found = {field: value for field, value in values.items() if value != getattr(got, field)}
    if isinstance(wanted, Solver | Tool) and wanted.program.language != got.program.language:
        found["language"] = wanted.program.language
    return found
