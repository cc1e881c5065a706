"""Runs a problem's test files in a sandbox of their own, against the solution in another.

A file's tests share one conversation, as they share one process under plain Python. Their results
wait in the slot until each is asked for.
"""

import dataclasses
import io
import json
import re
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import Any

from grader import runner
from grader.exercises import launch
from grader.exercises.inside import protocol
from grader.kinds.conversation import Side, talk
from grader.languages.coding_line import python_file
from grader.languages.runnable import Runnable
from grader.results import Ending, Raised, Run
from grader.sandbox.inside.protocol import SOURCE_NAME
from grader.sandbox.process import Sandbox
from grader.sandbox.runs import Command, Outcome
from grader.slot import Slot
from grader.steps import step
from grader.tasks import Limits, Suite, Test
from grader.tools import ToolError
from grader.verdicts import Cause, Verdict

# The input of such a test is this line with its id, and then its source, which is only shown.
ID_LINE = "# test: "
MAX_ID_BYTES = 2000
PASSES = "passes\n"
# What the tests themselves may use, on top of the solution's limits.
EXTRA_TIME_MS, EXTRA_MEMORY_MIB, RESULTS_MIB = 10_000, 1024, 64
NEEDS_PYTEST = re.compile(
    r"^\s*(import|from) pytest\b|^(async )?def test|^class Test\w*(\((object)?\))?:", re.MULTILINE
)
ENDED = "Your code ended its process, or broke its link with the tests."
Record = dict[str, Any]


@dataclass(frozen=True)
class Judged:
    run: Run
    # PASSES, or what went wrong.
    said: str


@dataclass(frozen=True)
class Waiting:
    solution: Runnable
    limits: Limits
    results: dict[Path, Judged]


def id_in(input: Path) -> str:
    """The id of the test that this input stands for, or "" if it is a call."""
    with input.open("rb") as file:
        return id_in_text(file.readline(MAX_ID_BYTES).decode(errors="replace"))


def id_in_text(start: str) -> str:
    return start.partition("\n")[0].removeprefix(ID_LINE) if start.startswith(ID_LINE) else ""


def file_of(test_id: str) -> str:
    return test_id.partition("::")[0]


def has_run_ahead(slot: Slot, solution: Runnable, test: Test, limits: Limits) -> bool:
    waiting = slot.judged_ahead
    is_own = isinstance(waiting, Waiting) and waiting.solution is solution
    return is_own and waiting.limits == limits and test.input in waiting.results


def judge(slot: Slot, solution: Runnable, test: Test, limits: Limits) -> Judged:
    assert test.suite
    if not has_run_ahead(slot, solution, test, limits):
        ids = list(test.suite.ids.items())
        ahead = ids[list(test.suite.ids).index(test.input) :]
        batch = dict(takewhile(lambda each: file_of(each[1]) == file_of(ahead[0][1]), ahead))
        results = judge_together(slot, solution, test.suite, batch, solution.limits_for(limits))
        slot.judged_ahead = Waiting(solution, limits, results)
    judged: Judged = slot.judged_ahead.results.pop(test.input)
    return judged


