"""Keeps a draft's tests in step with its test files.

Saving a file adds one test that stands for all of it. A worker then lists the file's own tests,
and does so again whenever the file, the reference or the settings change.
"""

import tempfile
from pathlib import Path

from grader.kinds.test_files import MAX_ID_BYTES, file_of, id_in, id_in_text
from grader.languages.catalog import PYTHON
from problems.definition import Case, Definition, ProblemError, Role
from problems.exercises import file_tests, signatures
from problems.exercises.settings import fault_in_module
from problems.models import Revision, TestCase
from problems.packages.limits import MAX_TESTS
from problems.storage import drafts, store

MAX_FILES = 50


def id_of(test: TestCase, revision: Revision) -> str:
    """The id of a file's test, or "" for any other test."""
    if not revision.is_function:
        return ""
    return id_in_text(store.start_of(test.input_digest, MAX_ID_BYTES))


def tests_in(draft: Revision, name: str) -> dict[str, TestCase]:
    """A file's tests, by their ids."""
    tests = {id_of(test, draft): test for test in draft.tests.all()}
    return {key: test for key, test in tests.items() if key and file_of(key) == name}


def put_file(draft: Revision, name: str, source: str) -> None:
    others = draft.tools.filter(role=Role.TEST_FILE).exclude(name=name)
    if others.count() >= MAX_FILES:
        raise ProblemError(f"a problem may have {MAX_FILES} test files")
    if not others and draft.module == Definition.module:
        imported = signatures.lone_import(source)
        draft.module = draft.module if fault_in_module(imported) else imported
        draft.save()
    if name == f"{draft.module}.py":
        raise ProblemError(f"{name} is the solution's name, so a test file cannot have it")
    draft.tools.update_or_create(
        role=Role.TEST_FILE, name=name, defaults={"language": PYTHON.key, "source": source}
    )
    if file_tests.may_have_tests(name, source) and not tests_in(draft, name):
        with tempfile.TemporaryDirectory(prefix="cairn-") as folder:
            follow(draft, name, [file_tests.case_for({"id": name}, Path(folder))])


def remove_file(draft: Revision, name: str) -> None:
    draft.tools.filter(role=Role.TEST_FILE, name=name).delete()
    follow(draft, name, [])


def follow(draft: Revision, name: str, cases: list[Case]) -> list[TestCase]:
    """Makes these the file's tests. One that was there keeps its place, name and weight."""
    old, tests = tests_in(draft, name), []
    is_listed = any("::" in each for each in old)
    needs_samples = not (is_listed or draft.tests.filter(is_sample=True).exists())
    drafts.check_count(draft.tests.count() - len(old) + len(cases))
    for number, case in enumerate(cases):
        test = old.pop(id_in(case.input), None) or TestCase(
            revision=draft,
            name=case.name,
            position=MAX_TESTS + 1 + number,
            is_sample=needs_samples and number < min(file_tests.USUAL_SAMPLES, len(cases) - 1),
            is_answer_typed=True,
            checker_flags=draft.checker_flags,
        )
        assert case.answer
        test.input_digest, test.answer_digest = store.put(case.input), store.put(case.answer)
        test.save()
        tests.append(test)
    draft.tests.filter(pk__in=[test.pk for test in old.values()]).delete()
    drafts.arrange(draft, list(draft.tests.all()))
    return tests
