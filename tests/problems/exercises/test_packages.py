"""Exercises as packages: reading, verifying, exporting, and what is built on an input spec."""

import json
import zipfile

import pytest

from grader.tasks import Program
from grader.verdicts import Verdict
from problems.analysis.budget import Budget
from problems.analysis.search.smallest import find_smallest
from problems.analysis.strength import Fate, measure_strength
from problems.build import builder
from problems.build.verify import verify
from problems.definition import ProblemError
from problems.fingerprints import content_of
from problems.packages.export.writer import export
from problems.packages.finder import Found
from tests.support.exercises import TOTAL, TOTAL_TESTS
from tests.support.site import cairn

SPEC = 'def describe(test):\n    test.call("total", test.array("a", test.line(n=(0, 50)), -9, 9))\n'
CONFIG = {
    "authors": ["someone"],
    "files": {"solution": ["sums.py"], "test": ["sums_test.py"], "example": [".meta/example.py"]},
}
EXERCISM = {
    ".meta/config.json": json.dumps(CONFIG),
    ".meta/example.py": TOTAL,
    ".docs/instructions.md": "# Instructions\n\nAdd them.\n\n~~~~exercism/note\nAll.\n~~~~\n",
    ".docs/hints.md": "# Hints\n\n## General\n\n- See [sum][s].\n\n[s]: https://example.org/sum\n",
    "sums.py": "def total(numbers):\n    pass\n",
    "sums_test.py": TOTAL_TESTS,
}


def faults_of(problem):
    found = verify(problem.definition, problem.slot, problem.workspace)
    return " ".join(each.text for each in found.findings if "only one right" not in each.text)


@pytest.mark.parametrize(
    ("calls", "files", "fault"),
    [
        (["total([1])"], {"input_spec_py": SPEC}, ""),
        (["total([1])"], {"starter_py": TOTAL}, "the untouched starter code passes every test"),
        (["total([1], 2)"], {}, "takes 1 positional argument"),
        ([("total([1])", "one")], {}, "text needs quotes"),
        ([("total([1])", "2")], {}, "gives 1 but the answer is 2"),
        (["x = total([1])"], {}, "every call's value is None"),
        (["map(total, [[1]])"], {}, "<map object>, which cannot be compared"),
        (["total([])"], {"input_spec_py": SPEC.replace("total", "sun")}, "reference cannot answer"),
        (
            ["total([])"],
            {"input_spec_py": "def describe(test): test.line(n=(0, 1))"},
            "makes no call",
        ),
        ([], {"tests__test_a_py": TOTAL_TESTS}, "No module named 'sums'"),
    ],
)
def test_verifying_names_what_is_wrong(exercise, calls, files, fault):
    faults = faults_of(exercise(TOTAL, calls, **files))
    assert fault in faults and bool(fault) == bool(faults)


@pytest.mark.parametrize(
    ("settings", "words"),
    [("must_use: [lop]", "“lop” is no rule"), ("module: a.py", "with no .py")],
)
def test_a_wrong_setting_is_named(exercise, settings, words):
    with pytest.raises(ProblemError, match=words):
        exercise(TOTAL, ["total([])"], settings)


@pytest.mark.parametrize("calls", [[], ["total([])", ("total(5)", "raises TypeError")]])
def test_an_export_comes_back_unchanged(exercise, slot, tmp_path, calls):
    settings = """module: sums\nmust_not_use: [loop]\ncredits_each_test: true
tests: {"test_a.py::TotalTest::test_secret": {points: 3, name: Big}}"""
    files = {"starter_py": "# Begin\n", "given_py": "K = 1\n", "input_spec_py": SPEC}
    built = exercise(TOTAL, calls, settings, tests__test_a_py=TOTAL_TESTS, **files).built
    with (tmp_path / "out.zip").open("wb") as file:
        assert export(built, file, "out") == (
            "it asks for a function, which other tools cannot grade",
        )
    zipfile.ZipFile(tmp_path / "out.zip").extractall(tmp_path)
    again = Found("out", "out", tmp_path / "out", tmp_path).read(tmp_path)
    assert not again.doubts and built.cases[-1].points == 3
    assert content_of(builder.complete(again, slot, tmp_path)) == content_of(built)


def test_the_smallest_failing_call_needs_a_spec(exercise, slot, tmp_path):
    wrong = Program("python", "def total(xs): return sum(xs[:2])")
    built = exercise(TOTAL, ["total([])"], input_spec_py=SPEC).built
    failure = find_smallest(built, slot, tmp_path, wrong, Budget(20, slot)).failure
    assert failure.test.input.read_text() in ("total([0, 0, 1])\n", "total([0, 0, -1])\n")
    assert (failure.result.verdict, failure.output.read_text()) == (Verdict.WA, "0\n")
    with pytest.raises(ProblemError, match="no input spec"):
        find_smallest(exercise(TOTAL, ["total([])"]).built, slot, tmp_path, wrong, Budget(20, slot))


def test_strength_proposes_a_call_that_a_test_file_lacks(exercise, slot, tmp_path):
    reference = "def total(xs):\n    return sum(xs) if len(xs) < 9 else 0\n"
    files = {"tests__test_a_py": TOTAL_TESTS, "input_spec_py": SPEC}
    strength = measure_strength(
        exercise(reference, (), "module: sums", **files).built, slot, tmp_path
    )
    assert strength.with_fate(Fate.CAUGHT)
    assert strength.with_fate(Fate.MISSED)[0].test.input.read_text().startswith("total([")


def test_an_exercism_folder_is_read_and_graded_as_it_is(tmp_path):
    root = tmp_path / "add-up"
    for name, text in EXERCISM.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    read = Found("add-up", "add-up", root, root).read(tmp_path)
    assert (read.title, read.statement) == ("Add Up", "Add them.\n\n> **Note.** All.")
    assert read.hints == ("**General**\n\n- See [sum][s].\n\n[s]: https://example.org/sum",)
    with zipfile.ZipFile(tmp_path / "add-up.zip", "w") as archive:
        for name, text in EXERCISM.items():
            archive.writestr(f"add-up/{name}", text)
    done = cairn("grade", tmp_path / "add-up.zip", root / ".meta/example.py", root / "sums.py")
    assert done.returncode == 1, done.stderr
    for words in (
        "Accepted, 3 of 3",
        "two numbers, 0 of 3 tests passed",
        "None != 3",
        "no `return`",
    ):
        assert words in done.stdout
