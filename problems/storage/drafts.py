"""A problem's draft: the one revision that can change."""

import copy
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import transaction
from django.db.models import F

from grader.kinds import FUNCTION, PROGRAM
from grader.tasks import Prompts
from problems import bundled
from problems.definition import CheckerKind, ProblemError
from problems.models import (
    Asset,
    DeletedBundled,
    Problem,
    Revision,
    Solver,
    Tag,
    TestCase,
    Tool,
    new_key,
)
from problems.packages.limits import MAX_TESTS
from problems.storage import revisions, snapshots
from problems.storage.snapshots import Snapshot, delta_between, snapshot_of

NEW_STATEMENT = "Describe the task here.\n"
NEW_SECTIONS = "\n## Input\n\n## Output\n"


@transaction.atomic
def create_problem(slug: str, title: str, kind_key: str = PROGRAM.key) -> Problem:
    problem = Problem.objects.create(slug=slug)
    Revision.objects.create(
        problem=problem,
        title=title,
        kind_key=kind_key,
        statement=NEW_STATEMENT + NEW_SECTIONS * (kind_key != FUNCTION.key),
        credits_each_test=kind_key == FUNCTION.key,
        prompts=Prompts.IGNORE,
        time_limit_ms=1000,
        memory_limit_mib=256,
        output_limit_mib=8,
        checker_flags=["case_sensitive"],
    )
    return problem


def is_reserved(slug: str) -> bool:
    """Whether a slug is kept for a bundled problem, which may be yet to be built."""
    return slug in bundled.bundled_slugs() and not DeletedBundled.objects.filter(slug=slug).exists()


def working_revision(problem: Problem) -> Revision:
    """The draft, or else what is published."""
    # Not through `problem.revisions`, which would hand on this copy of the problem, maybe stale.
    own = Revision.objects.filter(problem=problem.pk)
    return own.order_by(F("number").desc(nulls_first=True))[0]


@contextmanager
def locked(problem: Problem) -> Iterator[Revision]:
    """A transaction in which nobody else changes the problem. Yields its working revision."""
    with transaction.atomic():
        Problem.objects.select_for_update(no_key=True).get(pk=problem.pk)
        yield working_revision(problem)


@contextmanager
def editing(problem: Problem) -> Iterator[Revision]:
    """Locks the problem and yields its draft, which is copied from what is published if need be."""
    with locked(problem) as working:
        draft = working if working.is_draft else copy_to_draft(working)
        if draft.fingerprint:
            # An edited draft is not just what a package held, so importing must not replace it.
            draft.fingerprint = ""
            draft.save()
        yield draft


@contextmanager
def changing(problem: Problem) -> Iterator[Revision]:
    """As `editing`, but it leaves no draft that only repeats what is published."""
    with locked(problem) as working:
        fingerprint = working.fingerprint if working.is_draft else ""
        imported = snapshot_of(working) if fingerprint else None
        with editing(problem) as draft:
            yield draft
        after, current = snapshot_of(draft), Problem.objects.get(pk=problem.pk).current
        own = Revision.objects.filter(pk=draft.pk)
        if imported and not delta_between(imported, after):
            own.update(fingerprint=fingerprint)
        elif current and not delta_between(snapshot_of(current), after):
            own.delete()


def set_content(problem: Problem, snapshot: Snapshot) -> None:
    check_count(len(snapshot[snapshots.ORDER]))
    with changing(problem) as draft:
        snapshots.write(draft, snapshot)
        arrange(draft, list(draft.tests.all()))


def check_count(tests: int) -> None:
    if tests > MAX_TESTS:
        raise ProblemError(f"a problem may have at most {MAX_TESTS} tests")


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


@dataclass(frozen=True)
class Added:
    new: int
    # Existing tests that were given another answer.
    corrected: list[TestCase]


def add_tests(draft: Revision, new: Iterable[TestCase]) -> Added:
    """Adds tests to a draft, except those that it already has.

    A duplicate with another answer corrects the old one. With a custom checker both are kept, since
    that may allow more than one answer for an input.
    """
    tests = list(draft.tests.all())
    by_input: dict[object, list[TestCase]] = defaultdict(list)
    for test in tests:
        by_input[test.given].append(test)
    group_names = {group.name for group in draft.scored_groups}
    # A group's flags may differ from the rest's, as may the bounds of its inputs.
    models = {test.group: test for test in tests if test.group}
    is_compared = draft.checker_kind != CheckerKind.CUSTOM
    added: list[TestCase] = []
    corrected: dict[str, TestCase] = {}
    answered: set[object] = set()
    for test in new:
        test.group = test.group if test.group in group_names and not test.is_sample else ""
        twins = by_input[test.given]
        # Two answers in one upload are no correction. Verifying names both.
        if is_compared and test.is_answer_typed and test.given not in answered:
            for twin in (each for each in twins if each.answer_digest != test.answer_digest):
                twin.answer_digest, twin.is_answer_typed = test.answer_digest, True
                twin.shown = {key: text for key, text in twin.shown.items() if key != "answer"}
                corrected[twin.key] = twin
        answered |= {test.given} if test.is_answer_typed else set()
        if any(stands_for(twin, test) for twin in twins):
            continue
        test.revision, test.checker_flags = draft, draft.checker_flags
        if model := models.get(test.group):
            test.checker_flags, test.validator_flags = model.checker_flags, model.validator_flags
        else:
            move(test, test.group, tests)
        test.position = MAX_TESTS + 1 + len(added)
        added.append(test)
        twins.append(test)
    check_count(len(tests) + len(added))
    TestCase.objects.bulk_create(added)
    fields = ["answer_digest", "is_answer_typed", "shown"]
    TestCase.objects.bulk_update(corrected.values(), fields, batch_size=200)
    arrange(draft, [*tests, *added])
    return Added(len(added), sorted(corrected.values(), key=lambda test: test.position))


