"""Moves problems between plain values and the database."""

import dataclasses
from dataclasses import dataclass
from pathlib import Path

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from grader.tasks import Limits, Program, Task, Test
from problems import definition, store
from problems.checking import checker_of
from problems.definition import Case, CheckerKind, Definition, Role
from problems.models import Picture, Problem, Revision, Solver, Tag, TestCase, Tool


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
    assert not problem.revisions.filter(published_at=None).exists(), "its draft would be outdated"
    revision = Revision.objects.create(
        problem=problem,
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
        checker_kind=built.checker_kind,
        checker_flags=list(built.cases[-1].checker_flags),
        groups=[dataclasses.asdict(group) for group in built.groups],
    )
    add_parts(revision, stored)
    make_current(revision)
    return revision


def make_current(draft: Revision) -> None:
    """Call with the problem's row locked. From here on the revision cannot change."""
    problem = draft.problem
    draft.number = problem.revisions.aggregate(last=Max("number", default=0))["last"] + 1
    draft.published_at = timezone.now()
    draft.save()
    problem.current = draft
    problem.save(update_fields=["current"])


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
            is_answer_typed=not case.is_answer_computed,
            group=case.group,
            checker_flags=list(case.checker_flags),
            validator_flags=list(case.validator_flags),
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
    Tool.objects.bulk_create(
        Tool(
            revision=revision,
            role=tool.role,
            name=tool.name,
            language=tool.program.language,
            source=tool.program.source,
        )
        for tool in built.tools
    )
    Picture.objects.bulk_create(
        Picture(revision=revision, name=picture.name, digest=digests[picture.file])
        for picture in built.pictures
    )


def task_of(revision: Revision, tests: list[TestCase]) -> Task:
    """Of a published revision. Each test is named by its position."""
    kind, program = CheckerKind(revision.checker_kind), None
    if kind in (CheckerKind.CUSTOM, CheckerKind.INTERACTIVE):
        tool = revision.tools.get(role=Role.CHECKER)
        program = Program(tool.language, tool.source)
    return Task(
        tuple(
            Test(
                str(test.position),
                store.local_path(test.input_digest),
                store.local_path(test.answer_digest),
                checker_of(kind, test.checker_flags, program),
                test.group,
            )
            for test in tests
        ),
        Limits(revision.time_limit_ms, revision.memory_limit_mib, revision.output_limit_mib),
        revision.scored_groups,
    )


def definition_of(revision: Revision, tests: list[TestCase]) -> Definition:
    """All that bears on grading. Answers that the reference made are left to be made again."""
    return Definition(
        slug=revision.problem.slug,
        title=revision.title,
        cases=tuple(map(case_of, tests)),
        time_limit_ms=revision.time_limit_ms,
        memory_limit_mib=revision.memory_limit_mib,
        output_limit_mib=revision.output_limit_mib,
        checker_kind=CheckerKind(revision.checker_kind),
        groups=revision.scored_groups,
        solvers=tuple(
            definition.Solver(
                row.name, row.label, Program(row.language, row.source), row.is_reference
            )
            for row in revision.solvers.all()
        ),
        tools=tuple(
            definition.Tool(Role(row.role), row.name, Program(row.language, row.source))
            for row in revision.tools.all()
        ),
    )


def case_of(test: TestCase) -> Case:
    return Case(
        name=f"test {test.position}",
        is_sample=test.is_sample,
        input=store.local_path(test.input_digest),
        answer=store.local_path(test.answer_digest) if test.is_answer_typed else None,
        checker_flags=tuple(test.checker_flags),
        validator_flags=tuple(test.validator_flags),
        group=test.group,
    )
