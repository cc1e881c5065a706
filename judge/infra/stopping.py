"""Turns a signal to stop into an exception. Only the standard library may be needed here."""

import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

REPEAT_S = 0.25


def stop_signals() -> list[int]:
    # Under nohup, closing the terminal should not stop the site.
    is_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    return [signal.SIGINT, signal.SIGTERM, *([] if is_nohup else [signal.SIGHUP])]


@contextmanager
def interrupted_by(numbers: Iterable[int], error: Callable[[int], BaseException]) -> Iterator[None]:
    """Raises `error(number)` on one of these signals, until that ends the block.

    A handler runs wherever Python happens to be, and some places drop exceptions: finalizers, and
    the functions that Django gives SQLite. Tidying up is left in peace, in the block and after it.
    """
    raised: BaseException | None = None
    has_ended = False

    def interrupt(number: int, frame: object) -> None:
        nonlocal raised
        if has_ended or is_being_handled(raised):
            return
        signal.signal(signal.SIGALRM, lambda alarm, frame: signal.raise_signal(number))
        signal.setitimer(signal.ITIMER_REAL, REPEAT_S, REPEAT_S)
        raised = error(number)
        raise raised

    try:
        for number in numbers:
            signal.signal(number, interrupt)
        yield
    finally:
        has_ended = True
        if raised is not None:
            signal.setitimer(signal.ITIMER_REAL, 0)


def is_being_handled(error: BaseException | None) -> bool:
    current = sys.exception()
    while current is not None and current is not error:
        current = current.__context__
    return current is not None
