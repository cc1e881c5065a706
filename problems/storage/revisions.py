"""Moves problems between plain values and the database."""

import dataclasses
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from pydantic import TypeAdapter

from grader.checking.protocols import Protocol
from grader.tasks import DataFiles, Task
from problems import bundled, definition
from problems.build import builder
from problems.definition import STORED_FIELDS, Case, Definition, Role
from problems.exercises.file_tests import in_data, without_flags
from problems.models import Asset, Origin, Problem, Revision, Solver, Tag, TestCase, Tool, new_key
from problems.storage import store

# Each turns a field's frozen value into what its column holds, and back.
ADAPTERS = {name: TypeAdapter(each.type) for name, each in STORED_FIELDS.items()}


@dataclass(frozen=True)
class StoredProblem:
    """A built problem whose files are in the store."""

    definition: Definition
    digests: dict[Path | None, str]


def store_files(built: Definition) -> StoredProblem:
    """Stores a problem's files. It is separate from `publish`, so no transaction waits for them."""
    return StoredProblem(built, {file: store.put(file) for file in built.paths})


@transaction.atomic
def publish(stored: StoredProblem, fingerprint: str = "") -> Revision:
    problem, _ = Problem.objects.select_for_update().get_or_create(slug=stored.definition.slug)
    draft = create_draft(problem, stored, fingerprint)
    make_current(draft)
    return draft


@transaction.atomic
def publish_preview(stored: StoredProblem) -> Problem | None:
    """Lists a bundled problem before it is built. None if the address has been taken meanwhile."""
    problem, is_new = Problem.objects.get_or_create(slug=stored.definition.slug)
    if not is_new:
        return None
    make_current(create_draft(problem, stored, bundled.MARK), is_preview=True)
    return problem


def create_draft(problem: Problem, stored: StoredProblem, fingerprint: str) -> Revision:
    """Stores a problem as a new draft. Call with its row locked, and only if it has no draft."""
    built = stored.definition
    draft = Revision.objects.create(
        problem=problem,
        fingerprint=fingerprint,
        origin=Origin.BUNDLED if fingerprint.startswith(bundled.MARK) else Origin.PACKAGE,
        checker_flags=list((in_data(built) or built.cases)[-1].checker_flags),
        **{
            name: adapter.dump_python(getattr(built, name), mode="json")
            for name, adapter in ADAPTERS.items()
        },
    )
    add_parts(draft, stored)
    # Reload the values as JSON gives them back, so that stamps come out the same later.
    draft.refresh_from_db()
    return draft


def make_current(draft: Revision, *, is_preview: bool = False) -> None:
    """Publishes a draft, which then cannot change. Call with the problem's row locked."""
    problem = draft.problem
    last = problem.revisions.aggregate(last=Max("number", default=0))["last"]
    draft.number = 0 if is_preview else last + 1
    draft.published_at = timezone.now()
    draft.save()
    problem.current = draft
    problem.save(update_fields=["current"])


def add_parts(revision: Revision, stored: StoredProblem) -> None:
    built, digests = stored.definition, stored.digests
    # A test keeps the key of its published namesake, so that comparing revisions pairs them.
    current = revision.problem.current
    keys = dict(current.tests.values_list("name", "key")) if current else {}
    Tag.objects.bulk_create(Tag(revision=revision, name=name) for name in set(built.tags))
    TestCase.objects.bulk_create(
        TestCase(
            revision=revision,
            position=position,
            key=keys.pop(case.name, None) or new_key(),
            name=case.name,
            is_sample=case.is_sample,
            input_digest=digests[case.input],
            answer_digest=digests.get(case.answer, ""),
            is_answer_typed=bool(case.answer) and not case.is_answer_computed,
            files={name: digests[path] for name, path in case.files},
            group=case.group,
            checker_flags=case.checker_flags,
            validator_flags=case.validator_flags,
            points=case.points,
            shown={
                part: text
                for part, text in (("input", case.shown_input), ("answer", case.shown_answer))
                if text is not None
            },
        )
        for position, case in enumerate(built.cases, start=1)
    )
    Solver.objects.bulk_create(
        Solver(
            revision=revision,
            name=solver.name,
            label=solver.label,
            is_reference=solver.is_reference,
            **dataclasses.asdict(solver.program),
        )
        for solver in built.solvers
    )
    Tool.objects.bulk_create(
        Tool(
            revision=revision,
            role=tool.role,
            name=tool.name,
            protocol=tool.protocol,
            **dataclasses.asdict(tool.program),
        )
        for tool in built.tools
    )
    Asset.objects.bulk_create(
        Asset(revision=revision, name=asset.name, digest=digests[asset.file])
        for asset in built.assets
    )


