from datetime import timedelta

import pytest

from grader.tasks import Program
from judge.changes.models import Notice
from judge.judging.jobs import audit
from judge.judging.models import Job
from judge.judging.worker.runner import Runner
from problems.definition import ACCEPTED, Role, Solver, Tool
from problems.storage import store
from tests.support.factories import DOUBLER, make_problem
from tests.support.forms import client_of, form_with
from tests.support.groups import at, person, sent

SPEC = Program("python", "def describe(test):\n    test.line(n=(1, 10**9))\n")
SLIPS = "n = int(input())\nprint(2 * n - (n == 86400))\n"
PAGE = "/workbench/problems/double/verify/"


@pytest.fixture
def problem(db):
    solvers = (Solver("right.py", ACCEPTED, Program("python", DOUBLER)),)
    made = make_problem(solvers=solvers, tools=(Tool(Role.SPEC, "spec", SPEC),))
    made.authors.add(person("author", is_author=True))
    audit.schedule()
    return made


def let_it_look(slot):
    Job.objects.update(due_at=at(0) - timedelta(seconds=1))
    assert Runner(slot, ["python"]).run_next()


def test_an_input_that_breaks_an_accepted_solution_is_offered_once_the_site_is_idle(
    user, problem, slot
):
    submission = sent(user, problem, at(0), "AC", source=SLIPS)
    let_it_look(slot)
    assert not problem.offers.exists()
    user.submissions.update(created_at=at(-5))
    let_it_look(slot)
    assert store.read(problem.offers.get().digest) == b"86400\n"
    assert Notice.objects.get().link == PAGE
    let_it_look(slot)
    assert (problem.offers.count(), Job.objects.get().subject) == (1, str(submission.pk))

    author = client_of(problem.authors.get())
    declined = form_with(author.get(PAGE), "Decline").send("Decline")
    assert "86400" not in declined.text
    undone = form_with(declined, "Undo").send("Undo")
    assert "Inputs that break" not in form_with(undone, "Add as a test").send("Add as a test").text
    assert problem.revisions.get(number=None).tests.count() == 3
    assert submission.judgings.get().verdict == "AC"
