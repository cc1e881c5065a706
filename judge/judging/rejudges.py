"""Grades submissions again on the current revisions. The new verdicts count once applied."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import F, OuterRef, Q, QuerySet, Subquery

from grader.verdicts import Verdict
from judge.access.classes import taught_by
from judge.access.contests import is_frozen
from judge.access.problems import contested_by, editable_by
from judge.accounts.models import User
from judge.changes import undo
from judge.changes.journal import Journal
from judge.changes.models import Change
from judge.changes.questions import Ask
from judge.classes.models import Assignment, Enrolment
from judge.infra import clock
from judge.infra.live_updates import announce
from judge.judging.jobs import marks as marks_job
from judge.judging.jobs.submission import JUDGE
from judge.judging.models import Job, Priority
from judge.judging.queue.shares import turn_behind
from judge.judging.tasks import wake_a_worker
from judge.marking import gradebook, marks
from judge.standings import rejudge_news, verdicts
from judge.submissions.access import is_coursework_of
from judge.submissions.models import ContestAttempt, Judging, Rejudge, Status, Submission

MAX_SUBMISSIONS = 20_000


class RejudgeRefused(Exception):
    """A rejudge cannot be started, applied or discarded. The message is fit to show to the user."""


def within_reach(user: User) -> QuerySet[Submission]:
    """The submissions that the user may rejudge: to their problems, contests and assignments."""
    if user.is_admin:
        return Submission.objects.all()
    in_contest = ContestAttempt.objects.filter(contest__organiser=user).values("submission")
    is_set = is_coursework_of(Enrolment.objects.filter(classroom__in=taught_by(user)))
    own = Q(problem__in=editable_by(user)) | Q(pk__in=in_contest) | (is_set & ~is_frozen())
    return Submission.objects.filter(own).exclude(problem__in=contested_by(user).values("problem"))


def check_owner(user: User, rejudge: Rejudge) -> None:
    beyond_reach = rejudge.judgings.exclude(submission__in=within_reach(user))
    if not user.is_admin and (rejudge.created_by != user or beyond_reach.exists()):
        raise PermissionDenied("This rejudge is someone else's.")


@transaction.atomic
def start(user: User, submissions: QuerySet[Submission], description: str) -> Rejudge:
    fields = ("pk", "language", "current_id", "problem__current_id")
    chosen = list(submissions.order_by("pk").values_list(*fields)[: MAX_SUBMISSIONS + 1])
    if not chosen:
        raise RejudgeRefused("No submission matches.")
    if len(chosen) > MAX_SUBMISSIONS:
        raise RejudgeRefused(f"More than {MAX_SUBMISSIONS} submissions match. Narrow the choice.")
    for each in assignments_with(submissions).filter(credits_each_test=True):
        gradebook.sent_for(each).filter(pk__in=submissions).update(runs_every_test=True)
    rejudge = Rejudge.objects.create(created_by=user, description=description)
    judgings = Judging.objects.bulk_create(
        Judging(submission_id=pk, revision_id=revision, rejudge=rejudge, replaces_id=current)
        for pk, _, current, revision in chosen
    )
    Job.objects.bulk_create(
        JUDGE.new(
            judging, priority=Priority.REJUDGE, user=user, language=row[1], turn=turn_behind(at)
        )
        for at, (judging, row) in enumerate(zip(judgings, chosen, strict=True))
    )
    transaction.on_commit(wake_a_worker)
    return rejudge


def assignments_with(submissions: QuerySet[Submission]) -> QuerySet[Assignment]:
    """The assignments in which some of these submissions may count."""
    found = Assignment.objects.filter(
        exercises__problem__in=submissions.values("problem"),
        classroom__in=Enrolment.objects.filter(user__in=submissions.values("user")).values(
            "classroom"
        ),
    )
    return found.distinct().order_by("pk")


def unfinished(rejudge: Rejudge) -> QuerySet[Judging]:
    return rejudge.judgings.exclude(status=Status.DONE)


def outdated(rejudge: Rejudge) -> QuerySet[Judging]:
    """The rejudge's judgings whose problem has been published again since."""
    return rejudge.judgings.exclude(revision=F("submission__problem__current"))


