import multiprocessing
from contextlib import ExitStack

import pytest

from judge.infra import rush as module
from judge.infra.rush import CROWD, Crowding
from judge.judging.submit import submit
from judge.judging.worker import process as worker
from tests.support.factories import DOUBLER, OnlyPython


def arrive(crowding, *, reads, writes):
    with ExitStack() as stack:
        for is_write in [False] * reads + [True] * writes:
            stack.enter_context(crowding.answering(is_write=is_write))


@pytest.mark.parametrize(
    ("reads", "writes", "is_crowded"),
    [(0, CROWD - 1, False), (0, CROWD, True), (CROWD - 1, 1, True), (100, 0, False)],
)
def test_it_is_crowded_when_a_write_meets_a_queue(monkeypatch, reads, writes, is_crowded):
    monkeypatch.setattr(module, "LINGER_S", 600)
    crowding = Crowding()
    for _ in range(CROWD):
        arrive(crowding, reads=reads, writes=writes)
    assert bool(crowding.left_s()) == is_crowded


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_one_fork_sees_the_crowd_in_another(monkeypatch):
    monkeypatch.setattr(module, "LINGER_S", 600)
    crowding = Crowding()
    web = multiprocessing.get_context("fork").Process(
        target=arrive, args=[crowding], kwargs={"reads": 0, "writes": CROWD}
    )
    web.start()
    web.join()
    assert crowding.left_s() > 0


@pytest.mark.parametrize("lends_core", [True, False])
def test_a_worker_that_lends_its_core_passes_its_message_on_and_grades_after_the_crowd(
    user, problem, slot, monkeypatch, lends_core
):
    crowding, messages = Crowding(), []
    monkeypatch.setattr(module, "LINGER_S", 0.5 if lends_core else 600)
    monkeypatch.setattr(worker, "crowding", crowding)
    monkeypatch.setattr(worker, "Languages", OnlyPython)
    monkeypatch.setattr(worker, "wake_a_worker", lambda: messages.append("wake"))
    submission = submit(user, problem, "python", DOUBLER)
    process = worker.WorkerProcess(slot, lends_core)
    arrive(crowding, reads=0, writes=CROWD)
    process.work()
    submission.judging.refresh_from_db()
    assert submission.judging.verdict == "AC"
    assert (len(messages), crowding.left_s() == 0) == (int(lends_core), lends_core)


def test_a_rush_that_never_ends_stops_no_worker_for_long(user, problem, slot, monkeypatch):
    monkeypatch.setattr(worker.crowding, "left_s", lambda: 0.01)
    monkeypatch.setattr(worker, "MAX_PAUSE_S", 0.05)
    monkeypatch.setattr(worker, "Languages", OnlyPython)
    submission = submit(user, problem, "python", DOUBLER)
    worker.WorkerProcess(slot, lends_core=True).work()
    submission.judging.refresh_from_db()
    assert submission.judging.verdict == "AC"