def judge_together(
    slot: Slot, solution: Runnable, suite: Suite, batch: dict[Path, str], limits: Limits
) -> dict[Path, Judged]:
    """Returns the results of the first test, and of as many more as came to a sure one."""
    ids = list(dict.fromkeys(batch.values()))
    attempt = (slot, solution, suite, file_of(ids[0]), ids, limits)
    own, tests, records = converse(*attempt)
    if len(ids) == 1 and own.cpu_ms > limits.time_ms and link_ms(records) > own.cpu_ms / 10:
        # The link's own work is not the solution's. The tests' side says how much there was.
        longer = dataclasses.replace(limits, time_ms=limits.time_ms + EXTRA_TIME_MS // 2)
        own, tests, records = converse(*attempt[:-1], longer)
        own = dataclasses.replace(own, cpu_ms=max(0, own.cpu_ms - link_ms(records)))
    elif len(ids) == 1 and runner.deserves_second_try(own, limits):
        own, tests, records = converse(*attempt)
    run = runner.diagnose(own, limits, solution.line_count)
    finished = {x["id"]: x for x in records if x["status"] != protocol.BROKEN}
    stopped_at = next((each for each in ids if each not in finished), None)
    # The limits hold for each test, so one that shared them with others gets them to itself.
    has_broken = any(each["status"] == protocol.BROKEN for each in records)
    is_unsure = not has_broken or runner.deserves_second_try(own, limits)
    if run.verdict is not Verdict.AC and is_unsure and len(ids) > 1:
        return judge_together(slot, solution, suite, dict([next(iter(batch.items()))]), limits)
    if run.verdict is not Verdict.AC and len(ids) == 1:
        finished, stopped_at = {}, ids[0]
    fine = Run(
        Verdict.AC,
        Ending(),
        min(run.cpu_ms, limits.time_ms),
        min(run.memory_kib, limits.memory_mib << 10),
        "",
    )
    results = {each: judged_of(record, fine, solution) for each, record in finished.items()}
    is_given_up = not suite.goes_on and any(each.said != PASSES for each in results.values())
    has_own_limits = stopped_at == ids[0] or run.verdict not in (Verdict.TLE, Verdict.MLE)
    if stopped_at and has_own_limits and not is_given_up:
        printed = "".join(x.get("printed", "") for x in records if x["id"] == stopped_at)
        results[stopped_at] = cut_short(dataclasses.replace(run, stderr=printed), tests)
    return {path: results[each] for path, each in batch.items() if each in results}


def link_ms(records: list[Record]) -> float:
    return float(records[-1]["link_ms"]) if records else 0


def judged_of(record: Record, fine: Run, solution: Runnable) -> Judged:
    printed = record.get("printed", "")
    run = dataclasses.replace(fine, stderr=printed)
    if record["status"] == protocol.PASSED:
        return Judged(run, PASSES)
    message = record.get("message", "The test was skipped, which does not count as passing.")
    said = "\n\n".join(filter(None, [record.get("line"), message])) + "\n"
    frames = [each for each in record.get("frames", ()) if 0 < each[0] <= solution.line_count]
    if not frames:
        return Judged(dataclasses.replace(run, verdict=Verdict.WA), said)
    places = "".join(f'  File "{SOURCE_NAME}", line {line}, in {name}\n' for line, name in frames)
    raised = Raised(record["exception"], frames[-1][0])
    is_memory = raised.name == "MemoryError"
    run = dataclasses.replace(
        run,
        verdict=Verdict.MLE if is_memory else Verdict.RTE,
        ending=Ending(Cause.ALLOCATION if is_memory else Cause.EXCEPTION, 1, raised),
        stderr=f"{printed}Traceback (most recent call last):\n{places}{message}\n",
    )
    return Judged(run, said)


def cut_short(run: Run, tests: Outcome) -> Judged:
    """A test that never ended. Verifying has shown that it can, so the solution is the cause."""
    if run.verdict is Verdict.AC or (tests.killed_for and run.ending.cause is Cause.WALL_TIME):
        said = "The test could not cope with what your code gave it." if tests.exit_code else ENDED
        return Judged(dataclasses.replace(run, verdict=Verdict.WA, ending=Ending()), f"{said}\n")
    return Judged(run, "")


def listed(
    slot: Slot, reference: Runnable, suite: Suite, file: str, limits: Limits
) -> list[Record]:
    """Runs a whole file with the reference, and describes each test that is not skipped."""
    own, tests, records = converse(slot, reference, suite, file, None, limits)
    if tests.exit_code or any(each["status"] == protocol.BROKEN for each in records):
        ending = runner.diagnose(own, limits, reference.line_count).ending.describe()
        reason = f"the reference failed. {ending}" if ending else "it crashed, or passed its limits"
        raise ToolError(f"the tests of {file} could not be listed, as {reason}")
    for each in records:
        if each.get("is_general"):
            raise ToolError(f"{file} fails before its tests, with the reference: {each['message']}")
    return [each for each in records if each["status"] != protocol.SKIPPED]


@step
def converse(
    slot: Slot, solution: Runnable, suite: Suite, file: str, ids: list[str] | None, limits: Limits
) -> tuple[Outcome, Outcome, list[Record]]:
    """Returns the outcomes of the solution and of the tests' process, and each test's record."""
    texts = dict(suite.files)
    uses_pytest = "conftest.py" in texts or bool(NEEDS_PYTEST.search(texts.get(file, "")))
    plan = {
        "module": suite.module,
        "offered": suite.offered,
        "file": file,
        "ids": ids,
        "uses_pytest": uses_pytest,
        "goes_on": suite.goes_on,
        "own_modules": [
            name[:-3]
            for name, _ in solution.files
            if re.fullmatch(r"\w+\.py", name) and name != SOURCE_NAME
        ],
    }
    files: dict[str, bytes | Path] = dict(solution.folder.files if solution.folder else ())
    files |= {
        name: python_file(x) if name.endswith(".py") else x.encode() for name, x in suite.files
    }
    files |= {protocol.PLAN_PATH: json.dumps(plan).encode()}
    files |= {SOURCE_NAME: launch.launcher("runners", "main()")}
    roomy = Limits(
        limits.time_ms + EXTRA_TIME_MS, limits.memory_mib + EXTRA_MEMORY_MIB, RESULTS_MIB
    )
    own_limits, test_limits = runner.run_limits(limits), runner.run_limits(roomy)
    # Each waits while the other works. The tests outwait the solution, which is then to blame.
    own_limits = dataclasses.replace(
        own_limits,
        cpu_ms=own_limits.cpu_ms if ids and len(ids) == 1 else limits.time_ms,
        wall_ms=own_limits.wall_ms + test_limits.cpu_ms,
    )
    test_limits = dataclasses.replace(test_limits, wall_ms=test_limits.wall_ms + own_limits.wall_ms)
    server = launch.as_server(solution)

    def attempt(own_box: Sandbox, test_box: Sandbox) -> tuple[Outcome, Outcome, list[Record]]:
        results = io.BytesIO()
        own, tests, _ = talk(
            Side(own_box, server.command, own_limits),
            Side(test_box, Command(), test_limits, results),
        )
        *whole, _ = results.getvalue().decode(errors="replace").split("\n")
        return own, tests, [json.loads(x[1:]) for x in whole if x.startswith(protocol.RESULT_MARK)]

    profile = launch.profile_for_tests(uses_pytest, may_write=solution.profile.may_write)
    return slot.use(
        server.profile,
        server.files_for(b""),
        lambda own: slot.use(profile, tuple(files.items()), lambda box: attempt(own, box)),
    )
