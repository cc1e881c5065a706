"""Turns a trace's changes back into the whole state at each step."""

from collections.abc import Iterator
from dataclasses import dataclass

from grader.tracing.inside import protocol
from grader.tracing.traces import Changes, Step, Trace

MAX_CALLERS = 6


@dataclass(frozen=True)
class Variable:
    text: str
    # The step that last changed it. A change may lie in a part that the text leaves out.
    changed_at: int
    # Its text before that, or None if it was new.
    was: str | None


Variables = dict[str, Variable]


@dataclass(frozen=True)
class Place:
    # Empty for the top level.
    title: str
    line: int


@dataclass(frozen=True)
class State:
    index: int
    step: Step
    title: str
    own: Variables
    shared: Variables
    # The nearest few, innermost first, and how many there are in all.
    callers: tuple[Place, ...]
    depth: int


def states(trace: Trace) -> Iterator[State]:
    latest: dict[int, State] = {}
    shared: Variables = {}
    for index, step in enumerate(trace.steps):
        before, caller = latest.get(step.call), latest.get(step.caller)
        shared = applied(shared, step.shared, index)
        own = applied(before.own if before else {}, step.own, index)
        callers: tuple[Place, ...] = ()
        depth = 0
        if caller:
            callers = (Place(caller.title, caller.step.line), *caller.callers)[:MAX_CALLERS]
            depth = caller.depth + 1
        elif before and step.kind == protocol.CRASH:
            # Its callers had been left by the time that the crash was recorded.
            callers, depth = before.callers, before.depth
        title = before.title if before else step.title
        latest[step.call] = State(index, step, title, own, shared, callers, depth)
        yield latest[step.call]


def applied(before: Variables, changes: Changes, index: int) -> Variables:
    if not changes:
        return before
    after = dict(before)
    for name, text in sorted(changes, key=lambda change: change[1] is not None):
        if text is None:
            after.pop(name, None)
        elif name in after or len(after) < protocol.MAX_VARIABLES:
            after[name] = Variable(text, index, before[name].text if name in before else None)
    return after
