"""Waits for a run, and kills it when it passes a limit. Every figure comes from the kernel."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import os
import select
import time

from . import disk_use, kernel, protocol
from .delays import Delays
from .overhead import Overhead

TICK_S = 0.01
CHILD_ENDED = (_signal.SIGCHLD,)
# Page tables are memory too, though they are not counted as resident.
MEMORY_FIELDS = (b"VmRSS", b"VmSwap", b"VmPTE")
BLIND_TICKS_ALLOWED = 25
# However busy the host is, no run outlasts this many wall limits.
WALL_STRETCH = 5
# A longer tick means that the host was paused, and the run with it.
MAX_TICK_S = 0.25


class Watcher:
    def __init__(self, control: int, task_limit: int, is_tool: bool, writable: str) -> None:
        self.control = control
        self.task_limit = task_limit
        # Only a tool may start processes.
        self.is_tool = is_tool
        self.writable = writable
        _signal.pthread_sigmask(_signal.SIG_BLOCK, CHILD_ENDED)

    def wait(
        self,
        pid: int,
        cpu_limit_s: float,
        wall_limit_s: float,
        memory_limit_kib: int,
        pipes: list[int],
        room: tuple[int, int],
        overhead: Overhead | None,
    ) -> tuple[int, float, float, float, int, str]:
        """Waits for the run to end, and kills it if it passes a limit.

        Returns the wait status; CPU, wall and delayed seconds; peak KiB; and the limit passed.
        """
        wall_s, ticked_at, worked_s = 0.0, time.monotonic(), time.process_time()
        # Most runs end before the first tick, and every page touched after a fork costs a copy.
        delays = None
        peak_kib = blind_ticks = 0
        cpu_s = 0.0
        passed = ""
        while True:
            if overhead and overhead.is_starting:
                overhead.await_start(pid, TICK_S)
            else:
                _signal.sigtimedwait(CHILD_ENDED, TICK_S)
            ended, status, usage = os.wait4(pid, 0 if passed else os.WNOHANG)
            now = time.monotonic()
            tick_s, ticked_at = min(now - ticked_at, MAX_TICK_S), now
            wall_s += tick_s
            if ended:
                break
            if select.select([self.control], [], [], 0)[0]:
                # The judge says nothing during a run, so it has gone.
                self.kill(pid)
                os._exit(0)
            pids = group_of(pid) if self.is_tool else [pid]
            cpu_before_s, (cpu_s, memory_kib, tasks) = cpu_s, measure(pids)
            peak_kib = max(peak_kib, memory_kib)
            # Threads that are ending show no memory either, for as long as they wait for a core.
            blind_ticks = 0 if memory_kib else blind_ticks + (cpu_s > cpu_before_s)
            worked_before_s, worked_s = worked_s, time.process_time()
            delays = delays or Delays(pipes)
            delays.add_tick(pids, tick_s, max(0, tick_s - TICK_S - (worked_s - worked_before_s)))
            excused_s = 0.0
            if overhead:
                excused_s = overhead.excused_s(cpu_limit_s)
                memory_kib -= overhead.start_kib
                tasks -= overhead.own_threads
            if memory_kib > memory_limit_kib:
                passed = protocol.OVER_MEMORY
            elif tasks > self.task_limit or (blind_ticks > BLIND_TICKS_ALLOWED and tasks > 1):
                passed = protocol.OVER_TASKS
            elif cpu_s > cpu_limit_s + excused_s:
                passed = protocol.OVER_CPU
            elif wall_s > wall_limit_s and (cause := overrun(wall_s, wall_limit_s, delays)):
                passed = cause
            elif self.writable and disk_use.is_over(self.writable, pids, *room):
                passed = protocol.OVER_SCRATCH
            if passed:
                self.kill(pid)
        cpu_s = usage.ru_utime + usage.ru_stime
        if self.is_tool:
            self.kill(pid)
            cpu_s += reap_orphans()
        elif self.writable and not passed and disk_use.is_over(self.writable, [], *room):
            passed = protocol.OVER_SCRATCH
        delay_s = delays.starved_s + delays.held_s if delays else 0.0
        peak_kib = max(peak_kib, usage.ru_maxrss)
        if overhead:
            cpu_s, peak_kib = overhead.own_share(cpu_s, peak_kib, cpu_limit_s)
        return status, cpu_s, wall_s, delay_s, peak_kib, passed

    def kill(self, pid: int) -> None:
        try:  # noqa: SIM105 (contextlib would make every fork dearer)
            os.kill(-pid if self.is_tool else pid, kernel.SIGKILL)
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


def overrun(wall_s: float, wall_limit_s: float, delays: Delays) -> str:
    """Why a run that is past its wall limit must end, or nothing if its delays excuse it."""
    if wall_s - delays.starved_s > wall_limit_s:
        # A wall limit is at least twice the CPU limit, so a shorter hold cannot be the cause.
        return protocol.HELD if delays.held_s > wall_limit_s / 2 else protocol.OVER_WALL
    return protocol.STARVED if wall_s > wall_limit_s * WALL_STRETCH else ""


def reap_orphans() -> float:
    cpu_s = 0.0
    try:
        while True:
            usage = os.wait4(-1, 0)[2]
            cpu_s += usage.ru_utime + usage.ru_stime
    except ChildProcessError:
        return cpu_s
