import os
import signal
import threading
from contextlib import ExitStack

import pytest

from grader.grade import grade
from grader.results import Raised
from grader.sandbox.inside.protocol import REPORT_FD
from grader.sandbox.process import Sandbox
from grader.slot import ATTEMPTS, Slot
from grader.tasks import Limits, Program, Task
from grader.verdicts import Cause
from tests.support import needs
from tests.support.factories import DOUBLER, grade_source
from tests.support.modes import Judge, Mode
from tests.support.processes import descendants, status_of, wait_until
from tests.support.world import World

IN_A_THREAD = "import threading\ndef work():\n    {}\nthreading.Thread(target=work).start()\n"
SPIN = "import time\nwhile time.process_time() < {}: pass\n"


@pytest.mark.parametrize(
    ("source", "verdict", "cause"),
    [
        (DOUBLER, "AC", Cause.NONE),
        ("print(41)", "WA", Cause.NONE),
        ("while True: pass", "TLE", Cause.CPU_TIME),
        ("import time; time.sleep(60)", "TLE", Cause.WALL_TIME),
        ("import os; os.kill(os.getpid(), 19)", "TLE", Cause.WALL_TIME),
        ("x = []\nwhile True: x.append(b'x' * 100_000)", "MLE", Cause.PEAK_MEMORY),
        (f"len(b'x' * (60 << 20))\n{DOUBLER}", "MLE", Cause.PEAK_MEMORY),
        ("[0] * 10**15", "MLE", Cause.ALLOCATION),
        ("import numpy; numpy.zeros(10**15)", "MLE", Cause.ALLOCATION),
        (IN_A_THREAD.format("[0] * 10**15"), "MLE", Cause.ALLOCATION),
        (
            "import sys\nsys.setrecursionlimit(10**9)\nf = lambda: f()\nf()",
            "MLE",
            Cause.PEAK_MEMORY,
        ),
        (IN_A_THREAD.format("[0] * 10**15") + "[][0]", "MLE", Cause.ALLOCATION),
        (f"try: [0] * 10**15\nexcept MemoryError: {DOUBLER}", "AC", Cause.NONE),
        (f"import numpy; untouched = numpy.zeros(10**8)\n{DOUBLER}", "AC", Cause.NONE),
        ("while True: print('x' * 1000)", "OLE", Cause.OUTPUT),
        ("while True:\n    try: print('x' * 9999)\n    except OSError: pass", "OLE", Cause.OUTPUT),
        (
            f"import sys\nfor _ in range(30): sys.stderr.write('x' * 2**20)\n{DOUBLER}",
            "AC",
            Cause.NONE,
        ),
        (f"import sys; print('MemoryError', file=sys.stderr)\n{DOUBLER}", "AC", Cause.NONE),
        (f"{DOUBLER}raise ValueError('MemoryError')", "RTE", Cause.EXCEPTION),
        ("f = lambda: f()\nf()", "RTE", Cause.EXCEPTION),
        ("exec('if')", "RTE", Cause.EXCEPTION),
        (f"{DOUBLER}exit(3)", "RTE", Cause.EXIT_STATUS),
        ("import ctypes; ctypes.string_at(0)", "RTE", Cause.SIGNAL),
        ("import os; os.kill(os.getpid(), 9)", "RTE", Cause.SIGNAL),
    ],
)
def test_a_verdict_names_the_real_cause(slot, source, verdict, cause):
    result = grade_source(slot, source, time_ms=500, output_mib=1)
    assert (result.verdict, result.tests[0].ending.cause) == (verdict, cause)


def test_a_line_made_to_stall_a_pattern_is_just_graded(slot):
    source = f"x = '{'from ' * 50_000}'\n# numpy\n{DOUBLER}"
    assert grade_source(slot, source).verdict == "AC"


def test_cpu_time_is_added_up_over_threads(slot):
    source = (
        "import hashlib, threading, time\n"
        "def work():\n"
        "    while time.thread_time() < 0.2: hashlib.sha256(bytes(1 << 20))\n"
        f"for _ in range(4): threading.Thread(target=work).start()\n{DOUBLER}"
    )
    assert grade_source(slot, source, time_ms=500).tests[0].ending.cause is Cause.CPU_TIME


