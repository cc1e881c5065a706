"""The job of building a bundled problem, whose answers are made on the site's own workers."""

import logging
import tempfile
from collections.abc import Callable
from pathlib import Path

from django.db import transaction
from django.db.models import Q

from grader.slot import Slot
from judge.judging import queue
from judge.judging.models import Job, Kind, Priority
from problems import building, bundled, revisions
from problems.models import Revision
from problems.packages.opening import open_bundled

logger = logging.getLogger(__name__)


@transaction.atomic
def enqueue_missing() -> None:
    """Queues each bundled problem that is new to this site, or has changed with an upgrade."""
    pending = set(Job.objects.filter(kind=Kind.BUILD_BUNDLED).values_list("subject", flat=True))
    for slug in sorted(bundled.bundled_slugs(), key=lambda slug: slug not in bundled.STARTERS):
        if slug not in pending and not is_built(slug):
            queue.enqueue(Job(kind=Kind.BUILD_BUNDLED, priority=Priority.BACKGROUND, subject=slug))


def is_built(slug: str) -> bool:
    """An upgrade leaves alone a problem that someone here has edited, imported or made."""
    others = ~Q(fingerprint__startswith=bundled.MARK) | Q(fingerprint=bundled.fingerprint(slug))
    return Revision.objects.filter(others, problem__slug=slug).exists()


def is_building() -> bool:
    return Job.objects.filter(kind=Kind.BUILD_BUNDLED).exists()


def run(job: Job, slot: Slot, give_way: Callable[[], None]) -> None:
    slug = job.subject
    with tempfile.TemporaryDirectory(prefix="cairn-build-") as folder:
        workspace = Path(folder)
        built = building.build(open_bundled(slug, workspace), slot, workspace, give_way)
        stored = revisions.store_files(built)
    with queue.finishing(job):
        if not is_built(slug):
            revisions.publish(stored, bundled.fingerprint(slug))
    logger.info("problem %s: built, with %d tests", slug, len(built.cases))
