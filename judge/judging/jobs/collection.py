"""The job of handing in the drafts of those whose time in an exam has ended."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Min
from django.db.models.functions import Now

from grader.languages.source import SourceError, clean_source
from grader.slot import Slot
from grader.tasks import MAX_SOURCE_BYTES
from grader.text import unix_lines
from grader.verdicts import Verdict
from judge.accounts.models import User
from judge.changes.notices import tell
from judge.classes.exams import sittings
from judge.classes.exams.models import Draft, Sitting
from judge.classes.models import Assignment
from judge.infra import clock
from judge.judging.jobs import marks
from judge.judging.jobs.submission import store_and_queue
from judge.judging.long_jobs.slicer import Slicer
from judge.judging.models import Job, Priority
from judge.judging.queue import leases
from judge.judging.queue.admission import SubmissionRefused, check_language
from judge.judging.queue.kinds import Handler, JobKind, Rows
from judge.judging.queue.shares import turn_behind
from judge.marking import gradebook
from judge.submissions.models import Submission
from problems.models import Problem

LOOK_AGAIN = timedelta(hours=1)

# Only jobs of this priority can wait for long. Being late costs nothing, as drafts are dated back.
COLLECT = JobKind("collect_drafts", Priority.CLEANING, Rows(Assignment.objects.all()))


def schedule(exam: Assignment) -> None:
    """Sees that a job is due when the next sitting ends. Call it after such a time has changed."""
    end = exam.sittings.filter(is_collected=False).aggregate(end=Min("ends_at"))["end"]
    if end is None:
        return
    wait = min(max(end - clock.now(), timedelta()), LOOK_AGAIN)
    due_at = Now() + wait if wait else Now()
    if not COLLECT.jobs_on(exam).filter(token="", due_at__lte=due_at).exists():
        COLLECT.new(exam, due_at=due_at).save()


def keep(sitting: Sitting, problem: Problem, language: str, source: str, page: float = 0) -> None:
    """Keeps what a student has in the editor. Raises SubmissionRefused if it cannot be kept."""
    check_language(problem, language)
    if len(source.encode(errors="replace")) > 2 * MAX_SOURCE_BYTES or "\0" in source:
        raise SubmissionRefused(f"Code has to be text of up to {MAX_SOURCE_BYTES >> 10} KiB.")
    with transaction.atomic():
        sittings.keep_draft(sitting, problem, language, unix_lines(source), page)
        schedule(sitting.assignment)


def hand_in(sitting: Sitting, draft: Draft) -> bool:
    """Submits a draft as of the end of the sitting, if it is new and a try is left for it."""
    exam, user, problem = sitting.assignment, sitting.enrolment.user, draft.problem
    try:
        source = clean_source(draft.source)
    except SourceError:
        return False
    own = gradebook.sent_for(exam).filter(user=user, problem=problem, language=draft.language)
    sent = own.exclude(current__verdict=Verdict.JE).values_list("source", flat=True)
    if source.strip() in map(str.strip, (problem.revision.starter, *sent)):
        return False
    if gradebook.tries_left(exam, user.pk, problem.pk) == 0:
        return False
    assert sitting.ends_at
    submission = Submission(user=user, problem=problem, language=draft.language, source=source)
    submission.created_at, submission.is_collected = sitting.ends_at, True
    submission.runs_every_test = exam.credits_each_test
    store_and_queue(submission, Priority.PRACTICE, turn_behind(0))
    return True


@transaction.atomic
def collect(sitting_id: int) -> None:
    due = Sitting.objects.filter(pk=sitting_id, is_collected=False, ends_at__lte=clock.now())
    if (sitting := due.select_for_update(no_key=True).first()) is None:
        return
    exam, user_id = sitting.assignment, sitting.enrolment.user_id
    drafts = sitting.drafts.filter(problem__in=exam.exercises.values("problem"))
    if sum(hand_in(sitting, each) for each in drafts):
        text = f"What was in your editor when {exam} ended has been handed in."
        tell([user_id], text, exam.get_absolute_url())
        marks.request(exam)
    due.update(is_collected=True)


def perform(job: Job, exam: Assignment, slot: Slot) -> None:
    ended = exam.sittings.filter(is_collected=False, ends_at__lte=clock.now())
    slicer = Slicer(job, slot)
    for pk in list(ended.values_list("pk", flat=True)):
        slicer.before_piece()
        collect(pk)
    with leases.finishing(job):
        # Locked first, so that a sitting which is starting this very moment is seen.
        flagged = User.objects.filter(
            may_be_sitting=True, pk__in=exam.sittings.values("enrolment__user")
        )
        ids = list(
            flagged.select_for_update(no_key=True, skip_locked=True).values_list("pk", flat=True)
        )
        still = sittings.running().values("enrolment__user")
        User.objects.filter(pk__in=ids).exclude(pk__in=still).update(may_be_sitting=False)
        schedule(exam)


def try_later(exam: Assignment, error: str) -> None:
    COLLECT.new(exam, due_at=Now() + timedelta(minutes=1)).save()


HANDLER = Handler(COLLECT, perform, give_up=try_later)