def test_time_and_memory_are_those_of_each_test_alone(slot):
    source = f"n = int(input())\nx = b'x' * (n << 20)\n{SPIN.format('n / 100')}print(n)"
    large, small = grade_source(slot, source, tests=[("30", "30"), ("0", "0")]).tests
    assert large.cpu_ms >= 300 > small.cpu_ms
    assert 28 << 10 < large.memory_kib - small.memory_kib < 32 << 10


def test_the_output_cap_allows_for_a_large_answer(slot):
    tests = [("", "7\n" * 2_000_000)]
    assert (
        grade_source(slot, "print('7 \\n' * 2_000_000)", tests=tests, output_mib=1).verdict == "AC"
    )


def test_output_may_reach_the_limit_but_not_pass_it(slot):
    sources = [f"print('42'.ljust({size - 1}))" for size in (1 << 20, (1 << 20) + 1)]
    assert [grade_source(slot, each, output_mib=1).verdict for each in sources] == ["AC", "OLE"]


def test_an_exception_is_reported_with_the_solutions_own_line(slot):
    source = "import json\nclass Oops(KeyError): pass\ndef f():\n    json.loads('')\nf()"
    result = grade_source(slot, source).tests[0]
    assert result.ending.exception == Raised("ValueError", 4)
    assert result.stderr.startswith(
        'Traceback (most recent call last):\n  File "solution.py", line 5'
    )


def test_a_dead_thread_is_reported_beside_the_verdict(slot):
    for rest, verdict in ((DOUBLER, "AC"), ("", "WA")):
        result = grade_source(slot, IN_A_THREAD.format("1 / 0") + rest).tests[0]
        assert result.verdict == verdict
        assert result.ending.describe() == "A thread died of ZeroDivisionError on line 3."


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        ("x = 1\nprint 'a'", 2, "SyntaxError"),
        ("if 1:\n\tx = 1\n        y = 2", 3, "TabError"),
        ("x = 1\n\nreturn x", 3, "'return' outside function"),
        ("if 1:\n\xa0\xa0x = 1", 2, "no-break space"),
        ("print(“a”)", 1, "invalid character"),
        ("x = " + "-" * 100_000 + "1", 0, "nested too deeply"),
    ],
    ids=["syntax", "tabs", "after-parsing", "no-break-space", "curly-quotes", "nesting"],
)
def test_a_syntax_error_is_a_compile_error_with_its_line(slot, source, line, words):
    result = grade_source(slot, source)
    assert (result.verdict, result.tests, result.compile_error.line) == ("CE", (), line)
    assert words in result.compile_error.message


def test_the_first_failure_ends_the_grading(slot):
    result = grade_source(slot, DOUBLER, tests=[("1", "2"), ("2", "5"), ("3", "6")])
    assert ([test.verdict for test in result.tests], result.score) == (["AC", "WA"], 0)


def test_a_task_without_tests_accepts_nothing(slot):
    assert grade(slot, Task((), Limits(1000, 64)), Program("python", DOUBLER)).verdict == "JE"


def test_hashes_repeat_in_every_sandbox_and_random_numbers_do_not(slot):
    source = (
        "import random, numpy\n"
        "print(hash('a'), list({*'abcdef'}), random.random(), numpy.random.rand(), sep='|')"
    )
    with Slot(slot.host) as other:
        outputs = [
            grade_source(each, source).tests[0].output.split("|") for each in (slot, slot, other)
        ]
    assert [len(set(column)) for column in zip(*outputs, strict=True)] == [1, 1, 3, 3]


@pytest.fixture
def runs(monkeypatch):
    """Counts the runs of the solution, and lets a test do something as each begins."""
    real_run = Sandbox.run

    def run(sandbox, command, *rest):
        if command.action == "script":
            run.count += 1
            run.before(sandbox)
        return real_run(sandbox, command, *rest)

    run.count, run.before = 0, lambda sandbox: None
    monkeypatch.setattr(Sandbox, "run", run)
    return run


def test_a_run_just_over_the_limit_is_tried_once_more(slot, runs):
    assert (grade_source(slot, SPIN.format(1.02) + DOUBLER, time_ms=1000).verdict, runs.count) == (
        "TLE",
        2,
    )


def test_the_second_try_counts(host, runs):
    runs.before = lambda box: (
        runs.count == 2 and box.folder.place([("solution.py", DOUBLER.encode())])
    )
    with Slot(host) as slot:
        assert grade_source(slot, SPIN.format(1.02) + DOUBLER, time_ms=1000).verdict == "AC"


