"""When a long job gives its worker back, and what a crash or a lost checkpoint costs it."""

import io
import os
import shutil
from datetime import timedelta
from pathlib import Path
from random import Random
from typing import BinaryIO

import pytest

from grader.steps import step
from grader.tools import ToolError
from judge.judging import slices
from judge.judging.authoring import analyses
from judge.judging.jobs import cleanup
from judge.judging.long_jobs import checkpoints, slicer
from judge.judging.long_jobs.logbook import in_slices
from judge.judging.models import AnalysisKind, Checkpoint, Job, Priority, Worker
from judge.judging.queue import leases
from judge.judging.submit import submit
from judge.judging.worker import runner
from judge.submissions.models import Judging
from problems.definition import ProblemError
from tests.judge.judging.test_long_jobs import with_spec
from tests.judge.judging.test_queue import let_time_pass
from tests.support.factories import DOUBLER, make_user, work_off, write_files
from tests.support.groups import at

PYTHON = ["python"]
LARGE = 4 * checkpoints.MAX_IN_ROW_BYTES
made = []


@step
def echo(slot, given: Path | bytes, output: BinaryIO) -> int:
    made.append(given)
    return output.write(given if isinstance(given, bytes) else given.read_bytes())


@step
def say(slot, text: str) -> str:
    made.append(text)
    if error := {"tool": ToolError, "problem": ProblemError}.get(text):
        raise error("broken")
    return text


@pytest.fixture(autouse=True)
def one_step_a_slice(monkeypatch):
    monkeypatch.setattr(slices, "SLICE_S", 0.000_001)
    monkeypatch.setattr(slicer, "CATCH_UP_FACTOR", 0)
    made.clear()


@pytest.fixture
def claims(db, slot, own_store):
    """Claims one job again and again, with a more urgent one waiting, until `work` returns."""

    def claims(work, between=lambda: None, **options):
        cleanup.schedule(-timedelta(seconds=1))
        own = Job.objects.filter(pk=Job.objects.get().pk)
        Job.objects.create(kind="judge", priority=Priority.PRACTICE)
        for _ in range(20):
            leases.take(job := own.get())
            try:
                with in_slices(job, slot, **options) as book:
                    return work(book)
            except slicer.Paused:
                between()
        pytest.fail("the job makes no progress")

    return claims


def echoes(*contents):
    def work(book):
        outputs = [io.BytesIO() for _ in contents]
        sizes = [echo(book.slot, *each) for each in zip(contents, outputs, strict=True)]
        assert (sizes, [x.getvalue() for x in outputs]) == ([*map(len, contents)], [*contents])

    return work


def noise():
    return Random(0).randbytes(LARGE)


def test_a_call_is_made_once_for_each_time_that_it_is_asked_for(claims):
    claims(echoes(*(contents := (b"a", b"a", noise(), b"", b"a"))))
    assert made == [*contents]


def test_a_file_counts_by_its_content_and_not_by_its_place(claims):
    texts = iter((b"same", b"same", b"other", b"other"))

    def work(book):
        (given := book.workspace / "input").write_bytes(next(texts))
        echo(book.slot, given, output := io.BytesIO())
        say(book.slot, "one"), say(book.slot, "two")
        return output.getvalue()

    assert claims(work) == b"other"
    assert [each if isinstance(each, str) else "echo" for each in made] == [
        *("echo", "one", "echo", "two")
    ]


def test_a_step_that_raises_does_so_at_each_claim_and_the_job_still_ends(claims):
    def work(book):
        for text, error in (("tool", ToolError), ("problem", ProblemError)):
            with pytest.raises(error, match=r"^broken$"):
                say(book.slot, text)
        return [say(book.slot, text) for text in ("\0é", "end")]

    assert claims(work) == ["\0é", "end"]
    assert [made.count(text) > 1 for text in ("tool", "problem", "\0é")] == [False, True, False]


@step
def draw(slot, output: BinaryIO) -> None:
    made.append("drawn")
    output.write(os.urandom(LARGE))


def depending_on_a_draw(book):
    draw(book.slot, drawn := io.BytesIO())
    return [say(book.slot, f"{drawn.getvalue()[:9]} {number}")[-1] for number in range(3)]


