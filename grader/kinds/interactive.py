"""Interactive problems: a solution and an interactor run together, each reading the other."""

import dataclasses
from typing import BinaryIO

from grader import runner, tools
from grader.kinds.base import Kind
from grader.kinds.conversation import Side, Transcript, talk
from grader.languages.runnable import Runnable
from grader.results import Award, Ending, Run, Turn
from grader.sandbox.inside import protocol
from grader.sandbox.process import Sandbox
from grader.sandbox.runs import Command, Outcome, RunLimits
from grader.sandbox.streams import memory_file
from grader.slot import Slot
from grader.tasks import CustomChecker, Limits, Test
from grader.verdicts import Cause, Verdict

# The solution also waits while the interactor thinks.
WALL_FACTOR = 2


@dataclasses.dataclass(frozen=True)
class Conversation:
    own: Outcome
    tool: Outcome
    has_tool_ended_first: bool
    feedback: dict[str, str]
    turns: tuple[Turn, ...]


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
    limits = solution.limits_for(limits)
    own_limits = runner.run_limits(limits)
    own_limits = dataclasses.replace(own_limits, wall_ms=own_limits.wall_ms * WALL_FACTOR)
    tool_limits = runner.run_limits(interactor.limits)
    tool_limits = dataclasses.replace(tool_limits, wall_ms=tool_limits.wall_ms + own_limits.wall_ms)
    solution = solution.with_data(test.files)
    by_line = solution.command.with_variable(protocol.LINE_BUFFERED, "1")

    def attempt(command: Command, own_limits: RunLimits) -> Conversation:
        def converse(own_box: Sandbox, tool_box: Sandbox) -> Conversation:
            transcript = Transcript() if test.is_sample else None
            own, tool, is_first = talk(
                Side(own_box, command, own_limits),
                Side(tool_box, ready.command(tool_box), tool_limits),
                transcript,
            )
            tools.copy_result(tool_box, result)
            turns = transcript.turns() if transcript else ()
            return Conversation(own, tool, is_first, tools.feedback_in(tool_box), turns)

        return slot.use(
            dataclasses.replace(solution.profile, piped_input=True),
            solution.files_for(b""),
            lambda own: slot.use(
                ready.runnable.profile, ready.files, lambda tool: converse(own, tool)
            ),
        )

    command = by_line if interactor.is_unbuffered else solution.command
    held = attempt(command, own_limits)
    if runner.deserves_second_try(held.own, limits):
        held = attempt(command, own_limits)
    run = runner.diagnose(held.own, limits, solution.line_count)
    run = dataclasses.replace(run, conversation=held.turns)
    is_stuck = run.ending.cause is Cause.WALL_TIME and not held.has_tool_ended_first
    if is_stuck and not interactor.is_unbuffered:
        # If it gets through once each line is sent at once, a flush is all that it lacked.
        brief = dataclasses.replace(own_limits, wall_ms=own_limits.wall_ms // 4)
        if attempt(by_line, brief).own.killed_for in ("", protocol.OVER_CPU):
            run = dataclasses.replace(run, ending=Ending(Cause.UNFLUSHED))
    # Whichever fails first is the cause: the other then only finds its input at an end.
    if run.verdict is not Verdict.AC and not held.has_tool_ended_first:
        return run, tools.Ruling(False)
    ruling = ready.ruling(held.tool, held.feedback)
    if not ruling.is_accepted:
        return dataclasses.replace(run, verdict=Verdict.WA, ending=Ending()), ruling
    return run, ruling
