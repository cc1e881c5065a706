import io

import pytest

from grader.grade import grade
from grader.tasks import Program
from grader.verdicts import Cause
from problems.build import builder
from problems.build.verify import verify
from problems.definition import ProblemError
from problems.fingerprints import content_of
from problems.packages.export.writer import export
from problems.packages.finder import open_bundled, open_problem
from tests.support import needs
from tests.support.factories import DOUBLER
from tests.support.site import library_solution

NAMED = "input_file: a.in\noutput_file: a.out"
BY_FILES = "print(int(open('a.in').read()) * 2, file=open('a.out', 'w'))\n"
IN_C = """#include <stdio.h>
int main(void) {
    int n;
    if (!freopen("a.in", "r", stdin) || !freopen("a.out", "w", stdout)) return 1;
    if (scanf("%d", &n) == 1) printf("%d", 2 * n);
}
"""
SUMS = """rows = [line.strip().split(",") for line in open("sales.csv")]
with open("total.csv", "w") as out:
    print(sum(int(n) for _, n in rows), file=out)
"""
SALES = {"data_files/sales.csv": "tea,1\njam,2\n", "data/secret/01.files/sales.csv": "tea,40\n"}


@pytest.fixture
def sales(program):
    return program(SUMS, ["", ""], "must_write: [total.csv]", more=SALES)


@pytest.mark.parametrize(
    ("source", "language", "verdicts"),
    [
        (DOUBLER, "python", "AC AC"),
        (BY_FILES, "python", "AC AC"),
        (BY_FILES, "pypy", "AC AC"),
        (IN_C, "c", "AC AC"),
        (IN_C, "cpp", "AC AC"),
        ("print(int(open('a.in').read()) * 2)", "python", "AC AC"),
        ("open('a.out', 'w')\n" + DOUBLER, "python", "AC AC"),
        ("print('debugging')\n" + BY_FILES, "python", "AC AC"),
        ("open('a.out', 'a').write(str(int(input()) * 2))", "python", "AC AC"),
        (DOUBLER + "open('a.out', 'w').write('0')", "python", "WA"),
        ("import os\nos.mkdir('a.out')", "python", "WA"),
        ("open('a.out', 'w').write('1 ' * (5 << 20))", "python", "OLE"),
    ],
)
def test_named_files_and_standard_streams_both_do(program, source, language, verdicts):
    graded = program(DOUBLER, ["21", "4"], NAMED).grade(source, needs.language(language))
    assert " ".join(each.verdict for each in graded.tests) == verdicts


def test_the_bundled_shell_game_takes_files_and_standard_streams(slot, tmp_path):
    task = builder.task_of(builder.complete(open_bundled("shell-game", tmp_path), slot, tmp_path))
    by_files = "import sys\nsys.stdin, sys.stdout = open('shell.in'), open('shell.out', 'w')\n"
    for opening in ("", by_files):
        solution = Program("python", opening + library_solution("shell-game"))
        assert grade(slot, task, solution).verdict == "AC"


def test_what_is_printed_beside_the_output_file_is_shown(program):
    (result,) = program(DOUBLER, ["21"], NAMED).grade("print('n is 21')\n" + BY_FILES).tests
    assert (result.output, result.stderr) == ("42\n", "n is 21\n")


def test_a_tests_own_file_replaces_everyones(sales):
    answers = [case.answer.read_text() for case in sales.built.cases]
    assert answers == ["==> total.csv <==\n3\n", "==> total.csv <==\n40\n"]
    assert sales.verdicts(SUMS + "open('sales.csv', 'a').write('more,9')") == "AC AC"
    assert sales.verdicts("open('total.csv', 'w').write('3')") == "AC WA"


