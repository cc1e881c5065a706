"""A whole site's speed, beside running the same 20 small tests by hand: cold, with no sandbox."""

import io
import json
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks import rush
from benchmarks.report import Figure, print_figures
from benchmarks.site import CAIRN, Visitor, served

TESTS, ROUNDS, BURST, BURSTS, CORES = 20, 25, 100, 3, 2
SOLUTION = "print(sum(map(int, input().split())))\n"
# Six seconds in all.
SLOW_SOLUTION = f"import time\nwhile time.process_time() < 0.3: pass\n{SOLUTION}"
# It sleeps for almost as long as a test may last, and passes.
SLEEPER, SLEEPERS = f"import time\ntime.sleep(2.8)\n{SOLUTION}", 4
IMPORTS = 3
STUDENTS = 2000
IDLE_S = 30
STORED = 20_000
SLOW_SOURCES, SLOW_READERS = 24, 4


class Bench:
    """A site with the problem in it, and that problem's files for running by hand."""

    def __init__(self, folder: Path, admin: Visitor, pid: int, settings: dict[str, str]) -> None:
        self.folder, self.admin, self.url, self.pid = folder, admin, admin.url, pid
        self.environment = {"CAIRN_DATA": str(folder / "data"), **settings}
        tests = folder / "sum/data/secret"
        tests.mkdir(parents=True)
        (folder / "sum/problem.yaml").write_text("name: Sum\n")
        (folder / "sum/.timelimit").write_text("1\n")
        (folder / "solution.py").write_text(SOLUTION)
        for number in range(TESTS):
            (tests / f"{number:02}.in").write_text(f"{number} 1\n")
            (tests / f"{number:02}.ans").write_text(f"{number + 1}\n")
        admin.wait_until_gone("/problems/", "being built")
        self.run(*CAIRN, "import", str(folder / "sum"), "--publish")
        self.token = self.run(*CAIRN, "token", "admin").strip()
        self.client = Visitor(self.url)

    def run(self, *command: str) -> str:
        return subprocess.check_output(command, env=self.environment, text=True)

    def populate(self, *words: object) -> str:
        root = str(Path(__file__).resolve().parents[1])
        self.environment["PYTHONPATH"] = root
        return self.run(sys.executable, "-m", "benchmarks.population", *map(str, words))

    def by_hand(self) -> None:
        for given in sorted(self.folder.glob("sum/data/secret/*.in")):
            with given.open() as stdin:
                output = subprocess.check_output(
                    [sys.executable, self.folder / "solution.py"], stdin=stdin
                )
            assert output == given.with_suffix(".ans").read_bytes()

    def submit(self, source: str = SOLUTION, language: str = "python", token: str = "") -> int:
        body = json.dumps({"problem": "sum", "source": source, "language": language}).encode()
        bearer = f"Bearer {token or self.token}"
        reply = self.client.ask("/api/v1/submissions", body, Authorization=bearer)
        return int(json.loads(reply)["id"])

    def wait_for(self, number: int) -> None:
        reply = self.client.ask(
            f"/api/v1/submissions/{number}?wait=120", Authorization=f"Bearer {self.token}"
        )
        assert json.loads(reply)["verdict"] == "AC", reply

    def round_trip(self) -> None:
        self.wait_for(self.submit())


@contextmanager
def bench(**settings: str) -> Iterator[Bench]:
    with (
        tempfile.TemporaryDirectory() as folder,
        served(f"{folder}/data", **settings) as (admin, pid),
    ):
        yield Bench(Path(folder), admin, pid, settings)


def seconds_for(work: Callable[[], object]) -> float:
    time.sleep(0.1)  # For the site to be idle again.
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def ratio(
    name: str,
    ours: Callable[[], object],
    theirs: Callable[[], object],
    at_most: float,
    rounds: int = ROUNDS,
) -> Figure:
    ours()
    pairs = [(seconds_for(ours), seconds_for(theirs)) for _ in range(rounds)]
    detail = " against ".join(f"{1000 * median(side):.0f} ms" for side in zip(*pairs, strict=True))
    return Figure(name, median(own / other for own, other in pairs), at_most, detail)


def throughput(site: Bench) -> Figure:
    with ThreadPoolExecutor(CORES) as pool:

        def burst() -> None:
            for number in list(pool.map(lambda _: site.submit(), range(BURST))):
                site.wait_for(number)

        def by_hand() -> None:
            list(pool.map(lambda _: site.by_hand(), range(BURST)))

        return ratio(f"{BURST} submissions on both cores / by hand", burst, by_hand, 0.25, BURSTS)


def family_of(pid: int) -> list[int]:
    lists = (each.read_text().split() for each in Path(f"/proc/{pid}/task").glob("*/children"))
    return [
        pid,
        *(each for children in lists for child in children for each in family_of(int(child))),
    ]


def idle(site: Bench) -> Iterator[Figure]:
    def cpu_s() -> float:
        stats = (Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in pids)
        return sum(int(each[11]) + int(each[12]) for each in stats) / os.sysconf("SC_CLK_TCK")

    time.sleep(2)
    pids = family_of(site.pid)
    before = cpu_s()
    time.sleep(IDLE_S)
    yield Figure("idle, percent of a core", 100 * (cpu_s() - before) / IDLE_S, 2)
    rollups = (Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in pids)
    kib = sum(int(each.partition("\nPss:")[2].split()[0]) for each in rollups)
    yield Figure("idle, MiB (PSS)", kib / 1024, 500, f"{len(pids)} processes")


def on_broker(name: str, **settings: str) -> Iterator[Figure]:
    with bench(**settings) as site:
        yield ratio(f"{name}: POST to verdict / by hand", site.round_trip, site.by_hand, 0.25)
        yield throughput(site)
        yield from idle(site)


