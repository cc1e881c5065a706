"""The job of building a bundled problem, whose answers are made on the site's own workers."""

import logging
import tempfile
from pathlib import Path
from typing import TypeVar

from django.conf import settings
from django.db import transaction
from django.db.models import Q

from grader.slot import Slot
from judge.judging.models import Job, Priority
from judge.judging.queue import leases
from judge.judging.queue.kinds import GiveWay, Handler, JobKind, Names
from problems import bundled
from problems.build import builder
from problems.models import DeletedBundled, Problem, Revision, Track, TrackItem
from problems.packages.finder import open_bundled
from problems.storage import revisions

logger = logging.getLogger(__name__)

Row = TypeVar("Row", Track, TrackItem)
# Its subject is a slug, as the problem has no row yet.
BUILD = JobKind("build_bundled", Priority.BACKGROUND, Names())


@transaction.atomic
def enqueue_missing() -> None:
    """Queues each bundled problem that is new to this site, or has changed with an upgrade."""
    present = bundled.bundled_slugs()
    pending = set(map(BUILD.subjects.subject_of, BUILD.jobs()))
    by_track = [slug for track in bundled.bundled_tracks() for slug in track.problems]
    others = (*by_track, *present) if settings.CAIRN.has_whole_library else ()
    for slug in dict.fromkeys((*bundled.STARTERS, *others)):
        if slug in present and slug not in pending and not is_built(slug):
            BUILD.enqueue(slug)


def is_built(slug: str) -> bool:
    """Whether a bundled problem needs no building.

    That includes one that someone has edited, imported, made or deleted: an upgrade leaves it
    alone.
    """
    if DeletedBundled.objects.filter(slug=slug).exists():
        return True
    others = ~Q(fingerprint__startswith=bundled.MARK) | Q(fingerprint=bundled.fingerprint(slug))
    return Revision.objects.filter(others, problem__slug=slug).exists()


def is_building() -> bool:
    return BUILD.jobs().exists()


def perform(job: Job, slug: str, slot: Slot, give_way: GiveWay) -> None:
    with tempfile.TemporaryDirectory(prefix="cairn-build-") as folder:
        workspace = Path(folder)
        built = builder.build(open_bundled(slug, workspace), slot, workspace, give_way)
        stored = revisions.store_files(built)
    with leases.finishing(job):
        if not is_built(slug):
            revision = revisions.publish(stored, bundled.fingerprint(slug))
            if revision.number == 1:
                join_tracks(revision.problem)
    logger.info("problem %s: built, with %d tests", slug, len(built.cases))


@transaction.atomic
def join_tracks(problem: Problem) -> None:
    """Adds a bundled problem to its tracks.

    Call it only for a new problem, so that an upgrade does not undo what an admin did to a track.
    """
    # Several workers build at once, and each must see the places that the others have given.
    list(Track.objects.select_for_update().order_by("pk"))
    shipped = bundled.bundled_tracks()
    for each in shipped:
        if problem.slug in each.problems:
            fields = {"title": each.title, "description": each.description}
            track, is_new = Track.objects.select_for_update().get_or_create(fields, slug=each.slug)
            if is_new:
                others = {other.slug: other for other in Track.objects.exclude(pk=track.pk)}
                place(track, track.slug, others, [other.slug for other in shipped])
            items = {item.problem.slug: item for item in track.items.select_related("problem")}
            place(TrackItem(track=track, problem=problem), problem.slug, items, each.problems)


def place(new: Row, slug: str, present: dict[str, Row], shipped: list[str]) -> None:
    """Saves a row after the one that precedes it as shipped, or else ahead of the next.

    Its index alone would not do: the rows in `present`, which are in order, have their positions
    from an earlier release, or from an admin.
    """
    index, order = shipped.index(slug), list(present)
    earlier = [each for each in shipped[:index] if each in present]
    later = [each for each in shipped[index:] if each in present]
    if earlier:
        new.position = present[earlier[-1]].position + 1
        following = order[order.index(earlier[-1]) + 1 :]
    elif later:
        new.position = min(index + 1, present[later[0]].position)
        following = order[order.index(later[0]) :]
    else:
        new.position = index + 1
        following = [each for each in order if present[each].position > new.position]
    new.save()
    for steps, each in enumerate(following, start=1):
        if present[each].position < new.position + steps:
            present[each].position = new.position + steps
            present[each].save(update_fields=["position"])


HANDLER = Handler(BUILD, perform)
