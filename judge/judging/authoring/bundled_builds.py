"""Puts bundled problems into the site: first as previews, and with their tests once built."""

import dataclasses
import itertools
import logging
import tempfile
from pathlib import Path
from typing import TypeVar

from django.db import transaction
from django.db.models import Q

from grader.slot import Slot
from problems import bundled
from problems.build import builder
from problems.definition import OnProgress
from problems.models import DeletedBundled, Problem, Revision, Track, TrackItem
from problems.packages.finder import open_bundled
from problems.storage import revisions

logger = logging.getLogger(__name__)

Row = TypeVar("Row", Track, TrackItem)


def is_built(slug: str) -> bool:
    """Whether a bundled problem needs no building.

    That includes one that someone has edited, imported, made or deleted: an upgrade leaves it
    alone.
    """
    if DeletedBundled.objects.filter(slug=slug).exists():
        return True
    others = ~Q(fingerprint__startswith=bundled.MARK) | Q(fingerprint=bundled.fingerprint(slug))
    return Revision.objects.filter(others, problem__slug=slug).exists()


def preview(slug: str) -> None:
    """Lists a problem with its samples, which takes no run. One without any waits for its build."""
    with tempfile.TemporaryDirectory(prefix="cairn-build-") as folder:
        package = open_bundled(slug, Path(folder))
        if not package.kind.compares_output:
            package = builder.with_empty_answers(package, Path(folder))
        samples = tuple(each for each in package.cases if each.is_sample and each.answer)
        if not samples:
            return
        stored = revisions.store_files(dataclasses.replace(package, cases=samples))
    with transaction.atomic():
        if not is_built(slug) and (problem := revisions.publish_preview(stored)):
            join_tracks(problem)


def build(slug: str, slot: Slot) -> None:
    """Builds and publishes a problem, and tries its other right solvers on the tests."""
    with tempfile.TemporaryDirectory(prefix="cairn-build-") as folder:
        built = builder.build(open_bundled(slug, Path(folder)), slot, Path(folder))
        publish(revisions.store_files(built))


def build_now(slug: str, slot: Slot, on_progress: OnProgress) -> None:
    """For someone who is waiting: only what grading needs is run."""
    with tempfile.TemporaryDirectory(prefix="cairn-build-") as folder:
        package, runs = open_bundled(slug, Path(folder)), itertools.count(1)
        # A generated test takes two runs.
        total = sum(2 if each.recipe else 1 for each in package.cases)

        def on_run() -> None:
            on_progress("Making its tests", next(runs), total)

        publish(revisions.store_files(builder.complete(package, slot, Path(folder), on_run)))


@transaction.atomic
def publish(stored: revisions.StoredProblem) -> None:
    slug = stored.definition.slug
    # Two workers may have built it at once.
    is_listed = bool(Problem.objects.select_for_update().filter(slug=slug))
    if not is_built(slug):
        revision = revisions.publish(stored, bundled.fingerprint(slug))
        if not is_listed:
            join_tracks(revision.problem)
        logger.info("problem %s: built, with %d tests", slug, len(stored.definition.cases))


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
