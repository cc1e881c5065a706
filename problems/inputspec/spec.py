"""An author's description of a problem's input, which both validates and generates inputs."""

import json
import re
import shutil
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

from grader.slot import Slot
from grader.tasks import Limits
from problems.inputspec.inside import protocol
from problems.inputspec.runtime import Record, SpecError, garbled, one_line, records, run_spec

__all__ = ["Generated", "InputSpec", "Reading", "SpecError", "unreached_bounds"]

MAX_TESTS = 200
MAX_EXPLORED = 5000
READ_LIMITS = Limits(time_ms=30_000, memory_mib=2048, output_mib=1)
DRAW_LIMITS = Limits(time_ms=120_000, memory_mib=2048, output_mib=1024)
# Someone is waiting, and has only a few seconds of a worker's time.
EXPLAINING_LIMITS = Limits(time_ms=5000, memory_mib=2048, output_mib=128)
CHUNK_BYTES = 1 << 20
# Beside each call that is drawn lie the values that it was made from.
PARTS_SUFFIX = ".parts"
NAME = re.compile(r"\w[\w-]{0,63}", re.ASCII)
SIDES = {protocol.LOW: "its lower bound", protocol.HIGH: "its upper bound"}


@dataclass(frozen=True)
class Reading:
    # Empty if the input is valid.
    error: str
    # Every bound that applied, as in "n = its upper bound", and whether the input reaches it.
    bounds: dict[str, bool]
    # The values of those bounds that stayed the same throughout the input.
    values: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Generated:
    name: str
    file: Path


class InputSpec:
    def __init__(self, source: str, slot: Slot, workspace: Path, makes_calls: bool = False) -> None:
        """A spec that `makes_calls` can shrink only a call that it has made, and can read none."""
        self.source = source
        self.makes_calls = makes_calls
        self.slot = slot
        self.workspace = workspace

    def read(self, input: Path) -> Reading:
        with tempfile.TemporaryFile(dir=self.workspace) as output:
            run_spec(self.slot, self.source, (protocol.READ,), input, READ_LIMITS, output)
            found = list(records(output, protocol.READING))
        if len(found) != 1:
            raise garbled()
        return as_reading(found[0])

    def generate_tests(self, seed: int, count: int) -> list[Generated]:
        """At most `count` distinct inputs: the extremes first, then boundary, small and random."""
        return self.draw(protocol.GENERATE, seed, count, MAX_TESTS)

    def vary(
        self, seed: int, count: int, parents: list[Path], numbers: list[int], words: list[str]
    ) -> list[Generated]:
        """Short inputs: changed copies of `parents`, and new ones that use these constants."""
        texts = [self.parts_of(each).read_bytes().decode("latin-1") for each in parents]
        order = json.dumps({"parents": texts, "numbers": numbers, "words": words}).encode()
        inputs = self.draw(protocol.VARY, seed, count, MAX_EXPLORED, EXPLAINING_LIMITS, order)
        return sorted(inputs, key=lambda generated: generated.file.stat().st_size)

    def parts_of(self, input: Path) -> Path:
        return input.with_suffix(PARTS_SUFFIX) if self.makes_calls else input

    def search(self, stage: int, count: int) -> list[Generated]:
        """Inputs that may break a solution, shortest first. Their seeds differ from any test's."""
        inputs = self.draw(protocol.SEARCH, stage, count, MAX_EXPLORED, EXPLAINING_LIMITS)
        return sorted(inputs, key=lambda generated: generated.file.stat().st_size)

    def simpler(self, input: Path, start: str, count: int) -> list[Generated]:
        """Valid inputs that are a step simpler than `input`. See inside.simplifier.list_simpler."""
        parts = self.parts_of(input)
        return self.draw(protocol.SIMPLIFY, start, count, MAX_EXPLORED, EXPLAINING_LIMITS, parts)

    def draw(
        self,
        action: str,
        seed: int | str,
        count: int,
        most: int,
        limits: Limits = DRAW_LIMITS,
        stdin: Path | bytes = b"",
    ) -> list[Generated]:
        if not 1 <= count <= most:
            raise ValueError(f"the count must be from 1 to {most}")
        folder = Path(tempfile.mkdtemp(prefix="drawn-", dir=self.workspace))
        try:
            with tempfile.TemporaryFile(dir=self.workspace) as output:
                arguments = (action, str(seed), str(count))
                run_spec(self.slot, self.source, arguments, stdin, limits, output)
                return unpack(output, folder, count, self.makes_calls)
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise


def unreached_bounds(readings: Iterable[Reading]) -> list[str]:
    """A sentence for each bound that no valid input reaches."""
    values: dict[str, set[int | None]] = {}
    reached: set[str] = set()
    for reading in readings:
        if not reading.error:
            reached.update(bound for bound, reaches in reading.bounds.items() if reaches)
            for bound in reading.bounds:
                values.setdefault(bound, set()).add(reading.values.get(bound))
    sentences = []
    for bound, (value, *others) in values.items():
        if bound not in reached:
            variable, _, side = bound.rpartition(" = ")
            place = f"at {side}" if others or value is None else f"= {value}, {side}"
            sentences.append(f"No test has {variable} {place}.")
    return sentences


def as_reading(record: Record) -> Reading:
    listed = record.get("bounds")
    if not isinstance(listed, list) or len(listed) > len(SIDES) * protocol.MAX_VARIABLES:
        raise garbled()
    reading = Reading(one_line(record.get("error")), {})
    for entry in listed:
        match entry:
            case [str(variable), str(side), int() | None as value, bool(reached)] if side in SIDES:
                bound = f"{one_line(variable)} = {SIDES[side]}"
                reading.bounds[bound] = reached
                if value is not None and abs(value) < protocol.MAX_SHOWN_BOUND:
                    reading.values[bound] = value
            case _:
                raise garbled()
    return reading


def unpack(output: BinaryIO, folder: Path, count: int, makes_calls: bool) -> list[Generated]:
    inputs: dict[str, Generated] = {}
    for record in records(output, protocol.INPUT):
        name = record.get("name")
        if not isinstance(name, str) or not NAME.fullmatch(name) or len(inputs) == count:
            raise garbled()
        if bool(record.get("code_size")) != makes_calls and not name.endswith("-next"):
            raise SpecError(
                'the input spec makes no call; end it as in test.call("total", numbers)'
                if makes_calls
                else "the input spec makes a call, but the problem asks for a program"
            )
        # Two variables can give the same name once their punctuation is removed.
        while name in inputs:
            name = f"{name}-{len(inputs)}"
        inputs[name] = Generated(name, file := folder / f"{len(inputs)}.in")
        copy_out(
            output, record.get("size"), file.with_suffix(PARTS_SUFFIX) if makes_calls else file
        )
        if makes_calls:
            copy_out(output, record.get("code_size"), file)
    return list(inputs.values())


def copy_out(output: BinaryIO, size: object, target: Path) -> None:
    if not isinstance(size, int) or not 0 <= size <= protocol.MAX_INPUT_BYTES:
        raise garbled()
    with target.open("wb") as file:
        while size:
            if not (chunk := output.read(min(size, CHUNK_BYTES))):
                raise garbled()
            size -= file.write(chunk)
