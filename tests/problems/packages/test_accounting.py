"""Each key and file of a package is honoured, harmless, refused or doubted."""

import pytest

from grader.grade import grade
from grader.tasks import Limits, Program
from problems.build import answer_faults, builder
from problems.build.verify import verify
from problems.definition import ProblemError
from tests.support.factories import DOUBLER, MINIMAL

CURRENT = "problem_format_version: 2025-09\n"
SCORED = {"problem.yaml": CURRENT + "type: scoring"}
ONLY_SAMPLES = {"problem.yaml": "", "data/sample/1.in": "1", "data/sample/1.ans": "2"}
SLOW = "import time\nwhile time.process_time() < {}: pass\n"


@pytest.mark.parametrize(
    ("files", "doubt"),
    [
        (
            {"problem.yaml": "validator_flag: x"},
            "validator_flag is not known.*mean validator_flags",
        ),
        ({"problem.yaml": "limits: {memroy: 64}"}, "problem.yaml: limits: memroy is not known"),
        ({"domjudge-problem.ini": "timelimt=2"}, "ini: timelimt is not known"),
        ({"domjudge-problem.ini": "timelimit: 2"}, "ini, line 1, is not a key"),
        ({"data/secret/test_group.yaml": "tolerance: 1"}, "test_group.yaml: tolerance is not"),
        ({"data/secret/1.yaml": "max_score: 3"}, "1.yaml: max_score is not known"),
        ({"submissions/submissions.yaml": "accepted: {lang: c}"}, "accepted: lang is not known"),
        ({"cairn.yaml": "tests: {secret/1: {point: 2}}"}, "secret/1: point is not known"),
        ({"cairn.yaml": "tests: {secret/9: {points: 2}}"}, "secret/9 is not in the package"),
        ({"data/testdata.yaml": "grading: custom"}, "custom is followed only in .* scoring"),
        ({"data/testdata.yaml": "grader_flags: always_accept"}, "always_accept is followed only"),
        (
            {"problem.yaml": "type: scoring", "data/testdata.yaml": "grader_flags: mni"},
            "grader_flags: mni is not known",
        ),
        (
            {"problem.yaml": "type: scoring", "data/testdata.yaml": "max_score: 7"},
            "max_score belongs to another version",
        ),
        ({"output_validators/v.py": "exit(42)"}, "output_validators/v.py would not be used"),
        ({"checker.cpp": "int main() {}"}, "checker.cpp would not be used, but may be a checker"),
        ({"problem.yml": "name: x"}, "problem.yml would not be used, but may be settings"),
        ({"problem.yaml": "limits: {memory: 64}\nlimits: {output: 1}"}, "limits is given again"),
        ({"generators/generators.yml": "data: {}"}, "generators.yml would not be used"),
        ({"data/secret/9.out": "1"}, "9.out would not be used: it has no 9.in"),
        ({"data/secret/tests.zip": "PK"}, "tests.zip would not be used, but may be tests"),
        ({"data/hidden/2.in": "1"}, "data/hidden/2.in would not be used, but may be tests"),
        ({"data/secret/input2.txt": "1"}, "input2.txt would not be used, but may be tests"),
        (
            {"data/secret/1.in": "version https://git-lfs.github.com/spec/v1\noid sha256:0\n"},
            "data/secret/1.in is only a Git LFS pointer",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_understood_stops_grading_by_name(opened, slot, tmp_path, files, doubt):
    with pytest.raises(ProblemError, match=doubt):
        answer_faults.gradable(opened(MINIMAL | {".timelimit": "1"} | files), slot, tmp_path)


def test_a_doubt_fails_verifying_which_still_goes_on(opened, slot, tmp_path):
    files = {"problem.yaml": "colour: red", ".timelimit": "1", "submissions/accepted/a.py": "1"}
    found = verify(opened(MINIMAL | files), slot, tmp_path)
    doubt, failure = (each.text for each in found.findings if each.is_error)
    assert "colour is not known" in doubt
    assert "accepted/a.py prints '' but the answer is '42'" in failure


def test_what_no_judge_grades_by_raises_no_doubt(opened):
    files = {
        "problem.yaml": "{version: 2, validation: default, limits: {time_safety_margin: 2}}",
        "domjudge-problem.ini": "; a note\nprobid=A\ncolor=#ff0000\n",
        "data/secret/1.yaml": "{hint: Think, description: Small, args: []}",
        "submissions/submissions.yaml": "accepted: {authors: Jury, secret/1: {permitted: [AC]}}",
        "output_validators/unused.py": "exit(42)",
    }
    idle = """README.md Makefile data/secret/1.desc data/secret/1.png data/invalid_input/1.in
        data/secret/gen.py attachments/testing_tool.py answer_validators/a.py"""
    assert opened(MINIMAL | files | dict.fromkeys(idle.split(), "")).doubts == ()


def test_samples_alone_are_said_to_be_so(opened):
    problem = opened(ONLY_SAMPLES)
    assert problem.doubts == ()
    assert "the samples are the only tests" in problem.assumptions[0]


def test_tests_outside_data_are_named_where_they_may_be_the_only_ones(opened):
    misplaced = {"problem.yaml": "", "tests/2.in": "2", "tests/2.ans": "4"}
    with pytest.raises(ProblemError, match=r"no tests.* move tests/2\.ans, tests/2\.in there"):
        opened(misplaced)
    assert "tests/2.in would not be used" in opened(misplaced | ONLY_SAMPLES).doubts[0]


def test_samples_alone_beside_a_script_that_makes_tests_are_doubted(opened):
    files = ONLY_SAMPLES | {"data/generator.sh": "python gen.py"}
    assert "data/generator.sh may be what makes them" in opened(files).doubts[0]
    assert opened(files | {"cairn.yaml": "only_samples: true"}).doubts == ()


@pytest.mark.parametrize(
    ("files", "is_hidden"),
    [
        ({}, False),
        ({"data/secret/test_group.yaml": "full_feedback: false"}, True),
        ({"data/secret/1.yaml": "full_feedback: false"}, True),
        ({"data/secret/test_group.yaml": "full_feedback: true"}, False),
    ],
)
def test_a_package_that_withholds_feedback_hides_its_tests(opened, files, is_hidden):
    assert opened(MINIMAL | files).hides_tests is is_hidden


@pytest.mark.parametrize(
    ("label", "listed", "timed"),
    [
        ("accepted", "", "accepted/slow.py"),
        ("accepted", "accepted/slow.py: {use_for_time_limit: false}", "accepted/a.py"),
        ("wrong_answer", "", "wrong_answer/slow.py"),
        ("brute_force", "", "accepted/a.py"),
        ("brute_force", "brute_force: {use_for_time_limit: lower}", "brute_force/slow.py"),
    ],
)
def test_the_package_says_which_solutions_set_the_time_limit(
    opened, slot, tmp_path, label, listed, timed
):
    files = {
        "problem.yaml": CURRENT,
        "submissions/accepted/a.py": DOUBLER,
        f"submissions/{label}/slow.py": SLOW.format(0.4) + DOUBLER,
        "submissions/submissions.yaml": listed,
    }
    built = builder.complete(opened(MINIMAL | files), slot, tmp_path)
    assert f" ms of {timed}" in built.assumptions[-1]


def test_a_checker_runs_under_the_packages_limits(opened, solved):
    files = MINIMAL | {
        "problem.yaml": CURRENT + "limits: {time_limit: 1, validation_time: 0.1}",
        "output_validator/slow.py": SLOW.format(0.5) + "exit(42)",
    }
    assert opened(files).checker_limits == Limits(100, 2048, 8)
    assert solved(files, DOUBLER).verdict == "JE"
    files["problem.yaml"] = CURRENT + "limits: {time_limit: 1, validation_time: 90}"
    assert solved(files, DOUBLER).verdict == "AC"


def test_a_limit_on_the_sources_size_is_kept(opened, slot):
    task = builder.task_of(opened(MINIMAL | {"problem.yaml": "limits: {time_limit: 1, code: 1}"}))
    assert grade(slot, task, Program("python", DOUBLER + "#" * 1000)).verdict == "AC"
    result = grade(slot, task, Program("python", DOUBLER + "#" * 1024))
    assert "limit of 1 KiB" in result.compile_error.message


def test_an_input_gets_its_final_newline(solved):
    files = MINIMAL | {".timelimit": "1", "data/secret/1.in": "21"}
    assert solved(files, "import sys\nprint(2 * int(sys.stdin.readline()[:-1]))").verdict == "AC"


def test_binary_data_is_taken_byte_for_byte(opened):
    files = {"data/secret/1.in": b"\xff\x00\r\n\x1a", "cairn.yaml": "binary_data: true"}
    problem = opened(MINIMAL | files)
    assert (problem.cases[0].input.read_bytes(), problem.doubts) == (b"\xff\x00\r\n\x1a", ())


def test_groups_of_a_draft_version_may_be_in_testdata_yaml(opened):
    files = SCORED | {"data/secret/a/1.in": "", "data/secret/a/testdata.yaml": "max_score: 40"}
    assert [(each.name, each.points) for each in opened(files).groups] == [("a", 40)]


def test_scoring_of_a_group_within_a_group_is_doubted(opened):
    files = SCORED | {
        "data/secret/a/test_group.yaml": "max_score: 40",
        "data/secret/a/b/test_group.yaml": "max_score: 10",
        "data/secret/a/b/1.in": "",
    }
    assert "a/b/test_group.yaml: max_score counts only directly under" in opened(files).doubts[0]
