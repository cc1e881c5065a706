"""Works out each student's mark on each problem, from their submissions and the staff's marking."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Count, Exists, Max, OuterRef, Q, QuerySet

from grader.scores import FULL_SCORE
from grader.verdicts import Verdict
from judge.access.contests import is_frozen
from judge.classes.models import USUAL_POINTS, Assignment, Enrolment
from judge.infra import clock
from judge.submissions.models import Submission, TestResult
from problems.models import Problem, Revision, TestCase

SHOWN_TESTS = 5
# These use up none of a limited number of tries.
FREE_VERDICTS = (Verdict.CE, Verdict.JE)


class Try(NamedTuple):
    submission_id: int
    verdict: str
    is_solved: bool
    # Of what the tests are worth, from 0 to 1.
    share: float
    days_late: int
    is_collected: bool


@dataclass
class Mark:
    problem_id: int = 0
    worth: int = USUAL_POINTS
    # The submission that counts.
    submission_id: int = 0
    verdict: str = ""
    is_solved: bool = False
    test_percent: float = 0
    days_late: int = 0
    tries: int = 0
    rubric: dict[str, float] = field(default_factory=dict)
    override: float | None = None
    # From the tests and the rubric, after any penalty.
    earned: float = 0
    # A contest's freeze hides a submission, which counts once that is over.
    is_waiting: bool = False

    @property
    def points(self) -> float:
        return self.earned if self.override is None else self.override

    @property
    def is_marked(self) -> bool:
        return bool(self.rubric) or self.override is not None

    @property
    def is_blank(self) -> bool:
        return not (self.tries or self.is_marked)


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
    def points(self) -> float:
        return round(sum(each.points for each in self.marks), 2)

    @property
    def worth(self) -> int:
        return sum(each.worth for each in self.marks)

    @property
    def percent(self) -> float:
        return round(sum(each.points for each in self.marks) / (self.worth / 100), 2)

    def mark_on(self, problem_id: int) -> Mark:
        return next(each for each in self.marks if each.problem_id == problem_id)


@dataclass(frozen=True)
class Stumble:
    test_number: int
    is_sample: bool
    students: int
    submissions: int
    example_id: int


def problems_of(assignment: Assignment) -> list[Problem]:
    return [each.problem for each in assignment.exercises.select_related("problem__current")]


def is_sent_for(assignment: Assignment) -> Q:
    """A condition for a query on submissions: it was sent at a time that the assignment takes."""
    sent_at, when = OuterRef("created_at"), Q(created_at__gte=assignment.opens_at)
    if archived_at := assignment.classroom.archived_at:
        when &= Q(created_at__lt=archived_at)
    if assignment.is_exam:
        own = assignment.sittings.filter(enrolment__user=OuterRef("user"))
        when &= Q(Exists(own.filter(started_at__lte=sent_at, ends_at__gte=sent_at)))
    return when


def sent_for(assignment: Assignment, *, frozen: bool = False) -> QuerySet[Submission]:
    return Submission.objects.filter(
        is_frozen() if frozen else ~is_frozen(),
        is_sent_for(assignment),
        user__in=assignment.classroom.enrolments.values("user"),
        problem__in=assignment.exercises.values("problem"),
    )


def tries_left(assignment: Assignment, user_id: int, problem_id: int) -> int | None:
    """None if there is no limit. A submission that has no verdict yet counts."""
    if assignment.max_tries is None:
        return None
    own = Submission.objects.filter(is_sent_for(assignment), user=user_id, problem=problem_id)
    own = own.filter(is_collected=False)
    return max(0, assignment.max_tries - own.exclude(current__verdict__in=FREE_VERDICTS).count())


def sheets_of(assignment: Assignment, students: list[Enrolment]) -> list[Sheet]:
    extended = dict(assignment.extensions.values_list("enrolment", "due_at"))
    extra, usual = assignment.extra_times(), assignment.due_at
    sheets = {
        each.user_id: Sheet(
            each, max(usual, extended.get(each.pk, usual)) + extra.get(each.user_id, timedelta())
        )
        for each in students
    }
    tries = tries_of(assignment, sheets)
    hidden = sent_for(assignment, frozen=True).filter(user__in=sheets)
    waiting = set(hidden.values_list("user", "problem"))
    stored = assignment.marks.filter(enrolment__user__in=sheets).exclude(rubric={}, override=None)
    rows = stored.values_list("enrolment__user", "problem", "rubric", "override")
    given = {row[:2]: row[2:] for row in rows}
    for problem_id, worth in assignment.exercises.values_list("problem", "points"):
        for user_id, sheet in sheets.items():
            key = user_id, problem_id
            mark = Mark(problem_id, worth, is_waiting=key in waiting)
            if key in given:
                scores, override = given[key]
                mark.override = None if override is None else min(override, worth)
                mark.rubric = {
                    each["key"]: min(scores[each["key"]], each["percent"])
                    for each in assignment.rubric
                    if each["key"] in scores
                }
            if key in tries or key in given:
                work_out(assignment, mark, tries.get(key, []))
            sheet.marks.append(mark)
    return list(sheets.values())


def tries_of(assignment: Assignment, sheets: dict[int, Sheet]) -> dict[tuple[int, int], list[Try]]:
    """The judged submissions in order, by the ids of the user and the problem."""
    judged = (
        sent_for(assignment).filter(user__in=sheets).exclude(current__verdict__in=("", Verdict.JE))
    )
    rows = list(
        judged.order_by("pk").values_list(
            "pk", "user", "problem", "created_at", "current__revision", "current__verdict",
            "current__is_solved", "current__score", "current__credit", "is_collected",
        )
    )  # fmt: skip
    revisions = Revision.objects.only("groups").in_bulk({row[4] for row in rows})
    most = {
        pk: sum(g.points for g in each.scored_groups) or FULL_SCORE
        for pk, each in revisions.items()
    }
    tries = defaultdict(list)
    for row in rows:
        pk, user_id, problem_id, sent_at, revision_id = row[:5]
        verdict, is_solved, score, credit, is_collected = row[5:]
        score = credit if assignment.credits_each_test and credit is not None else score
        share = 1 if is_solved else min(max(score or 0, 0) / most[revision_id], 1)
        days_late = assignment.days_late(sent_at, sheets[user_id].due_at)
        tries[user_id, problem_id].append(
            Try(pk, verdict, is_solved, share, days_late, is_collected)
        )
    return tries


def work_out(assignment: Assignment, mark: Mark, tries: list[Try]) -> None:
    """Chooses the submission that counts, and fills in what the mark has earned."""
    for_tests, from_rubric = 1 - assignment.rubric_percent / 100, sum(mark.rubric.values()) / 100

    def earned(share: float, days_late: int) -> float:
        kept = kept_percent(assignment, days_late)
        return round((share * for_tests + from_rubric) * kept * (mark.worth / 100), 2)

    mark.tries, mark.earned = len(tries), earned(0, 0)
    chosen, used = None, 0
    for each in tries:
        if used == assignment.max_tries:
            break
        used += not (each.verdict in FREE_VERDICTS or each.is_collected)
        points = earned(each.share, each.days_late)
        if chosen is None or replaces(assignment, chosen, each, points - mark.earned):
            chosen, mark.earned = each, points
    if chosen:
        mark.submission_id, mark.verdict = chosen.submission_id, chosen.verdict
        mark.is_solved, mark.days_late = chosen.is_solved, chosen.days_late
        mark.test_percent = 100 * chosen.share


def replaces(assignment: Assignment, earlier: Try, later: Try, gain: float) -> bool:
    is_too_late = later.days_late > assignment.late_days
    if later.is_collected:
        # Nobody chose to send it, so it can only help.
        return gain > 0
    if assignment.counts_last:
        return not is_too_late and (later.verdict != Verdict.CE or earlier.verdict == Verdict.CE)
    # The staff are to mark work that the rubric's points can count for.
    is_outranked = earlier.is_solved or (is_too_late and bool(assignment.rubric))
    return gain > 0 or (gain == 0 and not is_outranked)


def kept_percent(assignment: Assignment, days_late: int) -> int:
    if days_late > assignment.late_days:
        return 0
    return max(0, 100 - assignment.late_percent * days_late)


def stumbles_on(sent: QuerySet[Submission], problem: Problem) -> list[Stumble]:
    """The tests that most students have failed, by their numbers in the problem as it is now."""
    # By their inputs, which is all that a test keeps from one imported revision to the next.
    tests = {each.given: each for each in problem.revision.tests.order_by("-position")}
    judgings = sent.filter(problem=problem).values("current")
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
