"""The jobs that an author starts on a draft: generating tests, verifying, and test strength."""

import dataclasses
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.db.models import QuerySet

from grader.checking.comparisons import TokenChecker
from grader.languages.toolchains import WARM_PYTHON
from grader.slot import Slot
from grader.tools import ToolError
from judge.accounts.models import User
from judge.judging.authoring import inspections
from judge.judging.authoring.verifications import result_of
from judge.judging.models import Analysis, Job, Kind, Priority
from judge.judging.queue import leases
from problems.analysis.strength import Fate, measure_strength
from problems.build.checkers import mismatch
from problems.build.findings import Finding
from problems.build.inspector import Inspector
from problems.build.verify import verify
from problems.definition import Definition, OnProgress, ProblemError
from problems.models import Problem, TestCase
from problems.storage import drafts, revisions, store
from problems.storage.stamps import grading_stamp

SHOWN_INPUT_BYTES = 400


@dataclass(frozen=True)
class Work:
    definition: Definition
    tests: list[TestCase]
    request: dict[str, Any]
    slot: Slot
    workspace: Path
    on_progress: OnProgress


def start(problem: Problem, kind: Kind, user: User, **request: object) -> None:
    """Takes the place of any earlier one of its kind, whose worker then finds its lease gone."""
    with drafts.locked(problem):
        Job.objects.filter(kind=kind, subject=problem.slug).delete()
        problem.analyses.filter(kind=kind).delete()
        problem.analyses.create(kind=kind, request=request)
        priority = Priority.AUTHORING if kind is Kind.GENERATE else Priority.BACKGROUND
        leases.enqueue(Job(kind=kind, priority=priority, user=user, subject=problem.slug))


def analysis_of(job: Job) -> QuerySet[Analysis]:
    return Analysis.objects.filter(problem__slug=job.subject, kind=job.kind)


def run(job: Job, slot: Slot, give_way: Callable[[], None]) -> None:
    problem = Problem.objects.get(slug=job.subject)
    with drafts.locked(problem) as revision, leases.holding(job):
        tests = list(revision.tests.all())
        definition = revisions.definition_of(revision, tests)
        analysis_of(job).update(stamp=grading_stamp(revision), doing="Starting")
        request = analysis_of(job).get().request
    on_progress = leases.reporter(
        job, give_way, lambda doing, percent: analysis_of(job).update(doing=doing, percent=percent)
    )

    try:
        with tempfile.TemporaryDirectory(prefix="cairn-analysis-") as folder:
            work = Work(definition, tests, request, slot, Path(folder), on_progress)
            result = ANALYSES[Kind(job.kind)](work)
        with drafts.locked(problem), leases.finishing(job):
            if job.kind == Kind.GENERATE:
                result = add_generated(problem, result)
            analysis_of(job).update(is_done=True, result=result)
    except (ProblemError, ToolError) as error:
        with leases.finishing(job):
            give_up(job, str(error))
    finally:
        # Those for other hash seeds and for checkers would hold memory that is seldom needed.
        slot.close(keep=WARM_PYTHON)


def give_up(job: Job, error: str) -> None:
    analysis_of(job).update(is_done=True, error=error)


def generate(work: Work) -> dict[str, Any]:
    inspector = Inspector(work.definition, work.slot, work.workspace)
    made = {}
    if lines := work.request.get("arguments"):
        for done, line in enumerate(lines):
            work.on_progress("Running the generator", done, len(lines))
            made[f"generator {line}"] = inspector.generate(line.split())
    elif inspector.spec:
        drawn = inspector.spec.generate_tests(work.request["seed"], work.request["count"])
        made = {each.name: each.file for each in drawn}
    else:
        raise ProblemError("the problem has no input spec")
    return {
        "inputs": {name: store.put(file) for name, file in made.items()},
        "group": work.request["group"],
    }


def add_generated(problem: Problem, made: dict[str, Any]) -> dict[str, Any]:
    inputs = made["inputs"]
    with drafts.changing(problem) as draft:
        tests = (
            TestCase(name=name, input_digest=inputs[name], group=made["group"]) for name in inputs
        )
        added = drafts.add_tests(draft, tests)
    inspections.request_inspection(drafts.working_revision(problem))
    return {"added": added.new}


def verification(work: Work) -> dict[str, Any]:
    found = verify(work.definition, work.slot, work.workspace, work.on_progress)
    answers = {}
    if found.is_sound and found.built:
        for test, case in zip(work.tests, found.built.cases, strict=True):
            assert case.answer
            answers[test.key] = store.put(case.answer)
        findings = (*found.findings, *changed_answers(work, answers))
        found = dataclasses.replace(found, findings=findings)
    return result_of(found, answers)


def changed_answers(work: Work, answers: dict[str, str]) -> list[Finding]:
    """Computed answers follow the reference, so a slip in editing it would pass unseen."""
    current = Problem.objects.get(slug=work.definition.slug).current
    published = dict(current.tests.values_list("input_digest", "answer_digest")) if current else {}
    changed = [
        (test, old)
        for test in work.tests
        if (old := published.get(test.input_digest, answers[test.key])) != answers[test.key]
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


def strength(work: Work) -> dict[str, Any]:
    found = measure_strength(work.definition, work.slot, work.workspace, work.on_progress)
    result: dict[str, Any] = {fate.value: [] for fate in Fate}
    for judged in found.variants:
        variant = judged.variant
        entry = {"line": variant.line, "before": variant.before, "after": variant.after}
        if judged.test is None:
            entry["inputs_tried"] = judged.inputs_tried
        elif judged.fate is Fate.CAUGHT:
            entry["test"] = judged.test.name
        else:
            entry["digest"] = digest = store.put(judged.test.input)
            entry["input"] = store.start_of(digest, SHOWN_INPUT_BYTES).replace("\0", "␀")
        result[judged.fate].append(entry)
    return result | {"solver": found.solver_name, "no_search_reason": found.no_search_reason}


ANALYSES = {Kind.GENERATE: generate, Kind.VERIFY: verification, Kind.STRENGTH: strength}
