"""A large contest's scoreboard: how fast it answers, and how soon it shows a verdict."""

import json
import os
import sys
import tempfile
import time
from collections.abc import Iterator
from statistics import median

from playwright.sync_api import Page

from benchmarks.report import Figure, print_figures
from benchmarks.site import Visitor, page_of, served
from judge.cli.site import load_site, site_module

ROUNDS = 15
# Before each request, so that none is answered from memory alone.
NEW_VERDICTS = 10
TARGET_MS, LIVE_TARGET_S = 150, 2


def answer_times(admin: Visitor, rule: str) -> Iterator[Figure]:
    contest = site_module("judge.contests.models").Contest.objects.get(slug=rule)
    paths = {
        "page": f"/contests/{rule}/scoreboard/",
        "API, all rows": f"/api/v1/contests/{rule}/scoreboard",
    }

    def time_of(path: str) -> float:
        started = time.perf_counter()
        admin.ask(path)
        return (time.perf_counter() - started) * 1000

    yield Figure(f"{rule}, the first after a start, ms", time_of(paths["page"]), None)
    for name, path in paths.items():
        times = []
        for _ in range(ROUNDS):
            attempts = contest.attempts.select_related("submission").order_by("?")
            changed = [each.submission for each in attempts[:NEW_VERDICTS]]
            site_module("judge.standings.verdicts").tell_board(contest, changed)
            times.append(time_of(path))
        yield Figure(f"{rule} {name}, ms", median(times), TARGET_MS, f"slowest {max(times):.0f}")


def time_to_show(page: Page, url: str, token: str, tries: int) -> float:
    """From sending a solution until the open page shows its result."""
    body = {"problem": "stones", "source": f"print({tries})", "contest": "icpc"}
    started = time.perf_counter()
    Visitor(url).ask(
        "/api/v1/submissions", json.dumps(body).encode(), Authorization=f"Bearer {token}"
    )
    shown = f"document.querySelector('.own .failed small')?.textContent.startsWith('{tries} tr')"
    while not page.evaluate(shown):
        assert time.perf_counter() - started < 30, "the verdict never showed"
        time.sleep(0.01)
    return time.perf_counter() - started


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as data, served(data) as (admin, _):
        admin.wait_until_gone("/problems/", "being built")
        os.environ["CAIRN_DATA"] = data
        os.environ.pop("DATABASE_URL", None)
        load_site()
        token = site_module("benchmarks.field").fill("admin")
        for rule in ("icpc", "ioi"):
            yield from answer_times(admin, rule)
        with page_of(admin) as page:
            page.goto(f"{admin.url}/contests/icpc/scoreboard/")
            times = [time_to_show(page, admin.url, token, tries) for tries in range(1, ROUNDS + 1)]
        yield Figure(
            "from submitting to an open page, slowest, s",
            max(times),
            LIVE_TARGET_S,
            f"median {median(times):.2f}",
        )


if __name__ == "__main__":
    sys.exit(print_figures(figures()))
