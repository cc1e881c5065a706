"""The bundled problems: how long a new site takes to build them, and how strong their tests are.

.venv/bin/python -m benchmarks.library
"""

import json
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from statistics import median

from benchmarks.report import Figure, print_figures
from benchmarks.site import CAIRN, Visitor, served
from problems import bundled

SOLUTION = (bundled.LIBRARY / "stones/submissions/accepted/greedy.py").read_text()


def verdict_time_s(admin: Visitor) -> float:
    # Or it would be taken for a double click.
    admin.send_form("/problems/stones/", source=f"{SOLUTION}# {time.time()}")
    while 'data-verdict="AC"' not in admin.ask("/problems/stones/submissions/"):
        time.sleep(0.05)
    return time.perf_counter() - admin.started


def first_start() -> Iterator[Figure]:
    started, waits = time.perf_counter(), []
    with tempfile.TemporaryDirectory() as data, served(data, "all") as (admin, _):
        while "being built" in (listed := admin.ask("/problems/")):
            waits += [verdict_time_s(admin)] if "/problems/stones/" in listed else []
            time.sleep(2)
        took_s = time.perf_counter() - started
        count = json.loads(admin.ask("/api/v1/problems"))["count"]
        idle_s = median(verdict_time_s(admin) for _ in range(9))
    yield Figure("from start to the whole library, seconds", took_s, 120, f"{count} problems")
    yield Figure("problems that failed to build", len(bundled.bundled_slugs()) - count, 0)
    detail = f"{median(waits):.2f} s against {idle_s:.2f} s; slowest {max(waits):.2f} s"
    yield Figure("a verdict meanwhile, over one when idle", median(waits) / idle_s, None, detail)


def strength() -> Figure:
    counts: Counter[str] = Counter()
    for slug in bundled.bundled_slugs():
        said = subprocess.run([*CAIRN, "strength", slug, "--json"], stdout=subprocess.PIPE).stdout
        counts.update({fate: json.loads(said)[fate] for fate in ("caught", "missed", "undecided")})
    detail = f"{counts['caught']} caught, {counts['undecided']} undecided"
    return Figure("faulty variants that are missed", counts["missed"], 0, detail)


def figures() -> Iterator[Figure]:
    yield from first_start()
    yield strength()


if __name__ == "__main__":
    sys.exit(print_figures(figures()))
