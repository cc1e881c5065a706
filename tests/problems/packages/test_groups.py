"""Each test's input is its name, and a solution fails the tests that it is told to."""

import pytest

from grader.grade import grade
from grader.tasks import Program
from problems.build import builder
from problems.definition import ProblemError
from problems.packages.finder import open_problem
from tests.support.factories import write_files

TESTS = ("sample/s", "secret/a/a1", "secret/a/a2", "secret/b/b1", "secret/b/b2")
LEGACY = {
    "problem.yaml": "type: scoring",
    "data/testdata.yaml": "{on_reject: continue, grader_flags: ignore_sample}",
    "data/secret/testdata.yaml": "grader_flags: first_error accept_if_any_accepted",
    "data/secret/a/testdata.yaml": "{accept_score: 30, grader_flags: min, range: 0 30}",
    "data/secret/b/testdata.yaml": "{accept_score: 70, grader_flags: min, range: 0 70}",
}
CURRENT = {
    "problem.yaml": "{problem_format_version: 2025-09, type: scoring}",
    "data/secret/a/test_group.yaml": "max_score: 30",
    "data/secret/b/test_group.yaml": "max_score: 70",
}
DRAFT = {
    "problem.yaml": "{problem_format_version: 2023-07-draft, type: scoring}",
    "data/secret/a/testdata.yaml": "scoring: {score: 30, aggregation: min}",
    "data/secret/b/testdata.yaml": "scoring: {score: 35, aggregation: sum}",
}
AWARDING = """import sys
if input() == "wrong":
    sys.exit(43)
if open(sys.argv[1]).read() == "b1\\n":
    open(sys.argv[3] + "{}", "w").write("{}")
sys.exit(42)
"""
# Doubles the sum of its scores if it is told to.
GRADER = """import sys
words = sys.stdin.read().split()
total = sum(map(float, words[1::2]))
print("AC" if "AC" in words else "WA", total * (2 if "double" in sys.argv else 1))
"""
B = "data/secret/b/testdata.yaml"
NEW_B = "data/secret/b/test_group.yaml"


def awarding(name, value):
    return {"output_validator/check.py": AWARDING.format(name, value)}


@pytest.fixture
def read(tmp_path):
    def read(files):
        tests = {
            f"data/{name}.{end}": name.split("/")[-1] for name in TESTS for end in ("in", "ans")
        }
        folder = write_files(tmp_path / "p", tests | {".timelimit": "1"} | files)
        return open_problem(str(folder), tmp_path)

    return read


@pytest.fixture
def graded(read, slot):
    def graded(files, failing):
        source = f"name = input()\nprint('wrong' if name in {failing.split()} else name)"
        return grade(slot, builder.task_of(read(files)), Program("python", source))

    return graded


