"""The daily job of deleting what is no longer needed."""

import functools
import logging
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast, Now

from grader.slot import Slot
from grader.steps import step
from judge.accounts.models import Invitation, RateCount, SignInLink
from judge.changes import undo
from judge.changes.models import Change, Notice, Receipt
from judge.infra import clock
from judge.judging.authoring import damage
from judge.judging.long_jobs import checkpoints
from judge.judging.long_jobs.logbook import MAX_AUTHORS_BYTES, in_slices
from judge.judging.models import Analysis, Grouping, Import, Job, Offer, Priority, Similarity
from judge.judging.queue import leases
from judge.judging.queue.kinds import Handler, JobKind, Names
from judge.lms.models import Launch
from judge.submissions.models import Explanation, Run, Status, TestResult
from problems.models import Asset, TestCase
from problems.storage import store

logger = logging.getLogger(__name__)

FIRST_AFTER, EVERY = timedelta(hours=1), timedelta(days=1)
RUNS_KEPT, IMPORTS_KEPT = timedelta(days=1), timedelta(days=30)
NOTICES_KEPT = timedelta(days=180)
# Long enough for any form or job that has stored a file to write the row that names it.
FILES_KEPT = timedelta(days=7)
ROWS_A_BATCH = 1000
# The key of its last row, and the digests in its rows.
Batch = tuple[int, set[str]]
CLEAN = JobKind("clean", Priority.CLEANING, Names())


@transaction.atomic
def schedule(after: timedelta = FIRST_AFTER) -> None:
    if not CLEAN.jobs().exists():
        CLEAN.new("", due_at=Now() + after).save()


def naming_files() -> list[tuple[QuerySet[Any], list[str]]]:
    """Every column in which a file's digest may stand, but for the evidence of tests' results."""
    return [
        (TestCase.objects.all(), ["input_digest", "answer_digest", "rival_digest", "files"]),
        (Asset.objects.all(), ["digest"]),
        (Analysis.objects.all(), ["request", "result"]),
        (Offer.objects.all(), ["digest"]),
        (Import.objects.filter(is_done=False), ["uploads"]),
        (Explanation.objects.all(), ["result"]),
        (Change.objects.all(), ["steps"]),
    ]


def digests_after(rows: QuerySet[Any], columns: list[str], last: int) -> Batch | None:
    texts = rows.order_by("pk").values_list("pk", *(Cast(each, TextField()) for each in columns))
    if not (batch := list(texts.filter(pk__gt=last)[:ROWS_A_BATCH])):
        return None
    return batch[-1][0], {x for _, *values in batch for x in store.DIGEST.findall(" ".join(values))}


@step
def digests_in_evidence(slot: Slot, last: int) -> Batch | None:
    return digests_after(TestResult.objects.filter(evidence__isnull=False), ["evidence"], last)


def used_digests(slot: Slot) -> Iterator[str]:
    """Only results are many, and they never change.

    The rest is read at each claim, as an undo or an import may take up an old file during a pause.
    """
    others = (functools.partial(digests_after, *each) for each in naming_files())
    for read in (functools.partial(digests_in_evidence, slot), *others):
        last = 0
        while batch := read(last):
            last, digests = batch
            yield from digests


def perform(job: Job, nothing: str, slot: Slot) -> None:
    with in_slices(job, slot, max_bytes=MAX_AUTHORS_BYTES):
        runs, stored = delete_old_rows(slot), stored_digests(slot)
        unused = stored - set(used_digests(slot))
        files = sum(delete_if_old(slot, digest) for digest in sorted(unused))
        look_for_damage(slot, stored)
    checkpoints.delete_abandoned()
    with leases.finishing(job):
        come_again()
    logger.info("cleaned up: runs %d, files %d", runs, files)


@step
def delete_old_rows(slot: Slot) -> int:
    """Returns how many of them were runs."""
    now = clock.now()
    runs = (
        Run.objects.filter(status=Status.DONE, created_at__lt=now - RUNS_KEPT)
        .only("pk")
        .delete()[0]
    )
    Import.objects.filter(is_done=True, created_at__lt=now - IMPORTS_KEPT).delete()
    Change.objects.filter(created_at__lt=now - undo.KEPT).delete()
    Notice.objects.filter(is_dismissed=True, created_at__lt=now - NOTICES_KEPT).delete()
    Receipt.objects.filter(created_at__lt=now - EVERY).delete()
    RateCount.objects.filter(expires__lt=now).delete()
    for reports in (Similarity.objects, Grouping.objects):
        reports.filter(created_at__lt=now - IMPORTS_KEPT).delete()
    Launch.objects.filter(created_at__lt=now - EVERY).delete()
    Session.objects.filter(expire_date__lt=now).delete()
    for links in (SignInLink.objects, Invitation.objects):
        links.filter(expires_at__lt=now).delete()
    return runs


@step
def stored_digests(slot: Slot) -> set[str]:
    return set(store.digests())


@step
def delete_if_old(slot: Slot, digest: str) -> bool:
    # Looked at only now, in case it has been wanted again since the rows were read.
    if is_old := (store.age_of(digest) or timedelta()) > FILES_KEPT:
        store.delete(digest)
    return is_old


def look_for_damage(slot: Slot, stored: set[str]) -> None:
    """Checks only the files that are absent or have an alert. A backup reads all the others."""
    needed, alerts = damage.needed_files(), alerted_digests(slot)
    damage.update_alerts(alerts - needed, {})
    for loss in damage.losses_of(damage.check(slot, needed & alerts | needed - stored)):
        logger.error("%s. To mend it, %s", loss, loss.remedy)


@step
def alerted_digests(slot: Slot) -> set[str]:
    """A step, as checking changes the alerts, and each claim has to check the same files."""
    return set(damage.recorded())


def come_again(*failure: str) -> None:
    CLEAN.new("", due_at=Now() + EVERY).save()


HANDLER = Handler(CLEAN, perform, give_up=come_again)
