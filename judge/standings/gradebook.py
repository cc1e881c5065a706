"""Each student's mark on each problem of an assignment, derived from their submissions."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Count, Max, QuerySet

from grader.scores import FULL_SCORE
from grader.verdicts import Verdict
from judge.access.contests import is_frozen
from judge.classes.models import Assignment, Enrolment
from judge.infra import clock
from judge.submissions.models import Submission, TestResult
from problems.models import Problem, Revision, TestCase

SHOWN_TESTS = 5


@dataclass
class Mark:
    # The submission that earns the most; of equals, the first that solves it, or else the last.
    submission_id: int = 0
    verdict: str = ""
    # Out of 100, after any penalty.
    points: float = 0
    is_solved: bool = False
    days_late: int = 0
    tries: int = 0
    # A contest's freeze hides a submission, which counts once that is over.
    is_waiting: bool = False


@dataclass
class Sheet:
    """One student's marks."""

    student: Enrolment
    due_at: datetime
    # One for each problem, in order.
    marks: list[Mark] = field(default_factory=list)

    @property
    def is_overdue(self) -> bool:
        return self.due_at < clock.now()

    @property
    def percent(self) -> float:
        return round(sum(each.points for each in self.marks) / len(self.marks), 2)


@dataclass(frozen=True)
class Stumble:
    test_number: int
    is_sample: bool
    students: int
    submissions: int
    example_id: int


def problems_of(assignment: Assignment) -> list[Problem]:
    return [each.problem for each in assignment.exercises.select_related("problem__current")]


def sent_for(assignment: Assignment, *, frozen: bool = False) -> QuerySet[Submission]:
    return Submission.objects.filter(
        is_frozen() if frozen else ~is_frozen(),
        user__in=assignment.classroom.enrolments.values("user"),
        problem__in=assignment.exercises.values("problem"),
        created_at__gte=assignment.opens_at,
    )


def sheets_of(assignment: Assignment, students: list[Enrolment]) -> list[Sheet]:
    extended = dict(assignment.extensions.values_list("enrolment", "due_at"))
    problem_ids = list(assignment.exercises.values_list("problem", flat=True))
    sheets = {
        each.user_id: Sheet(each, max(assignment.due_at, extended.get(each.pk, assignment.due_at)))
        for each in students
    }
    judged = (
        sent_for(assignment).filter(user__in=sheets).exclude(current__verdict__in=("", Verdict.JE))
    )
    rows = list(
        judged.order_by("pk").values_list(
            "pk", "user", "problem", "created_at", "current__revision", "current__verdict",
            "current__is_solved", "current__score",
        )
    )  # fmt: skip
    revisions = Revision.objects.only("groups").in_bulk({row[4] for row in rows})
    most = {
        pk: sum(g.points for g in each.scored_groups) or FULL_SCORE
        for pk, each in revisions.items()
    }
    marks: dict[tuple[int, int], Mark] = defaultdict(Mark)
    for pk, user_id, problem_id, sent_at, revision_id, verdict, is_solved, score in rows:
        days_late = assignment.days_late(sent_at, sheets[user_id].due_at)
        share = 1 if is_solved else min(max(score or 0, 0) / most[revision_id], 1)
        points = round(share * kept_percent(assignment, days_late), 2)
        best = marks[user_id, problem_id]
        best.tries += 1
        if points > best.points or (points == best.points and not best.is_solved):
            marks[user_id, problem_id] = Mark(pk, verdict, points, is_solved, days_late, best.tries)
    hidden = sent_for(assignment, frozen=True).filter(user__in=sheets)
    for user_id, problem_id in hidden.values_list("user", "problem"):
        marks[user_id, problem_id].is_waiting = True
    for user_id, sheet in sheets.items():
        sheet.marks = [marks[user_id, each] for each in problem_ids]
    return list(sheets.values())


def kept_percent(assignment: Assignment, days_late: int) -> int:
    if days_late > assignment.late_days:
        return 0
    return max(0, 100 - assignment.late_percent * days_late)


def stumbles_on(assignment: Assignment, problem: Problem) -> list[Stumble]:
    """The tests that most students have failed, by their numbers in the problem as it is now."""
    # By their inputs, which is all that a test keeps from one imported revision to the next.
    tests = {each.given: each for each in problem.revision.tests.order_by("-position")}
    judgings = sent_for(assignment).filter(problem=problem).values("current")
    failed = TestResult.objects.filter(judging__in=judgings).exclude(
        verdict__in=(Verdict.AC, Verdict.JE)
    )
    counts = failed.values_list("test__input_digest", "test__files").annotate(
        students=Count("judging__submission__user", distinct=True),
        submissions=Count("judging", distinct=True),
        example=Max("judging__submission"),
    )
    found = [
        Stumble(test.position, test.is_sample, students, submissions, example)
        for digest, files, students, submissions, example in counts
        if (test := tests.get(TestCase(input_digest=digest, files=files).given))
    ]
    found.sort(key=lambda each: (-each.students, -each.submissions, each.test_number))
    return found[:SHOWN_TESTS]
