"""Interactive problems: a solution and an interactor run together, each reading the other."""

import dataclasses
import os
import select
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import BinaryIO

from grader import runner, tools
from grader.kinds.base import Kind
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
        (own_in, tool_out), (tool_in, own_out) = os.pipe(), os.pipe()
        for end in (own_in, own_out):
            os.fchmod(end, 0o666)
        tool_has_ended = threading.Event()

        def run_tool() -> Outcome:
            # Our end of its output closes once it starts, as the solution may read to the end.
            with read_to_end(tool_in), open(tool_out, "wb") as output:
                try:
                    command = ready.command(tool_box)
                    return tool_box.run(command, tool_limits, tool_in, tool_out, None, output.close)
                finally:
                    tool_has_ended.set()

        # We hold the solution's output, so the interactor learns of its end only after we do.
        with ThreadPoolExecutor(1) as other_thread, read_to_end(own_in), open(own_out, "wb"):
            tool = other_thread.submit(run_tool)
            own = own_box.run(own_command, own_limits, own_in, own_out)
            # A solution can crash on the end of its input before the interactor's exit is reported.
            is_first = tool_has_ended.is_set() or (has_no_writer(own_in) and not own.killed_for)
        runner.raise_if_kept_waiting(own, tool.result())
        tools.copy_result(tool_box, result)
        return own, tool.result(), is_first, tools.feedback_in(tool_box)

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


@contextmanager
def read_to_end(pipe: int) -> Iterator[None]:
    """On leaving, drains and closes the pipe, so that its writer neither blocks nor crashes."""
    try:
        yield
    finally:
        os.set_blocking(pipe, True)
        while os.read(pipe, 1 << 16):
            pass
        os.close(pipe)


def has_no_writer(pipe: int) -> bool:
    poll = select.poll()
    poll.register(pipe, select.POLLHUP)
    return bool(poll.poll(0))
