"""What runs in a helper process: it makes one call after another, each on a timer."""

import pickle
import resource
import signal
import socket
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn, TypeVar

Result = TypeVar("Result")

MAX_MEMORY_BYTES = 1 << 30
MAX_RESULT_BYTES = 8 << 20


class Overrun(BaseException):
    """The time is up. It is not an Exception, which the interrupted library might catch."""


def interrupt(number: int, frame: object) -> NoReturn:
    raise Overrun


def within(cpu_s: float, work: Callable[[], Result]) -> Result | None:
    """The result of `work`, or None if it takes over `cpu_s`.

    Limits may nest. Outside a helper process there is no limit.
    """
    outer_s, _ = signal.getitimer(signal.ITIMER_VIRTUAL)
    if signal.getsignal(signal.SIGVTALRM) is not interrupt or 0 < outer_s <= cpu_s:
        return work()
    started = time.process_time()
    try:
        try:
            signal.setitimer(signal.ITIMER_VIRTUAL, cpu_s)
            return work()
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    except Overrun:
        return None
    finally:
        if outer_s:
            left_s = outer_s - (time.process_time() - started)
            signal.setitimer(signal.ITIMER_VIRTUAL, max(left_s, 0.001))


def answer(call: bytes, cpu_s: float) -> tuple[bytes | None, float]:
    """Makes a pickled call. Returns its pickled result, or None on failure, and its CPU time."""
    function, arguments = pickle.loads(call)
    started = time.process_time()
    # Native code does not see the interruption. This timer makes the kernel end the process.
    signal.setitimer(signal.ITIMER_PROF, 1.25 * cpu_s + 0.1)
    try:
        result = within(cpu_s, lambda: pickle.dumps(function(*arguments)))
    except (MemoryError, RecursionError):
        result = None
    except Exception:
        traceback.print_exc()
        result = None
    signal.setitimer(signal.ITIMER_PROF, 0)
    fits = result is not None and len(result) <= MAX_RESULT_BYTES
    return result if fits else None, time.process_time() - started


def lower_limit(kind: int, limit: int) -> None:
    _, hard = resource.getrlimit(kind)
    resource.setrlimit(kind, (limit if hard == resource.RLIM_INFINITY else min(limit, hard), hard))


def main() -> None:
    """Serves the socket on its standard input, until that closes or has been idle too long."""
    lower_limit(resource.RLIMIT_AS, MAX_MEMORY_BYTES)
    lower_limit(resource.RLIMIT_CORE, 0)
    signal.signal(signal.SIGVTALRM, interrupt)
    signal.signal(signal.SIGPROF, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, [])
    with socket.socket(fileno=0) as parent, suppress(OSError, EOFError, pickle.UnpicklingError):
        parent.settimeout(None)
        requests = parent.makefile("rb")
        while True:
            call, cpu_s, preparation, idle_s = pickle.load(requests)
            if preparation:
                preparation()
            parent.sendall(pickle.dumps(answer(call, cpu_s)))
            parent.settimeout(idle_s)
