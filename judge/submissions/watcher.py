"""One watcher in each web process feeds every live page and every waiting API call."""

import asyncio
import logging
import threading
from collections.abc import AsyncGenerator
from contextlib import suppress
from dataclasses import dataclass, field

from asgiref.sync import sync_to_async
from django.conf import settings
from django.db import connections

from judge.submissions import announcing
from judge.submissions.models import Judging, Submission
from judge.submissions.reports import Report, report_of

logger = logging.getLogger(__name__)

POLL_S = 0.015
# With Redis to wake it, the watcher looks by itself only in case an announcement was lost.
POLL_WITH_REDIS_S = 1
PAUSE_AFTER_ERROR_S = 1


@dataclass(eq=False)
class Follower:
    submission_id: int
    only_when_done: bool
    loop: asyncio.AbstractEventLoop
    # None asks the follower to leave.
    reports: asyncio.Queue[Report | None] = field(default_factory=asyncio.Queue)
    seen_version: tuple[int, int] | None = None

    def tell(self, report: Report | None) -> None:
        with suppress(RuntimeError):  # Its loop has closed.
            self.loop.call_soon_threadsafe(self.reports.put_nowait, report)


class Watcher:
    def __init__(self) -> None:
        self.followers: set[Follower] = set()
        self.lock = threading.Lock()
        self.awake = threading.Event()
        self.has_started = False

    async def follow(
        self, submission_id: int, most_s: float, *, only_when_done: bool = False
    ) -> AsyncGenerator[Report]:
        """Yields the state now and after each change, until it is done or the time is up."""
        # The request's own connection would otherwise stay open for as long as it waits.
        await sync_to_async(connections.close_all)()
        loop = asyncio.get_running_loop()
        deadline = loop.time() + most_s
        follower = Follower(submission_id, only_when_done, loop)
        self.add(follower)
        try:
            while report := await asyncio.wait_for(follower.reports.get(), deadline - loop.time()):
                yield report
                if report.is_done:
                    return
        except TimeoutError:
            return
        finally:
            with self.lock:
                self.followers.discard(follower)

    def add(self, follower: Follower) -> None:
        with self.lock:
            self.followers.add(follower)
            if not self.has_started:
                self.has_started = True
                threading.Thread(target=self.watch, daemon=True).start()
                if settings.CAIRN.redis_url:
                    listen = announcing.listen
                    threading.Thread(target=listen, args=[self.awake.set], daemon=True).start()
        self.awake.set()

    def dismiss_all(self) -> None:
        with self.lock:
            for follower in self.followers:
                follower.tell(None)

    def watch(self) -> None:
        poll_s = POLL_WITH_REDIS_S if settings.CAIRN.redis_url else POLL_S
        pause_s: float | None = None
        while True:
            self.awake.wait(pause_s)
            self.awake.clear()
            with self.lock:
                followers = list(self.followers)
            pause_s = poll_s if followers else None
            try:
                if followers:
                    update(followers)
            except Exception:
                logger.exception("live pages could not be updated")
                connections.close_all()
                pause_s = PAUSE_AFTER_ERROR_S


def update(followers: list[Follower]) -> None:
    submissions = Submission.objects.filter(pk__in={each.submission_id for each in followers})
    states = {
        submission_id: ((judging_id, version), bool(verdict))
        for submission_id, judging_id, version, verdict in submissions.values_list(
            "pk", "current_id", "current__version", "current__verdict"
        )
    }
    reports: dict[int, Report] = {}
    for follower in followers:
        if follower.submission_id not in states:
            follower.tell(None)
            continue
        version, is_done = states[follower.submission_id]
        if version == follower.seen_version or (follower.only_when_done and not is_done):
            continue
        if follower.submission_id not in reports:
            judging = Judging.objects.select_related("revision").get(pk=version[0])
            reports[follower.submission_id] = report_of(judging)
        follower.seen_version = reports[follower.submission_id].version
        follower.tell(reports[follower.submission_id])


watcher = Watcher()
