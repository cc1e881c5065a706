"""A recorded run, as it is stored. Its texts are the program's own, and are never markup."""

from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any, Self

# Names with their new values; None for one that is gone.
Changes = tuple[tuple[str, str | None], ...]


class Stop(StrEnum):
    """Why a trace goes no further."""

    FINISHED = "finished"
    CRASHED = "crashed"
    EXIT_STATUS = "exit status"
    KILLED = "killed"
    STEPS = "steps"
    SIZE = "size"
    TIME = "time"
    MEMORY = "memory"
    OUTPUT = "output"
    UNTRACEABLE = "untraceable"


@dataclass(frozen=True)
class Step:
    # One of protocol.KINDS.
    kind: str
    # 0 at the program's end.
    line: int
    # The first lines of the loops of its function that it stands in, outermost first.
    loops: tuple[int, ...]
    call: int
    caller: int
    # On a call's first step: "gcd(12, 18)".
    title: str
    # Changes to the call's variables since its last step, and to globals since the step before.
    own: Changes
    shared: Changes
    read_bytes: int
    # The length of the output so far.
    printed: int
    # The value that is returned, or the exception.
    note: str

    def dump(self) -> list[Any]:
        return [retyped(getattr(self, field.name), list) for field in fields(self)]


@dataclass(frozen=True)
class Trace:
    stop: Stop
    # Empty just when the program could not be traced.
    steps: tuple[Step, ...] = ()
    output: str = ""
    is_output_cut: bool = False

    def dump(self) -> dict[str, Any]:
        return {
            "stop": self.stop.value,
            "steps": [step.dump() for step in self.steps],
            "output": self.output,
            "is_output_cut": self.is_output_cut,
        }

    @classmethod
    def load(cls, dumped: dict[str, Any]) -> Self:
        steps = tuple(Step(*retyped(step, tuple)) for step in dumped["steps"])
        return cls(Stop(dumped["stop"]), steps, dumped["output"], dumped["is_output_cut"])


def retyped(value: Any, sequence: type) -> Any:
    if isinstance(value, list | tuple):
        return sequence(retyped(item, sequence) for item in value)
    return value
