"""The job of listing a bundled problem before its tests are built."""

from grader.slot import Slot
from judge.judging.authoring.bundled_builds import preview
from judge.judging.models import Job, Priority
from judge.judging.queue import leases
from judge.judging.queue.kinds import Handler, JobKind, Names

PREVIEW = JobKind("preview_bundled", Priority.AUTHORING, Names())


def perform(job: Job, slug: str, slot: Slot) -> None:
    preview(slug)
    with leases.finishing(job):
        pass


HANDLER = Handler(PREVIEW, perform)
