"""Tells the time that the host takes from a run apart from the time that the run spends itself."""

from __future__ import annotations

import os
import select

# Reading a thread's figures costs time, so a run with more threads is sampled less often.
INTERVAL_PER_TASK_S = 0.005
MAX_TASKS_SEEN = 64
RUNNABLE = b"R"
# Waiting for a disk, stopped by a signal, and stopped by a debugger.
HELD_STATES = (b"D", b"T", b"t")


class Task:
    """A thread, as the kernel saw it at one moment."""

    state = b""
    niceness = cpu_ns = queued_ns = turns = 0

    def read(self, folder: str) -> None:
        with open(f"{folder}/stat", "rb", buffering=0) as file:
            fields = file.readall().rpartition(b")")[2].split()
        self.state, self.niceness = fields[0], int(fields[16])
        try:
            with open(f"{folder}/schedstat", "rb", buffering=0) as file:
                self.cpu_ns, self.queued_ns, self.turns = map(int, file.readall().split())
        except FileNotFoundError:
            pass  # A kernel may be built without it.

    def starved_s_since(self, earlier: Task, interval_s: float) -> float:
        if self.state == earlier.state == RUNNABLE and self.turns == earlier.turns:
            # The kernel counts a wait only once it is over, and never what a hypervisor took.
            return interval_s - (self.cpu_ns - earlier.cpu_ns) / 1e9
        return (self.queued_ns - earlier.queued_ns) / 1e9


class Delays:
    def __init__(self, pipes: list[int]) -> None:
        """`pipes` are those that the judge reads, so that a full one means waiting for it."""
        self.pipes = pipes
        # Time spent waiting for a core. A program cannot cause much of it within its CPU limit.
        self.starved_s = 0.0
        # Time spent stopped, or waiting for a disk or the judge. A program can cause this itself.
        self.held_s = 0.0
        self.tasks: dict[str, Task] = {}
        self.interval_s = self.late_s = 0.0

    def add_tick(self, pids: list[int], tick_s: float, late_s: float) -> None:
        """Accounts for one tick of the watchdog.

        `late_s` is how long the watchdog itself was kept from running, as by a pause of the host.
        """
        self.interval_s += tick_s
        self.late_s += late_s
        if self.interval_s >= len(self.tasks) * INTERVAL_PER_TASK_S:
            self.account(tasks_of(pids))
            self.interval_s = self.late_s = 0.0

    def account(self, tasks: dict[str, Task]) -> None:
        own_niceness = os.getpriority(os.PRIO_PROCESS, 0)
        starved_s, held_s = self.late_s, 0.0
        for name, task in tasks.items():
            waited_s = task.starved_s_since(self.tasks.get(name) or Task(), self.interval_s)
            if task.niceness > own_niceness:  # It gave its turns away itself.
                held_s = max(held_s, waited_s)
            else:
                starved_s = max(starved_s, waited_s)
        if any(task.state in HELD_STATES for task in tasks.values()) or self.is_a_pipe_full():
            held_s = self.interval_s
        self.tasks = tasks
        starved_s = min(starved_s, self.interval_s)
        self.starved_s += starved_s
        self.held_s += min(held_s, self.interval_s - starved_s)

    def is_a_pipe_full(self) -> bool:
        return len(select.select([], self.pipes, [], 0)[1]) < len(self.pipes)


def tasks_of(pids: list[int]) -> dict[str, Task]:
    tasks: dict[str, Task] = {}
    for pid in pids:
        try:
            for name in os.listdir(f"/proc/{pid}/task")[: MAX_TASKS_SEEN - len(tasks)]:
                task = Task()
                task.read(f"/proc/{pid}/task/{name}")
                tasks[name] = task
        except (OSError, IndexError, ValueError):
            continue  # It has just ended.
    return tasks
