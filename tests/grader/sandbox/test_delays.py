"""A host that holds a program up never decides its verdict."""

import dataclasses
import os
import signal
import subprocess
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from grader import compiler, runner
from grader.grade import grade
from grader.sandbox import queries
from grader.sandbox.errors import CannotSandbox, SandboxError
from grader.slot import Slot
from grader.tasks import CustomChecker, Limits, Program, Task, Test
from tests.support import needs
from tests.support.factories import DOUBLER, grade_source, write_files
from tests.support.modes import IS_ROOT, Judge, Mode
from tests.support.processes import descendants, status_of, wait_until

C_DOUBLER = '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d", 2 * n); }\n'
# These keep the compiler busy for long enough to be found.
SLOW_TO_COMPILE = f"#include <iostream>\n{C_DOUBLER}"
SLOW_TO_LINK = f"char stored[100 << 20] = {{1}};\n{SLOW_TO_COMPILE}"
ENDLESS_TO_COMPILE = '__asm__(".rept 100000\\n.rept 100000\\n.endr\\n.endr");'
SLOW_TO_CHECK = f"{DOUBLER}def unused():\n" + "  a = [b + 1 for b in a]\n" * 9000
SPIN = "import time\nwhile time.process_time() < 0.15: pass\n"
# The wall limit that goes with it is 1.6 s.
TIME_MS = 300


@pytest.fixture
def own_slot(host):
    with Slot(host) as slot:
        yield slot


@pytest.fixture
def compile_limits(monkeypatch):
    def set_to(**limits):
        changed = dataclasses.replace(compiler.COMPILE_LIMITS, **limits)
        monkeypatch.setattr(compiler, "COMPILE_LIMITS", changed)

    return set_to


def send(number, pids):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)


def processes_of(slot):
    found = {}
    for sandbox in list(slot.sandboxes.values()):
        found |= descendants(sandbox.process.pid) | {sandbox.process.pid: 0}
    return found


def runs_of(slot):
    warm_depth = int(slot.host.namespaces)
    return [pid for pid, depth in processes_of(slot).items() if depth > warm_depth]


def named(slot, name):
    return [pid for pid in runs_of(slot) if status_of(pid).get("Name") == name]


@contextmanager
def meddling(find, act, times=None):
    """Does something to each process that is found, or only to the first few."""
    done, met = threading.Event(), []

    def meddle():
        while len(met) != times and not done.wait(0.005):
            if pid := next((each for each in find() if each not in met), None):
                met.append(pid)
                with suppress(ProcessLookupError):
                    act(pid)

    (thread := threading.Thread(target=meddle)).start()
    try:
        yield met
    finally:
        done.set()
        thread.join()
    assert met, "nothing was found to hold up"


def stop(pid):
    os.kill(pid, signal.SIGSTOP)


def starve(pid):
    """Makes a process wait for a core until it is killed, at the cost of one busy process."""
    core = {max(os.sched_getaffinity(0))}

    def is_killed():
        pending = status_of(pid).get("ShdPnd")
        return pending is None or int(pending, 16) >> signal.SIGKILL - 1 & 1

    with subprocess.Popen(["timeout", "60", "sh", "-c", "while :; do :; done"]) as rival:
        try:
            for each in (pid, *wait_until(lambda: descendants(rival.pid), "the rival ran")):
                os.sched_setaffinity(each, core)
            os.sched_setscheduler(pid, os.SCHED_IDLE, os.sched_param(0))
            # Where sessions share a core evenly, the process's own priority is not enough.
            with suppress(FileNotFoundError):
                Path(f"/proc/{pid}/autogroup").write_text("19")
            wait_until(is_killed, "the starved process was killed")
        finally:
            rival.terminate()


def test_a_compiler_that_was_held_up_is_run_again(own_slot, compile_limits):
    needs.program("g++")
    compile_limits(wall_ms=3000)
    with meddling(lambda: named(own_slot, "cc1plus"), stop, times=1):
        assert grade_source(own_slot, SLOW_TO_COMPILE, "cpp").verdict == "AC"


