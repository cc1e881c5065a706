"""The job of finding suspiciously alike solutions to a problem."""

from django.db import transaction
from django.db.models import QuerySet
from django.db.models.functions import Length

from grader.languages.catalog import LANGUAGES, PYTHON
from grader.slot import Slot
from grader.steps import step
from judge.accounts.models import User
from judge.judging.long_jobs.logbook import in_slices
from judge.judging.long_jobs.slicer import progress_in
from judge.judging.models import Job, Priority, Similarity
from judge.judging.queue import leases
from judge.judging.queue.kinds import Handler, JobKind, Rows
from judge.standings import similarity
from judge.submissions.models import Submission
from problems.bounded.runner import Budget, for_staff
from problems.models import Problem
from problems.statements import highlight

MAX_PAIRS = 100
MAX_COMPARED_CHARACTERS = 8_000_000
BUDGET = Budget(quick_s=1, full_s=1, preparation=highlight.load_lexers)

COMPARE = JobKind("similarity", Priority.EXPLAINING, Rows(Similarity.objects.all()))


def request(
    user: User, page: str, problem: Problem, sent: QuerySet[Submission], *, is_waiting: bool
) -> Similarity:
    """The comparison of `sent`, which is queued unless it is under way or up to date.

    Someone who `is_waiting` gets the one that they waited for, even if more has been sent since.
    """
    own = Similarity.objects.filter(page=page, problem=problem)
    if (last := own.first()) and (is_waiting or not last.is_done):
        return last
    # Each person's last solution, unless an earlier one scored more.
    ranked = sent.filter(problem=problem).exclude(current__score=None)
    best = dict(ranked.order_by("current__score", "pk").values_list("user", "pk"))
    wanted = {"submission_ids": sorted(best.values()), "revision_number": problem.revision.number}
    if last and not last.has_failed and all(getattr(last, x) == wanted[x] for x in wanted):
        return last
    with transaction.atomic():
        own.filter(is_done=True).delete()
        made, is_new = own.get_or_create(page=page, problem=problem, defaults=wanted)
        if is_new:
            COMPARE.enqueue(made, user)
    return made


def perform(job: Job, asked: Similarity, slot: Slot) -> None:
    own = Similarity.objects.filter(pk=asked.pk)
    sent = Submission.objects.filter(pk__in=asked.submission_ids)
    ids, room = [], MAX_COMPARED_CHARACTERS
    for size, pk in sorted(sent.values_list(Length("source"), "pk")):
        if size <= min(room, highlight.MAX_HIGHLIGHTED_CHARACTERS):
            ids.append(pk)
            room -= size
    shapes, rows = {}, Submission.objects.filter(pk__in=ids).values_list("pk", "source", "language")
    with in_slices(job, slot, progress_in(own)) as book:
        for done, (pk, source, language) in enumerate(list(rows.order_by("pk"))):
            book.report(f"Reading solution {done + 1} of {len(ids)}", done, len(ids))
            if (shape := shape_of(slot, source, LANGUAGES[language].syntax)) is not None:
                shapes[pk] = shape
        handed_out = shape_of(slot, asked.problem.revision.starter, PYTHON.syntax)
        found = similarity.alike(shapes, handed_out or ())
        pairs = [(each.first, each.second, int(100 * each.share)) for each in found[:MAX_PAIRS]]
        with leases.finishing(job):
            own.update(is_done=True, pairs=pairs, pair_count=len(found), compared_count=len(shapes))


@step
def shape_of(slot: Slot, source: str, syntax: str) -> similarity.Shape | None:
    return for_staff.call(BUDGET, similarity.shape_of, source, syntax)


def give_up(asked: Similarity, error: str) -> None:
    Similarity.objects.filter(pk=asked.pk).update(is_done=True, has_failed=True)


HANDLER = Handler(COMPARE, perform, give_up)
