import os
import time
from datetime import timedelta

from django.apps import apps
from django.db.models import TextField
from django.db.models.functions import Cast

from grader.tasks import Program
from judge.judging.jobs import cleanup, run
from judge.judging.models import Job
from judge.judging.submit import submit
from judge.submissions.models import Run
from problems.definition import ACCEPTED, Solver
from problems.storage import store
from tests.support.factories import DOUBLER, make_problem, work_off
from tests.support.groups import at


def named_anywhere():
    """By brute force, so that a column which cleaning has not been told of shows up."""
    for model in apps.get_models():
        for field in model._meta.concrete_fields:
            for text in model._base_manager.values_list(
                Cast(field.attname, TextField()), flat=True
            ):
                yield from store.DIGEST.findall(text or "")


def test_old_runs_and_unused_files_go_and_nothing_else(user, slot, own_store):
    problem = make_problem(
        pictures={"statement/a.png": b"a"},
        solvers=(Solver("a.py", ACCEPTED, Program("python", DOUBLER)),),
    )
    submit(user, problem, "python", "print('x' * 99999)")
    problem.offers.create(digest=store.put_bytes(b"an offered test"), verdict="WA")
    old, new = (run.start(user, problem, "python", DOUBLER, None) for _ in range(2))
    work_off(slot)
    Run.objects.filter(pk=old.pk).update(created_at=at(-25 * 60))
    unused, wanted_again = store.put_bytes(b"unused"), store.put_bytes(b"wanted again")
    for each in store.digests():
        os.utime(store.local_path(each), (0, time.time() - 8 * 86_400))
    recent = {store.put_bytes(b"recent"), store.put_bytes(b"wanted again")}
    used = set(named_anywhere()) & set(store.digests())
    assert len(used) >= 6 and wanted_again in recent and unused not in used

    for _ in range(2):
        cleanup.schedule(-timedelta(seconds=1))
    work_off(slot)
    assert set(store.digests()) == used | recent
    assert Run.objects.get() == new
    assert Job.objects.get().due_at > at(23 * 60)
