"""The job of building a bundled problem, whose answers are made on the site's own workers."""

import logging
import tempfile
from collections.abc import Callable
from pathlib import Path

from django.conf import settings
from django.db import transaction
from django.db.models import Q

from grader.slot import Slot
from judge.judging import queue
from judge.judging.models import Job, Kind, Priority
from problems import building, bundled, revisions
from problems.models import Problem, Revision, Track
from problems.packages.opening import open_bundled

logger = logging.getLogger(__name__)


@transaction.atomic
def enqueue_missing() -> None:
    """Queues each bundled problem that is new to this site, or has changed with an upgrade."""
    present = bundled.bundled_slugs()
    pending = set(Job.objects.filter(kind=Kind.BUILD_BUNDLED).values_list("subject", flat=True))
    by_track = [slug for track in bundled.bundled_tracks() for slug in track.problems]
    others = (*by_track, *present) if settings.CAIRN.has_whole_library else ()
    for slug in dict.fromkeys((*bundled.STARTERS, *others)):
        if slug in present and slug not in pending and not is_built(slug):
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
            revision = revisions.publish(stored, bundled.fingerprint(slug))
            if revision.number == 1:
                join_tracks(revision.problem)
    logger.info("problem %s: built, with %d tests", slug, len(built.cases))


def join_tracks(problem: Problem) -> None:
    """Only when it is new, so that an upgrade does not undo what an admin did to a track."""
    for position, each in enumerate(bundled.bundled_tracks(), start=1):
        if problem.slug in each.problems:
            fields = {"title": each.title, "description": each.description, "position": position}
            track, _ = Track.objects.get_or_create(slug=each.slug, defaults=fields)
            track.items.create(problem=problem, position=each.problems.index(problem.slug))
