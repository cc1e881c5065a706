"""One watcher in each web process feeds every live page and every waiting API call."""

import asyncio
import functools
import logging
import threading
import time
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connections
from django.db.models import F, Sum, Value

from judge.contests.models import Contest
from judge.infra import live_updates
from judge.infra.outages import outage_behind
from judge.infra.turns import Rank, turns
from judge.submissions.explanation_reports import explanations_of
from judge.submissions.models import Judging, Run, Status, Submission
from judge.submissions.reports import report_of
from judge.submissions.run_reports import run_report_of

logger = logging.getLogger(__name__)

POLL_S = 0.015
# With Redis to wake it, the watcher looks by itself only in case an announcement was lost.
POLL_WITH_REDIS_S = 1
PAUSE_AFTER_ERROR_S = 1
REPEAT_ERRORS_AFTER_S = 60
# In a crowd something always changes, and looking without a rest would leave no time for pages.
REST_FOR_EACH_FOLLOWER_S, MAX_REST_S = 0.0005, 0.5


Version = tuple[int, int]


class Followed(Protocol):
    @property
    def version(self) -> Version: ...

    @property
    def is_done(self) -> bool: ...


State = TypeVar("State", bound=Followed)


@dataclass(frozen=True)
class Pulse:
    """Says only that a contest has changed. Each page then asks for what its reader may see."""

    # Of the scoreboard, and of the messages.
    version: Version
    is_done: bool = False


@dataclass(frozen=True)
class Note:
    text: str
    is_done: bool = False


@dataclass(frozen=True, eq=False)
class Feed(Generic[State]):
    """A kind of thing that can be followed."""

    # For each of these ids, in one query, its version and whether it is done.
    versions: Callable[[set[int]], dict[int, tuple[Version, bool]]]
    report: Callable[[Version], State]


def submission_versions(ids: set[int]) -> dict[int, tuple[Version, bool]]:
    fields = ("pk", "current_id", "current__version", "current__verdict")
    rows = Submission.objects.filter(pk__in=ids).values_list(*fields)
    return {pk: ((judging, version), bool(verdict)) for pk, judging, version, verdict in rows}


def run_versions(ids: set[int]) -> dict[int, tuple[Version, bool]]:
    rows = Run.objects.filter(pk__in=ids).values_list("pk", "version", "status")
    return {pk: ((pk, version), status == Status.DONE) for pk, version, status in rows}


def explanation_versions(ids: set[int]) -> dict[int, tuple[Version, bool]]:
    sums = Sum(F("current__explanations__pk") + F("current__explanations__version"), default=0)
    rows = Submission.objects.filter(pk__in=ids).values_list("pk", "current_id").annotate(sum=sums)
    return {pk: ((judging, version), False) for pk, judging, version in rows}


def contest_feed(board_version: str | Value) -> Feed[Pulse]:
    def versions(ids: set[int]) -> dict[int, tuple[Version, bool]]:
        rows = Contest.objects.filter(pk__in=ids).values_list("pk", board_version, "news_version")
        return {pk: ((board, news), False) for pk, board, news in rows}

    return Feed(versions, Pulse)


def judging_at(version: Version) -> Judging:
    return Judging.objects.select_related("revision", "submission").get(pk=version[0])


SUBMISSIONS = Feed(submission_versions, lambda version: report_of(judging_at(version)))
EXPLANATIONS = Feed(explanation_versions, lambda version: explanations_of(judging_at(version)))
CONTESTS, UNFROZEN_CONTESTS = contest_feed("public_version"), contest_feed("board_version")
CONTEST_NEWS = contest_feed(Value(0))
RUNS = Feed(run_versions, lambda version: run_report_of(Run.objects.get(pk=version[0])))


@dataclass(eq=False)
class Follower:
    feed: Feed[Any]
    subject_id: int
    only_when_done: bool
    loop: asyncio.AbstractEventLoop
    # None asks the follower to leave.
    reports: asyncio.Queue[Any] = field(default_factory=asyncio.Queue)
    # For what changes too often to make a new report each time. It runs in the watcher's thread.
    note_on: Callable[[int], str] | None = None
    seen_version: Version | None = None
    seen_note: str | None = None

    async def next_before(self, deadline: float) -> Any:
        async with asyncio.timeout_at(deadline):
            return await self.reports.get()

    def tell(self, report: object) -> None:
        with suppress(RuntimeError):  # Its loop has closed.
            self.loop.call_soon_threadsafe(self.reports.put_nowait, report)

    def catch_up(self, now: tuple[Version, bool] | None, report: Callable[[Version], Any]) -> None:
        if now is None:  # Its subject has been deleted.
            self.tell(None)
            return
        version, is_done = now
        if version != self.seen_version and (is_done or not self.only_when_done):
            state = report(version)
            self.seen_version, self.seen_note = state.version, None
            self.tell(state)
        if (
            self.note_on
            and not is_done
            and (note := self.note_on(self.subject_id)) != self.seen_note
        ):
            self.seen_note = note
            self.tell(Note(note))


class Watcher:
    def __init__(self) -> None:
        self.followers: set[Follower] = set()
        self.lock = threading.Lock()
        self.awake = threading.Event()
        self.has_started = False
        self.logged_errors: set[str] = set()
        self.forget_errors_at = 0.0

    async def follow(
        self,
        feed: Feed[State],
        subject_id: int,
        max_s: float,
        *,
        only_when_done: bool = False,
        note_on: Callable[[int], str] | None = None,
        seen: Version | None = None,
    ) -> AsyncGenerator[State | Note]:
        """Yields the state now, unless it is `seen`, and after each change, for up to `max_s`."""
        loop = asyncio.get_running_loop()
        deadline = loop.time() + max_s
        follower = Follower(
            feed, subject_id, only_when_done, loop, note_on=note_on, seen_version=seen
        )
        self.add(follower)
        try:
            while report := await follower.next_before(deadline):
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
                    listen = live_updates.listen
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
                for feed in {each.feed for each in followers}:
                    self.update(feed, [each for each in followers if each.feed is feed])
            except Exception:
                logger.exception("live pages could not be updated")
                connections.close_all()
                pause_s = PAUSE_AFTER_ERROR_S
            time.sleep(min(MAX_REST_S, REST_FOR_EACH_FOLLOWER_S * len(followers)))

    def update(self, feed: Feed[Any], followers: list[Follower]) -> None:
        in_turn = turns.take(Rank.LIVE_UPDATE)
        with self.failing_alone(followers):
            versions = in_turn(feed.versions)({each.subject_id for each in followers})
            report = functools.cache(in_turn(feed.report))
            for follower in followers:
                with self.failing_alone([follower]):
                    follower.catch_up(versions.get(follower.subject_id), report)

    @contextmanager
    def failing_alone(self, followers: list[Follower]) -> Iterator[None]:
        """Lets an error in the block end only these followers' streams.

        A database outage is raised.
        """
        try:
            yield
        except Exception as error:
            if isinstance(error, DatabaseError) and outage_behind(error):
                raise
            # Browsers come back twice a second, and would fill the log.
            if time.monotonic() > self.forget_errors_at:
                self.logged_errors.clear()
                self.forget_errors_at = time.monotonic() + REPEAT_ERRORS_AFTER_S
            if repr(error) not in self.logged_errors:
                self.logged_errors.add(repr(error))
                logger.exception("a live page (id %d) failed", followers[0].subject_id)
            for follower in followers:
                follower.tell(None)


watcher = Watcher()
