"""Makes a problem gradable: its answers and its time limit come from running its solvers."""

import dataclasses
import functools
import math
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import BinaryIO

from grader.checking.comparisons import TokenChecker
from grader.checking.written import unwritten_in
from grader.compiler import prepare
from grader.grade import judge_into, judge_test, self_test
from grader.kinds import FUNCTION, KINDS, test_files
from grader.languages.catalog import LANGUAGES, PYPY, PYTHON
from grader.languages.runnable import Runnable
from grader.results import Run, TestResult
from grader.sandbox.errors import CannotSandbox
from grader.sandbox.folder import Link
from grader.sandbox.streams import memory_file
from grader.slot import Slot
from grader.steps import step
from grader.tasks import Checker, Grader, Limits, Program, Solution, Suite, Task, Test
from grader.tools import ToolError, prepare_tool
from grader.verdicts import Verdict
from problems.build.checkers import checker_of, mismatch_on
from problems.build.generators import last_line, with_inputs
from problems.definition import (
    ACCEPTED,
    Case,
    Definition,
    OnFault,
    ProblemError,
    Role,
    Solver,
    raise_fault,
)
from problems.exercises import file_tests
from problems.exercises.signatures import names_defined_by
from problems.packages.limits import MAX_TESTS, TIME_LIMIT_IS
from problems.testfiles import new_file

# The reference makes answers under generous limits, since the real ones may be derived from it.
REFERENCE_TIME_MS = 60_000
REFERENCE_OUTPUT_MIB = 1024
GENEROUS_FACTOR, MIN_GENEROUS_MS = 4, 10_000
MAX_QUOTED_CHARACTERS = 400


class ReferenceFailed(ProblemError):
    def __init__(self, message: str, run: Run) -> None:
        super().__init__(message)
        self.run = run


def complete(
    definition: Definition, slot: Slot, workspace: Path, on_run: Callable[[], None] = lambda: None
) -> Definition:
    """Fills in missing inputs, answers and time limit. With none missing, nothing is run."""
    definition = with_file_tests(definition, slot, workspace)
    definition = with_inputs(definition, slot, workspace, on_run)
    definition = with_answers(definition, slot, workspace, on_run)
    if definition.time_limit_ms is None:
        definition = with_time_limit(definition, slot, on_run)
    return definition


def with_empty_answers(definition: Definition, workspace: Path) -> Definition:
    """Gives unanswered tests an empty answer: an interactor needs one, but nothing makes it."""
    empty = new_file(workspace)
    cases = (
        case if case.answer else dataclasses.replace(case, answer=empty, is_answer_computed=True)
        for case in definition.cases
    )
    return dataclasses.replace(definition, cases=tuple(cases))


def with_answers(
    definition: Definition,
    slot: Slot,
    workspace: Path,
    on_run: Callable[[], None],
    on_fault: OnFault = raise_fault,
) -> Definition:
    """Fills in missing answers by running the reference, or the test's own answerer.

    A test that gets no answer is reported to `on_fault`, and left out if that returns.
    """
    is_output = definition.kind.compares_output
    if not (is_output or definition.tool(Role.RESULT_CHECKER)):
        return with_empty_answers(definition, workspace)
    reference = functools.cache(lambda: choose_reference(definition, slot))
    runnable_of = functools.cache(functools.partial(compiled, slot, definition))
    made: dict[object, Path] = {}
    given_up: set[Solver | None] = set()
    cases = []
    for case in definition.cases:
        if case.answer:
            cases.append(dataclasses.replace(case, answerer=None))
            continue
        if case.answerer in given_up:
            continue
        try:
            solver = case.answerer or reference()
            if (key := (case.input, case.files, solver)) not in made or not is_output:
                made[key] = run_reference(definition, slot, runnable_of(solver), case, workspace)
        except ProblemError as fault:
            run = fault.run if isinstance(fault, ReferenceFailed) else None
            if run and run.ending.is_failed_import and not case.answerer:
                others = tuple(each for each in definition.solvers if each is not solver)
                rest = dataclasses.replace(definition, solvers=others)
                if any(right_solvers(rest, slot)):
                    rest = with_answers(rest, slot, workspace, on_run, on_fault)
                    passed_over = dataclasses.replace(solver, is_reference=False)
                    return dataclasses.replace(rest, solvers=(*rest.solvers, passed_over))
            on_fault(fault)
            # After a timeout, or a fault that is not this test's, more tries would waste time.
            if not run or run.verdict is Verdict.TLE:
                given_up.add(case.answerer)
            continue
        # Only the reference's answers count as computed, since it is what remakes them.
        answer, is_computed = made[key], not case.answerer
        cases.append(
            dataclasses.replace(case, answer=answer, is_answer_computed=is_computed, answerer=None)
        )
        on_run()
    solvers = definition.solvers
    if reference.cache_info().currsize:
        solvers = tuple(
            dataclasses.replace(each, is_reference=each is reference()) for each in solvers
        )
    return dataclasses.replace(definition, cases=tuple(cases), solvers=solvers)


