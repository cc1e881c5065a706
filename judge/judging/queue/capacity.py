"""What the workers that are alive can do."""

from collections.abc import Collection

from django.db.models import QuerySet

from grader.languages.catalog import LANGUAGES, PYTHON
from grader.sandbox.libraries import Library, allowed_among, modules_of
from judge.judging.models import Worker


def living_workers() -> QuerySet[Worker, tuple[str, dict[str, str]]]:
    return Worker.objects.alive().order_by("-pk").values_list("name", "languages")


def offered_languages() -> dict[str, str]:
    """The interpreter or compiler of each language on offer, by key.

    Python is offered even while no worker is alive.
    """
    offered = {PYTHON.key: ""}
    for _, languages in living_workers():
        offered |= languages
    return {key: offered[key] for key in LANGUAGES if key in offered}


def any_worker_alive(host: str = "") -> bool:
    return any(not host or name.endswith(f"@{host}") for name, _ in living_workers())


def libraries_by_worker() -> list[list[Library]]:
    rows = Worker.objects.alive().order_by("-pk").values_list("libraries", flat=True)
    return [[Library(**each, paths=()) for each in own] for own in rows]


def offered_libraries(allowed: Collection[str] | None = None) -> list[Library]:
    offered = {each.name: each for own in libraries_by_worker() for each in own}
    return allowed_among((offered[name] for name in sorted(offered)), allowed)


def modules_by_worker() -> list[set[str]]:
    return [set(modules_of(own)) for own in libraries_by_worker()]
