from concurrent.futures import ThreadPoolExecutor

import pytest

from judge.infra import turns as module
from judge.infra.turns import Rank
from tests.support.processes import wait_until


@pytest.fixture(autouse=True)
def on_sqlite(monkeypatch):
    monkeypatch.setattr(module, "connection", type("Connection", (), {"vendor": "sqlite"}))


def test_pages_go_first_and_live_updates_last_whoever_has_waited_longer(monkeypatch):
    monkeypatch.setattr(module, "MAX_WAIT_S", dict.fromkeys(Rank, 60))
    turns, order = module.Turns(), []

    def work(rank):
        with turns.take(rank):
            order.append(rank)

    with ThreadPoolExecutor(len(Rank)) as pool, turns.take(Rank.WRITING):
        for count, rank in enumerate(reversed(Rank), 1):
            pool.submit(work, rank)
            wait_until(lambda count=count: turns.waiting.total() == count, "it was waiting")
        order.append("holder")
    assert order == ["holder", Rank.READING, Rank.WRITING, Rank.LIVE_UPDATE]


def test_work_that_does_not_end_holds_nobody_up_for_ever():
    turns = module.Turns()

    def work():
        with turns.take(Rank.LIVE_UPDATE):
            return "done"

    with ThreadPoolExecutor(1) as pool, turns.take(Rank.READING):
        assert pool.submit(work).result(30) == "done"