def with_time_limit(definition: Definition, slot: Slot, on_run: Callable[[], None]) -> Definition:
    """Derives the time limit as juries do, from the slowest solver that has to fit in it.

    Python is timed on PyPy where that works.
    """
    task = task_of(dataclasses.replace(definition, time_limit_ms=REFERENCE_TIME_MS))
    works = functools.cache(functools.partial(works_here, slot))
    right: list[tuple[int, str]] = []
    others: list[tuple[int, str]] = []
    # Solvers labelled right that get WA. Verifying decides whether they or the answers are wrong.
    rejected: list[tuple[int, str]] = []
    for solver in filter(definition.is_timed, definition.solvers):
        languages = [solver.program.language]
        if languages == [PYTHON.key] and definition.kind is not FUNCTION:
            languages.insert(0, PYPY.key)
        for language in filter(works, languages):
            program = dataclasses.replace(solver.program, language=language)
            results = timed_results(slot, task, program, solver.label, on_run)
            if not results:
                continue
            name = f"{solver.name} on PyPy" if language == PYPY.key else solver.name
            own_ms = max(result.cpu_ms for result in results)
            timing = (LANGUAGES[language].allowance.stated_ms(own_ms), name)
            if solver.label == ACCEPTED and any(each.verdict is Verdict.WA for each in results):
                rejected.append(timing)
                continue
            (right if solver.label == ACCEPTED else others).append(timing)
            break
    if not (right or rejected):
        raise ProblemError(
            "it states no time limit, and has no accepted solution that runs here to derive one "
            "from; put the seconds into a file named .timelimit"
        )
    slowest_ms, name = max((right or rejected) + others)
    limit_ms = time_limit_for(definition, slowest_ms)
    assumption = (
        f"{TIME_LIMIT_IS} derived as {limit_ms / 1000:g} s: {definition.time_multiplier:g} times "
        f"the {slowest_ms} ms of {name}, rounded up"
    )
    return dataclasses.replace(
        definition, time_limit_ms=limit_ms, assumptions=(*definition.assumptions, assumption)
    )


def timed_results(
    slot: Slot, task: Task, program: Program, label: str, on_run: Callable[[], None]
) -> list[TestResult]:
    """The program's result on each distinct test, or none if its times say nothing of the limit."""
    runnable = prepare(slot, task.as_run(program))
    if not isinstance(runnable, Runnable):
        return []
    results = []
    for test in {test.content: test for test in task.tests}.values():
        results.append(result := judge_test(slot, runnable, test, task.limits))
        on_run()
        has_crashed = label == ACCEPTED and result.verdict not in (Verdict.AC, Verdict.WA)
        # A program that its interactor has rejected gets WA, however long it then goes on.
        is_over = result.cpu_ms > runnable.limits_for(task.limits).time_ms
        is_slow = is_over or result.verdict is Verdict.TLE
        if has_crashed or is_slow or result.ending.is_failed_import:
            return []
    return results


