"""Interactive problems: a solution and an interactor run together, each reading the other."""

import dataclasses
from typing import BinaryIO

from grader import runner, tools
from grader.kinds.base import Kind
from grader.kinds.conversation import Side, talk
from grader.languages.runnable import Runnable
from grader.results import Award, Ending, Run
from grader.sandbox.inside import protocol
from grader.sandbox.process import Sandbox
from grader.sandbox.runs import Outcome
from grader.sandbox.streams import memory_file
from grader.slot import Slot
from grader.tasks import CustomChecker, Limits, Test
from grader.verdicts import Verdict

# The solution also waits while the interactor thinks.
WALL_FACTOR = 2
# The solution's outcome, the interactor's, whether the interactor ended first, and its feedback.
Conversation = tuple[Outcome, Outcome, bool, dict[str, str]]


class InteractiveKind(Kind):
    """The problem's checker is the interactor, and only it reads the test."""

    key = "interactive"
    reads_input = False
    compares_output = False

    def judge(
        self, slot: Slot, solution: Runnable, test: Test, limits: Limits, output: BinaryIO
    ) -> tuple[Run, tools.Ruling]:
        assert isinstance(test.checker, CustomChecker)
        with memory_file() as result:
            run, ruling = interact(slot, solution, test, limits, result)
            if run.verdict is Verdict.AC and test.checker.result_checker:
                award = ruling.award
                ruling = tools.check(slot, test.checker.result_checker, test, result)
                # The interactor may be the one that gives only a part of the points.
                if ruling.is_accepted and ruling.award == Award():
                    ruling = dataclasses.replace(ruling, award=award)
        return run, ruling

    def make_answer(
        self, slot: Slot, solution: Runnable, test: Test, limits: Limits, answer: BinaryIO
    ) -> Run:
        return interact(slot, solution, test, limits, answer)[0]


def interact(
    slot: Slot, solution: Runnable, test: Test, limits: Limits, result: BinaryIO
) -> tuple[Run, tools.Ruling]:
    """Runs the solution against the interactor, and returns the run and the ruling so far.

    The interactor's result file is copied into `result`.
    """
    interactor = test.checker
    assert isinstance(interactor, CustomChecker)
    ready = tools.checking(slot, interactor, test, is_interactor=True)
    own_limits = runner.run_limits(limits)
    own_limits = dataclasses.replace(own_limits, wall_ms=own_limits.wall_ms * WALL_FACTOR)
    tool_limits = runner.run_limits(interactor.limits)
    tool_limits = dataclasses.replace(tool_limits, wall_ms=tool_limits.wall_ms + own_limits.wall_ms)
    own_command = solution.command
    if interactor.is_unbuffered:
        environment = (*own_command.environment, (protocol.LINE_BUFFERED, "1"))
        own_command = dataclasses.replace(own_command, environment=environment)

    def converse(own_box: Sandbox, tool_box: Sandbox) -> Conversation:
        own, tool, is_first = talk(
            Side(own_box, own_command, own_limits),
            Side(tool_box, ready.command(tool_box), tool_limits),
        )
        tools.copy_result(tool_box, result)
        return own, tool, is_first, tools.feedback_in(tool_box)

    def attempt() -> Conversation:
        return slot.use(
            dataclasses.replace(solution.profile, piped_input=True),
            solution.files,
            lambda own: slot.use(
                ready.runnable.profile, ready.files, lambda tool: converse(own, tool)
            ),
        )

    own, tool, tool_ended_first, feedback = attempt()
    if runner.deserves_second_try(own, limits):
        own, tool, tool_ended_first, feedback = attempt()
    run = runner.diagnose(own, limits, solution.line_count)
    # Whichever fails first is the cause: the other then only finds its input at an end.
    if run.verdict is not Verdict.AC and not tool_ended_first:
        return run, tools.Ruling(False)
    ruling = ready.ruling(tool, feedback)
    if not ruling.is_accepted:
        return dataclasses.replace(run, verdict=Verdict.WA, ending=Ending()), ruling
    return run, ruling
