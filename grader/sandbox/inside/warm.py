"""The warm interpreter: `python solution.py`, paused in its start-up hook, forking once a run.

A fork simply returns from the hook. CPython's own main then opens the script, runs it and handles
its ending, so none of that is imitated. Children can read this process's memory, so it is only
ever given descriptors and numbers.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _socket
import gc
import marshal
import os
import resource
import struct
import sys

from . import exception_report, fast_exit, kernel, prompts, protocol, syntax
from .lockdown import Lockdown
from .overhead import Overhead
from .rehearsal import rehearse, touch_pages
from .watchdog import Watcher

# The four streams, and perhaps a program.
DESCRIPTORS_ROOM = _socket.CMSG_SPACE(struct.calcsize("5i"))
REQUEST_BYTES = 8192
LOCKDOWN_FAILED = 125
# A fork that waits for its run: its process id, and the socket to it.
Spare = tuple[int, _socket.socket]


def preload_libraries(modules: list[str]) -> None:
    for module in modules:
        try:
            __import__(module)
        except Exception:
            continue
    sys.stdout.flush()
    sys.stderr.flush()
    # It seeds itself when it is imported, so every run would draw the same numbers.
    if generator := sys.modules.get("numpy.random"):
        os.register_at_fork(after_in_child=generator.seed)


def hand_over(spare: Spare, message: bytes, ancillary: list[tuple[int, int, bytes]]) -> bool:
    """Passes a request on to a fork. False if something has killed that meanwhile."""
    try:
        return bool(spare[1].sendmsg([message], ancillary))
    except ConnectionError:
        return False
    finally:
        spare[1].close()


def release(spare: Spare) -> None:
    """Tells a fork that no other run is alive, so it may go on to lock itself down."""
    try:  # noqa: SIM105 (contextlib would make every fork dearer)
        spare[1].send(b".")
    except ConnectionError:
        pass


def dismiss(spare: Spare) -> None:
    spare[1].close()
    os.kill(spare[0], kernel.SIGKILL)
    os.waitpid(spare[0], 0)


def heed(environment: list[str]) -> None:
    if f"{protocol.LINE_BUFFERED}=1" in environment:
        sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    if f"{protocol.PROMPTS}={protocol.IGNORE}" in environment:
        prompts.ignore()
    elif f"{protocol.PROMPTS}={protocol.ECHO}" in environment:
        prompts.echo()
    if f"{protocol.MAY_TRACE}=1" in environment:
        fast_exit.leave_exit_status_alone()


class WarmInterpreter:
    def __init__(self, control_fd: int, ruleset: int | None = None) -> None:
        # Runs share our user, and must not reach us through /proc.
        kernel.prctl(kernel.PR_SET_DUMPABLE, 0)
        kernel.prctl(kernel.PR_SET_CHILD_SUBREAPER, 1)
        kernel.set_default_thread_stack(protocol.THREAD_STACK_BYTES)
        self.control = _socket.socket(fileno=control_fd)
        setup = marshal.loads(self.control.recv(protocol.PACKET_BYTES))
        self.starts_processes = setup["is_tool"]
        self.announces_start = setup["announces_start"]
        self.helper_threads = setup["helper_threads"]
        self.limits_files = bool(setup["writable"]) and not setup["is_tool"]
        self.for_script = Lockdown(setup["for_script"], ruleset, setup["execve_call"])
        self.for_exec = Lockdown(setup["for_exec"], ruleset, setup["execve_call"])
        self.watcher = Watcher(control_fd, setup["tasks"], setup["is_tool"], setup["writable"])
        # A fork that cannot lock itself down says so here. No submitted code ever holds this pipe.
        self.failures, failures_end = os.pipe2(os.O_CLOEXEC | os.O_NONBLOCK)
        self.failures_end = os.dup2(failures_end, protocol.REPORT_FD - 1, inheritable=False)
        os.close(failures_end)
        for module in setup["preload"]:
            __import__(module)
        preload_libraries(setup["preload_if_possible"])
        kernel.load_filter(setup["allow_list"])

    def serve(self) -> None:
        """Has a fork do each run that the judge asks for, and replies with how the run ended.

        It returns only in a fork that is locked down and is to run the script.
        """
        rehearse()
        gc.collect()
        gc.freeze()
        fast_exit.install()
        exception_report.install()
        self.control.send(b"ready")
        spare = None
        while True:
            message, ancillary, _, _ = self.control.recvmsg(REQUEST_BYTES, DESCRIPTORS_ROOM)
            if not message:
                os._exit(0)
            descriptors = memoryview(ancillary[0][2]).cast("i").tolist()
            action, _, _, drained, limits, room = marshal.loads(message)
            is_exec = action == protocol.EXEC
            if spare and (is_exec or not hand_over(spare, message, ancillary)):
                dismiss(spare)
                spare = None
            overhead = Overhead(self.helper_threads) if is_exec and self.announces_start else None
            if spare is None:
                if (spare := self.fork(is_exec, [])) is None:
                    return
                release(spare)
                hand_over(spare, message, ancillary)
            pid, spare = spare[0], None
            pipes = [descriptors[stream] for stream in drained]
            # An interactor may close its output early, and the solution must then see it end.
            if 1 not in drained:
                os.close(descriptors.pop(1))
            try:
                # The next fork gets ready while this one runs.
                is_script = not (is_exec or self.starts_processes)
                if is_script and (spare := self.fork(False, descriptors)) is None:
                    return
            except BlockingIOError:
                pass  # The run's threads have used up the tasks. The next run forks for itself.
            outcome = self.watcher.wait(pid, limits[0], limits[1], limits[2], pipes, room, overhead)
            if spare:
                release(spare)
            for descriptor in descriptors:
                os.close(descriptor)
            failure = self.read_failure() if outcome[0] == LOCKDOWN_FAILED << 8 else ""
            self.control.send(marshal.dumps((*outcome, failure), protocol.MARSHAL_VERSION))

    def fork(self, is_exec: bool, foreign: list[int]) -> Spare | None:
        """Makes a fork that locks itself down once released, and then waits for its run.

        There it returns None. The fork closes `foreign`, which are another run's descriptors.
        """
        ours, theirs = _socket.socketpair(_socket.AF_UNIX, _socket.SOCK_STREAM)
        if pid := os.fork():
            theirs.close()
            if self.starts_processes:
                self.move_to_own_group(pid)
            return pid, ours
        try:
            ours.close()
            self.control.detach()
            for descriptor in foreign:
                os.close(descriptor)
            action, command, environment = self.await_run(theirs, is_exec)
        except BaseException as error:
            os.write(self.failures_end, str(error).encode(errors="replace") or b"unknown")
            os._exit(LOCKDOWN_FAILED)
        if action == protocol.CHECK_SYNTAX:
            syntax.check(protocol.SOURCE_NAME)
        if command:
            sys.argv += command
        if environment:
            heed(environment)
        fast_exit.watch_for_script()
        return None

    def await_run(self, line: _socket.socket, is_exec: bool) -> tuple[str, list[str], list[str]]:
        lockdown = self.for_exec if is_exec else self.for_script
        if self.starts_processes:
            self.move_to_own_group(0)
        key = lockdown.make_exec_key() if is_exec else ()
        if not (is_exec or self.starts_processes):
            touch_pages()
        # Until it is released, it is as closed to a live run as the warm interpreter is.
        if not line.recv(1):
            os._exit(0)
        lockdown.restrict()
        message, ancillary, _, _ = line.recvmsg(REQUEST_BYTES, DESCRIPTORS_ROOM)
        if not message:
            os._exit(0)
        line.detach()
        descriptors = memoryview(ancillary[0][2]).cast("i").tolist()
        action, command, environment, _, limits, room = marshal.loads(message)
        cpu_s, _, memory_kib, address_bytes = limits
        if self.limits_files:
            # A file that reaches this has passed the folder's limit, however soon the run ends.
            resource.setrlimit(resource.RLIMIT_FSIZE, (room[0] + 1, room[0] + 1))
        if self.starts_processes:
            # A tool's children do not die with us, so they need a limit that the kernel enforces.
            resource.setrlimit(resource.RLIMIT_CPU, (int(cpu_s) + 2, int(cpu_s) + 2))
        lockdown.begin(descriptors[:4], memory_kib << 10, address_bytes)
        if is_exec:
            self.become(command, environment, descriptors[4:], key)
        os.closerange(3, protocol.REPORT_FD)
        return action, command, environment

    def become(
        self, command: list[str], environment: list[str], program: list[int], key: tuple[int, ...]
    ) -> None:
        for ignored_by_python in (_signal.SIGPIPE, _signal.SIGXFSZ):
            _signal.signal(ignored_by_python, _signal.SIG_DFL)
        for name, _, value in (each.partition("=") for each in environment):
            if name == protocol.START_FOLDER:
                os.chdir(value)
        path = command[0]
        if program:
            os.dup2(program[0], protocol.PROGRAM_FD, inheritable=False)
            path = f"/proc/self/fd/{protocol.PROGRAM_FD}"
        os.closerange(3, self.failures_end)
        self.for_exec.execute(path, command, environment, key)

    def move_to_own_group(self, pid: int) -> None:
        """Gives a run a process group of its own.

        Both sides of the fork call this, so that it holds whichever runs first.
        """
        try:
            os.setpgid(pid, 0)
        except (PermissionError, ProcessLookupError):
            if pid == 0:
                raise

    def read_failure(self) -> str:
        try:
            return os.read(self.failures, 1024).decode(errors="replace")
        except BlockingIOError:
            return ""
