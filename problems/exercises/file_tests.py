"""How a test of a unittest, pytest or doctest file is kept among a problem's tests."""

import dataclasses
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from grader.kinds import FUNCTION
from grader.kinds.test_files import ID_LINE, PASSES, id_in
from problems.definition import Case, Definition, Role, Tool
from problems.testfiles import new_file

# Unless a package says otherwise, or has samples of its own.
USUAL_SAMPLES = 2
MAX_NAME_CHARACTERS = 200
DOCTEST_SUFFIXES = (".txt", ".rst", ".md")


def may_have_tests(name: str, text: str) -> bool:
    """Any other file is only there for the tests to import or read."""
    if not name.endswith(".py"):
        return name.endswith(DOCTEST_SUFFIXES) and ">>>" in text
    return name != "conftest.py" and bool(re.search(r"\bdef test|>>>|TestCase", text))


def case_for(record: dict[str, Any], workspace: Path) -> Case:
    """With an id that is only a file's name, it stands for all of the file's tests."""
    given, answer = new_file(workspace), new_file(workspace)
    source = record.get("source", "").rstrip().replace("\0", "")
    given.write_text(f"{ID_LINE}{record['id']}\n{source}\n", "utf-8", "replace")
    answer.write_text(PASSES, "utf-8")
    return Case(name_of(record), False, given, answer)


def name_of(record: dict[str, Any]) -> str:
    """The first line of its docstring, or else its function's name as words."""
    path, bracket, arguments = record["id"].partition("[")
    words = re.sub(r"^test_?", "", path.rpartition("::")[2]).replace("_", " ").strip()
    title = record.get("title", "").partition("\n")[0] or words or path.rpartition("::")[2]
    return f"{title} {bracket}{arguments}".strip()[:MAX_NAME_CHARACTERS]


def as_stated(definition: Definition, cases: list[Case]) -> Definition:
    """The problem with these tests, each named apart, and corrected as its package says."""
    stated, ids = definition.stated_tests, [id_in(case.input) for case in cases]
    says_samples = any("is_sample" in each for each in stated.values())
    wanted = 0 if says_samples or any(case.is_sample for case in cases) else USUAL_SAMPLES
    samples = [each for each in ids if each][: min(wanted, len(cases) - 1)]
    found: dict[str, Case] = {}
    places: dict[str, int] = {}
    for test_id, case in zip(ids, cases, strict=True):
        own = {"is_sample": test_id in samples, **stated.get(test_id, {})}
        place = own.pop("position", None)
        if test_id:
            case = dataclasses.replace(case, **own)
        name, number = case.name, 1
        while name in found:
            name = f"{case.name} ({(number := number + 1)})"
        found[name] = dataclasses.replace(case, name=name)
        places |= {name: int(place)} if place else {}
    ordered = sorted((x for x in found.values() if x.name not in places), key=is_hidden)
    for name in sorted(places, key=places.__getitem__):
        ordered.insert(places[name] - 1, found[name])
    strays = sorted(stated.keys() - set(ids))
    doubts = (f"cairn.yaml: tests: {each} is not in the package" for each in strays)
    return dataclasses.replace(
        definition,
        cases=tuple(sorted(ordered, key=is_hidden)),
        stated_tests={},
        doubts=(*definition.doubts, *doubts),
    )


def in_data(definition: Definition) -> tuple[Case, ...]:
    """Its tests but those of test files."""
    is_function = definition.kind is FUNCTION
    return tuple(case for case in definition.cases if not (is_function and id_in(case.input)))


def is_hidden(case: Case) -> bool:
    return not case.is_sample


def without_flags(case: Case) -> Case:
    """A file's test is stored with the problem's flags for the checker, which it never uses."""
    return dataclasses.replace(case, checker_flags=()) if id_in(case.input) else case


def as_packaged(definition: Definition, workspace: Path) -> Definition:
    """The reverse of listing: the problem with one test for each file, as a package has it."""
    if definition.kind is not FUNCTION:
        return definition
    ids = {case.input: id_in(case.input) for case in definition.cases}
    stated = {
        ids[case.input]: {"name": case.name, "is_sample": case.is_sample, "position": position}
        | ({} if case.points is None else {"points": case.points})
        for position, case in enumerate(definition.cases, start=1)
        if "::" in ids[case.input]
    }
    calls = (case for case in definition.cases if not ids[case.input])
    files = sorted(definition.tools, key=lambda tool: tool.name)
    cases = (*calls, *whole_files(files, workspace))
    return dataclasses.replace(definition, cases=cases, stated_tests=stated)


def whole_files(tools: Iterable[Tool], workspace: Path) -> Iterator[Case]:
    """A test for each file that may have some. Building lists the file's own in its place."""
    return (case_for({"id": name}, workspace) for name in names_of_files(tools))


def names_of_files(tools: Iterable[Tool]) -> list[str]:
    """The names of the test files that may have tests."""
    own = (tool for tool in tools if tool.role is Role.TEST_FILE)
    return [tool.name for tool in own if may_have_tests(tool.name, tool.program.source)]


def without_id(text: str) -> str:
    """The input of a file's test as people are shown it: just the test's source."""
    return text.partition("\n")[2] if text.startswith(ID_LINE) else text
