"""Setting a problem that asks for a function, and what its learners then see."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from judge.judging.jobs import run
from judge.marking import gradebook
from judge.standings.similarity import alike, shape_of
from judge.submissions.reports import report_of
from judge.submissions.run_reports import run_report_of
from tests.judge.web.workbench.conftest import Bench
from tests.judge.web.workbench.test_imports import outcome
from tests.support.exercises import TOTAL, TOTAL_TESTS
from tests.support.factories import body_of, make_user, work_off
from tests.support.forms import form_with, say_yes
from tests.support.groups import make_assignment, make_contest, person

PARAMETERS = """import pytest, sums
@pytest.mark.parametrize("n", [1, 2, 31337, 42424])
def test_one(n): assert sums.total([n]) == n
"""


@pytest.fixture
def bench(db, slot):
    bench = Bench(make_user("author", is_author=True), slot)
    bench.client.post("/workbench/", {"title": "Marks", "kind": "function"})
    bench.save("solutions/", source=TOTAL)
    return bench


def upload(bench, text, name="test_sums.py", encoding="utf-8"):
    return bench.post(
        "tests/upload-file", {"file": SimpleUploadedFile(name, text.encode(encoding))}
    )


def listed(bench):
    return [(test.name, test.points, test.trouble) for test in bench.revision.tests.all()]


def test_the_starter_follows_the_reference_until_it_is_edited(bench):
    assert bench.revision.starter == "def total(numbers: list[int]) -> int:\n    pass\n"
    bench.save("solutions/reference", source="def total(xs): return sum(xs)")
    assert bench.revision.starter == "def total(xs):\n    pass\n"
    assert "is no rule" in bench.save("exercise/", must_use="lop").text
    bench.save("exercise/", starter="# Mine\n", must_not_use="max(), .sort")
    bench.save("solutions/reference", source=TOTAL)
    bench.save("checker/", kind="float")
    revision = bench.revision
    assert (revision.starter, revision.must_not_use) == ("# Mine\n", ["max", ".sort"])
    assert revision.is_function


def test_a_spec_is_proposed_and_counts_only_once_it_is_saved(bench):
    page = bench.get("input/")
    assert "is not saved" in page.text and not bench.revision.tools.exists()
    form_with(page, "Save the spec").send("Save the spec")
    bench.post("tests/generate", {"generate-count": 3, "generate-seed": 1})
    assert (bench.texts()[0], bench.texts("answer")[0]) == ("total([])\n", "0\n")


def test_a_files_tests_follow_the_file_through_a_replacement_an_undo_and_a_deletion(bench):
    upload(bench, TOTAL_TESTS.replace("\n", "\r\n"), encoding="utf-16")
    assert bench.revision.module == "sums"
    bench.save(f"tests/{bench.revision.tests.first().key}/", weight=2)
    first = [("two numbers", 2, ""), ("negative", None, ""), ("Large numbers", None, "")]
    assert listed(bench) == first
    assert "comes from a test file" in bench.act("delete", 1).text
    page = upload(bench, TOTAL_TESTS.replace("test_negative", "test_wrong").replace("-4)", "4)"))
    assert "Nothing is saved yet" in page.text and listed(bench) == first
    form_with(page, "Save").send("Save")
    work_off(bench.slot)
    assert listed(bench) == [first[0], first[2], ("wrong", None, "The reference fails it: -4 != 4")]
    assert "Published" not in bench.publish().text
    bench.undo()
    assert sorted(listed(bench)) == sorted(first)
    say_yes(bench.post("test-files/test_sums.py", {"delete": ""}))
    assert listed(bench) == []
    bench.undo()
    assert "Published as revision 1" in bench.publish().text


def test_a_file_that_cannot_be_read_says_why_and_is_not_published(bench):
    upload(bench, "import unittest, sums\nclass T(unittest.TestCase:\n")
    assert "SyntaxError" in listed(bench)[0][2]
    assert "Published" not in bench.publish().text
    assert "no spaces or brackets" in upload(bench, TOTAL_TESTS, "test (1).py").text


def test_the_checklist_names_every_test_and_shows_no_secret(bench, verdict_of, user, signed_in):
    upload(bench, PARAMETERS)
    bench.save("", hides_tests="on")
    assert "Published" in bench.publish().text
    assert "def total(numbers" in signed_in.get("/problems/marks/").text
    judging = verdict_of("def total(xs):\n    print(xs)\n    return xs[0] % 10", user)
    report = report_of(judging)
    assert [test.name for test in report.tests] == ["one [1]", "one [2]", "one", "one"]
    page = signed_in.get(judging.submission.get_absolute_url()).text
    assert "2 of 4 tests passed" in page and "50 of 100 points" in page and "31337" not in page
    detail = signed_in.get("/api/v1/problems/marks").json()
    assert detail["kind"] == "function"
    assert detail["samples"][1]["input"].startswith("n = 2\ndef test_one(n)")
    assert "31337" not in signed_in.get("/problems/marks/").text + str(detail)


@pytest.mark.parametrize(
    ("call", "expected", "note"),
    [
        ("total([4, 5])", "9\n", ""),
        ("open(__file__).read()", None, "The reference was not asked"),
        ("# test: test_sums.py::TotalTest::test_secret", None, "is no call"),
        ("total(5)", None, "The reference solution fails"),
    ],
)
def test_ones_own_call_gets_the_references_value_and_nothing_else(
    bench, user, call, expected, note
):
    upload(bench, TOTAL_TESTS)
    bench.publish()
    made = run.start(user, bench.problem, "python", "def total(xs): return 20", call)
    work_off(bench.slot)
    made.refresh_from_db()
    [tried] = run_report_of(made).tests
    seen = tried.evidence.expected
    assert (seen and seen.text) == expected and note in tried.note
    assert "sum(numbers)" not in str(made.results) and "31337" not in str(made.results)


def test_credit_counts_in_a_contest_and_an_assignment_and_the_export_is_whole(
    bench, user, signed_in
):
    upload(
        bench,
        PARAMETERS.replace("import pytest, sums", "from sums import *\nimport pytest").replace(
            "sums.total", "total"
        ),
    )
    bench.save("tests/", input="total([])", weight=4)
    bench.publish()
    teacher = person("teacher", is_teacher=True)
    make_contest(teacher, [bench.problem], people=[user], rule="ioi")
    assignment = make_assignment(teacher, [bench.problem], [user])
    signed_in.post("/problems/marks/", {"source": "def total(xs): return sum(xs) % 10"})
    work_off(bench.slot)
    [sheet] = gradebook.sheets_of(assignment, list(assignment.classroom.enrolments.all()))
    [row] = signed_in.get("/api/v1/contests/round/scoreboard").json()["rows"]
    assert sheet.percent == row["score"] == 75
    assert outcome(bench, body_of(bench.get("package.zip"))) == ("unchanged", "it is revision 1")


def test_starter_code_makes_no_two_solutions_alike():
    starter = "".join(
        f"def f{n}({'a, ' * n}*b):\n    return {n} or [{n}, {{}}]\n" for n in range(12)
    )
    ends = ("x = 1\n", "while True: break\n")
    shapes = {key: shape_of(starter + end, "python") for key, end in enumerate(ends)}
    assert alike(shapes) and not alike(shapes, shape_of(starter, "python"))
