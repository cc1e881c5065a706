"""Measures what a language's runtime spends on itself: its start, and its helper threads.

The runtime writes to READY_FD once it has started, and waits on GO_FD before it runs any of the
solution. All figures are the kernel's, and the helpers are chosen during that wait, so no thread
that a solution starts or renames can be one.
"""

from __future__ import annotations

import os
import select
import time

from . import protocol

CLOCK_TICK_S = 1 / os.sysconf("SC_CLK_TCK")
MIN_ALLOWANCE_S = 1


class Overhead:
    def __init__(self, helper_names: list[str]) -> None:
        """Make it just before the run's fork, which inherits the two pipes."""
        self.helper_names = tuple(name.encode() for name in helper_names)
        self.ready, ready_end = os.pipe()
        go_end, self.go = os.pipe()
        for end, number in ((ready_end, protocol.READY_FD), (go_end, protocol.GO_FD)):
            os.dup2(end, number)
            os.close(end)
        self.is_starting = True
        self.start_s = 0.0
        self.start_kib = self.own_threads = 0
        # By its open stat file, which no later thread can take over: CPU seconds at first and now.
        self.helpers: dict[int, list[float]] = {}

    def await_start(self, pid: int, timeout_s: float) -> None:
        if not select.select([self.ready], [], [], timeout_s)[0]:
            return
        self.is_starting = False
        try:
            self.note_start(pid)
            os.write(self.go, b"1")
        except OSError:
            pass  # It has been killed.

    def note_start(self, pid: int) -> None:
        tasks = os.listdir(f"/proc/{pid}/task")
        self.own_threads = len(tasks) - 1
        for task in tasks if self.helper_names else ():
            stat = os.open(f"/proc/{pid}/task/{task}/stat", os.O_RDONLY)
            name, cpu_s = read_stat(stat)
            if name.startswith(self.helper_names):
                self.helpers[stat] = [cpu_s, cpu_s]
            else:
                os.close(stat)
        with open(f"/proc/{pid}/statm", "rb", buffering=0) as file:
            self.start_kib = int(file.readall().split()[1]) * os.sysconf("SC_PAGE_SIZE") >> 10
        self.start_s = time.clock_gettime(~pid << 3 | 2)

    def excused_s(self, cpu_limit_s: float) -> float:
        """The CPU time that is not the solution's.

        It has a cap, as machine code could take over a helper, and garbage can keep one busy.
        """
        allowance_s = max(cpu_limit_s, MIN_ALLOWANCE_S)
        if self.is_starting:
            return allowance_s
        for stat, times in self.helpers.items():
            try:
                times[1] = read_stat(stat)[1]
            except OSError:
                continue  # It has ended.
        helped_s = sum(now - first for first, now in self.helpers.values())
        return min(self.start_s + helped_s, allowance_s)

    def own_share(self, cpu_s: float, peak_kib: int, cpu_limit_s: float) -> tuple[float, int]:
        """The solution's part of an ended run's figures. One that never announced has them all."""
        self.is_starting = False
        cpu_s -= self.excused_s(cpu_limit_s)
        for descriptor in (self.ready, self.go, protocol.READY_FD, protocol.GO_FD, *self.helpers):
            os.close(descriptor)
        return max(0, cpu_s), max(0, peak_kib - self.start_kib)


def read_stat(stat: int) -> tuple[bytes, float]:
    """A thread's name and CPU seconds."""
    start, _, rest = os.pread(stat, 1024, 0).rpartition(b")")
    fields = rest.split()
    return start.partition(b"(")[2], (int(fields[11]) + int(fields[12])) * CLOCK_TICK_S