def usable(rejudge: Rejudge) -> QuerySet[Judging]:
    """The rejudge's judgings that may replace a verdict, or that did if it is applied.

    A judge error may not, nor a judging that is older than the current one or is of an old
    revision.
    """
    finished = rejudge.judgings.filter(status=Status.DONE).exclude(verdict=Verdict.JE)
    if rejudge.applied_at:
        return finished.exclude(replaces=None)
    return finished.filter(
        pk__gt=F("submission__current_id"), revision=F("submission__problem__current")
    )


def changes(rejudge: Rejudge) -> QuerySet[Judging]:
    """The judgings that change a verdict or a score, each with `old_verdict` and `old_score`."""
    old = "replaces" if rejudge.applied_at else "submission__current"
    judgings = usable(rejudge).annotate(
        old_verdict=F(f"{old}__verdict"), old_score=F(f"{old}__score")
    )
    return judgings.exclude(verdict=F("old_verdict"), score=F("old_score")).order_by("pk")


def locked_if_open(rejudge: Rejudge) -> Rejudge:
    found = Rejudge.objects.select_for_update().filter(pk=rejudge.pk, applied_at=None).first()
    if found is None:
        raise RejudgeRefused("This rejudge has been applied or discarded already.")
    return found


@transaction.atomic
def apply(user: User, rejudge: Rejudge) -> Change:
    rejudge, journal = locked_if_open(rejudge), Journal()
    if unfinished(rejudge).exists():
        raise RejudgeRefused("Wait until every submission has been graded again.")
    if outdated(rejudge).exists() and not usable(rejudge).exists():
        raise RejudgeRefused("The problem has been published again since. Start a new rejudge.")
    make_count(user, rejudge)
    journal.update(Rejudge.objects.filter(pk=rejudge.pk), applied_at=clock.now())
    summary = f"Rejudge {rejudge.pk} is applied."
    return REJUDGE.record(user, rejudge.pk, journal, summary, rejudge.get_absolute_url())


def make_count(user: User, rejudge: Rejudge) -> None:
    ids = list(usable(rejudge).values_list("pk", flat=True))
    counting = Submission.objects.filter(pk=OuterRef("submission_id")).values("current_id")
    rejudge.judgings.exclude(pk__in=ids).update(replaces=None)
    Judging.objects.filter(pk__in=ids).update(replaces=Subquery(counting))
    switch(user, ids, "pk")


def switch(user: User, judging_ids: list[int], counting: str) -> None:
    """Changes which judging counts for the submissions of these judgings, and tells people.

    `counting` is the field that names the one to count: "pk" to apply, or "replaces" to undo.
    """
    judgings = Judging.objects.filter(pk__in=judging_ids)
    own = judgings.filter(submission=OuterRef("pk"))
    changed = Submission.objects.filter(pk__in=judgings.values("submission_id"))
    submissions = list(changed.defer("source"))
    verdicts.locked_contests(submissions)
    before = rejudge_news.results_of(changed)
    for each in (assignments := list(assignments_with(changed))):
        marks.catch_up(each)
    changed.update(current=Subquery(own.values(counting)))
    for each in assignments:
        marks.catch_up(each, user, "A rejudge" if counting == "pk" else "A rejudge was undone")
        marks_job.request(each)
    verdicts.have_changed(submissions)
    rejudge_news.tell_affected(user, before, rejudge_news.results_of(changed))
    transaction.on_commit(announce)


@contextmanager
def undoing(user: User, rejudge_id: int, ask: Ask) -> Iterator[None]:
    rejudge = Rejudge.objects.select_for_update().filter(pk=rejudge_id).first()
    if rejudge is None:
        raise ValidationError("This rejudge has been discarded.")
    check_owner(user, rejudge)
    yield
    if rejudge.applied_at:
        # A later rejudge's verdicts stay.
        counting = rejudge.judgings.filter(submission__current=F("pk")).exclude(replaces=None)
        switch(user, list(counting.values_list("pk", flat=True)), "replaces")
    else:
        make_count(user, rejudge)


REJUDGE = undo.ChangeKind("rejudge", undoing)


@transaction.atomic
def discard(rejudge: Rejudge) -> None:
    rejudge = locked_if_open(rejudge)
    # First, so that a worker at one of them loses its lease and writes nothing more.
    Job.objects.filter(judging__rejudge=rejudge).delete()
    rejudge.judgings.all().delete()
    rejudge.delete()
