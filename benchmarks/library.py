"""How soon a new site lists the bundled problems, and how long the first to submit to one waits.

.venv/bin/python -m benchmarks.library
"""

import json
import sys
import tempfile
import time
from collections.abc import Iterator
from statistics import median

from benchmarks.report import Figure, print_figures
from benchmarks.site import Visitor, served
from problems import bundled

TRIED = 12


def wait_s(admin: Visitor, slug: str) -> float:
    solution = min((bundled.LIBRARY / slug / "submissions/accepted").glob("*.py")).read_text()
    admin.send_form(f"/problems/{slug}/", source=solution)
    while 'data-verdict="AC"' not in admin.ask(f"/problems/{slug}/submissions/"):
        time.sleep(0.2)
    return time.perf_counter() - admin.started


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as data, served(data, "all") as (admin, _):
        started = time.perf_counter()
        while "being built" in admin.ask("/problems/"):
            time.sleep(1)
        count = json.loads(admin.ask("/api/v1/problems"))["count"]
        listed_s = time.perf_counter() - started
        yield Figure("from opening to the whole list, seconds", listed_s, None, f"{count} problems")
        yield Figure("problems that are not listed", len(bundled.bundled_slugs()) - count, 0)
        # The last to be built in idle time, which are also among the heaviest.
        last = [slug for track in bundled.bundled_tracks() for slug in track.problems][-TRIED:]
        waits = {slug: wait_s(admin, slug) for slug in last}
        detail = f"{max(waits, key=waits.__getitem__)}; median {median(waits.values()):.1f}"
        yield Figure("the first verdict on a problem, longest, s", max(waits.values()), 10, detail)


if __name__ == "__main__":
    sys.exit(print_figures(figures()))
