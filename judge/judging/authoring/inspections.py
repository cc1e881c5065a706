"""Which of a draft's tests a worker has yet to look at. jobs/inspection.py does the looking."""

from judge.judging.models import Priority
from judge.judging.queue.kinds import JobKind, Rows
from problems.models import Problem, Revision, TestCase
from problems.storage.stamps import setup_stamp, stamp, stamp_of_test

INSPECT = JobKind("inspect", Priority.AUTHORING, Rows(Problem.objects.all(), key="slug"))


def inspection_stamp(setup: str, test: TestCase) -> str:
    return stamp(setup, stamp_of_test(test))


def pending_tests(revision: Revision) -> list[TestCase]:
    if not revision.is_draft:
        return []
    setup = setup_stamp(revision)
    return [
        test for test in revision.tests.all() if test.inspected_as != inspection_stamp(setup, test)
    ]


def request_inspection(draft: Revision) -> None:
    """Queues an inspection if any test needs one.

    Call it in the transaction of the draft's change.
    """
    if pending_tests(draft) and not INSPECT.jobs_on(draft.problem).filter(token="").exists():
        INSPECT.enqueue(draft.problem)


def request_all() -> None:
    """Requests an inspection of every draft, since an upgrade may make earlier ones out of date."""
    for draft in Revision.objects.filter(published_at=None).select_related("problem"):
        request_inspection(draft)


def mark_inspected(draft: Revision) -> None:
    """Marks every test as inspected, for a draft that has just been verified whole."""
    setup, tests = setup_stamp(draft), list(draft.tests.all())
    for test in tests:
        test.inspected_as = inspection_stamp(setup, test)
    TestCase.objects.bulk_update(tests, ["inspected_as"], batch_size=200)
