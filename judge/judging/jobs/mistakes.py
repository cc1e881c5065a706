"""The job of finding out which students made the same mistake."""

import dataclasses
from collections import defaultdict
from dataclasses import dataclass

from django.db import transaction
from django.db.models import Max, QuerySet

from grader.slot import Slot
from grader.tasks import Program
from grader.verdicts import Verdict
from judge.accounts.models import User
from judge.classes.models import Assignment, Enrolment
from judge.judging.long_jobs.logbook import in_slices
from judge.judging.long_jobs.slicer import progress_in
from judge.judging.models import Grouping, Job, Priority
from judge.judging.queue import leases
from judge.judging.queue.kinds import Handler, JobKind, Rows
from judge.marking import gradebook
from judge.submissions import evidence
from judge.submissions.models import Submission, TestResult
from judge.submissions.setting import PythonSetting
from problems.analysis.mistakes import Group, Sorter
from problems.analysis.search.scout import Terrain
from problems.build.inspector import Inspector
from problems.models import Problem, Revision
from problems.storage import revisions
from problems.storage.tasks import material_of

GROUP = JobKind("group_mistakes", Priority.EXPLAINING, Rows(Grouping.objects.all()))


@dataclass(frozen=True)
class Mistake:
    # The first is the example.
    submission_ids: list[int]
    verdict: str
    # False if they fail on no small input, and only have a verdict and a test in common.
    is_by_behaviour: bool = False
    # Of the problem's test that they fail, unless the input owes nothing to a test.
    test_number: int = 0
    is_secret: bool = False
    input: str = ""
    expected: str = ""
    output: str = ""
    explanation: str = ""


def latest_failing(assignment: Assignment, problem: Problem, has_solvers: bool) -> list[int]:
    sent = gradebook.sent_for(assignment).filter(problem=problem)
    failing = sent.exclude(current__verdict__in=("", Verdict.JE, Verdict.AC))
    if not has_solvers:
        failing = failing.exclude(user__in=sent.filter(current__is_solved=True).values("user"))
    return sorted(failing.values("user").annotate(last=Max("pk")).values_list("last", flat=True))


def request(
    user: User, assignment: Assignment, problem: Problem, *, has_solvers: bool, is_waiting: bool
) -> Grouping:
    """The grouping, which is queued unless it is under way or up to date.

    Someone who `is_waiting` gets the one that they waited for, even if more has been sent since.
    """
    key = {"assignment": assignment, "problem": problem, "has_solvers": has_solvers}
    own = Grouping.objects.filter(**key)
    if (last := own.first()) and (is_waiting or not last.is_done):
        return last
    ids = latest_failing(assignment, problem, has_solvers)
    wanted = {"submission_ids": ids, "revision_number": problem.revision.number}
    if last and not last.has_failed and all(getattr(last, x) == wanted[x] for x in wanted):
        return last
    with transaction.atomic():
        own.filter(is_done=True).delete()
        made, is_new = own.get_or_create(defaults=wanted | {"is_done": not ids}, **key)
        if is_new and ids:
            GROUP.enqueue(made, user)
    return made


def among(
    grouping: Grouping, students: list[Enrolment]
) -> list[tuple[Mistake, list[tuple[Enrolment, int]]]]:
    """Each mistake that some of these students made, with them and their submissions' ids."""
    by_user = {each.user_id: each for each in students}
    sent = gradebook.sent_for(grouping.assignment).filter(problem=grouping.problem_id)
    owners = dict(sent.values_list("pk", "user"))
    found = []
    for mistake in (Mistake(**each) for each in grouping.groups):
        own = [(by_user[owners[x]], x) for x in mistake.submission_ids if owners.get(x) in by_user]
        if own:
            found.append((mistake, own))
    return sorted(found, key=lambda each: -len(each[1]))


def perform(job: Job, asked: Grouping, slot: Slot) -> None:
    own = Grouping.objects.filter(pk=asked.pk)
    revision, sent = asked.problem.revision, Submission.objects.filter(pk__in=asked.submission_ids)
    rows = sent.exclude(current__verdict=Verdict.CE).values_list("pk", "language", "source")
    programs = {pk: Program(language, source) for pk, language, source in rows.order_by("pk")}
    with in_slices(job, slot, progress_in(own)) as book:
        inspector = Inspector(revisions.definition_for_new_inputs(revision), slot, book.workspace)
        terrain = Terrain(inspector, revisions.sample_inputs(revision))
        groups = Sorter(terrain, material_of(revision).task.tests, book.report).groups_of(programs)
        found = [described(each, revision, programs[each.keys[0]], slot) for each in groups]
        found += by_verdict(sent, {pk for each in groups for pk in each.keys})
        with leases.finishing(job):
            own.update(is_done=True, groups=[*map(dataclasses.asdict, found)])


def described(group: Group, revision: Revision, example: Program, slot: Slot) -> Mistake:
    failure, setting = group.failure, PythonSetting.on(slot, revision, example.language)
    with failure.output.open("rb") as output:
        seen = evidence.gather(setting, example, failure.test, failure.result, output)
    is_hidden_test = bool(group.test and not group.test.is_sample)
    return Mistake(
        group.keys,
        failure.result.verdict,
        is_by_behaviour=True,
        test_number=int(group.test.name) if group.test else 0,
        is_secret=is_hidden_test or not revision.kind.reads_input,
        input=seen.input.text,
        expected=seen.expected.text if seen.expected else "",
        output=seen.output.text if seen.output else "",
        explanation=failure.result.ending.describe(),
    )


def by_verdict(sent: QuerySet[Submission], placed: set[int]) -> list[Mistake]:
    """Groups the rest by their verdict, and the first test that they fail."""
    failed = TestResult.objects.filter(judging__in=sent.values("current"))
    rows = failed.exclude(verdict=Verdict.AC).order_by("-test__position")
    first = dict(rows.values_list("judging__submission", "test__position"))
    groups = defaultdict(list)
    for pk, verdict in sent.order_by("pk").values_list("pk", "current__verdict"):
        if pk not in placed:
            groups[verdict, first.get(pk, 0)].append(pk)
    return [Mistake(ids, verdict, test_number=at) for (verdict, at), ids in groups.items()]


def give_up(asked: Grouping, error: str) -> None:
    Grouping.objects.filter(pk=asked.pk).update(is_done=True, has_failed=True)


HANDLER = Handler(GROUP, perform, give_up)