def in_places(test: TestCase, group: str, is_sample: bool) -> list[TestCase]:
    """The rows to pass to `add_tests` for one test: two if it is a sample and also in a group."""
    samples = [copy_of(test, "", is_sample=True)] * is_sample
    return samples + [copy_of(test, group, is_sample=False)] * (bool(group) or not is_sample)


def copy_of(test: TestCase, group: str, is_sample: bool) -> TestCase:
    copied = copy.copy(test)
    copied.pk, copied._state.adding, copied.key = None, True, new_key()
    copied.group, copied.is_sample, copied.points = group, is_sample, None
    return copied


def add_copies(draft: Revision, originals: list[TestCase], group: str) -> None:
    """Copies tests into a group or, if `group` is empty, into the samples.

    Skips any already there.
    """
    tests = list(draft.tests.all())
    there = {each.given for each in tests if (each.group, each.is_sample) == (group, not group)}
    peer = next((each for each in tests if group and each.group == group), None)
    copies: list[TestCase] = []
    for original in originals:
        if original.given not in there:
            there.add(original.given)
            copies.append(test := copy_of(original, group, is_sample=not group))
            test.position = MAX_TESTS + len(copies)
            move(test, group, tests)
            if peer:
                test.checker_flags, test.validator_flags = peer.checker_flags, peer.validator_flags
    check_count(len(tests) + len(copies))
    arrange(draft, [*tests, *TestCase.objects.bulk_create(copies)])


def stands_for(old: TestCase, new: TestCase) -> bool:
    """Whether `old` makes `new`, which has the same input, needless.

    A sample is judged too, but counts for no group.
    """
    is_in_place = old.is_sample if new.is_sample else old.group == new.group
    return is_in_place and (not new.is_answer_typed or old.answer_digest == new.answer_digest)


def move(test: TestCase, group: str, tests: Iterable[TestCase]) -> None:
    """Puts a test in a group, and updates any flags that tell a checker or validator its group."""
    test.group, test.points = group, test.points if group == test.group else None
    others = [each for each in tests if each.key != test.key]
    home = "" if test.is_sample else group
    # Flags are copied from a test of the group, as tools know it by its name before any renaming.
    peer = next((each for each in reversed(others) if each.group == home), None)
    for field in ("checker_flags", "validator_flags"):
        flags = (getattr(each, field) for each in (test, *others))
        # Touch only flags like a Polygon package's, which give just the testset and the group.
        if told := next((each for each in flags if is_only_placing(each)), None):
            fresh = [*told[:3], home] if home else told[:2]
            setattr(test, field, getattr(peer, field) if peer else fresh)


def is_only_placing(flags: object) -> bool:
    return isinstance(flags, list) and flags[::2] == ["--testset", "--group"]


def arrange(draft: Revision, tests: list[TestCase]) -> None:
    """Numbers all the draft's tests in this order, but samples first and each group together."""
    ranks = {group.name: rank for rank, group in enumerate(draft.scored_groups)}
    tests = sorted(tests, key=lambda test: (not test.is_sample, ranks.get(test.group, len(ranks))))
    for position, test in enumerate(tests, start=1):
        test.position = position
        if test.is_sample or test.group not in ranks:
            test.group = ""
    # Move all positions out of the way first, since no two tests may share one even for a moment.
    draft.tests.update(position=F("position") + 4 * MAX_TESTS)
    fields = ["position", "group", "is_sample", "points", "checker_flags", "validator_flags"]
    TestCase.objects.bulk_update(tests, fields, batch_size=200)


def publish(draft: Revision, answers: Mapping[str, str]) -> None:
    """Publishes a draft. `answers` maps each test's key to the digest of its verified answer."""
    tests = list(draft.tests.all())
    for test in tests:
        test.answer_digest = answers[test.key]
        test.trouble = test.rival_digest = ""
    TestCase.objects.bulk_update(
        tests, ["answer_digest", "trouble", "rival_digest"], batch_size=200
    )
    revisions.make_current(draft)
