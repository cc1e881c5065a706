"""The daily job of deleting what is no longer needed."""

import logging
from collections.abc import Callable, Iterator
from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast, Now

from grader.slot import Slot
from judge.accounts.models import Invitation, RateCount, SignInLink
from judge.changes import undo
from judge.changes.models import Change, Notice, Receipt
from judge.infra import clock
from judge.judging.authoring import damage
from judge.judging.models import Analysis, Grouping, Import, Job, Offer, Priority, Similarity
from judge.judging.queue import leases
from judge.judging.queue.kinds import GiveWay, Handler, JobKind, Names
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
CLEAN = JobKind("clean", Priority.CLEANING, Names())


@transaction.atomic
def schedule(after: timedelta = FIRST_AFTER) -> None:
    if not CLEAN.jobs().exists():
        CLEAN.new("", due_at=Now() + after).save()


def naming_files() -> list[tuple[QuerySet[Any], list[str]]]:
    """Every column in which a file's digest may stand."""
    return [
        (TestCase.objects.all(), ["input_digest", "answer_digest", "rival_digest", "files"]),
        (Asset.objects.all(), ["digest"]),
        (Analysis.objects.all(), ["request", "result"]),
        (Offer.objects.all(), ["digest"]),
        (Import.objects.filter(is_done=False), ["uploads"]),
        (TestResult.objects.filter(evidence__isnull=False), ["evidence"]),
        (Explanation.objects.all(), ["result"]),
        (Change.objects.all(), ["steps"]),
    ]


def used_digests(give_way: Callable[[], None]) -> Iterator[str]:
    for rows, columns in naming_files():
        texts, last = (
            rows.order_by("pk").values_list("pk", *(Cast(each, TextField()) for each in columns)),
            0,
        )
        while batch := list(texts.filter(pk__gt=last)[:1000]):
            for last, *values in batch:  # noqa: B007
                yield from store.DIGEST.findall(" ".join(values))
            give_way()


def perform(job: Job, nothing: str, slot: Slot, give_way: GiveWay) -> None:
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
    files, stored = 0, set(store.digests())
    for digest in stored - set(used_digests(give_way)):
        # Looked at only now, in case it has been wanted again since the rows were read.
        if (store.age_of(digest) or timedelta()) > FILES_KEPT:
            store.delete(digest)
            files += 1
        give_way()
    look_for_damage(stored, give_way)
    with leases.finishing(job):
        come_again()
    logger.info("cleaned up: runs %d, files %d", runs, files)


def look_for_damage(stored: set[str], give_way: Callable[[], None]) -> None:
    """Checks only the files that are absent or have an alert. A backup reads all the others."""
    needed, alerts = damage.needed_files(), set(damage.recorded())
    faults = damage.faults_in(needed & alerts | needed - stored, give_way)
    damage.update_alerts(alerts, faults)
    for loss in damage.losses_of(faults):
        logger.error("%s. To mend it, %s", loss, loss.remedy)


def come_again(*failure: str) -> None:
    CLEAN.new("", due_at=Now() + EVERY).save()


HANDLER = Handler(CLEAN, perform, give_up=come_again)