def run_reference(
    definition: Definition,
    slot: Slot,
    runnable: Runnable,
    case: Case,
    workspace: Path,
    is_patient: bool = True,
) -> Path:
    """Runs the reference on a test, and returns the file of the answer that it makes."""
    time_ms = definition.time_limit_ms or REFERENCE_TIME_MS
    if is_patient and definition.time_limit_ms:
        time_ms = generous_time_ms(time_ms)
    limits = Limits(time_ms, definition.memory_limit_mib, REFERENCE_OUTPUT_MIB)
    made = new_file(workspace)
    test = as_test(definition, dataclasses.replace(case, answer=case.answer or new_file(workspace)))
    with made.open("w+b", buffering=0) as output:
        run = make_answer(slot, runnable, test, limits, output)
    if run.verdict is Verdict.AC and (missing := unwritten_in(made, definition.must_write)):
        raise ReferenceFailed(f"the reference does not write {missing} on {case.name}", run)
    if run.verdict is not Verdict.AC:
        failure = f"the reference gets {run.verdict} on {case.name}. {run.ending.describe()}"
        if definition.kind is FUNCTION or definition.folder or run.ending.is_failed_import:
            # The fault may be in the test or the site, of which the ending says nothing.
            failure = f"{failure.strip()} {last_words(made.read_bytes(), run, test)}"
        raise ReferenceFailed(failure.strip(), run)
    return made


@step
def make_answer(
    slot: Slot, runnable: Runnable, test: Test, limits: Limits, answer: BinaryIO
) -> Run:
    return KINDS[test.kind_key].make_answer(slot, runnable, test, limits, answer)


def last_words(output: bytes, run: Run, test: Test) -> str:
    """What a test file said of its failure, or the message of a call's exception."""
    if test.suite:
        return in_brief(output.decode(errors="replace"))
    return last_line(run.stderr) if run.ending.exception else ""


def generous_time_ms(time_limit_ms: int) -> int:
    """A time limit long enough to learn by how much a right solver misses the real one."""
    return max(GENEROUS_FACTOR * time_limit_ms, MIN_GENEROUS_MS)


def time_limit_for(definition: Definition, slowest_ms: int) -> int:
    step_ms = definition.time_step_ms
    return max(1, math.ceil(slowest_ms * definition.time_multiplier / step_ms)) * step_ms


def build(definition: Definition, slot: Slot, workspace: Path) -> Definition:
    """Completes a problem, and insists that every right solver that runs here passes every test."""
    built = complete(definition, slot, workspace)
    task = task_of(built)
    for solver in right_solvers(built, slot):
        runnable = compiled(slot, built, solver)
        for test in task.tests:
            if failure := judge_and_explain(slot, runnable, test, task.limits)[1]:
                raise ProblemError(f"on {test.name}, {solver.name} {failure}")
    return built


@step
def judge_and_explain(
    slot: Slot, runnable: Runnable, test: Test, limits: Limits
) -> tuple[TestResult, str]:
    """Judges a solver on a test. Also returns what it did wrong, in words to follow its name."""
    with memory_file() as output, test.answer.open("rb") as answer:
        result = judge_into(slot, runnable, test, limits, output)
        if result.verdict is Verdict.AC:
            return result, ""
        if test.suite and result.output:
            return result, f"fails: {in_brief(result.output)}"
        if result.verdict is not Verdict.WA:
            return result, f"gets {result.verdict}. {result.ending.describe()}".strip()
        is_compared = KINDS[test.kind_key].compares_output
        failure = mismatch_on(test, output, answer) if is_compared else "is rejected"
        said = f" (the checker says: {result.checker_message})" if result.checker_message else ""
        return result, failure + said


def limits_of(built: Definition) -> Limits:
    assert built.time_limit_ms is not None
    return Limits(built.time_limit_ms, built.memory_limit_mib, built.output_limit_mib)


def task_of(built: Definition) -> Task:
    suite = suite_of(built, built.cases)
    tests = tuple(as_test(built, case, suite) for case in built.cases)
    grader = built.program_of(Role.GRADER)
    return Task(
        tests,
        limits_of(built),
        built.groups,
        Grader(grader, built.total_flags) if grader else None,
        {language: included_files(built, language) for language in LANGUAGES},
        built.source_limit_kib,
        built.setup,
        built.credits_each_test and not built.groups,
    )


def included_files(definition: Definition, language: str) -> tuple[tuple[str, str], ...]:
    files = (
        (tool.name, tool.program.source)
        for tool in definition.tools
        if tool.role is Role.INCLUDED
        and LANGUAGES[language].syntax == LANGUAGES[tool.program.language].syntax
    )
    links = (tool for tool in definition.tools if tool.role is Role.LINK)
    return (*files, *((tool.name, Link(tool.program.source)) for tool in links))