def test_a_compiler_that_is_always_held_up_is_a_judge_error(own_slot, compile_limits):
    needs.program("g++")
    compile_limits(wall_ms=1000)
    with meddling(lambda: named(own_slot, "cc1plus"), stop) as met:
        result = grade_source(own_slot, SLOW_TO_COMPILE, "cpp")
    assert (result.verdict, len(met)) == ("JE", 3)
    assert "too busy" in result.judge_error


def test_a_compiler_that_gets_no_core_is_a_judge_error(own_slot, compile_limits, monkeypatch):
    needs.program("gcc")
    monkeypatch.setattr("grader.slot.ATTEMPTS", 1)
    compile_limits(wall_ms=400)
    with meddling(lambda: named(own_slot, "as"), starve):
        assert grade_source(own_slot, ENDLESS_TO_COMPILE, "c").verdict == "JE"


@pytest.mark.parametrize("language", ["python", "pypy"])
def test_a_syntax_check_that_is_always_held_up_is_a_judge_error(own_slot, compile_limits, language):
    needs.language(language)
    compile_limits(wall_ms=800)
    with meddling(lambda: runs_of(own_slot), stop):
        result = grade_source(own_slot, SLOW_TO_CHECK, language)
    assert (result.verdict, result.compile_error) == ("JE", None)


def test_a_source_that_blocks_the_compiler_is_a_compile_error(own_slot, compile_limits):
    if not own_slot.host.namespaces:
        pytest.skip("this host does not offer namespaces")
    compile_limits(wall_ms=1000)
    # The compiler waits to read what it has yet to write.
    result = grade_source(own_slot, '#include "/proc/self/fd/1"', needs.language("c"))
    assert (result.verdict, result.compile_error.message) == ("CE", "Compiling took too long.")


@pytest.mark.parametrize(
    ("stage", "number"),
    [("cc1plus", signal.SIGTERM), ("as", signal.SIGKILL), ("ld", signal.SIGKILL)],
)
def test_a_compiler_is_run_again_whichever_stage_was_killed(own_slot, stage, number):
    needs.program("g++")
    source = SLOW_TO_LINK if stage == "ld" else SLOW_TO_COMPILE
    with meddling(lambda: named(own_slot, stage), lambda pid: os.kill(pid, number), times=1):
        assert grade_source(own_slot, source, "cpp").verdict == "AC"


@pytest.mark.parametrize(
    "words", ["Killed signal terminated program cc1", "ld terminated with signal 9 [Killed]"]
)
def test_an_error_that_only_quotes_a_killed_compiler_is_a_compile_error(slot, words):
    source = f'#line 0 "gcc"\n#include <{words}>\n'
    assert grade_source(slot, source, needs.language("c")).verdict == "CE"


def solutions_of(slot):
    """Not the syntax check, which is over too soon to use this much."""

    def cpu_ns(pid):
        with suppress(OSError), open(f"/proc/{pid}/schedstat") as file:
            return int(file.read().split()[0])
        return 0

    return [pid for pid in runs_of(slot) if cpu_ns(pid) > 30e6]


def test_a_solution_that_was_held_up_is_run_again(own_slot):
    with meddling(lambda: solutions_of(own_slot), stop, times=1):
        assert grade_source(own_slot, SPIN + DOUBLER, time_ms=TIME_MS).verdict == "AC"


def test_a_solution_that_never_gets_a_core_is_a_judge_error(own_slot, monkeypatch):
    monkeypatch.setattr(runner, "WALL_EXTRA_MS", 0)
    monkeypatch.setattr(runner, "WALL_FACTOR", 0.3)
    monkeypatch.setattr("grader.slot.ATTEMPTS", 1)
    with meddling(lambda: solutions_of(own_slot), starve):
        assert grade_source(own_slot, "while True: pass", time_ms=1500).verdict == "JE"


