"""Hosts that differ in their C library, their processor or their mounts."""

import io
import signal
import subprocess

import pytest

from grader import runner
from grader.languages import catalog
from grader.languages.runnable import Runnable
from grader.sandbox import syscalls
from grader.sandbox.inside import protocol
from grader.sandbox.profile import Profile
from grader.sandbox.runs import Command
from grader.slot import Slot
from grader.tasks import Limits
from tests.support import needs
from tests.support.factories import DOUBLER, grade_source, write_files
from tests.support.modes import IS_ROOT, LIKE_DOCKER, Judge, Mode

FORK_THEN_ABORT = """
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
int main() {
    int child = fork();
    if (!child) _exit(0);
    puts(child > 0 ? "forked" : "refused");
    fflush(stdout);
    abort();
}
"""
# The judge's temporary folder is mounted afresh, where only the judge sees it.
MOUNT_NOEXEC = 'mkdir t && mount -t tmpfs -o noexec none t && TMPDIR="$PWD/t" exec "$@"'
WITH_NOEXEC = ["unshare", "--mount", *([] if IS_ROOT else ["--map-current-user", "--keep-caps"])]
WITH_NOEXEC += ["sh", "-c", MOUNT_NOEXEC, "sh"]


def doubling(judge, source, language):
    folder = write_files(judge.folder, {"in": "21\n", "ans": "42\n"})
    tests = [(str(folder / "in"), str(folder / "ans"))]
    limits = {"time_ms": 2000, "memory_mib": 128}
    return judge.ask(
        "grade", source=source, language=needs.language(language), tests=tests, limits=limits
    )


@pytest.mark.parametrize(("scratch_mib", "said"), [(0, b"refused\n"), (1, b"forked\n")])
def test_with_musl_only_a_tool_may_fork_and_any_program_may_abort(
    slot, tmp_path, scratch_mib, said
):
    write_files(tmp_path, {"main.c": FORK_THEN_ABORT})
    subprocess.run([needs.program("musl-gcc"), "-static", "main.c"], cwd=tmp_path, check=True)
    files, command = (("main", tmp_path / "a.out"),), Command(protocol.EXEC, ("./main",))
    runnable = Runnable(Profile(scratch_mib=scratch_mib), files, command, 0)
    run = runner.run(slot, runnable, b"", Limits(2000, 64), output := io.BytesIO())
    assert (output.getvalue(), run.ending.exit_code) == (said, -signal.SIGABRT)


@pytest.mark.skipif(syscalls.number_of("fork") < 0, reason="this processor has no such call")
def test_the_warm_interpreter_may_fork_as_musl_does():
    edit = (
        "sandbox/inside/warm.py",
        "os.fork()",
        f"kernel.call('syscall', {syscalls.number_of('fork')})",
    )
    with Judge(LIKE_DOCKER, [edit]) as judge:
        assert doubling(judge, DOUBLER, "python")["verdict"] == "AC"


def test_a_run_that_leaves_no_task_for_the_next_fork_is_graded_all_the_same():
    edit = (
        "sandbox/inside/warm.py",
        "os.fork()",
        "os.read(self.failures, 1) if foreign else os.fork()",
    )
    with Judge(LIKE_DOCKER, [edit]) as judge:  # Reading the empty pipe fails with EAGAIN too.
        assert [doubling(judge, DOUBLER, "python")["verdict"] for _ in range(2)] == ["AC", "AC"]


@pytest.mark.parametrize("language", ["c", "cpp"])
def test_char_is_signed_where_the_compilers_default_is_not(host, tmp_path, monkeypatch, language):
    name = catalog.LANGUAGES[needs.language(language)].commands[0]
    as_on_arm = f'#!/bin/sh\nexec {needs.program(name)} -funsigned-char "$@"\n'
    (write_files(tmp_path, {f"bin/{name}": as_on_arm}) / "bin" / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"), prepend=":")
    source = '#include <stdio.h>\nint main() { char c = -1; printf("%d", c); }'
    with Slot(host) as slot:
        assert slot.toolchain(language).executable == str(tmp_path / "bin" / name)
        assert grade_source(slot, source, language, tests=[("", "-1")]).verdict == "AC"


@pytest.mark.parametrize("lacks", [(), ("namespaces",), ("landlock",)], ids=str)
def test_programs_run_although_the_temporary_folder_is_noexec(lacks):
    with Judge(Mode(as_root=IS_ROOT, lacks=lacks), prefix=WITH_NOEXEC) as judge:
        holds_no_more = "#include <fcntl.h>\n" + catalog.C.self_test.replace(
            "int n;", f"if (fcntl({protocol.PROGRAM_FD}, F_GETFD) >= 0) return 1; int n;"
        )
        assert doubling(judge, holds_no_more, "c")["verdict"] == "AC"
        assert doubling(judge, DOUBLER, "python")["verdict"] == "AC"


def test_a_host_that_runs_nothing_from_memory_either_is_told_the_cause_and_the_fix():
    # As with vm.memfd_noexec.
    edit = ("sandbox/streams.py", "copy = new_memfd()", "os.fchmod(copy := new_memfd(), 0o666)")
    with Judge(Mode(as_root=IS_ROOT), [edit], prefix=WITH_NOEXEC) as judge:
        error = doubling(judge, catalog.C.self_test, "c")["judge_error"]
    assert f"{judge.folder}/code/t is mounted noexec" in error
    assert "set TMPDIR" in error