@pytest.mark.parametrize("comparison", ["", "comparison: lines"])
@pytest.mark.parametrize(
    "source",
    [
        "print(3)",
        "print(3); open('total.csv', 'w')",
        "print('==> total.csv <==\\n3')",
        "print('==> total.csv <==\\n3'); open('total.csv', 'w')",
        SUMS + "print('done')",
    ],
)
def test_printing_does_not_stand_in_for_a_file(program, source, comparison):
    problem = program(
        SUMS, [""], f"must_write: total.csv\n{comparison}", more={"data_files/sales.csv": "a,3"}
    )
    assert [problem.verdicts(each) for each in (SUMS, source)] == ["AC", "WA"]


def test_a_full_folder_is_named(sales):
    (result,) = sales.grade("for n in range(1100): open(str(n), 'w')").tests
    assert (result.verdict, result.ending.cause) == ("OLE", Cause.FOLDER)


def test_only_a_problem_that_asks_has_a_folder_to_write_in(program):
    source = "open('note', 'w')\n" + DOUBLER
    manifest = "name: A\nallow_file_writing: true\nlimits: {time_limit: 1}\n"
    assert program(DOUBLER, ["1"]).verdicts(source) == "RTE"
    assert program(DOUBLER, ["1"], more={"problem.yaml": manifest}).verdicts(source) == "AC"


def test_calls_and_test_files_have_the_data_files(exercise):
    source = "def first():\n    return open('words/a.txt').read().split()[0]\n"
    tests = "from solution import *\ndef test_it():\n    assert first() in [*open('words/a.txt')]"
    problem = exercise(
        source,
        [("first()", "'tea'")],
        more={"data_files/words/a.txt": "tea"},
        tests__test_a_py=tests,
    )
    assert problem.verdicts(source) == "AC AC"


def test_text_is_read_as_tests_are_and_other_files_are_kept(program):
    files = {"data_files/a.csv": "né,1\r\n".encode("utf-16"), "data_files/b.bin": b"\xff\r\n"}
    read = {
        name: path.read_bytes()
        for name, path in program(DOUBLER, ["1"], more=files).definition.data_files
    }
    assert read == {"a.csv": "né,1\n".encode(), "b.bin": b"\xff\r\n"}


@pytest.mark.parametrize(
    ("settings", "files", "words"),
    [
        ("input_file: ../a", {}, "cannot name a file"),
        ("output_file: solution.py", {}, "needs that name"),
        ("input_file: a\noutput_file: a", {}, "is the output file"),
        ("input_file: a.txt", {"data_files/a.txt": ""}, "both a data file"),
        ("prompts: maybe", {}, "must be one of ignore, output, echo"),
        ("", {"data/secret/9.files/a": ""}, "has no 9.in"),
        ("libraries: [numpy pandas]", {}, "not a library's name"),
    ],
)
def test_a_setting_that_cannot_work_is_refused(program, settings, files, words):
    with pytest.raises(ProblemError, match=words):
        program(DOUBLER, ["1"], settings, more=files)


def test_verifying_names_a_file_that_is_lacking(program, sales, slot, tmp_path):
    def errors(problem):
        return " ".join(
            x.text for x in verify(problem.definition, slot, tmp_path).findings if x.is_error
        )

    assert errors(sales) == ""
    assert "does not write a.txt" in errors(program(DOUBLER, ["1"], "must_write: a.txt"))
    writer = DOUBLER + "open('a.txt', 'w').write('x')"
    assert "lacks a.txt" in errors(program(writer, [("1", "2")], "must_write: a.txt"))
    typed = [("1", "2\n==> a.txt <==\ny")]
    assert "writes 'x' but the answer is 'y', in a.txt" in errors(
        program(writer, typed, "must_write: a.txt")
    )


def test_an_export_keeps_files_and_settings(program, slot, tmp_path):
    settings = "must_write: [total.csv]\nprompts: ignore\ninput_file: a.in\nlibraries: []"
    built = program(SUMS, ["", ""], settings, more=SALES).built
    notes = export(built, zipped := io.BytesIO(), "sales")
    (tmp_path / "sales.zip").write_bytes(zipped.getvalue())
    again = builder.complete(open_problem(str(tmp_path / "sales.zip"), tmp_path), slot, tmp_path)
    assert again.libraries == ()
    assert content_of(again) == content_of(built), notes
