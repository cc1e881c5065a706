"""Waits for a run, and kills it when it passes a limit. Every figure comes from the kernel."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import os
import select
import time

from . import kernel, protocol

TICK_S = 0.01
CHILD_ENDED = (_signal.SIGCHLD,)
# Page tables are memory too, though they are not counted as resident.
MEMORY_FIELDS = (b"VmRSS", b"VmSwap", b"VmPTE")
BLIND_TICKS_ALLOWED = 25
# However busy the host is, no run outlasts this many wall limits.
WALL_STRETCH = 5
# A longer one means that the host was paused, and the run with it.
LONGEST_TICK_S = 0.25
BLOCK_BYTES = 4096


class Watcher:
    def __init__(self, control: int, task_limit: int, scratch: str, scratch_bytes: int) -> None:
        self.control = control
        self.task_limit = task_limit
        # Only programs with a scratch folder may start processes.
        self.scratch = scratch
        self.scratch_bytes = scratch_bytes
        _signal.pthread_sigmask(_signal.SIG_BLOCK, CHILD_ENDED)

    def wait(
        self, pid: int, cpu_limit_s: float, wall_limit_s: float, memory_limit_kib: int
    ) -> tuple[int, float, float, int, str]:
        """Returns the wait status, CPU seconds, wall seconds, peak KiB, and the limit passed."""
        wall_s, ticked_at = 0.0, time.monotonic()
        peak_kib = blind_ticks = 0
        passed = ""
        while True:
            _signal.sigtimedwait(CHILD_ENDED, TICK_S)
            ended, status, usage = os.wait4(pid, 0 if passed else os.WNOHANG)
            now = time.monotonic()
            wall_s, ticked_at = wall_s + min(now - ticked_at, LONGEST_TICK_S), now
            if ended:
                break
            if select.select([self.control], [], [], 0)[0]:
                # The judge says nothing during a run, so it has gone.
                self.kill(pid)
                os._exit(0)
            cpu_s, memory_kib, tasks = measure(group_of(pid) if self.scratch else [pid])
            peak_kib = max(peak_kib, memory_kib)
            blind_ticks = 0 if memory_kib else blind_ticks + 1
            if memory_kib > memory_limit_kib:
                passed = protocol.OVER_MEMORY
            elif tasks > self.task_limit or (blind_ticks > BLIND_TICKS_ALLOWED and tasks > 1):
                passed = protocol.OVER_TASKS
            elif cpu_s > cpu_limit_s:
                passed = protocol.OVER_CPU
            elif wall_s > wall_limit_s and is_idle_past(pid, wall_s, wall_limit_s):
                passed = protocol.OVER_WALL
            elif self.scratch and bytes_in(self.scratch) > self.scratch_bytes:
                passed = protocol.OVER_SCRATCH
            if passed:
                self.kill(pid)
        cpu_s = usage.ru_utime + usage.ru_stime
        if self.scratch:
            self.kill(pid)
            cpu_s += reap_orphans()
        return status, cpu_s, wall_s, max(peak_kib, usage.ru_maxrss), passed

    def kill(self, pid: int) -> None:
        try:  # noqa: SIM105 (contextlib would make every fork dearer)
            os.kill(-pid if self.scratch else pid, kernel.SIGKILL)
        except ProcessLookupError:
            pass


def group_of(leader: int) -> list[int]:
    members = []
    for name in os.listdir("/proc"):
        try:
            if name.isdigit() and os.getpgid(int(name)) == leader:
                members.append(int(name))
        except OSError:
            continue
    return members


def measure(pids: list[int]) -> tuple[float, int, int]:
    """CPU seconds, KiB in use and threads, over these processes."""
    cpu_s, memory_kib, tasks = 0.0, 0, 0
    for pid in pids:
        try:
            cpu_s += time.clock_gettime(~pid << 3 | 2)  # The kernel's id of that process's clock.
            status = read_status(f"/proc/{pid}")
            tasks += int(status[b"Threads"])
            if b"VmRSS" not in status:
                # The first thread has ended; the memory is then listed under the others.
                status = read_status(f"/proc/{pid}/task/{os.listdir(f'/proc/{pid}/task')[-1]}")
        except (OSError, IndexError):
            continue
        memory_kib += sum(int(status.get(name, b"0").split()[0]) for name in MEMORY_FIELDS)
    return cpu_s, memory_kib, tasks


def read_status(folder: str) -> dict[bytes, bytes]:
    with open(f"{folder}/status", "rb", buffering=0) as file:
        fields = (line.partition(b":") for line in file.readall().split(b"\n"))
        return {name: value for name, _, value in fields}


def is_idle_past(pid: int, wall_s: float, wall_limit_s: float) -> bool:
    """Time spent waiting for a core is the host's doing, so it does not count."""
    queued_ns = 0
    try:
        for task in os.listdir(f"/proc/{pid}/task"):
            with open(f"/proc/{pid}/task/{task}/schedstat", "rb") as file:
                queued_ns = max(queued_ns, int(file.read().split()[1]))
    except (OSError, IndexError):
        pass
    return wall_s - queued_ns / 1e9 > wall_limit_s or wall_s > wall_limit_s * WALL_STRETCH


def bytes_in(folder: str) -> int:
    total, pending = 0, [folder]
    while pending:
        try:
            for entry in os.scandir(pending.pop()):
                total += max(entry.stat().st_size, BLOCK_BYTES)
                if entry.is_dir():
                    pending.append(entry.path)
        except FileNotFoundError:
            continue
        except OSError:
            return 1 << 62  # A folder made unreadable could hold anything.
    return total


def reap_orphans() -> float:
    cpu_s = 0.0
    try:
        while True:
            usage = os.wait4(-1, 0)[2]
            cpu_s += usage.ru_utime + usage.ru_stime
    except ChildProcessError:
        return cpu_s
