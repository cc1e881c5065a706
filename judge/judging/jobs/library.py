"""The job of building a bundled problem in idle time. Its answers come from the site's workers."""

from django.conf import settings
from django.db import transaction

from grader.slot import Slot
from judge.judging.authoring.bundled_builds import build, is_built
from judge.judging.jobs.previews import PREVIEW
from judge.judging.long_jobs.logbook import MAX_AUTHORS_BYTES, in_slices
from judge.judging.models import Job, Priority
from judge.judging.queue import leases
from judge.judging.queue.kinds import Handler, JobKind, Names
from problems import bundled
from problems.models import Problem

# Its subject is a slug, as the problem may have no row yet.
BUILD = JobKind("build_bundled", Priority.BACKGROUND, Names())


@transaction.atomic
def enqueue_missing() -> None:
    """Queues each bundled problem that is new to this site, or has changed with an upgrade."""
    present = bundled.bundled_slugs()
    pending = set(map(BUILD.subjects.subject_of, BUILD.jobs()))
    listed = set(Problem.objects.filter(slug__in=present).values_list("slug", flat=True))
    by_track = [slug for track in bundled.bundled_tracks() for slug in track.problems]
    others = (*by_track, *present) if settings.CAIRN.has_whole_library else ()
    for slug in dict.fromkeys((*bundled.STARTERS, *others)):
        if slug in present and slug not in pending and not is_built(slug):
            if slug not in (*listed, *bundled.STARTERS):
                PREVIEW.enqueue(slug)
            BUILD.enqueue(slug)


def hurry(slug: str) -> None:
    """Has a problem built next, for an author who is waiting."""
    with transaction.atomic():
        if not BUILD.jobs_on(slug).update(priority=Priority.AUTHORING):
            BUILD.enqueue(slug, priority=Priority.AUTHORING)


def is_building() -> bool:
    """Whether any bundled problem is yet to be listed."""
    return BUILD.jobs().exclude(subject__in=Problem.objects.values("slug")).exists()


def perform(job: Job, slug: str, slot: Slot) -> None:
    with in_slices(job, slot, max_bytes=MAX_AUTHORS_BYTES):
        if not is_built(slug):
            build(slug, slot)
    with leases.finishing(job):
        pass


HANDLER = Handler(BUILD, perform)
