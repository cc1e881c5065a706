import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from judge import turns as module
from tests.support.processes import wait_until


@pytest.fixture(autouse=True)
def on_sqlite(monkeypatch):
    monkeypatch.setattr(module, "connection", type("Connection", (), {"vendor": "sqlite"}))


def test_a_page_goes_before_a_write_that_has_waited_longer(monkeypatch):
    monkeypatch.setattr(module, "URGENT_WAIT_S", 60)
    monkeypatch.setattr(module, "OTHER_WAIT_S", 60)
    turns, order, has_come = module.Turns(), [], threading.Event()

    def work(name):
        has_come.set()
        with turns.take(is_urgent=name == "page"):
            order.append(name)

    with ThreadPoolExecutor(2) as pool, turns.take(is_urgent=False):
        pool.submit(work, "write")
        has_come.wait()
        pool.submit(work, "page")
        wait_until(lambda: turns.urgent_count, "the page was waiting")
        order.append("first")
    assert order == ["first", "page", "write"]


def test_work_that_does_not_end_holds_nobody_up_for_ever():
    turns = module.Turns()

    def work():
        with turns.take(is_urgent=False):
            return "done"

    with ThreadPoolExecutor(1) as pool, turns.take(is_urgent=True):
        assert pool.submit(work).result(30) == "done"
