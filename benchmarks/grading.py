"""The engine, with every layer on, beside the same interpreter started cold with no sandbox.

.venv/bin/python -m benchmarks.grading
"""

import os
import resource
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median

from benchmarks import exercises, isolate
from benchmarks.report import Figure, print_figures
from benchmarks.site import CAIRN
from grader.checking.comparisons import TokenChecker
from grader.grade import grade
from grader.languages.toolchains import WARM_PYTHON
from grader.results import Grade, TestResult
from grader.sandbox.detect import detect_host
from grader.slot import Slot
from grader.tasks import Limits, Program, Task, Test
from grader.verdicts import Verdict

ROUNDS = 15
SUM = "input()\nprint(sum(map(int, input().split())))\n"
NUMPY_SUM = "import numpy as np\ninput()\nprint(np.array(input().split(), dtype=int).sum())\n"
BUSY_SUM = "def work():\n    x = 0\n    for i in range({}): x = (x + i * i) % 1009\nwork()\n" + SUM
OUTPUT_BYTES = 50_000_000
LONG_RUN_TESTS = 10_000
MAX_TESTS, COMMAND_TESTS = 101, 401


def small_test(folder: Path, number: int) -> Test:
    test = Test(str(number), folder / f"{number}.in", folder / f"{number}.ans")
    test.input.write_text(f"3\n1 2 {number}\n")
    test.answer.write_text(f"{3 + number}\n")
    return test


class Bench:
    def __init__(self, slot: Slot, folder: Path) -> None:
        self.slot = slot
        self.folder = folder
        # All different, because the engine runs a repeated test only once.
        self.tests = tuple(small_test(folder, number) for number in range(MAX_TESTS))
        # A bare environment: the project's own has start-up files that would flatter the ratios.
        interpreter = slot.host.interpreter
        bare = [interpreter.executable, "-m", "venv", "--without-pip", str(folder / "bare")]
        subprocess.run(bare, check=True)
        (packages,) = folder.glob("bare/lib/*/site-packages")
        (packages / "numpy").symlink_to(interpreter.numpy_folder)

    def cold(self, source: str, count: int) -> None:
        script = self.folder / "solution.py"
        script.write_text(source)
        for test in self.tests[:count]:
            with test.input.open("rb") as stdin:
                output = subprocess.check_output(
                    [self.folder / "bare/bin/python", script],
                    stdin=stdin,
                    env={"LANG": "C.UTF-8", "OPENBLAS_NUM_THREADS": "1"},
                )
            assert output.split() == test.answer.read_bytes().split()

    def graded(
        self, source: str, count: int, on_result: Callable[[TestResult], None] | None = None
    ) -> Grade:
        task = Task(self.tests[:count], Limits(10_000, 256))
        result = grade(self.slot, task, Program("python", source), on_result)
        assert result.verdict is Verdict.AC and len(result.tests) == count, result
        return result


def seconds(action: Callable[..., object], *arguments: object) -> float:
    started = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - started


def each_test_s(bench: Bench, source: str) -> float:
    more_s = seconds(bench.graded, source, MAX_TESTS) - seconds(bench.graded, source, 1)
    return more_s / (MAX_TESTS - 1)


def one_more_test(bench: Bench, name: str, source: str, at_most: float | None) -> Figure:
    bench.graded(source, 1)
    bench.cold(source, 1)
    rounds = [
        (each_test_s(bench, source), seconds(bench.cold, source, 10) / 10) for _ in range(ROUNDS)
    ]
    ours_ms, cold_ms = (median(column) * 1000 for column in zip(*rounds, strict=True))
    ratio = median(ours / cold for ours, cold in rounds)
    return Figure(name, ratio, at_most, f"{ours_ms:.2f} ms against {cold_ms:.1f} ms")


