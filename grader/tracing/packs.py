"""Runs a Python program on many small inputs at once. The program could have forged the results."""

import json
from dataclasses import dataclass, field

from grader.exercises.launch import arguments_for
from grader.languages.runnable import Runnable
from grader.slot import Slot
from grader.tasks import Limits, Setup
from grader.tracing.inside import protocol
from grader.tracing.runtime import run_watched

# An input has to fit in a pipe.
MAX_INPUT_BYTES = 16 << 10
MAX_NUMBERS = 2000
SPARE_MS = 1000


@dataclass(frozen=True)
class Packed:
    has_finished: bool
    output: bytes
    # The branches and comparisons that no earlier input of the pack has reached.
    features: frozenset[int]


@dataclass
class Pack:
    # For as many of the inputs as there was time for, in order.
    cases: list[Packed] = field(default_factory=list)
    # Those that the program compared.
    numbers: list[int] = field(default_factory=list)


def run_packed(
    slot: Slot,
    program: Runnable,
    setup: Setup,
    inputs: list[bytes],
    seconds: float,
    memory_mib: int,
) -> Pack:
    order = {
        "inputs": [each.decode("latin-1") for each in inputs],
        "module": arguments_for(setup) if setup.module else (),
        "seconds": seconds,
    }
    limits = Limits(round(1000 * seconds) + SPARE_MS, memory_mib)
    said = run_watched(slot, program, "packer", json.dumps(order).encode(), limits)[1]
    pack = Pack()
    try:
        for line in said.splitlines()[: len(inputs) + 1]:
            match json.loads(line):
                case [str(end), str(output), list(features)] if len(pack.cases) < len(inputs):
                    reached = frozenset(each for each in features if type(each) is int)
                    is_finished = end == protocol.FINISHED
                    pack.cases.append(Packed(is_finished, output.encode("latin-1"), reached))
                case {"numbers": list(numbers)}:
                    pack.numbers = [each for each in numbers[:MAX_NUMBERS] if type(each) is int]
    except (ValueError, RecursionError):
        pass  # It was stopped in mid-line, or disturbed its results. The rest count as not run.
    return pack