def test_a_run_far_over_the_limit_is_not_tried_again(slot, runs):
    assert (grade_source(slot, "while True: pass", time_ms=100).verdict, runs.count) == ("TLE", 1)


TWO_THREADS = "import time\n" + IN_A_THREAD.format("time.sleep(1)") + DOUBLER


def run_in(sandbox):
    """Its second thread tells it from a fork that still waits for its run."""

    def found():
        below = descendants(sandbox.process.pid)
        return [each for each in below if status_of(each).get("Threads") == "2"]

    return wait_until(found, "the run had begun")[0]


@pytest.mark.parametrize(("deaths", "verdict"), [(1, "AC"), (ATTEMPTS, "JE")])
def test_a_sandbox_that_dies_is_replaced_and_the_user_is_never_blamed(host, runs, deaths, verdict):
    def kill_during_the_run(sandbox):
        def kill():
            os.kill(int(status_of(run_in(sandbox))["PPid"]), signal.SIGKILL)

        if runs.count <= deaths:
            threading.Thread(target=kill).start()

    runs.before = kill_during_the_run
    with Slot(host) as slot:
        result = grade_source(slot, TWO_THREADS)
    assert result.verdict == verdict
    assert ("warm interpreter died" in result.judge_error) == (verdict == "JE")


def test_a_run_that_something_else_killed_is_tried_again(host, runs):
    def kill_the_run(sandbox):
        def kill():
            os.kill(run_in(sandbox), signal.SIGKILL)

        if runs.count == 1:
            threading.Thread(target=kill).start()

    runs.before = kill_the_run
    with Slot(host) as slot:
        assert grade_source(slot, TWO_THREADS).verdict == "AC"


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("python", f"{'#' * 250_000}\nprint('escaped')"),
        ("c", "char a[1 << 20] = {1}; int main() {}"),
    ],
    ids=["placing-the-source", "compiling"],
)
def test_a_full_disk_is_a_judge_error(language, source):
    needs.language(language)
    with World() as world:
        small = world.folder / "small"
        small.mkdir()
        mount = f'mount -t tmpfs -o size=300k none {small} && exec "$@"'
        prefix = [
            needs.program("unshare"),
            "--map-current-user",
            "--keep-caps",
            "--mount",
            "sh",
            "-c",
            mount,
            "sh",
        ]
        Judge(Mode()).close()  # Skips where there are no namespaces to mount in.
        with Judge(Mode(), prefix=prefix, TMPDIR=str(small)) as judge:
            tests = [(world.names["input"], world.names["answer"])]
            request = {"tests": tests, "limits": {"time_ms": 1000, "memory_mib": 64}}
            result = judge.ask("grade", source=source, language=language, **request)
            afterwards = judge.ask("grade", source="print('escaped')", language="python", **request)
    assert (result["verdict"], afterwards["verdict"]) == ("JE", "AC")
    assert "No space left" in result["judge_error"]


def test_many_runs_leave_no_descriptor_and_a_closed_slot_no_folder(host):
    with Slot(host) as slot:
        grade_source(slot, DOUBLER)
        before = os.listdir("/proc/self/fd")
        for source in (DOUBLER, "1 / 0", "if", "while True: print('x' * 9999)") * 5:
            grade_source(slot, source, output_mib=1)
        assert len(os.listdir("/proc/self/fd")) <= len(before)
        (sandbox,) = slot.sandboxes.values()
    assert not sandbox.folder.path.exists()


def test_a_judge_with_many_files_open_grades_and_hands_none_on(host, tmp_path):
    source = (
        "import os\n"
        "for number in range(3, 200):\n"
        "    try: os.fstat(number); print(number)\n"
        "    except OSError: pass\n"
    )
    with ExitStack() as opened:
        # Each new sandbox gets the lowest free descriptors, so these pass over the ones runs use.
        while opened.enter_context(open(os.devnull)).fileno() < REPORT_FD - 8:
            pass
        for _ in range(10):
            with Slot(host, tmp_path) as slot:
                assert grade_source(slot, source, tests=[("", f"{REPORT_FD}")]).verdict == "AC"
            opened.enter_context(open(os.devnull))
