import dataclasses

import pytest

from grader.slot import Slot
from grader.tasks import Program
from judge.judging.models import Job, Worker
from judge.judging.submit import submit
from judge.judging.worker.runner import MAX_ATTEMPTS, Runner
from judge.submissions.models import Judging
from judge.submissions.reports import report_of
from problems.definition import Solver
from tests.support.factories import DOUBLER, make_problem, make_user, work_off

NUMPY = f"import numpy\n{DOUBLER}"
LISTED = [{"name": "numpy", "version": "2", "modules": ["numpy"], "is_pure": False}]


@pytest.fixture(scope="module")
def lacking(host):
    with Slot(dataclasses.replace(host, libraries=())) as slot:
        yield slot


def test_a_worker_leaves_a_job_to_one_that_has_the_library(db, slot, lacking):
    Worker.objects.create(name="other", libraries=LISTED)
    problem = make_problem()
    first, second = (
        submit(make_user(x), problem, "python", y) for x, y in (("a", NUMPY), ("b", DOUBLER))
    )
    work_off(lacking)
    assert [Judging.objects.get(submission=x).verdict for x in (first, second)] == ["", "AC"]
    assert Job.objects.get().attempts == 0
    work_off(slot)
    assert Judging.objects.get(submission=first).verdict == "AC"


@pytest.mark.parametrize(
    ("allowed", "source", "advice"),
    [
        (
            None,
            "import sys, pandas as pd",
            "There is no module `pandas` here. Solutions may import the standard library, and "
            "`numpy`, `sortedcontainers`.",
        ),
        (
            (),
            NUMPY,
            "This problem does not allow `numpy`. Solutions may import the standard library.",
        ),
    ],
)
def test_a_missing_import_is_named(db, slot, allowed, source, advice):
    submit(make_user(), make_problem(libraries=allowed), "python", source)
    work_off(slot)
    assert report_of(Judging.objects.get()).failed_test.advice == advice


def test_it_is_the_sites_fault_if_no_worker_has_what_the_reference_imports(db, lacking):
    reference = Solver("a.py", "accepted", Program("python", NUMPY), is_reference=True)
    submit(make_user(), make_problem(solvers=(reference,)), "python", NUMPY)
    Job.objects.update(attempts=MAX_ATTEMPTS - 1)
    Runner(lacking, ["python"]).run_next()
    judging = Judging.objects.get()
    assert judging.verdict == "JE"
    assert "no worker has numpy" in judging.judge_error


def test_the_page_lists_what_may_be_imported(db, client):
    Worker.objects.create(name="other", libraries=LISTED)
    make_problem(), make_problem("narrow", libraries=())
    assert ">numpy<" in client.get("/problems/double/").text
    assert "numpy" not in client.get("/problems/narrow/").text
    assert client.get("/api/v1/problems/double").json()["libraries"] == ["numpy"]