@pytest.mark.parametrize(
    ("files", "failing", "score"),
    [
        (LEGACY, "", 100),
        (LEGACY, "a2", 70),
        (LEGACY, "s", 100),
        (LEGACY | {"data/testdata.yaml": "grader_flags: ignore_sample"}, "s", 0),
        (LEGACY | {"data/testdata.yaml": "on_reject: continue"}, "", 101),
        (LEGACY | {"data/secret/testdata.yaml": "grader_flags: sum"}, "b2", 0),
        (
            LEGACY
            | {"data/secret/testdata.yaml": "{grader_flags: always_accept, on_reject: break}"},
            "a1",
            0,
        ),
        (LEGACY | {B: "{accept_score: 35, grader_flags: sum}"}, "b1", 65),
        (LEGACY | {B: "{accept_score: 35, grader_flags: sum, on_reject: break}"}, "b1", 30),
        (LEGACY | {B: "{accept_score: 70, grader_flags: avg}"}, "b1", 65),
        (
            LEGACY
            | {"problem.yaml": "{type: scoring, validation: custom score}"}
            | awarding("score.txt", 7),
            "",
            37,
        ),
        (
            LEGACY
            | {
                B: "{grading: custom, grader_flags: double, accept_score: 5, range: 0 20}",
                "graders/g.py": GRADER,
            },
            "b2",
            40,
        ),
        (
            LEGACY
            | {
                "data/testdata.yaml": "{grading: custom, on_reject: continue,"
                " grader_flags: ignore_sample double}",
                "graders/g.py": GRADER,
            },
            "a1 b1",
            200,
        ),
        (DRAFT, "b1", 65),
        (CURRENT, "s a1", 70),
        (CURRENT | {NEW_B: "{max_score: 70, score_aggregation: sum}"}, "b1", 65),
        (CURRENT | {NEW_B: "{max_score: 70, require_pass: secret/a}"}, "a2", 0),
        (CURRENT | {NEW_B: "{max_score: 70, require_pass: [sample]}"}, "s", 30),
        (
            CURRENT
            | {NEW_B: "{max_score: 70, score_aggregation: min}"}
            | awarding("score_multiplier.txt", 0.5),
            "",
            65,
        ),
        (
            CURRENT
            | {NEW_B: "{max_score: 70, score_aggregation: sum}"}
            | awarding("score.txt", 1.5),
            "",
            66.5,
        ),
        ({"problem.yaml": CURRENT["problem.yaml"]}, "a1", 75),
    ],
)
def test_the_score_is_the_one_that_the_format_gives(graded, files, failing, score):
    result = graded(files, failing)
    assert (result.verdict, result.score) == ("WA" if failing else "AC", score)


def test_tests_that_cannot_change_the_score_are_not_run(graded):
    result = graded(CURRENT | {NEW_B: "{max_score: 70, require_pass: secret/a}"}, "a1")
    assert [test.name for test in result.tests] == ["sample/s", "secret/a/a1"]
    assert result.group_scores == {"a": 0, "b": 0}


@pytest.mark.parametrize(
    ("value", "cause"), [("lots", "must be a number"), (71, "is worth only 70")]
)
def test_a_score_that_cannot_be_is_a_judge_error(graded, value, cause):
    files = CURRENT | {NEW_B: "{max_score: 70, score_aggregation: sum}"}
    result = graded(files | awarding("score.txt", value), "")
    assert result.verdict == "JE"
    assert cause in result.judge_error


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (LEGACY | {B: "grader_flags: max"}, "data/secret/b takes the max"),
        (LEGACY | {B: "reject_score: 1"}, "points for rejected tests"),
        (LEGACY | {"data/secret/testdata.yaml": "grader_flags: min"}, "the min of its groups"),
        (LEGACY | {B: "{grading: custom, range: 0 1}"}, "custom grader cannot be used"),
        (LEGACY | {"data/secret/1.in": ""}, "both groups and tests"),
        (
            LEGACY
            | {"data/secret/b/c/1.in": "", "data/secret/b/c/testdata.yaml": "accept_score: 2"},
            "groups of its own",
        ),
        (LEGACY | {"problem.yaml": "{type: scoring, grading: {objective: min}}"}, "lower score"),
        (CURRENT | {NEW_B: ""}, "no max_score"),
        (CURRENT | {NEW_B: "{max_score: 1, require_pass: secret/c}"}, "there is no group c"),
        (CURRENT | {"data/secret/test_group.yaml": "score_aggregation: min"}, "the min of groups"),
    ],
)
def test_scoring_that_cannot_be_kept_is_refused_by_name(read, files, cause):
    with pytest.raises(ProblemError, match=cause):
        read(files)


def test_a_scored_test_outranks_a_sample_in_giving_the_verdict(read, slot):
    source = "name = input()\nassert name != 'b1'\nprint(name.replace('s', 'wrong'))"
    result = grade(slot, builder.task_of(read(LEGACY)), Program("python", source))
    assert (result.verdict, result.failed_test.name) == ("RTE", "secret/b/b1")
