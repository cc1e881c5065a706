"""Moves problems between plain values and the database."""

from dataclasses import dataclass
from pathlib import Path

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from grader.checkers import TokenChecker
from grader.tasks import Limits, Task, Test
from problems import store
from problems.definition import Definition
from problems.models import Picture, Problem, Revision, Solver, Tag, TestCase


@dataclass(frozen=True)
class StoredProblem:
    """A built problem whose files are in the store."""

    definition: Definition
    digests: dict[Path | None, str]


def store_files(built: Definition) -> StoredProblem:
    """Apart from publish(), so that no transaction waits for files to be written."""
    tests = [file for case in built.cases for file in (case.input, case.answer) if file]
    files = {*tests, *(picture.file for picture in built.pictures)}
    return StoredProblem(built, {file: store.put(file) for file in files})


@transaction.atomic
def publish(stored: StoredProblem, fingerprint: str = "") -> Revision:
    built = stored.definition
    assert built.time_limit_ms is not None
    problem, _ = Problem.objects.select_for_update().get_or_create(slug=built.slug)
    revision = Revision.objects.create(
        problem=problem,
        number=problem.revisions.aggregate(last=Max("number", default=0))["last"] + 1,
        fingerprint=fingerprint,
        title=built.title,
        statement=built.statement,
        editorial=built.editorial,
        hints=list(built.hints),
        rating=built.rating,
        source=built.source,
        licence=built.licence,
        time_limit_ms=built.time_limit_ms,
        memory_limit_mib=built.memory_limit_mib,
        output_limit_mib=built.output_limit_mib,
    )
    add_parts(revision, stored)
    revision.published_at = timezone.now()
    revision.save()
    problem.current = revision
    problem.save()
    return revision


def add_parts(revision: Revision, stored: StoredProblem) -> None:
    built, digests = stored.definition, stored.digests
    Tag.objects.bulk_create(Tag(revision=revision, name=name) for name in set(built.tags))
    TestCase.objects.bulk_create(
        TestCase(
            revision=revision,
            position=position,
            name=case.name,
            is_sample=case.is_sample,
            input_digest=digests[case.input],
            answer_digest=digests[case.answer],
            checker_flags=list(case.checker_flags),
        )
        for position, case in enumerate(built.cases, start=1)
    )
    Solver.objects.bulk_create(
        Solver(
            revision=revision,
            name=solver.name,
            label=solver.label,
            is_reference=solver.is_reference,
            language=solver.program.language,
            source=solver.program.source,
        )
        for solver in built.solvers
    )
    Picture.objects.bulk_create(
        Picture(revision=revision, name=picture.name, digest=digests[picture.file])
        for picture in built.pictures
    )


def task_of(revision: Revision, tests: list[TestCase]) -> Task:
    return Task(
        tuple(
            Test(
                test.name,
                store.local_path(test.input_digest),
                store.local_path(test.answer_digest),
                TokenChecker.from_flags(test.checker_flags),
            )
            for test in tests
        ),
        Limits(revision.time_limit_ms, revision.memory_limit_mib, revision.output_limit_mib),
    )
