"""A problem's draft: the one revision that can change."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F

from problems import revisions
from problems.definition import ProblemError
from problems.models import Asset, Problem, Revision, Solver, Tag, TestCase, Tool
from problems.packages.limits import MAX_TESTS

NEW_STATEMENT = "Describe the task here.\n\n## Input\n\n## Output\n"


@transaction.atomic
def create_problem(slug: str, title: str) -> Problem:
    problem = Problem.objects.create(slug=slug)
    Revision.objects.create(
        problem=problem,
        title=title,
        statement=NEW_STATEMENT,
        time_limit_ms=1000,
        memory_limit_mib=256,
        output_limit_mib=8,
        checker_flags=["case_sensitive"],
    )
    return problem


def working_revision(problem: Problem) -> Revision:
    """The draft, or else what is published."""
    return problem.revisions.order_by(F("number").desc(nulls_first=True))[0]


@contextmanager
def locked(problem: Problem) -> Iterator[Revision]:
    """A transaction in which nobody else changes the problem. Yields its working revision."""
    with transaction.atomic():
        Problem.objects.select_for_update(no_key=True).get(pk=problem.pk)
        yield working_revision(problem)


@contextmanager
def editing(problem: Problem) -> Iterator[Revision]:
    with locked(problem) as working:
        draft = working if working.is_draft else copy_to_draft(working)
        if draft.fingerprint:
            # It is no longer just what a package held, so importing must not replace it.
            draft.fingerprint = ""
            draft.save()
        yield draft


def copy_to_draft(original: Revision) -> Revision:
    draft = Revision.objects.get(pk=original.pk)
    draft.pk, draft._state.adding = None, True
    draft.number = draft.published_at = draft.published_by = None
    draft.fingerprint = ""
    draft.save()
    for model in (Tag, TestCase, Solver, Tool, Asset):
        rows = list(model.objects.filter(revision=original))
        for row in rows:
            row.pk, row.revision_id = None, draft.pk
        model.objects.bulk_create(rows)  # type: ignore[arg-type]
    return draft


def add_tests(draft: Revision, new: Iterable[TestCase]) -> int:
    """Leaves out a known input, unless it brings another answer. Returns how many were added."""
    tests = list(draft.tests.all())
    inputs = {test.input_digest for test in tests}
    pairs = {(test.input_digest, test.answer_digest) for test in tests}
    group_names = {group.name for group in draft.scored_groups}
    added: list[TestCase] = []
    for test in new:
        pair = (test.input_digest, test.answer_digest)
        if test.input_digest not in inputs or (test.is_answer_typed and pair not in pairs):
            inputs.add(test.input_digest)
            pairs.add(pair)
            test.revision, test.checker_flags = draft, draft.checker_flags
            test.group = test.group if test.group in group_names else ""
            test.position = MAX_TESTS + 1 + len(added)
            added.append(test)
    if len(tests) + len(added) > MAX_TESTS:
        raise ProblemError(f"a problem may have at most {MAX_TESTS} tests")
    TestCase.objects.bulk_create(added)
    arrange(draft, [*tests, *added])
    return len(added)


def arrange(draft: Revision, tests: list[TestCase]) -> None:
    """Numbers all its tests in this order, but with samples first and each group together."""
    ranks = {group.name: rank for rank, group in enumerate(draft.scored_groups)}
    tests = sorted(tests, key=lambda test: (not test.is_sample, ranks.get(test.group, len(ranks))))
    for position, test in enumerate(tests, start=1):
        test.position = position
        if test.is_sample or test.group not in ranks:
            test.group = ""
    # Out of the way first, since no two may share a position even for a moment.
    draft.tests.update(position=F("position") + 4 * MAX_TESTS)
    TestCase.objects.bulk_update(tests, ["position", "group", "is_sample"], batch_size=200)


def publish(draft: Revision, answers: Mapping[str, str]) -> None:
    """`answers` has, by each test's key, the digest of the answer with which it was verified."""
    tests = list(draft.tests.all())
    for test in tests:
        test.answer_digest = answers[test.key]
        test.trouble = test.rival_digest = ""
    TestCase.objects.bulk_update(
        tests, ["answer_digest", "trouble", "rival_digest"], batch_size=200
    )
    revisions.make_current(draft)
