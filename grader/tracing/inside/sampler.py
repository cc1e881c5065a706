"""Runs the solution, and every few milliseconds writes which line has used how much CPU time."""

from __future__ import annotations

import faulthandler
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from types import FrameType

from . import checkpoints, launcher, protocol

# Wall time, since that signal also wakes a main thread which only waits for another.
INTERVAL_S = 0.002
# How long the main thread then waits for the GIL. Any shorter, and waiting uses much CPU time.
SWITCH_INTERVAL_S = 0.0002


class Sampler:
    def __init__(self, descriptor: int) -> None:
        self.descriptor = descriptor
        self.is_busy = False
        self.used_ns = {threading.get_native_id(): time.thread_time_ns()}

    def sample(self, number: int, interrupted: FrameType | None) -> None:
        if self.is_busy:
            return
        self.is_busy = True
        # At the program's recursion limit there is no room for a sample.
        with suppress(RecursionError):
            self.charge_threads(interrupted)
            self.wait()
        self.is_busy = False

    def charge_threads(self, interrupted: FrameType | None) -> None:
        frames = {**sys._current_frames(), threading.get_ident(): interrupted}
        charges = b""
        # Not threading.enumerate(), whose lock the interrupted code may hold.
        for ident, thread in list(vars(threading)["_active"].items()):
            if thread.native_id is None:
                continue
            used_ns = thread_time_ns(thread.native_id)
            spent_ns = used_ns - self.used_ns.get(thread.native_id, 0)
            self.used_ns[thread.native_id] = used_ns
            is_waiting = len(frames) > 1 and spent_ns < INTERVAL_S * 1e9 / 10
            line = checkpoints.line_to_blame(frames.get(ident))
            if line and not is_waiting and spent_ns > 0:
                charges += b"\n%d %d\n" % (line, spent_ns // 1000)
        # Only now, since writing lets the other threads move on.
        os.write(self.descriptor, charges)

    def wait(self) -> None:
        # This timer expires only if no sample can be taken, because a C call holds the interpreter.
        signal.setitimer(signal.ITIMER_PROF, protocol.STUCK_MS / 1000, protocol.STUCK_MS / 1000)
        # It repeats, since a signal that comes just as the main thread begins to wait is missed.
        signal.setitimer(signal.ITIMER_REAL, INTERVAL_S, INTERVAL_S)
        self.used_ns[threading.get_native_id()] = time.thread_time_ns()


def thread_time_ns(native_id: int) -> int:
    """A thread's CPU time, or 0 if it has ended.

    The clock's id is worked out here, as pthread_getcpuclockid can crash on a thread that has
    ended.
    """
    try:
        return time.clock_gettime_ns(~native_id << 3 | 6)
    except OSError:
        return 0


def main() -> None:
    code = checkpoints.with_checkpoints(launcher.read_source())
    sampler = Sampler(os.dup(1))
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    os.close(nowhere)
    # faulthandler is in C and needs no lock. It cannot take every sample: it crashes if it comes
    # just as a frame is being entered.
    faulthandler.register(signal.SIGPROF, sampler.descriptor, all_threads=False)
    signal.signal(signal.SIGALRM, sampler.sample)
    sys.setswitchinterval(SWITCH_INTERVAL_S)
    sampler.wait()
    launcher.run_as_main(code)
