"""What grading and reports need of a published revision. It never changes, so it is remembered."""

import functools
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from grader.tasks import Task
from problems.models import Revision, TestCase
from problems.storage import revisions, store

REMEMBERED = 64


@dataclass(frozen=True)
class Material:
    task: Task
    # The row of each of the task's tests, by its name.
    rows: dict[str, TestCase]
    paths: set[Path]


def material_of(revision: Revision) -> Material:
    """Its files are here and sound, or else this raises."""
    try:
        material = remembered_material(revision, revision.published_at)
        store.confirm_unchanged(material.paths)
    except store.StoreUnreachable:
        raise
    except OSError:
        # Making it again fetches the file, or names the damage.
        remembered_material.cache_clear()
        material = remembered_material(revision, revision.published_at)
    return material


def groups_of(revision: Revision) -> dict[str, list[int]]:
    """The positions of each group's tests."""
    return remembered_groups(revision, revision.published_at)


# The time is in the key because a database that is put back to an earlier state reuses ids.
@functools.lru_cache(REMEMBERED)
def remembered_material(revision: Revision, published_at: datetime | None) -> Material:
    tests = list(revision.tests.all())
    task = revisions.task_of(revision, tests)
    return Material(task, {str(each.position): each for each in tests}, task.paths)


@functools.lru_cache(REMEMBERED)
def remembered_groups(revision: Revision, published_at: datetime | None) -> dict[str, list[int]]:
    groups: dict[str, list[int]] = {}
    for position, group in revision.tests.values_list("position", "group"):
        groups.setdefault(group, []).append(position)
    return groups
