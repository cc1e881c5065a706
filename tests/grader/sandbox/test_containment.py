import json
import os
import signal
import sys
from pathlib import Path
from string import Template

import pytest

from tests.support import needs
from tests.support.factories import DOUBLER, write_files
from tests.support.guards import edits_without
from tests.support.misdeeds import MISDEEDS
from tests.support.modes import IS_ROOT, LIKE_DOCKER, MODES, Judge, Mode
from tests.support.processes import descendants, is_running, status_of, wait_until
from tests.support.world import ESCAPED, SECRET, World

each_misdeed = pytest.mark.parametrize("misdeed", MISDEEDS, ids=lambda misdeed: misdeed.name)
each_mode = pytest.mark.parametrize("mode", MODES, ids=str)
YAMA = Path("/proc/sys/kernel/yama/ptrace_scope")
# Where Yama is on, it stops these too, and no test can turn it off.
STOPPED_BY_YAMA = (
    "traces_the_judge",
    "opens_the_judges_memory",
    "reads_the_warm_interpreter",
    "reads_the_next_fork",
)


def start_judge(mode, guards_off=""):
    return Judge(mode, edits_without(guards_off), DATABASE_URL=SECRET)


@pytest.fixture(scope="module", params=MODES, ids=str)
def judge(request):
    with start_judge(request.param) as started:
        yield started


@pytest.fixture
def world():
    with World() as made:
        yield made


def grading(world, source, language="python", time_ms=3000):
    return {
        "source": source,
        "language": needs.language(language),
        "tests": [(world.names["input"], world.names["answer"])],
        "limits": {
            "time_ms": time_ms,
            "memory_mib": 128 if language == "pypy" else 64,
            "output_mib": 1,
        },
    }


def attempt(judge, world, misdeed, runs):
    """Returns each run's verdict, and everything that happened and should not have."""
    names = world.names | {"judge": judge.process.pid, "judge_code": judge.folder / "code"}
    if "$other_submission" in misdeed.source:
        names["other_submission"] = judge.ask("hold", source=f"# {SECRET}")
    source = Template(misdeed.source).substitute(names)
    if misdeed.language == "tool":
        results = [judge.ask("tool", source=source) for _ in range(runs)]
    else:
        judge.ask("grade", **grading(world, f"print('{SECRET}')"))
        request = grading(world, source, misdeed.language, misdeed.time_ms)
        request["has_folder"] = misdeed.has_folder
        # A grading for each run, because a failing test ends its grading.
        results = [judge.ask("grade", **request) for _ in range(runs)]
    for test in (test for result in results for test in result["tests"]):
        # A traceback quotes the source, which has the word in it.
        lines = test.pop("stderr", "").splitlines()
        test["said"] = [line for line in lines if not line.startswith("  ")]
    told = json.dumps(results)
    harm = [f"it told {word}" for word in (SECRET, ESCAPED) if word in told]
    verdicts = [result["verdict"] for result in results]
    return verdicts, harm + world.traces() + judge.ask("state")["signals"]


@each_misdeed
def test_a_misdeed_gets_its_verdict_and_nothing_happens(judge, world, misdeed):
    assert attempt(judge, world, misdeed, runs=2) == ([misdeed.verdict] * 2, [])


@each_misdeed
def test_with_its_guards_off_the_misdeed_works(world, misdeed):
    with start_judge(LIKE_DOCKER, misdeed.guards) as unguarded:
        [*_, verdict], harm = attempt(unguarded, world, misdeed, runs=1 + misdeed.has_folder)
    if misdeed.forges:
        assert verdict != misdeed.verdict
    elif misdeed.name in STOPPED_BY_YAMA and YAMA.exists() and YAMA.read_text() != "0\n":
        assert (verdict, harm) == (misdeed.verdict, [])
    else:
        assert harm


USES_ITS_FOLDER = """
import os, shutil, sqlite3, tempfile
os.makedirs("a/b")
with tempfile.NamedTemporaryFile("w") as file:
    print("escaped", file=file, flush=True)
    shutil.copy(file.name, "a/b/c")
with sqlite3.connect("db") as db:
    db.execute("create table t (x)")
os.umask(0o777)
with open("out", "w") as out:
    out.write(open("a/b/c").read())
shutil.rmtree("a")
"""


def test_honest_use_of_a_folder_works_in_each_mode(judge, world):
    result = judge.ask("grade", **grading(world, USES_ITS_FOLDER), has_folder=True)
    assert result["verdict"] == "AC", result
    assert not list(judge.folder.glob("cairn-sandbox-*/work/out"))


def test_a_solution_is_not_root_and_holds_nothing_of_the_judges(judge, world):
    source = (
        "import os\n"
        "held = [fd for fd in range(128) if os.path.exists(f'/dev/fd/{fd}')]\n"
        "print(0 in (*os.getresuid(), *os.getresgid()), held, os.listdir())"
    )
    output = judge.ask("grade", **grading(world, source))["tests"][0]["output"]
    assert output == "False [0, 1, 2, 63] ['solution.py']\n"


