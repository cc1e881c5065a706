"""The job of searching accepted solutions for a failing input while the site is idle.

What it finds is offered to the problem's authors as a test. It changes no verdict.
"""

import logging
from datetime import timedelta

from django.db import transaction
from django.db.models import Max, QuerySet
from django.db.models.functions import Now
from django.urls import reverse

from grader.slot import Slot
from grader.tasks import Program
from grader.tools import ToolError
from judge.accounts.models import User
from judge.changes import notices
from judge.judging.long_jobs.logbook import Logbook, in_slices
from judge.judging.models import Job, Offer, Priority
from judge.judging.queue import leases
from judge.judging.queue.kinds import Handler, JobKind, Names
from judge.submissions.models import Submission
from problems.analysis.budget import Budget
from problems.analysis.search.smallest import BUDGET_S, find_smallest, no_search_reason
from problems.definition import ProblemError
from problems.models import Problem, TestCase
from problems.storage import revisions, store

logger = logging.getLogger(__name__)

# It waits for the first while there is nothing to do or the site is in use, and else the second.
LOOK_AGAIN, REST = timedelta(minutes=10), timedelta(seconds=10)
IDLE_AFTER = timedelta(minutes=2)
# Of a busy day's submissions, only the latest are searched.
MAX_BEHIND = 500
MAX_OPEN_OFFERS = 5

# Its subject is the number of the last submission that it has passed.
AUDIT = JobKind("audit", Priority.CLEANING, Names())


@transaction.atomic
def schedule(last: str = "0", after: timedelta = LOOK_AGAIN) -> None:
    if not AUDIT.jobs().exists():
        AUDIT.new(last, due_at=Now() + after).save()


def open_offers(problem: Problem) -> QuerySet[Offer]:
    """Those that are neither declined nor among the tests, be they published or in the draft."""
    kept = TestCase.objects.filter(revision__problem=problem).values("input_digest")
    return problem.offers.filter(is_declined=False).exclude(digest__in=kept).order_by("pk")


def is_site_idle() -> bool:
    latest = Submission.objects.order_by("-pk").values("pk")[:1]
    recent = Submission.objects.filter(pk__in=latest, created_at__range=(Now() - IDLE_AFTER, Now()))
    return not (recent.exists() or Job.objects.filter(priority__lt=Priority.CLEANING).exists())


def next_accepted(last: int) -> Submission | None:
    newest = Submission.objects.aggregate(newest=Max("pk", default=0))["newest"]
    accepted = Submission.objects.filter(
        pk__gt=max(last, newest - MAX_BEHIND), current__is_solved=True
    )
    return accepted.select_related("problem__current").order_by("pk").first()


def perform(job: Job, last: str, slot: Slot) -> None:
    submission = next_accepted(int(last)) if is_site_idle() else None
    with in_slices(job, slot) as book:
        found = submission and breaking_input(submission, book)
    with leases.finishing(job):
        if submission and found:
            offer(submission, *found)
        schedule(str(submission.pk) if submission else last, REST if submission else LOOK_AGAIN)


def breaking_input(submission: Submission, book: Logbook) -> tuple[str, str] | None:
    """The digest of an input on which the solution fails, and the verdict there."""
    problem = submission.problem
    same = problem.submissions.filter(pk__lt=submission.pk, source=submission.source)
    if same.exists() or open_offers(problem).count() >= MAX_OPEN_OFFERS:
        return None
    definition = revisions.definition_for_new_inputs(problem.revision)
    if no_search_reason(definition):
        return None
    program = Program(submission.language, submission.source)
    parts = (definition, book.slot, book.workspace, program, Budget(BUDGET_S, book.slot))
    try:
        failure = find_smallest(*parts, samples=revisions.sample_inputs(problem.revision)).failure
    except (ProblemError, ToolError) as error:
        logger.warning("submission %d could not be searched: %s", submission.pk, error)
        return None
    return (store.put(failure.test.input), failure.result.verdict) if failure else None


def offer(submission: Submission, digest: str, verdict: str) -> None:
    problem = submission.problem
    had_any = open_offers(problem).exists()
    problem.offers.get_or_create(
        defaults={"submission": submission, "verdict": verdict}, digest=digest
    )
    if open_offers(problem).exists() and not had_any:
        authors = problem.authors.all() or User.objects.filter(is_superuser=True, is_active=True)
        text = f"{problem.revision.title} accepts a solution that fails on another input."
        link = reverse("workbench:verify", args=[problem.slug])
        notices.tell((each.pk for each in authors), f"{text} You can add that as a test.", link)


def pass_over(last: str, error: str) -> None:
    submission = next_accepted(int(last))
    schedule(str(submission.pk) if submission else last)


HANDLER = Handler(AUDIT, perform, give_up=pass_over)
