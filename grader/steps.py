"""Marks the steps of long work, between which a worker may leave it and later take it up again.

Work is taken up again by running it from its start, while each step that was done gives its result
at once. So the code between steps should be quick, and choose its steps by their results alone.
"""

import functools
from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from grader.slot import Slot
from grader.tasks import Test

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def step(
    function: Callable[Concatenate[Slot, Arguments], Result],
) -> Callable[Concatenate[Slot, Arguments], Result]:
    """Makes each call of a function a step, unless it is made within another step.

    Its arguments are plain values, dataclasses, files that it only reads, and readable streams that
    it fills. Its result is of its annotated type, and names no file. It may raise ToolError.
    """

    @functools.wraps(function)
    def take(slot: Slot, /, *given: Arguments.args, **named: Arguments.kwargs) -> Result:
        # A test file's tests share one process, so the step is that process and not each test.
        if slot.steps is None or any(isinstance(each, Test) and each.suite for each in given):
            return function(slot, *given, **named)
        return slot.steps.take(function, given, named)

    return take


@step
def pass_a_step(slot: Slot) -> None:
    """Comes before slow work that keeps its own result, so that a worker may leave there."""