def test_a_job_that_passes_its_bound_stores_no_more_and_runs_to_its_end(claims, own_store):
    sizes, contents = [], [noise(), noise()[::-1], noise()[1:], b"end"]

    def between():
        sizes.append(sum(each.stat().st_size for each in own_store.glob("*/*")) // LARGE)

    claims(echoes(bytes(9 * LARGE), *contents), between, max_bytes=1.5 * LARGE)
    assert (made[1:], sizes) == (contents, [0, 1, 2])


def test_so_does_one_whose_result_cannot_be_written(claims):
    texts = ["\ud800", "next", "end"]
    assert claims(lambda book: [say(book.slot, x) for x in texts], pytest.fail) == made == texts


def test_and_one_whose_store_is_away(claims, own_store):
    own_store.rmdir()
    own_store.touch()
    assert claims(depending_on_a_draw, pytest.fail) == ["0", "1", "2"]


def overwrite_the_middle(path):
    with path.open("r+b") as file:
        file.seek(LARGE // 2)
        file.write(b"harm" * 9)


@pytest.mark.parametrize(
    "harm",
    [
        lambda path: shutil.rmtree(path.parent),
        lambda path: path.write_bytes(path.read_bytes()[:-100]),
        overwrite_the_middle,
    ],
    ids=["missing", "cut short", "altered"],
)
def test_a_damaged_checkpoint_costs_only_its_steps(claims, own_store, harm):
    def between():
        if len(made) == 2:
            harm(next(own_store.glob("job-*/*")))

    assert claims(depending_on_a_draw, between) == ["0", "1", "2"]
    assert (made.count("drawn"), len(made)) == (2, 6)


def test_the_next_job_deletes_what_a_cancelled_one_left(claims, verifying, slot, own_store):
    def between():
        checkpoints.delete_abandoned()
        assert Checkpoint.objects.get() and [*own_store.glob("job-*/*")]
        Job.objects.all().delete()
        verifying()
        work_off(slot)
        raise InterruptedError

    with pytest.raises(InterruptedError):
        claims(echoes(noise(), b"end"), between)
    assert not Checkpoint.objects.exists() and not [*own_store.glob("job-*")]


def test_cleaning_deletes_a_file_whose_checkpoint_was_never_saved(db, slot, own_store):
    write_files(own_store, {"job-12345/stray": "", "job-notes/mine": ""})
    cleanup.schedule(-timedelta(seconds=1))
    work_off(slot)
    assert [each.name for each in own_store.glob("job-*")] == ["job-notes"]


@pytest.fixture
def verifying(db):
    def verifying(slug="double"):
        problem = with_spec(slug=slug)
        analyses.start(problem, AnalysisKind.VERIFY, make_user(f"author-of-{slug}"))
        return problem

    return verifying


def test_with_nothing_ahead_of_it_a_job_keeps_its_worker(verifying, slot):
    problem = verifying()
    cleanup.schedule(-timedelta(seconds=1))
    runner.Runner(slot, PYTHON).run_next()
    assert problem.analyses.get().result["is_sound"]


def test_a_submission_waits_for_one_slice_and_is_not_run_inside_the_job(verifying, user, slot):
    problem, job = verifying(), leases.claim(PYTHON)
    sent = submit(user, problem, "python", DOUBLER)
    runner.perform(job, slot)
    assert [(each.kind, each.token) for each in leases.waiting()] == [("judge", ""), ("verify", "")]
    assert [len(each.costs) for each in Checkpoint.objects.all()] == [1]
    work_off(slot)
    assert Judging.objects.get(pk=sent.current_id).verdict == "AC"
    assert problem.analyses.get().result["is_sound"]
    assert problem.revisions.count() == 1


def test_an_overdue_job_has_a_slice_between_urgent_ones_but_never_two(verifying, user, slot):
    problem, worker, order = verifying(), runner.Runner(slot, PYTHON), []
    for _ in range(3):
        submit(user, problem, "python", "print(")
    Job.objects.update(created_at=at(-1))
    for _ in range(5):
        worker.overdue_at = 0
        worker.run_next()
        order.append((Checkpoint.objects.count(), Judging.objects.filter(verdict="CE").count()))
    assert order == [(1, 0), (1, 1), (2, 1), (2, 2), (3, 2)]


def test_after_a_long_turn_it_goes_behind_the_others_of_its_priority(verifying, slot):
    for name in ("one", "two"):
        Worker.objects.create(name=name, languages={"python": ""})
    first, second = verifying("first"), verifying("second")
    Job.objects.filter(subject="first").update(held_s=slicer.TURN_S)
    worker = runner.Runner(slot, PYTHON)
    for done in ([False, False], [False, True], [True, True]):
        worker.run_next()
        assert [each.analyses.get().is_done for each in (first, second)] == done


def test_crashes_cost_a_slice_each_and_never_use_up_its_attempts(verifying, slot, monkeypatch):
    problem, end_slice, stored = verifying(), slicer.Slicer.end_slice, []

    def die_at_the_second(own, store):
        if Checkpoint.objects.count() > len(stored):
            raise SystemExit
        end_slice(own, store)

    monkeypatch.setattr(slicer.Slicer, "end_slice", die_at_the_second)
    for _ in range(runner.MAX_ATTEMPTS + 2):
        with pytest.raises(SystemExit):
            runner.perform(leases.claim(PYTHON), slot)
        stored.append(Checkpoint.objects.count())
        let_time_pass()
        runner.sweep()
    assert stored == [1, 2, 3, 4, 5, 6]
    monkeypatch.setattr(slicer.Slicer, "end_slice", end_slice)
    work_off(slot)
    assert problem.analyses.get().result["is_sound"]


def test_a_worker_that_has_lost_its_lease_stores_nothing(verifying, slot, monkeypatch):
    verifying()
    job, end_slice = leases.claim(PYTHON), slicer.Slicer.end_slice
    monkeypatch.setattr(
        slicer.Slicer, "end_slice", lambda *x: Job.objects.update(token="other") and end_slice(*x)
    )
    runner.perform(job, slot)
    assert (Checkpoint.objects.count(), Job.objects.get().token) == (0, "other")
