import signal
import time

import pytest

from judge.infra import stopping
from judge.infra.stopping import interrupted_by, stop_signals
from tests.support.killing import in_a_query, plainly
from tests.support.processes import wait_until

STOP = signal.SIGUSR1


@pytest.fixture(autouse=True)
def own_handlers(monkeypatch):
    monkeypatch.setattr(stopping, "REPEAT_S", 0.01)
    usual = {number: signal.getsignal(number) for number in (STOP, signal.SIGALRM, signal.SIGHUP)}
    yield
    for number, handler in usual.items():
        signal.signal(number, handler)


def in_a_finalizer(number):
    class Garbage:
        def __del__(self):
            signal.raise_signal(number)

    Garbage()


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("send", [plainly, in_a_query, in_a_finalizer])
def test_a_signal_ends_the_block_wherever_it_comes(send):
    with pytest.raises(SystemExit) as ending, interrupted_by([STOP], SystemExit):
        send(STOP)
        wait_until(lambda: False, "it was stopped", timeout_s=10)
    assert ending.value.code == STOP
    assert signal.getitimer(signal.ITIMER_REAL) == (0, 0)


def test_tidying_up_is_left_in_peace():
    done = []

    def tidy(what):
        plainly(STOP)
        time.sleep(5 * stopping.REPEAT_S)
        done.append(what)

    with pytest.raises(SystemExit), interrupted_by([STOP], SystemExit):
        try:
            plainly(STOP)
        finally:
            tidy("in the block")
            try:
                raise OSError
            except OSError:
                tidy("after a mishap")
    tidy("after the block")
    assert done == ["in the block", "after a mishap", "after the block"]


@pytest.mark.parametrize(("handler", "stops"), [(signal.SIG_DFL, True), (signal.SIG_IGN, False)])
def test_a_hangup_stops_except_under_nohup(handler, stops):
    signal.signal(signal.SIGHUP, handler)
    assert (signal.SIGHUP in stop_signals()) == stops
