import json

import pytest

from problems.definition import ProblemError
from tests.support.factories import DOUBLER, under

TESTS = {"1.in": "1", "1.out": "2", "2.in": "2", "2.out": "4"}


def export(tests=TESTS, **changes):
    problem = {
        "display_id": "A",
        "title": "Double it",
        "description": {"format": "html", "value": "<p>Double it.</p>"},
        "time_limit": 1500,
        "memory_limit": 64,
        "samples": [{"input": "1", "output": "2"}, {"input": "7", "output": "a typo"}],
        "test_case_score": None,
        "rule_type": "ACM",
        "template": {},
        "spj": None,
        "answers": [{"language": "Python3", "code": DOUBLER}],
    }
    return under("1", {"problem.json": json.dumps(problem | changes), **under("testcase", tests)})


def test_a_sample_is_judged_only_if_it_is_a_test(opened, solved):
    read = opened(export())
    assert (read.slug, read.time_limit_ms, read.doubts) == ("double-it", 1500, ())
    assert ([x.is_sample for x in read.cases], "a typo" in read.statement) == (
        [True, False, False],
        True,
    )
    assert solved(export(), read.solvers[0].program.source).verdict == "AC"


def test_only_the_oi_rule_scores_each_test(solved):
    scores = [{"score": 30, "input_name": "1.in"}, {"score": 70, "input_name": "2.in"}]
    for rule, score in (("OI", 70), ("ACM", 0)):
        assert solved(export(rule_type=rule, test_case_score=scores), "print(4)").score == score


def test_a_special_judge_needs_no_answers(solved):
    judge = "import sys\nn, got = (int(open(x).read()) for x in sys.argv[1:])\nsys.exit(got <= n)"
    files = export({"1.in": "5"}, spj={"language": "Python3", "code": judge})
    assert [solved(files, f"print({n})").verdict for n in (6, 5)] == ["AC", "WA"]


def test_a_test_after_a_gap_is_a_doubt(opened):
    assert "4.in" in opened(export(TESTS | {"4.in": "4", "4.out": "8"})).doubts[0]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"tests": {"1.in": "1"}}, "1.in has no 1.out"),
        ({"rule_type": "OI", "test_case_score": [{"score": 5}]}, "lists 1 tests"),
        ({"template": {"Python3": {"append": "main()"}}}, "around each Python solution"),
    ],
)
def test_what_would_be_graded_differently_is_refused(opened, changes, cause):
    with pytest.raises(ProblemError, match=cause):
        opened(export(**changes))
