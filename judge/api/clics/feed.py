"""The event feed: all that a client may see, and then each difference from what it was sent."""

import asyncio
import hashlib
import json
import math
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import aclosing, suppress
from dataclasses import dataclass
from functools import cached_property

from asgiref.sync import sync_to_async
from django.core.exceptions import PermissionDenied
from django.db import connections
from django.http import Http404

from judge.access.contests import Seat
from judge.api.clics.snapshot import COLLECTIONS, Snapshot
from judge.infra.turns import Rank, turns
from judge.submissions.watcher import CONTESTS, UNFROZEN_CONTESTS, watcher

# A contest starts, freezes and ends with no write to tell of it.
LOOK_AGAIN_S = 5
# However busy the contest, a feed rests for this many times as long as its last look took.
REST_FACTOR, MIN_REST_S = 4, 0.2
# Renaming someone or publishing a revision leaves a contest's versions alone.
KEPT_S, MAX_KEPT = 60, 8


@dataclass(frozen=True)
class Events:
    # The JSON of each object, by its type and id, in the order in which they may be sent.
    objects: dict[tuple[str, str | None], str]

    @cached_property
    def token(self) -> str:
        """Stands for the whole state, so a client that has it can go on from here."""
        return hashlib.sha256("\n".join(self.objects.values()).encode()).hexdigest()[:20]

    def since(self, old: "Events") -> str:
        if old is self:
            return ""
        gone = [(key, "null") for key in reversed(old.objects) if key not in self.objects]
        new = [each for each in self.objects.items() if old.objects.get(each[0]) != each[1]]
        # A submission never has two judgements, and the state speaks of all that came before it.
        order = [
            *(each for each in gone if each[0][0] == "judgements"),
            *(each for each in new if each[0][0] != "state"),
            *(each for each in gone if each[0][0] != "judgements"),
            *(each for each in new if each[0][0] == "state"),
        ]
        lines = [
            f'{{"type":"{kind}","id":{json.dumps(pk)},"data":{data}' for (kind, pk), data in order
        ]
        return "}\n".join(lines) + f',"token":"{self.token}"}}\n' if lines else ""


NOTHING = Events({})
kept: dict[object, Events] = {}


def objects_in(snapshot: Snapshot) -> Iterator[tuple[tuple[str, str | None], str]]:
    yield ("contest", None), json.dumps(snapshot.contest())
    for name in COLLECTIONS:
        yield from (((name, each["id"]), json.dumps(each)) for each in snapshot.collection(name))
    yield ("state", None), json.dumps(snapshot.state())


def events_for(seat: Seat) -> Events:
    """All who are signed out share one, and a feed that looks again at no change costs little."""
    contest = seat.contest
    version = contest.board_version if seat.is_organiser else contest.public_version
    key = (
        (contest.pk, contest.created_at, version, contest.news_version),
        (contest.phase, contest.is_frozen, time.monotonic() // KEPT_S),
        (seat.user and seat.user.pk, seat.is_organiser),
    )
    if (found := kept.get(key)) is None:
        found = Events(dict(objects_in(Snapshot(seat))))
        for old in list(kept)[:-MAX_KEPT]:
            kept.pop(old, None)
        kept[key] = found
    return found


async def stream(seat: Seat, find_seat: Callable[[], Seat], sent: Events) -> AsyncIterator[str]:
    """It ends when the client loses its right to read, or when the site stops."""

    def look() -> Events | None:
        try:
            with suppress(PermissionDenied, Http404), turns.take(Rank.READING):
                return events_for(find_seat())
            return None
        finally:
            connections.close_all()

    feed = UNFROZEN_CONTESTS if seat.is_organiser else CONTESTS
    changed = asyncio.Event()

    async def listen() -> None:
        async with aclosing(watcher.follow(feed, seat.contest.pk, math.inf)) as pulses:
            async for _ in pulses:
                changed.set()
        changed.set()

    listener = asyncio.create_task(listen())
    try:
        while not listener.done():
            changed.clear()
            began = time.monotonic()
            if (events := await sync_to_async(look, thread_sensitive=False)()) is None:
                return
            took_s = time.monotonic() - began
            yield events.since(sent) or "\n"
            sent = events
            await asyncio.sleep(max(MIN_REST_S, REST_FACTOR * took_s))
            with suppress(TimeoutError):
                await asyncio.wait_for(changed.wait(), LOOK_AGAIN_S)
    finally:
        listener.cancel()
