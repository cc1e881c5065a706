"""What the workers that are alive can do."""

from django.db.models import QuerySet

from grader.languages.catalog import LANGUAGES, PYTHON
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
