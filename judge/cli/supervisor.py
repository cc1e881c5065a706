"""Keeps child processes running, and leaves none behind."""

import logging
import multiprocessing
import os
import signal
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from multiprocessing.process import BaseProcess
from typing import NoReturn, Self

from grader.sandbox.inside import kernel
from judge.infra.stopping import interrupted_by, stop_signals

logger = logging.getLogger(__name__)

STOP_TIMEOUT_S = 5
# A child that keeps dying is restarted no more often than this.
RESTART_INTERVAL_S = 2
PR_SET_NAME = 15


class StopRequested(BaseException):
    pass


@dataclass
class Child:
    name: str
    target: Callable[[], object]
    # Others need it until they have ended.
    stops_last: bool
    process: BaseProcess
    started_at: float


class Supervisor:
    """Starts, restarts and stops child processes.

    They are forks, so they start at once and share the memory of all that is loaded.
    """

    def __init__(self) -> None:
        self.children: list[Child] = []
        self.listening = ExitStack()

    def __enter__(self) -> Self:
        # What a killed child leaves behind then falls to us to reap.
        kernel.prctl(kernel.PR_SET_CHILD_SUBREAPER, 1)
        self.listening.enter_context(interrupted_by(stop_signals(), StopRequested))
        return self

    def start(self, name: str, target: Callable[[], object], *, stops_last: bool = False) -> None:
        # Held back until the child is on the list, and has handlers of its own.
        signal.pthread_sigmask(signal.SIG_BLOCK, stop_signals())
        try:
            process = multiprocessing.get_context("fork").Process(
                target=run_child, args=(name, target, os.getpid()), name=name
            )
            process.start()
            self.children.append(Child(name, target, stops_last, process, time.monotonic()))
        finally:
            signal.pthread_sigmask(signal.SIG_UNBLOCK, stop_signals())

    def keep_running(self) -> NoReturn:
        while True:
            signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGCHLD])
            for child in [each for each in self.children if not each.process.is_alive()]:
                logger.error("%s ended (%s); restarting it", child.name, child.process.exitcode)
                time.sleep(max(0, child.started_at + RESTART_INTERVAL_S - time.monotonic()))
                self.children.remove(child)
                self.start(child.name, child.target, stops_last=child.stops_last)
            self.reap_orphans()
            signal.sigwaitinfo([signal.SIGCHLD])

    def reap_orphans(self) -> bool:
        """Reaps ended processes that children left behind. Returns whether any process is left."""
        own = {child.process.pid for child in self.children}
        try:
            while ended := os.waitid(os.P_ALL, 0, os.WEXITED | os.WNOHANG | os.WNOWAIT):
                if ended.si_pid in own:
                    break
                os.waitpid(ended.si_pid, 0)
        except ChildProcessError:
            return False
        return True

    def __exit__(self, kind: object, error: object, traceback: object) -> bool:
        self.listening.close()
        for last in (False, True):
            stop([child.process for child in self.children if child.stops_last == last])
        self.children.clear()
        deadline = time.monotonic() + STOP_TIMEOUT_S
        while self.reap_orphans() and time.monotonic() < deadline:
            time.sleep(0.01)
        return isinstance(error, StopRequested)


def run_child(name: str, target: Callable[[], object], parent_pid: int) -> None:
    # Ctrl-C then reaches the supervisor alone, which stops its children in the right order.
    os.setsid()
    kernel.prctl(kernel.PR_SET_PDEATHSIG, signal.SIGTERM)
    kernel.call("prctl", PR_SET_NAME, f"cairn-{name}".encode(), 0, 0, 0)
    with interrupted_by(stop_signals(), lambda number: SystemExit(0)):
        signal.pthread_sigmask(signal.SIG_SETMASK, [])
        if os.getppid() == parent_pid:
            target()


def stop(processes: list[BaseProcess]) -> None:
    for process in processes:
        process.terminate()
    deadline = time.monotonic() + STOP_TIMEOUT_S
    while any(process.is_alive() for process in processes) and time.monotonic() < deadline:
        time.sleep(0.01)
    for process in processes:
        process.kill()
        process.join()
