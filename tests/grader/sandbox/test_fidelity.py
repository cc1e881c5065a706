"""An honest program prints the same bytes and ends with the same status as under plain Python."""

import functools
import re
import shutil
import signal
import subprocess
import sys
import tempfile
from dataclasses import replace

import pytest

from grader.grade import grade
from problems.build import builder
from problems.packages.finder import open_problem
from tests.support.factories import FIXTURES
from tests.support.modes import IS_ROOT, LIKE_DOCKER, Judge, Mode

PROGRAMS = sorted((FIXTURES / "honest").glob("*/*.py"))
INPUT = FIXTURES / "honest/input.txt"
IDIOMS = sorted((FIXTURES / "idioms/submissions").glob("*/*.py"))
FOLDER_VERDICTS = {
    "accepted": "AC",
    "wrong_answer": "WA",
    "time_limit_exceeded": "TLE",
    "run_time_error": "RTE",
}
STATED_SETTINGS = {
    "LANG": "C.UTF-8",
    "TZ": "UTC",
    "PYTHONUTF8": "1",
    "PYTHONHASHSEED": "0",
    "PYTHONINTMAXSTRDIGITS": "0",
    "OPENBLAS_NUM_THREADS": "1",
}
WITH_STATED_STACK = ["sh", "-c", 'ulimit -S -s 262144 && ulimit -c 0 && exec "$0" "$@"']
# The tests' own Python has numpy; the second mode is the one with the least to work with.
MODES = [Mode(as_root=IS_ROOT, own_python=True), LIKE_DOCKER]


def name_of(path):
    return f"{path.parent.name}/{path.stem}"


@functools.cache
def run_plainly(python, program):
    with tempfile.TemporaryDirectory() as folder, INPUT.open("rb") as stdin:
        shutil.copy(program, f"{folder}/solution.py")
        command = [*WITH_STATED_STACK, python, "solution.py"]
        done = subprocess.run(
            command,
            stdin=stdin,
            capture_output=True,
            cwd=folder,
            env=STATED_SETTINGS,
            timeout=60,
            # A shell ignores it in what it starts in the background, as these tests may be.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
    return done.returncode, done.stdout


@pytest.fixture(scope="module", params=MODES, ids=str)
def judge(request):
    chosen = request.config.getoption("--python") if request.param.own_python else None
    with Judge(request.param, python=chosen) as started:
        shutil.copy(INPUT, started.folder)
        (started.folder / INPUT.name).chmod(0o644)
        yield started


@pytest.mark.parametrize("program", PROGRAMS, ids=name_of)
def test_an_honest_program_behaves_as_under_plain_python(judge, program):
    source = program.read_text()
    status, stdout = run_plainly(judge.python, program)
    run = judge.ask("run", source=source, stdin=str(judge.folder / INPUT.name))
    assert (run["status"], bytes.fromhex(run["stdout"])) == (status, stdout), run["stderr"]


@pytest.mark.parametrize("program", PROGRAMS, ids=name_of)
def test_the_program_is_no_mere_crash_under_plain_python(program):
    declared = re.match(r"# status: (-?\d+)", program.read_text())
    assert run_plainly(sys.executable, program)[0] == (int(declared[1]) if declared else 0)


@pytest.mark.parametrize("path", IDIOMS, ids=name_of)
def test_an_idiom_gets_the_verdict_of_its_folder(slot_of_each_python, tmp_path, path):
    definition = open_problem(str(FIXTURES / "idioms"), tmp_path)
    (solver,) = (each for each in definition.solvers if each.name == f"{name_of(path)}.py")
    task, expected = builder.task_of(definition), FOLDER_VERDICTS[solver.label]
    if expected == "TLE":
        # These never end, so a longer limit would only make the test slower.
        task = replace(task, limits=replace(task.limits, time_ms=100))
    assert grade(slot_of_each_python, task, solver.program).verdict == expected
