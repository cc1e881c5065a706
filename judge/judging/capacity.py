"""What the workers that are alive can do."""

from grader.languages import LANGUAGES, PYTHON
from judge.judging.models import Worker


def offered_languages() -> dict[str, str]:
    """Each key with its interpreter or compiler. Python is taken even while no worker is alive."""
    offered = {PYTHON.key: ""}
    for languages in Worker.objects.alive().order_by("-pk").values_list("languages", flat=True):
        offered |= languages
    return {key: offered[key] for key in LANGUAGES if key in offered}


def any_worker_alive(host: str = "") -> bool:
    return Worker.objects.alive().filter(name__endswith=f"@{host}" if host else "").exists()