def as_test(definition: Definition, case: Case, suite: Suite | None = None) -> Test:
    """`suite` lets a test of a file run together with the file's other tests."""
    assert case.answer is not None
    suite = suite or suite_of(definition, [case])
    if suite and case.input in suite.ids:
        checker: Checker = TokenChecker()
    else:
        checker, suite = checker_of(definition, case), None
    return Test(
        case.name,
        case.input,
        case.answer,
        checker,
        case.group,
        case.points,
        definition.kind_key,
        suite,
        case.files,
        definition.must_write,
        case.is_sample,
    )


def suite_of(definition: Definition, cases: Sequence[Case]) -> Suite | None:
    if definition.kind is not FUNCTION or not definition.tool(Role.TEST_FILE):
        return None
    own = [(x.name, x.program.source) for x in definition.tools if x.role is Role.TEST_FILE]
    files = (*included_files(definition, PYTHON.key), *own)
    ids = {case.input: test_id for case in cases if (test_id := test_files.id_in(case.input))}
    right = (each for each in definition.solvers if each.label == ACCEPTED)
    sources = (definition.given, *(each.program.source for each in right))
    offered = tuple(sorted(set().union(*map(names_defined_by, sources))))
    return Suite(definition.module, files, ids, definition.credits_each_test, offered)


def with_file_tests(definition: Definition, slot: Slot, workspace: Path) -> Definition:
    """Replaces each test that stands for a whole test file by that file's own tests."""
    suite = suite_of(definition, definition.cases)
    whole = {path: name for path, name in suite.ids.items() if "::" not in name} if suite else {}
    if not whole:
        return definition
    cases = [case for case in definition.cases if case.input not in whole]
    for name in whole.values():
        for case, failure in tests_of_file(definition, slot, workspace, name):
            if failure:
                raise ProblemError(f"the reference fails “{case.name}” of {name}: {failure}")
            cases.append(case)
    if not cases:
        raise ProblemError(f"no test was found in {', '.join(whole.values())}")
    return file_tests.as_stated(definition, cases)


def tests_of_file(
    definition: Definition, slot: Slot, workspace: Path, name: str
) -> list[tuple[Case, str]]:
    """A test file's tests, each with how the reference fails it, or "".

    They are listed by running the file, since it may compute its tests.
    """
    suite = suite_of(definition, [])
    assert suite
    reference = compiled(slot, definition, choose_reference(definition, slot))
    limits = Limits(REFERENCE_TIME_MS, definition.memory_limit_mib)
    try:
        records = test_files.listed(slot, reference, suite, name, limits)
    except ToolError as error:
        raise ProblemError(str(error)) from None
    if len(records) > MAX_TESTS:
        raise ProblemError(f"{name} has more than {MAX_TESTS} tests")
    return [(file_tests.case_for(x, workspace), in_brief(x.get("message", ""))) for x in records]


def in_brief(text: str) -> str:
    return " ".join(text.split())[:MAX_QUOTED_CHARACTERS]


def right_solvers(definition: Definition, slot: Slot) -> Iterator[Solver]:
    """The accepted solvers whose language runs here, with the named reference first."""
    works = functools.cache(functools.partial(works_here, slot))

    def place(solver: Solver) -> tuple[bool, bool]:
        # A reference is run very often, so one whose runtime is slow to start comes last.
        return not solver.is_reference, LANGUAGES[solver.program.language].announces_start

    for solver in sorted(definition.solvers, key=place):
        if solver.label == ACCEPTED and works(solver.program.language):
            yield solver


def works_here(slot: Slot, language: str) -> bool:
    try:
        self_test(slot, language)
    except CannotSandbox:
        return False
    return True


def choose_reference(definition: Definition, slot: Slot) -> Solver:
    for solver in right_solvers(definition, slot):
        program = as_run(definition, solver.program)
        if solver.is_reference or isinstance(prepare(slot, program), Runnable):
            return solver
    unanswered = next((case for case in definition.cases if case.answer is None), None)
    missing = f"{unanswered.name} has no answer, and " if unanswered else ""
    raise ProblemError(f"{missing}the problem has no accepted solution that runs here")


def as_run(definition: Definition, program: Program) -> Program:
    return Solution.of(program, included_files(definition, program.language), definition.setup)


def compiled(slot: Slot, definition: Definition, solver: Solver) -> Runnable:
    try:
        return prepare_tool(slot, as_run(definition, solver.program), solver.name)
    except ToolError as error:
        raise ProblemError(str(error)) from None
