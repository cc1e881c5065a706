"""The judge's handle on one sandbox."""

import errno
import marshal
import os
import select
import shutil
import signal
import socket
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import BinaryIO

from grader.sandbox import launch, syscalls
from grader.sandbox.errors import CannotSandbox, HostTooBusy, SandboxError
from grader.sandbox.folder import SandboxFolder
from grader.sandbox.inside import disk_use, protocol, watchdog
from grader.sandbox.launch import Host
from grader.sandbox.profile import FOLDER_ENTRIES, FOLDER_MIB, Profile
from grader.sandbox.runs import Command, Outcome, RunLimits
from grader.sandbox.streams import Capture, OutputCapture, sealed_input

START_TIMEOUT_S = 60
# How long after a run's last possible moment the warm interpreter is given up for dead.
REPLY_GRACE_S = 10
# Reading after every small write would make each of them pay for waking us.
TRICKLE_BYTES = 4096
TRICKLE_PAUSE_MS = 1
# Thread stacks and untouched arrays take address space without being memory.
SPARE_ADDRESS_BYTES = 16 << 30


class Sandbox:
    """A warm interpreter that does one run at a time. After a SandboxError, close it."""

    def __init__(self, host: Host, profile: Profile) -> None:
        host.require_containment()
        self.cpu_s = 0.0
        self.profile = profile
        self.uid = launch.choose_uid()
        self.cleanup = ExitStack()
        try:
            self.folder = SandboxFolder(host.interpreter, self.uid)
            self.cleanup.callback(self.folder.remove)
            self.folder.copy_modules(profile.harness)
            self.folder.link_libraries(host.library_paths(profile), host.namespaces)
            plan = launch.plan_of(host, profile, self.folder, self.uid)
            self.process, self.control = launch.start_entry(host, profile, self.folder, plan)
            self.cleanup.callback(self.stop)
            self.wait_until_warm()
        except BaseException as error:
            self.close()
            if isinstance(error, OSError):
                raise SandboxError(f"the sandbox does not start: {error}") from error
            raise

    def wait_until_warm(self) -> None:
        setup = {
            "allow_list": syscalls.allow_list(self.profile.is_tool, self.profile.may_write),
            "for_script": syscalls.narrowing(is_tool=self.profile.is_tool, will_exec=False),
            "for_exec": syscalls.narrowing(
                is_tool=self.profile.is_tool,
                will_exec=True,
                names_threads=bool(self.profile.helper_threads),
            ),
            "execve_call": syscalls.number_of("execve"),
            "tasks": self.profile.task_limit,
            "is_tool": self.profile.is_tool,
            "writable": launch.writable_in(self.folder, self.profile),
            "announces_start": self.profile.announces_start,
            "helper_threads": list(self.profile.helper_threads),
            "preload": list(self.profile.preload),
            "preload_if_possible": list(self.profile.preload_if_possible),
        }
        self.control.settimeout(START_TIMEOUT_S)
        with suppress(ConnectionError):
            self.control.send(marshal.dumps(setup, protocol.MARSHAL_VERSION))
            if self.control.recv(protocol.PACKET_BYTES):
                self.control.settimeout(None)
                return
        raise self.death()

    def is_alive(self) -> bool:
        return self.process.poll() is None and self.folder.work.is_dir()

    def run(
        self,
        command: Command,
        limits: RunLimits,
        stdin: Path | bytes | int,
        stdout: BinaryIO | int,
        stderr: BinaryIO | None = None,
        on_start: Callable[[], None] = lambda: None,
    ) -> Outcome:
        """Runs one command under these limits, and returns how it ended.

        A stream given as a descriptor goes to the program as it is, with no output limit. The
        caller may close such a descriptor once `on_start` is called.
        """
        is_run_from_memory = self.folder.is_noexec and command.is_own_program
        try:
            with ExitStack() as stack:
                errors = OutputCapture(stderr, limits.output_bytes) if stderr else Capture()
                stack.enter_context(closing(errors))
                report = stack.enter_context(closing(Capture()))
                # Read only at the end, so a program that floods it must not be able to block.
                os.set_blocking(report.writer, False)
                output = None
                if not isinstance(stdout, int):
                    output = OutputCapture(stdout, limits.output_bytes)
                    stdout = stack.enter_context(closing(output)).writer
                if not isinstance(stdin, int):
                    stdin = sealed_input(stdin)
                    stack.callback(os.close, stdin)
                descriptors = [stdin, stdout, errors.writer, report.writer]
                if is_run_from_memory:
                    descriptors.append(sealed_input(self.folder.work / command.arguments[0]))
                    stack.callback(os.close, descriptors[-1])
                captures = [errors, output] if output else [errors]
                self.request(command, limits, descriptors, captures)
                on_start()
                reply = self.collect(captures, limits)
                for capture in (*captures, report):
                    while capture.drain():
                        pass
        except ConnectionError:
            raise self.death() from None
        except OSError as error:
            raise SandboxError(str(error)) from error
        status, cpu_s, wall_s, delay_s, memory_kib, killed_for, failure = marshal.loads(reply)
        self.cpu_s += cpu_s
        if is_run_from_memory and os.strerror(errno.EACCES) in failure:
            raise CannotSandbox(
                f"{self.folder.path.parent} is mounted noexec, and programs may not run from "
                "memory either; set TMPDIR to a folder that is not"
            )
        if failure:
            raise SandboxError(failure)
        if status and not killed_for and self.profile.may_write and self.is_disk_full():
            raise SandboxError(f"{self.folder.path.parent}: {os.strerror(errno.ENOSPC)}")
        # A tool has nothing to gain by holding itself up.
        if killed_for == protocol.STARVED or (killed_for == protocol.HELD and self.profile.is_tool):
            raise HostTooBusy
        return Outcome(
            exit_code=os.waitstatus_to_exitcode(status),
            cpu_ms=cpu_s * 1000,
            wall_ms=wall_s * 1000,
            delay_ms=delay_s * 1000,
            memory_kib=command.runtime.counted_kib(memory_kib, limits.memory_kib),
            killed_for=killed_for,
            output_overflowed=any(each.has_overflowed for each in captures),
            stderr=errors.text().replace(f"{self.folder.work}/", ""),
            report=report.text(),
            runtime=command.runtime,
        )

    def is_disk_full(self) -> bool:
        return shutil.disk_usage(self.folder.work).free < 1 << 20

    def request(
        self, command: Command, limits: RunLimits, descriptors: list[int], captures: list[Capture]
    ) -> None:
        environment = dict(command.environment)
        if command.action == protocol.EXEC:
            environment = launch.environment_of(self.folder, self.profile) | environment
        stacks_bytes = self.profile.task_limit * protocol.THREAD_STACK_BYTES
        memory_kib = command.runtime.room_kib(limits.memory_kib)
        sizes = command.runtime.arguments_for(limits.memory_kib)
        address_bytes = (memory_kib << 10) + stacks_bytes + SPARE_ADDRESS_BYTES
        message = (
            command.action,
            [*command.arguments[:1], *sizes, *command.arguments[1:]],
            [f"{name}={value}" for name, value in environment.items()],
            [descriptors.index(capture.writer) for capture in captures],
            (limits.cpu_ms / 1000, limits.wall_ms / 1000, memory_kib, address_bytes),
            self.room_for(limits),
        )
        packet = marshal.dumps(message, protocol.MARSHAL_VERSION)
        socket.send_fds(self.control, [packet], descriptors)

    def room_for(self, limits: RunLimits) -> tuple[int, int]:
        """The most bytes and entries that the run's writable folder may hold."""
        if not self.profile.may_write:
            return self.profile.scratch_mib << 20, sys.maxsize
        size, entries = disk_use.in_folder(str(self.folder.work), sys.maxsize)
        return size + max(FOLDER_MIB << 20, 2 * limits.output_bytes), entries + FOLDER_ENTRIES

    def collect(self, captures: list[Capture], limits: RunLimits) -> bytes:
        """Drains the run's output until the warm interpreter says how the run ended."""
        deadline = time.monotonic() + limits.wall_ms / 1000 * watchdog.WALL_STRETCH + REPLY_GRACE_S
        reply_only, everything = select.poll(), select.poll()
        reply_only.register(self.control, select.POLLIN)
        everything.register(self.control, select.POLLIN)
        by_reader = {capture.reader: capture for capture in captures}
        for reader in by_reader:
            everything.register(reader, select.POLLIN)
        while events := everything.poll(max(0, deadline - time.monotonic()) * 1000):
            moved = 0
            for descriptor, _ in events:
                capture = by_reader.get(descriptor)
                if capture is None:
                    if reply := self.control.recv(protocol.PACKET_BYTES):
                        return reply
                    raise self.death()
                moved += capture.drain()
                if not capture.is_open:
                    # Past the output limit: the next write fails, which ends most programs.
                    everything.unregister(descriptor)
                    capture.close()
            if moved < TRICKLE_BYTES:
                reply_only.poll(TRICKLE_PAUSE_MS)
        raise SandboxError("the warm interpreter stopped answering")

    def death(self) -> SandboxError:
        self.kill()
        assert self.process.stdout
        said = self.process.stdout.read().decode(errors="replace").strip().rpartition("\n")[2]
        return SandboxError(said or "the warm interpreter died")

    def kill(self) -> None:
        if self.process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        if self.profile.is_tool:
            kill_session(self.process.pid)

    def stop(self) -> None:
        # With its socket closed, the warm interpreter ends and reaps its run, leaving none to init.
        self.control.close()
        assert self.process.stdout
        ended = select.poll()
        ended.register(self.process.stdout, select.POLLHUP)
        ended.poll(1000)
        self.kill()
        self.process.stdout.close()

    def close(self) -> None:
        self.cleanup.close()


def kill_session(leader: int) -> None:
    """Kills every process in a sandbox's session, which none of them can leave.

    Without namespaces, a tool's children survive their warm interpreter.
    """
    if os.path.exists(f"/proc/{leader}"):
        return  # The id is another process's by now, so the session was empty.
    for name in filter(str.isdigit, os.listdir("/proc")):
        with suppress(ProcessLookupError, PermissionError):
            if os.getsid(int(name)) == leader:
                os.killpg(os.getpgid(int(name)), signal.SIGKILL)
