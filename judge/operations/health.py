"""Checks whether the site is ready to grade, and has the right file store."""

from django.db import DatabaseError

from judge.infra.outages import outage_behind
from judge.judging.queue.capacity import any_worker_alive
from problems.bundled import STARTERS
from problems.models import DeletedBundled, Problem, TestCase
from problems.storage import store

SAMPLED_TESTS = 5


def trouble() -> str:
    """Why the site cannot grade its starter problems yet, or "" if it can."""
    try:
        if not any_worker_alive():
            return "no worker is ready"
        # A problem's row is made with its first revision. An admin may hide it afterwards.
        built = Problem.objects.filter(slug__in=STARTERS).values_list("slug", flat=True)
        deleted = DeletedBundled.objects.values_list("slug", flat=True)
        missing = sorted(set(STARTERS) - set(built) - set(deleted))
    except DatabaseError as error:
        return outage_behind(error) or "the database refuses Cairn's queries"
    return f"not built yet: {', '.join(missing)}" if missing else ""


def trouble_with_files() -> str:
    """Why the file store cannot be this site's, or "" if it can.

    One that lacks only some of the files is the right store, damaged.
    """
    inputs = TestCase.objects.values_list("input_digest", flat=True)
    digests = inputs.order_by("-pk")[:SAMPLED_TESTS]
    try:
        if not digests:
            next(store.digests(), None)
        elif all(store.age_of(each) is None for each in digests) and set(inputs).isdisjoint(
            store.digests()
        ):
            return "the file store lacks the tests that the database names"
    except OSError as error:
        return str(error)
    return ""
