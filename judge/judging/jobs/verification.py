"""The job of verifying a draft."""

import dataclasses
from typing import Any

from grader.checking.comparisons import TokenChecker
from grader.kinds import FUNCTION
from grader.kinds.test_files import id_in
from judge.judging.authoring.analyses import Work, handler_for, result_of
from judge.judging.models import AnalysisKind
from problems.build import builder
from problems.build.checkers import mismatch
from problems.build.findings import Finding
from problems.build.verify import verify
from problems.definition import ProblemError
from problems.exercises.file_tests import names_of_files
from problems.models import Problem
from problems.storage import store


def verification(work: Work) -> dict[str, Any]:
    check_listed(work)
    found = verify(work.definition, work.slot, work.workspace, work.on_progress)
    answers = {}
    if found.is_sound and found.built:
        for test, case in zip(work.tests, found.built.cases, strict=True):
            assert case.answer
            answers[test.key] = store.put(case.answer)
        findings = (*found.findings, *changed_answers(work, answers))
        found = dataclasses.replace(found, findings=findings)
    return result_of(found, answers)


def check_listed(work: Work) -> None:
    """Refuses a draft whose tests are not those of its test files, as just after an edit."""
    definition = work.definition
    if definition.kind is FUNCTION:
        listed = (
            case
            for name in names_of_files(definition.tools)
            for case, _ in builder.tests_of_file(definition, work.slot, work.workspace, name)
        )
        wanted, stored = (
            {id_in(x.input) for x in each} - {""} for each in (listed, definition.cases)
        )
        if wanted != stored:
            raise ProblemError(
                f"the tests and their files differ in {min(wanted ^ stored)[:200]}; see that the "
                "files have been read under Tests, and that their tests' names never vary"
            )


def changed_answers(work: Work, answers: dict[str, str]) -> list[Finding]:
    """A warning if the draft's answers differ from the published ones for the same inputs.

    Computed answers follow the reference, so a mistake in editing it would otherwise pass unseen.
    """
    current = Problem.objects.get(slug=work.definition.slug).current
    published = {each.given: each.answer_digest for each in current.tests.all()} if current else {}
    changed = [
        (test, old)
        for test in work.tests
        if (old := published.get(test.given, answers[test.key])) != answers[test.key]
    ]
    if not changed:
        return []
    test, old = changed[0]
    with (
        store.local_path(answers[test.key]).open("rb") as new,
        store.local_path(old).open("rb") as was,
    ):
        change = mismatch(
            new, was, TokenChecker(case_sensitive=True, space_change_sensitive=True), "instead of"
        )
    text = f"answers differ from those of {current} on {len(changed)} of the tests"
    return [Finding(False, f"{text}: on test {test.position}, the draft {change}")]


HANDLER = handler_for(AnalysisKind.VERIFY, verification)