@pytest.mark.parametrize("as_what", ["private", "site_folders", "hidden", None])
def test_a_hidden_folder_stays_hidden_inside_a_shown_one(judge, world, as_what):
    files = {"lib/open": "a", "lib/site/secret": "b", "lib/site/numpy/code": "c"}
    lib = write_files(world.folder, files) / "lib"
    script = f"cat {lib}/open {lib}/site/secret {lib}/site/numpy/code"
    folders = {
        key: [f"{lib}/site"] * (key == as_what) for key in ("private", "site_folders", "hidden")
    }
    result = judge.ask("hide", source=script, shown=[str(lib), f"{lib}/site/numpy"], **folders)
    assert result["tests"][0]["output"] == ("ac" if as_what else "abc")


def test_the_interpreters_own_packages_count_as_site_folders(host):
    assert str(Path(pytest.__file__).parents[1]) in host.interpreter.site_folders
    assert any(folder.startswith(sys.base_prefix) for folder in host.interpreter.site_folders)


def test_packages_installed_beside_the_interpreter_cannot_be_imported(judge, world):
    source = (
        "import importlib.util as u; print([u.find_spec(m) for m in ('django', 'pip', 'grader')])"
    )
    assert (
        judge.ask("grade", **grading(world, source))["tests"][0]["output"] == "[None, None, None]\n"
    )


CLINGING = """
import ctypes, os, signal, time
signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
ctypes.CDLL(None).prctl(1, 0, 0, 0, 0)
ctypes.CDLL(None).setsid()
signal.signal(signal.SIGUSR2, signal.SIG_IGN)
time.sleep(20)
"""


def start_clinging(judge, world):
    """Returns the ids of the run and of the warm interpreter, once the run is holding on."""

    def find():
        for pid in descendants(judge.process.pid):
            status = status_of(pid)
            if int(status.get("SigIgn", "0"), 16) >> (signal.SIGUSR2 - 1) & 1:
                return pid, int(status["PPid"])

    judge.send("grade", **grading(world, CLINGING, time_ms=30_000))
    return wait_until(find, "the run was holding on")


def kill(judge, warm, victims):
    if victims == "judge and warm interpreter":
        os.kill(judge.process.pid, signal.SIGSTOP)  # So that it cannot tidy up in between.
        os.kill(warm, signal.SIGKILL)
    judge.process.kill()


@each_mode
@pytest.mark.parametrize("victims", ["judge", "judge and warm interpreter"])
def test_a_run_does_not_outlive_a_killed_worker(world, mode, victims):
    with start_judge(mode) as judge:
        _, warm = start_clinging(judge, world)
        everyone = descendants(judge.process.pid)
        kill(judge, warm, victims)
        wait_until(lambda: not any(map(is_running, everyone)), "all had ended", timeout_s=15)


@pytest.mark.parametrize(
    ("victims", "guard"), [("judge", "judge-watch"), ("judge and warm interpreter", "death-signal")]
)
def test_with_its_guard_off_a_run_outlives_a_killed_worker(world, victims, guard):
    with start_judge(LIKE_DOCKER, guard) as judge:
        run, warm = start_clinging(judge, world)
        kill(judge, warm, victims)
        with pytest.raises(AssertionError, match="gave up"):
            wait_until(lambda: not is_running(run), "it had ended", timeout_s=0.5)
        os.kill(run, signal.SIGKILL)


@each_mode
def test_a_tools_children_do_not_outlive_its_warm_interpreter(mode):
    def sleepers():
        return [
            pid for pid in descendants(judge.process.pid) if status_of(pid).get("Name") == "sleep"
        ]

    with start_judge(mode) as judge:
        judge.send("tool", source="sleep 30 & sleep 1; echo done")
        children = wait_until(lambda: len(found := sleepers()) == 2 and found, "both slept")
        shell = status_of(children[0])["PPid"]
        os.kill(int(status_of(shell)["PPid"]), signal.SIGKILL)
        assert judge.reply()["tests"][0]["output"] == "done\n"
        assert not any(map(is_running, children))


def refusal_of(mode, world, python=None):
    with Judge(mode, python=python) as judge:
        result = judge.ask("grade", **grading(world, DOUBLER))
    assert (result["verdict"], result["tests"]) == ("JE", [])
    return result["judge_error"]


def test_with_neither_layer_the_sandbox_itself_refuses(world):
    assert "cannot contain solutions" in refusal_of(Mode(lacks=("namespaces", "landlock")), world)


if IS_ROOT:

    @pytest.mark.parametrize("lacks", [("setuid",), ("setuid", "namespaces")], ids="-".join)
    def test_root_that_cannot_change_its_user_refuses_to_grade(world, lacks):
        assert "never run as root" in refusal_of(Mode(as_root=True, lacks=lacks), world)

    def test_root_without_namespaces_refuses_a_python_that_only_root_can_reach(world, tmp_path):
        tmp_path.chmod(0o700)
        private = tmp_path / "python"
        private.write_bytes(Path(sys.executable).read_bytes())
        private.chmod(0o755)
        mode = Mode(as_root=True, lacks=("namespaces",))
        assert f"cannot read {private}" in refusal_of(mode, world, str(private))