def through_the_command(bench: Bench) -> Figure:
    (solution := bench.folder / "sum.py").write_text(SUM)
    for count in (1, COMMAND_TESTS):
        (tests := bench.folder / f"of-{count}/data/secret").mkdir(parents=True)
        (tests.parents[1] / "problem.yaml").write_text("name: Sum\n")
        (tests.parents[1] / ".timelimit").write_text("1\n")
        for number in range(count):
            small_test(tests, number)

    def graded(count: int) -> None:
        command = [*CAIRN, "grade", str(bench.folder / f"of-{count}"), str(solution)]
        subprocess.run(command, check=True, capture_output=True)

    ratios = [
        (seconds(graded, COMMAND_TESTS) - seconds(graded, 1))
        / (COMMAND_TESTS - 1)
        / (seconds(bench.cold, SUM, 30) / 30)
        for _ in range(ROUNDS // 2)
    ]
    return Figure("  through `cairn grade`", median(ratios), 0.18)


def against_isolate(bench: Bench) -> Figure:
    with isolate.box(bench.slot.host.interpreter, bench.folder / "bare/bin/python", SUM) as run:
        rounds = [
            (each_test_s(bench, SUM), sum(seconds(run, each) for each in bench.tests[:10]) / 10)
            for _ in range(ROUNDS)
        ]
    ours_ms, theirs_ms = (median(column) * 1000 for column in zip(*rounds, strict=True))
    detail = f"{ours_ms:.2f} ms against {theirs_ms:.1f} ms"
    return Figure("  of its cost under isolate", median(x / y for x, y in rounds), 0.2, detail)


def children_cpu_s() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def a_second_of_work(bench: Bench) -> Iterator[Figure]:
    trial = 10_000_000
    source = BUSY_SUM.format(round(trial / seconds(bench.cold, BUSY_SUM.format(trial), 1)))
    wall_ratios, cpu_ratios = [], []
    # Twice the rounds, since the difference looked for is smaller than a shared machine's noise.
    for _ in range(2 * ROUNDS):
        cpu_before_s = children_cpu_s()
        cold_s = seconds(bench.cold, source, 1)
        cold_cpu_s = children_cpu_s() - cpu_before_s
        results: list[TestResult] = []
        wall_ratios.append(seconds(bench.graded, source, 1, results.append) / cold_s)
        cpu_ratios.append(results[0].cpu_ms / 1000 / cold_cpu_s)
    spread = f"rounds from {min(wall_ratios):.2f} to {max(wall_ratios):.2f}"
    yield Figure("a second of computing, of the baseline", median(wall_ratios), 1.03, spread)
    error = median(cpu_ratios) - 1
    yield Figure("  its reported CPU time, off by", abs(error), 0.05, f"{error:+.1%}")


def comparing(folder: Path) -> Iterator[Figure]:
    """One-digit tokens, which are the most that 50 MB can hold."""
    line = b"1 2 3 4 5 6 7 8 9 0\n"
    lines = OUTPUT_BYTES // len(line)
    answer, output = folder / "large.ans", folder / "large.out"
    answer.write_bytes(line * lines)

    def compare() -> None:
        with output.open("rb") as ours, answer.open("rb") as theirs:
            assert TokenChecker().accepts(ours, theirs)

    peak_bytes = 0
    respaced = line.replace(b" ", b"  ", 3).replace(b"\n", b" \r\n")
    for name, own_line, at_most_s in (("equal", line, 1), ("respaced", respaced, 3)):
        output.write_bytes(own_line * lines)
        median_s = median(seconds(compare) for _ in range(3))
        yield Figure(f"comparing 50 MB, {name}, seconds", median_s, at_most_s)
        tracemalloc.start()
        compare()
        peak_bytes = max(peak_bytes, tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    yield Figure("  extra memory, MiB", peak_bytes / (1 << 20), 64)


def holdings(pid: int) -> tuple[int, int]:
    """A process's private resident KiB and its descriptors."""
    fields = dict(
        line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines()
    )
    try:
        descriptors = len(os.listdir(f"/proc/{pid}/fd"))
    except PermissionError:
        # Only root may look into a warm interpreter. Its table's size would still show a leak.
        descriptors = int(fields["FDSize"])
    return int(fields["RssAnon"].split()[0]), descriptors


def a_long_run(bench: Bench) -> Iterator[Figure]:
    def run(tests: int) -> None:
        for _ in range(tests // 100):
            bench.graded(SUM, 100)

    run(1000)
    entry = bench.slot.sandboxes[WARM_PYTHON].process.pid
    warm = int(Path(f"/proc/{entry}/task/{entry}/children").read_text())
    processes = {"judge": os.getpid(), "warm interpreter": warm}
    # Twice, to tell a heap that is still settling from a leak.
    for stretch in ("10,000 tests", "10,000 more"):
        before = {name: holdings(pid) for name, pid in processes.items()}
        run(LONG_RUN_TESTS)
        after = {name: holdings(pid) for name, pid in processes.items()}
        for name, (kib, descriptors) in after.items():
            yield Figure(f"{stretch}: {name}, KiB more", kib - before[name][0], 0, f"{kib} KiB")
            yield Figure("  descriptors more", descriptors - before[name][1], 0)


def figures(bench: Bench) -> Iterator[Figure]:
    yield one_more_test(bench, "one more small test, of the baseline", SUM, 0.18)
    yield one_more_test(bench, "  when it imports numpy", NUMPY_SUM, 0.06)
    yield one_more_test(bench, "  when it ends by exit()", f"{SUM}exit()\n", 0.18)
    yield through_the_command(bench)
    if isolate.ISOLATE:
        yield against_isolate(bench)
    python = bench.folder / "bare/bin/python"
    yield from exercises.figures(bench.slot, bench.folder, python, lambda: each_test_s(bench, SUM))
    yield from a_second_of_work(bench)
    yield from a_long_run(bench)
    yield from comparing(bench.folder)


def main() -> int:
    host = detect_host(os.environ.get("CAIRN_PYTHON", ""))
    if not (host.namespaces and host.landlock_version):
        sys.exit(f"this benchmark needs every layer, and here there are: {', '.join(host.layers)}")
    print(f"CPython {host.interpreter.version_text}, with {', '.join(host.layers)}")
    with Slot(host) as slot, tempfile.TemporaryDirectory() as folder:
        return print_figures(figures(Bench(slot, Path(folder))))


if __name__ == "__main__":
    sys.exit(main())
