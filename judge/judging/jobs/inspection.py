"""The job of looking at a draft's new and changed tests: their inputs, and then their answers."""

import tempfile
from pathlib import Path

from grader.kinds.test_files import file_of
from grader.slot import Slot
from grader.tools import ToolError
from judge.judging.authoring import file_tests
from judge.judging.authoring.inspections import INSPECT, inspection_stamp, pending_tests
from judge.judging.long_jobs.slicer import Slicer
from judge.judging.models import Job
from judge.judging.queue import leases
from judge.judging.queue.kinds import Handler
from problems.build import builder
from problems.build.inspector import Inspector
from problems.definition import ACCEPTED, Case, ProblemError
from problems.exercises.file_tests import names_of_files
from problems.models import Problem, TestCase
from problems.packages.limits import MAX_TESTS
from problems.storage import drafts, revisions, store
from problems.storage.stamps import setup_stamp, stamp_of_test


def perform(job: Job, problem: Problem, slot: Slot) -> None:
    slicer = Slicer(job, slot)
    with drafts.locked(problem) as draft:
        # The newest first, since that is the one that its author is waiting for.
        tests = sorted(pending_tests(draft), key=lambda test: -test.pk)
        setup = setup_stamp(draft)
        definition = revisions.definition_of(draft, tests)
    with tempfile.TemporaryDirectory(prefix="cairn-inspect-") as folder:
        inspector = Inspector(definition, slot, Path(folder))
        files = {test.key: file_of(file_tests.id_of(test, draft)) for test in tests}
        for name in sorted(set(files.values()) - {""}):
            slicer.before_piece()
            inspect_file(job, problem, setup, inspector, name)
        for test, case in zip(tests, definition.cases, strict=True):
            if files[test.key]:
                continue
            slicer.before_piece()
            found = inspect(inspector, case)
            with leases.holding(job), drafts.locked(problem) as draft:
                # Whoever changed the draft meanwhile has also asked for another look.
                if not draft.is_draft or setup_stamp(draft) != setup:
                    break
                now = draft.tests.filter(key=test.key).first()
                if now and stamp_of_test(now) == stamp_of_test(test):
                    record(now, setup, found)
    with leases.finishing(job):
        pass


def inspect_file(job: Job, problem: Problem, setup: str, inspector: Inspector, name: str) -> None:
    """Lists a test file's tests, which also shows whether the reference passes each."""
    definition, listed, trouble = inspector.definition, [], ""
    try:
        if name in names_of_files(definition.tools):
            listed = builder.tests_of_file(definition, inspector.slot, inspector.workspace, name)
            trouble = "" if listed else f"No test was found in {name}."
    except (ProblemError, ToolError) as error:
        trouble = f"The file's tests cannot be listed: {error}"
    with leases.holding(job), drafts.locked(problem) as draft:
        if not draft.is_draft or setup_stamp(draft) != setup:
            return
        if draft.tests.count() - len(file_tests.tests_in(draft, name)) + len(listed) > MAX_TESTS:
            trouble = f"A problem may have at most {MAX_TESTS} tests."
        if trouble:
            for test in file_tests.tests_in(draft, name).values():
                record(test, setup, {"trouble": trouble})
            return
        tests = file_tests.follow(draft, name, [case for case, _ in listed])
        for test, (_, failure) in zip(tests, listed, strict=True):
            record(test, setup, {"trouble": failure and f"The reference fails it: {failure}"})


def inspect(inspector: Inspector, case: Case) -> dict[str, str]:
    definition = inspector.definition
    try:
        if fault := inspector.fault_in_input(case):
            return {"trouble": f"The input is invalid: {fault}"}
        if not definition.kind.compares_output:
            return {}
        if not any(solver.label == ACCEPTED for solver in definition.solvers):
            return (
                {} if case.answer else {"trouble": "Add a reference solution, or type the answer."}
            )
        output = inspector.reference_output(case)
        if case.answer is None:
            return {"answer_digest": store.put(output)}
        return {} if inspector.agrees(case, output) else {"rival_digest": store.put(output)}
    except (ProblemError, ToolError) as error:
        # The test's number is left out, as it may have changed by the time that this is read.
        text = str(error).replace(f" on {case.name}", "")
        return {"trouble": text[:1].upper() + text[1:]}


def record(test: TestCase, setup: str, found: dict[str, str]) -> None:
    cleared = {"trouble": "", "rival_digest": ""} | (
        {} if test.is_answer_typed else {"answer_digest": ""}
    )
    TestCase.objects.filter(pk=test.pk).update(
        inspected_as=inspection_stamp(setup, test), **cleared | found
    )


def give_up(problem: Problem, error: str) -> None:
    with drafts.locked(problem) as draft:
        setup = setup_stamp(draft)
        for test in pending_tests(draft):
            record(test, setup, {"trouble": f"The judge failed to look at this test: {error}"})


HANDLER = Handler(INSPECT, perform, give_up)
