"""One helper process, which is started when it is needed and again when it has ended."""

import atexit
import logging
import os
import pickle
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Callable
from pathlib import Path

logger = logging.getLogger(__name__)

ROOT = Path(__file__).resolve().parents[2]
ENTER = "import sys; sys.path[:] = sys.argv[1:]; from problems.bounded.child import main; main()"
# Limits count CPU time, so that a busy machine changes no result. This one wall-clock limit catches
# a helper that hangs.
MAX_WAIT_S = 30


class Unavailable(Exception):
    """The helper does not answer, through no fault of the text. A later call may work."""


class Helper:
    def __init__(self, idle_s: float | None) -> None:
        """The process ends after `idle_s` without a call, to free its memory. None keeps it."""
        self.idle_s = idle_s
        self.forget()
        os.register_at_fork(after_in_child=self.forget)
        atexit.register(self.stop)

    def forget(self) -> None:
        # Held by whoever calls `ask`.
        self.lock = threading.Lock()
        self.running: tuple[subprocess.Popen[bytes], socket.socket] | None = None

    def start(self) -> tuple[subprocess.Popen[bytes], socket.socket]:
        ours, theirs = socket.socketpair()
        with theirs:
            process = subprocess.Popen(
                [sys.executable, "-I", "-c", ENTER, str(ROOT), *filter(os.path.isabs, sys.path)],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                start_new_session=True,  # Out of the reach of Ctrl-C.
            )
        ours.settimeout(MAX_WAIT_S)
        return process, ours

    def stop(self) -> int | None:
        """Kills the process, if there is one, and returns its exit status."""
        if self.running is None:
            return None
        (process, channel), self.running = self.running, None
        channel.close()
        process.kill()
        return process.wait()

    def ask(
        self, call: bytes, cpu_s: float, preparation: Callable[[], object] | None
    ) -> tuple[bytes | None, float]:
        """The pickled result, or None if the call ran out of time or failed, and its CPU time."""
        for _ in range(2):  # The helper may have ended since the last call.
            try:
                _, channel = self.running = self.running or self.start()
                channel.sendall(pickle.dumps((call, cpu_s, preparation, self.idle_s)))
                with channel.makefile("rb") as replies:
                    result, spent_s = pickle.load(replies)
                return result, spent_s
            except (OSError, EOFError, pickle.UnpicklingError) as error:
                fault = error
            except BaseException:
                self.stop()  # Or the next call would read this one's reply.
                raise
            status = self.stop()
            if status in (-signal.SIGPROF, -signal.SIGSEGV, -signal.SIGABRT):
                return None, cpu_s
            if isinstance(fault, TimeoutError):
                break
        logger.error("the process that renders text does not answer: %r", fault)
        raise Unavailable from fault
