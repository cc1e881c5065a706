from pathlib import Path
from random import Random

import pytest

from grader import results
from grader.scores import Scoring
from grader.tally import Tally
from grader.tasks import Group, Limits, Rule, Task
from grader.tasks import Test as Case
from grader.verdicts import Verdict


def random_task(draw):
    names = ["a", "b", "c"][: draw.randrange(4)]
    groups = tuple(
        Group(
            name,
            30,
            draw.choice([Rule.ALL, Rule.SUM, Rule.MIN, Rule.MEAN]),
            tuple(each for each in ("", *names[: at + 1]) if draw.random() < 0.3),
            goes_on=draw.random() < 0.4,
        )
        for at, name in enumerate(names)
    )
    places = [name for name in ("", *names) for _ in range(draw.randint(1, 4))]
    # Some tests have the same files.
    tests = (
        Case(str(at), Path(str(draw.randrange(20))), Path(), group=name)
        for at, name in enumerate(places)
    )
    return Task(
        tuple(tests), Limits(1, 1), groups, credits_each_test=not names and draw.random() < 0.5
    )


def in_order(task, result_of):
    scoring, ran, deciding = Scoring(task), [], set()
    for test in filter(scoring.admits, task.tests):
        if scoring.is_decided_by(test, (result := result_of(test)).verdict):
            deciding.add(test.name)
        scoring.add(test, result)
        ran.append(result)
    return scoring.verdict, *scoring.scores(None), tuple(ran), deciding


@pytest.mark.parametrize("seed", range(5))
def test_results_in_any_order_give_the_grade_of_running_in_order(seed):
    draw = Random(seed)
    for _ in range(400):
        task = random_task(draw)
        kinds = [Verdict.AC] * 6 + [Verdict.WA, Verdict.TLE]
        verdicts = {test.content: draw.choice(kinds) for test in task.tests}

        def result_of(test, verdicts=verdicts):
            return results.TestResult(
                test.name, verdicts[test.content], results.Ending(), 1, 1, "", ""
            )

        tally, examined, ran = Tally(task), set(), []
        while tally.awaited:
            test = draw.choice(list(tally.wanted()))
            if tally.may_decide(test, result_of(test)):
                examined.add(test.content)
            tally.add(test, result_of(test))
            ran.append(test.content)
        grade = tally.grade(None)
        found = grade.verdict, grade.score, grade.group_scores, grade.tests, tally.deciding
        assert found == in_order(task, result_of), task
        assert len(set(ran)) == len(ran)
        if grade.verdict is not Verdict.AC:
            assert task.tests[int(min(tally.deciding, key=int))].content in examined
