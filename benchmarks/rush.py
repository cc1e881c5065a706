"""Many people who submit at once, as their browsers would, while others read pages."""

import asyncio
import random
import re
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from urllib.parse import urlencode, urlsplit

from benchmarks.report import Figure

USERS, LIVE_PAGES, WITHIN_S = 300, 500, 10
READS_A_SECOND = 10
PAGES = ("/problems/sum/", "/problems/", "/submissions/", "/contests/rush/scoreboard/")
CSRF = "c" * 32
PATIENCE_S = 180


class Rush:
    def __init__(self, url: str, source: str) -> None:
        self.address, self.source = urlsplit(url), source
        self.page_ms: list[float] = []
        self.submit_ms: list[float] = []
        # Pages that were asked for while people were still submitting.
        self.peak_ms: list[float] = []
        self.verdict_s: list[float] = []

    @asynccontextmanager
    async def opened(
        self, session: str, path: str, form: str = ""
    ) -> AsyncIterator[asyncio.StreamReader]:
        reader, writer = await asyncio.open_connection(self.address.hostname, self.address.port)
        head = [
            f"{'POST' if form else 'GET'} {path} HTTP/1.1",
            f"Host: {self.address.netloc}",
            "Connection: close",
            f"Cookie: cairn_session={session}; cairn_csrf={CSRF}",
        ]
        if form:
            head += [f"X-CSRFToken: {CSRF}", "HX-Request: true", f"Content-Length: {len(form)}"]
            head += ["Content-Type: application/x-www-form-urlencoded"]
        try:
            writer.write("\r\n".join([*head, "", form]).encode())
            status = await reader.readline()
            assert b" 200 " in status, f"{path}: {status!r}"
            yield reader
        finally:
            writer.close()

    async def timed(self, times: list[float], session: str, path: str, form: str = "") -> str:
        started = time.perf_counter()
        async with self.opened(session, path, form) as reader:
            text = (await reader.read()).decode()
        times.append(1000 * (time.perf_counter() - started))
        return text

    async def keep_open(self, session: str, is_open: asyncio.Event) -> None:
        """A problem's page in a contest, listening for announcements."""
        while True:
            async with self.opened(session, "/contests/rush/events") as reader:
                while await reader.read(4096):
                    is_open.set()

    async def submit(self, session: str, delay_s: float) -> None:
        await asyncio.sleep(delay_s)
        started, form = time.perf_counter(), urlencode({"source": self.source})
        seen = await self.timed(self.submit_ms, session, PAGES[0], form)
        events = re.search('data-events="([^"]+)"', seen)
        while events and not re.search(r'data-verdict="\w', seen):
            async with self.opened(session, events[1]) as reader:
                seen = (await reader.read()).decode()
        assert 'data-verdict="AC"' in seen, seen[-500:]
        self.verdict_s.append(time.perf_counter() - started)
        for follow_up in re.findall('hx-get="([^"]+)" hx-trigger="load"', seen):
            await self.timed(self.page_ms, session, follow_up)

    async def run(self, sessions: list[str]) -> list[BaseException]:
        draw, live, reads = random.Random(1), [], []
        for number in range(LIVE_PAGES):
            live.append(
                asyncio.create_task(
                    self.keep_open(sessions[number % USERS], is_open := asyncio.Event())
                )
            )
            await asyncio.wait_for(is_open.wait(), PATIENCE_S)
        for page in PAGES:
            await self.timed([], sessions[0], page)
        sent = asyncio.gather(
            *(self.submit(each, draw.uniform(0, WITHIN_S)) for each in sessions),
            return_exceptions=True,
        )
        started = time.monotonic()
        async with asyncio.timeout(PATIENCE_S):
            while not sent.done():
                times = self.peak_ms if time.monotonic() - started < WITHIN_S else self.page_ms
                reads.append(
                    asyncio.create_task(
                        self.timed(times, draw.choice(sessions), draw.choice(PAGES))
                    )
                )
                await asyncio.sleep(1 / READS_A_SECOND)
            results = [*sent.result(), *await asyncio.gather(*reads, return_exceptions=True)]
        results += [each.exception() for each in live if each.done()]
        return [each for each in results if isinstance(each, BaseException)]


def spread(name: str, values: list[float], at_most: float | None) -> Figure:
    ordered = sorted(values)
    detail = (
        f"median {ordered[len(ordered) // 2]:.1f}, slowest {ordered[-1]:.1f}, of {len(ordered)}"
    )
    return Figure(name, ordered[int(0.95 * len(ordered))], at_most, detail)


def figures(url: str, sessions: list[str], source: str) -> Iterator[Figure]:
    rush = Rush(url, source)
    errors = asyncio.run(rush.run(sessions))
    yield Figure("rush: errors", len(errors), 0, repr(errors[0]) if errors else "")
    yield spread("rush: pages meanwhile at p95, ms", rush.peak_ms, 300)
    yield spread("rush: pages afterwards at p95, ms", rush.page_ms, 300)
    yield spread("rush: submitting at p95, ms", rush.submit_ms, 300)
    yield spread("rush: verdicts at p95, s", rush.verdict_s, None)