def task_of(revision: Revision, tests: list[TestCase]) -> Task:
    """The task that grades a published revision on these tests, each named by its position."""
    cases = [case_of(test, str(test.position)) for test in tests]
    roles = (
        Role.CHECKER,
        Role.RESULT_CHECKER,
        Role.GRADER,
        Role.INCLUDED,
        Role.LINK,
        Role.TEST_FILE,
    )
    core = core_of(revision, cases, list(revision.tools.filter(role__in=roles)))
    # A test file may import just those names that the right solvers define.
    solvers = solvers_of(revision) if core.tool(Role.TEST_FILE) else ()
    return builder.task_of(dataclasses.replace(core, solvers=solvers))


def solvers_of(revision: Revision) -> tuple[definition.Solver, ...]:
    return tuple(
        definition.Solver(row.name, row.label, row.program, row.is_reference)
        for row in revision.solvers.all()
    )


def definition_of(revision: Revision, tests: list[TestCase]) -> Definition:
    """A revision with these tests and all that bears on grading, but no tags or pictures.

    Answers that the reference made are left out, to be made again.
    """
    cases = [case_of(test, f"test {test.position}") for test in tests]
    cases = [
        dataclasses.replace(case, answer=None) if case.is_answer_computed else case
        for case in cases
    ]
    return dataclasses.replace(
        core_of(revision, cases, list(revision.tools.all())),
        slug=revision.problem.slug,
        solvers=solvers_of(revision),
    )


def definition_for_new_inputs(revision: Revision) -> Definition:
    """A definition with one test for each set of validator flags, so few files are fetched."""
    tests = list(revision.tests.all())
    kinds = {repr(test.validator_flags): test for test in tests}
    with_files = [test for test in tests if test.files]
    # The first sample lends its files to a new input, and any other test shows that some have any.
    lenders = [*(test for test in tests[:1] if test.is_sample), *with_files[:1]] * bool(with_files)
    return definition_of(revision, [*lenders, *kinds.values()])


def sample_inputs(revision: Revision) -> list[Path]:
    digests = revision.tests.filter(is_sample=True).values_list("input_digest", flat=True)
    return [*map(store.local_path, digests)]


def whole_definition(revision: Revision) -> Definition:
    if revision.is_preview:
        raise definition.ProblemError("its tests are not built yet; a running site does that")
    cases = (case_of(test, test.name) for test in revision.tests.all())
    return dataclasses.replace(
        definition_of(revision, []),
        cases=tuple(map(without_flags, cases) if revision.is_function else cases),
        tags=tuple(tag.name for tag in revision.tags.all()),
        assets=assets_of(revision.assets.all()),
    )


def assets_of(rows: Iterable[Asset]) -> tuple[definition.Asset, ...]:
    return tuple(definition.Asset(row.name, store.local_path(row.digest)) for row in rows)


def files_of(test: TestCase | None) -> DataFiles:
    files = sorted(test.files.items()) if test else ()
    return tuple((name, store.local_path(digest)) for name, digest in files)


def core_of(revision: Revision, cases: list[Case], tools: list[Tool]) -> Definition:
    return Definition(
        slug="",
        cases=tuple(cases),
        assets=assets_of(revision.data_files),
        **{name: each.validate_python(getattr(revision, name)) for name, each in ADAPTERS.items()},
        tools=tuple(
            definition.Tool(Role(row.role), row.name, row.program, Protocol(row.protocol))
            for row in tools
        ),
    )


def case_of(test: TestCase, name: str) -> Case:
    flags = test.validator_flags
    return Case(
        name=name,
        is_sample=test.is_sample,
        input=store.local_path(test.input_digest),
        answer=store.local_path(test.answer_digest) if test.answer_digest else None,
        checker_flags=tuple(test.checker_flags),
        validator_flags=flags if isinstance(flags, Mapping) else tuple(flags),
        group=test.group,
        is_answer_computed=not test.is_answer_typed,
        points=test.points,
        files=files_of(test),
        shown_input=test.shown.get("input"),
        shown_answer=test.shown.get("answer"),
    )