def with_more_stored() -> Iterator[Figure]:
    with bench() as small, bench() as large:
        small.populate("history", STORED)
        large.populate("history", 10 * STORED)
        yield ratio(
            f"{10 * STORED} stored / {STORED}", large.round_trip, small.round_trip, 1.1, 4 * ROUNDS
        )


def in_a_rush() -> Iterator[Figure]:
    with bench() as site:
        site.round_trip()
        yield from rush.figures(site.url, site.populate("users", rush.USERS).split(), SOLUTION)


def slow_round_trip(site: Bench, token: str = "") -> None:
    site.wait_for(site.submit(SLOW_SOLUTION, token=token))


def sharing() -> Iterator[Figure]:
    with bench() as two, bench(CAIRN_WORKERS="1") as one:
        sides = (partial(slow_round_trip, each) for each in (two, one))
        yield ratio("one slow submission / on one worker", next(sides), next(sides), 0.6, 3)


def among_sleepers() -> Iterator[Figure]:
    with bench() as site:
        names = ("honest", *(f"sleeper{number}" for number in range(SLEEPERS)))
        honest, *sleepers = (site.run(*CAIRN, "token", x, "--create").strip() for x in names)
        idle_s = seconds_for(partial(slow_round_trip, site))
        for number in range(5):
            for each in sleepers:
                site.submit(f"{SLEEPER}# {number}", token=each)
        busy_s = seconds_for(partial(slow_round_trip, site, honest))
        detail = f"{busy_s:.1f} s against {idle_s:.1f} s"
        yield Figure("a slow submission among sleepers / idle", busy_s / idle_s, 4, detail)


def start_import(site: Bench, slug: str) -> Callable[[], bool]:
    """Uploads the problem with a slow solution. Returns a way to ask whether that is done."""
    with zipfile.ZipFile(content := io.BytesIO(), "w") as package:
        for path in (site.folder / "sum").rglob("*"):
            package.write(path, path.relative_to(site.folder / "sum"))
        package.writestr("submissions/accepted/slow.py", SLOW_SOLUTION)
    head = f'--cut\r\nContent-Disposition: form-data; name="file"; filename="{slug}.zip"\r\n\r\n'
    body = head.encode() + content.getvalue() + b"\r\n--cut--\r\n"
    ask = partial(site.client.ask, Authorization=f"Bearer {site.token}")
    reply = ask("/api/v1/imports", body, **{"Content-Type": "multipart/form-data; boundary=cut"})
    return lambda: bool(json.loads(ask(f"/api/v1/imports/{json.loads(reply)['id']}"))["is_done"])


def beside_a_long_job() -> Iterator[Figure]:
    with bench(CAIRN_WORKERS="1") as site:
        names, waits = (f"copy{number}" for number in range(2 * IMPORTS)), []

        def importing(meanwhile: Callable[[], object]) -> None:
            is_done = start_import(site, next(names))
            while not is_done():
                meanwhile()

        busy = partial(importing, lambda: waits.append(seconds_for(site.round_trip)))
        alone = partial(importing, lambda: time.sleep(0.1))
        times = [seconds_for(busy) / seconds_for(alone) for _ in range(IMPORTS)]
        yield Figure("an import among submissions / alone", median(times), None)
        detail = f"the median of {len(waits)} is {median(waits):.2f} s"
        yield Figure("a verdict meanwhile, longest, s", max(waits), None, detail)


def large_class() -> Iterator[Figure]:
    with bench() as site:
        class_id, assignment_id = site.populate("class", STUDENTS).split()
        assignment = f"/classes/assignments/{assignment_id}"
        for name, page, at_most_s in (
            ("an assignment's gradebook", f"{assignment}/gradebook/", 0.5),
            ("the class's", f"/classes/{class_id}/gradebook/", 0.5),
            ("its CSV file", f"/classes/{class_id}/gradebook.csv", None),
        ):
            times = [seconds_for(partial(site.admin.ask, page)) for _ in range(5)]
            yield Figure(f"{STUDENTS} students: {name}, s", median(times), at_most_s)
        report = partial(site.admin.wait_until_gone, f"{assignment}/similarity/", "<progress")
        yield Figure(f"{STUDENTS} students: similarity, s", seconds_for(report), None)


def beside_slow_text() -> Iterator[Figure]:
    """Pygments would need minutes for each of these sources."""
    with bench() as site, ThreadPoolExecutor(SLOW_READERS) as pool:
        sources = (f"a{number}" + "\n" * 31_000 + ";" for number in range(SLOW_SOURCES))
        pages = [f"/submissions/{site.submit(each, 'cpp')}/" for each in sources]
        site.round_trip()
        read = partial(site.client.ask, "/problems/sum/")
        read()
        own = [pool.submit(seconds_for, partial(site.admin.ask, page)) for page in pages]
        others = []
        while not all(each.done() for each in own):
            others.append(seconds_for(read))
        yield Figure("a slow source's page, longest, s", max(each.result() for each in own), None)
        yield Figure("other pages meanwhile, longest, s", max(others), 1, f"{len(others)} pages")


PARTS: dict[str, Callable[[], Iterator[Figure]]] = {
    "redis": lambda: on_broker("Redis"),
    # With nothing on PATH, no Redis is found.
    "embedded": lambda: on_broker("embedded", PATH="/nonexistent"),
    "rush": in_a_rush,
    "sharing": sharing,
    "sleepers": among_sleepers,
    "long": beside_a_long_job,
    "class": large_class,
    "stored": with_more_stored,
    "slow": beside_slow_text,
}

if __name__ == "__main__":
    sys.exit(print_figures(each for name in sys.argv[1:] or PARTS for each in PARTS[name]()))
