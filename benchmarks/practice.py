"""How fast the pages of a large site answer, for its busiest user, against a real `cairn serve`.

.venv/bin/python -m benchmarks.practice
"""

import os
import sys
import tempfile
import time
from collections.abc import Iterator
from statistics import median

from benchmarks.report import Figure, print_figures
from benchmarks.site import Visitor, served
from judge.cli.site import load_site, site_module

ROUNDS = 21
TARGET_MS = 100
PAGES = {
    "the list": "/problems/",
    "its last page, by title": "/problems/?sort=title&page=101",
    "searched and filtered": "/problems/?q=problem+1&tag=topic+3&min=1000&status=new",
    "a problem": "/problems/problem-0/",
    "a profile": "/users/admin/",
    "the leaderboard": "/leaderboard/",
    "its last page": "/leaderboard/?page=100",
    "the home page": "/",
}


def page_time(admin: Visitor, name: str, path: str) -> Figure:
    times = []
    for _ in range(ROUNDS):
        started = time.perf_counter()
        admin.ask(path)
        times.append((time.perf_counter() - started) * 1000)
    return Figure(f"{name}, ms", median(times), TARGET_MS, f"slowest {max(times):.0f}")


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as data, served(data) as (admin, _):
        admin.wait_until_gone("/problems/", "being built")
        os.environ["CAIRN_DATA"] = data
        os.environ.pop("DATABASE_URL", None)
        load_site()
        site_module("benchmarks.crowd").fill("admin")
        busiest = site_module("judge.accounts.models").User.objects.get(username="admin")
        solved = f"{busiest.total.solved} problems solved"
        yield Figure("the busiest user's submissions", busiest.submissions.count(), None, solved)
        for name, path in PAGES.items():
            yield page_time(admin, name, path)


if __name__ == "__main__":
    sys.exit(print_figures(figures()))