def test_many_short_pauses_of_the_whole_sandbox_do_not_count(own_slot):
    def throttle(pid):
        paused = list(processes_of(own_slot))
        for _ in range(12):
            send(signal.SIGSTOP, paused)
            time.sleep(0.2)
            send(signal.SIGCONT, paused)
            time.sleep(0.005)

    source = f"import time\nwhile time.process_time() < 0.25: pass\n{DOUBLER}"
    with meddling(lambda: solutions_of(own_slot), throttle):
        assert grade_source(own_slot, source, time_ms=TIME_MS).verdict == "AC"


def test_a_solution_whose_judge_was_paused_is_run_again(tmp_path):
    # More than a pipe holds, so it waits for the judge.
    source = "import time\ntime.sleep(0.5)\nprint(*[' ' * 1000] * 3000, 42)"
    with Judge(Mode(as_root=IS_ROOT, own_python=True)) as judge:
        write_files(tmp_path, {"in": "", "ans": "42"})
        tests = [(str(tmp_path / "in"), str(tmp_path / "ans"))]
        limits = {"time_ms": TIME_MS, "memory_mib": 64}
        judge.send("grade", source=source, language="python", tests=tests, limits=limits)

        def is_asleep_in_its_run():
            deepest = [pid for pid, depth in descendants(judge.process.pid).items() if depth == 3]
            return any(status_of(pid).get("State", "").startswith("S") for pid in deepest)

        wait_until(is_asleep_in_its_run, "the solution ran")
        stop(judge.process.pid)
        time.sleep(2.5)
        os.kill(judge.process.pid, signal.SIGCONT)
        assert judge.reply()["verdict"] == "AC"


@pytest.mark.parametrize(
    "source",
    [
        "import os, signal\nos.kill(os.getpid(), signal.SIGSTOP)",
        "import time\nwhile True: time.sleep(1e-5)",
        "import os\nwhile True: os.sendfile(2, 0, 0, 1 << 20)",
    ],
    ids=["stopping", "napping", "flooding"],
)
def test_a_solution_that_holds_itself_up_is_too_slow(slot, monkeypatch, source):
    monkeypatch.setattr(runner, "WALL_EXTRA_MS", 0)
    tests = [("x" * (1 << 20), "")]
    assert grade_source(slot, source, tests=tests, time_ms=200).verdict == "TLE"


def test_a_solution_whose_interactor_was_held_up_is_run_again(own_slot, tmp_path, monkeypatch):
    monkeypatch.setattr(runner, "WALL_EXTRA_MS", 0)

    def pause(pid):
        stop(pid)
        time.sleep(2)
        os.kill(pid, signal.SIGCONT)

    source = f"{SPIN}print(21, flush=True)\nexit(42 if input() == '42' else 43)"
    interactor = CustomChecker(Program("python", source))
    write_files(tmp_path, {"in": "", "ans": ""})
    test = Test("1", tmp_path / "in", tmp_path / "ans", checker=interactor, kind_key="interactive")
    task = Task((test,), Limits(TIME_MS, 64))
    with meddling(lambda: solutions_of(own_slot), pause, times=1) as met:
        # On a busy host the interactor can end before it is found.
        for _ in range(5):
            assert grade(own_slot, task, Program("python", DOUBLER)).verdict == "AC"
            if met:
                break


def test_a_program_that_is_slow_to_describe_itself_is_asked_again(tmp_path, monkeypatch):
    monkeypatch.setattr(queries, "TIMEOUT_S", 0.5)
    slow_once = f"cd {tmp_path}; test -e asked && exec echo 1.0; touch asked; exec sleep 60"
    assert queries.reply_of(["sh", "-c", slow_once]) == "1.0\n"
    with pytest.raises(SandboxError, match="did not answer") as raised:
        queries.reply_of(["sleep", "60"])
    assert not isinstance(raised.value, CannotSandbox)
