"""Runs a solution and another program together, each reading what the other writes."""

import os
import select
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import BinaryIO

from grader import runner
from grader.feedback.contrast import as_text
from grader.results import Turn
from grader.sandbox.process import Sandbox
from grader.sandbox.runs import Command, Outcome, RunLimits

KEPT_BYTES, KEPT_TURNS = 8 << 10, 200


@dataclass(frozen=True)
class Side:
    sandbox: Sandbox
    command: Command
    limits: RunLimits
    # Gets its standard error, which is otherwise cut short.
    stderr: BinaryIO | None = None


class Transcript:
    """Stands between the two sides, and keeps the start of what they say."""

    def __init__(self) -> None:
        self.pieces: list[tuple[bool, bytes]] = []
        self.size = 0
        self.relays: list[threading.Thread] = []

    def tapped(self, pipe: int, is_solution: bool) -> int:
        """Takes over a pipe's writing end, and returns the end to write to instead."""
        source, end = os.pipe()

        def relay() -> None:
            with open(source, "rb", buffering=0) as reader, open(pipe, "wb") as writer:
                while piece := reader.read(1 << 16):
                    # Noted before it is passed on, so that a reply cannot get ahead of it.
                    if self.size <= KEPT_BYTES:
                        self.pieces.append((is_solution, piece[: KEPT_BYTES - self.size]))
                    self.size += len(piece)
                    writer.write(piece)
                    writer.flush()

        self.relays.append(threading.Thread(target=relay, daemon=True))
        self.relays[-1].start()
        return end

    def turns(self) -> tuple[Turn, ...]:
        for relay in self.relays:
            relay.join()
        turns = [
            Turn(is_solution, text)
            for is_solution, pieces in groupby(self.pieces, key=itemgetter(0))
            if (text := as_text(b"".join(piece for _, piece in pieces)))
        ]
        if self.size > KEPT_BYTES or len(turns) > KEPT_TURNS:
            *turns, last = turns[:KEPT_TURNS]
            turns.append(Turn(last.is_solution, f"{last.text.rstrip()}\n[the rest is left out]"))
        return tuple(turns)


def talk(
    own: Side, other: Side, transcript: Transcript | None = None
) -> tuple[Outcome, Outcome, bool]:
    """Returns the solution's outcome, the other program's, and whether that one ended first."""
    (own_in, other_out), (other_in, own_out) = os.pipe(), os.pipe()
    if transcript:
        own_out, other_out = transcript.tapped(own_out, True), transcript.tapped(other_out, False)
    for end in (own_in, own_out):
        os.fchmod(end, 0o666)
    has_ended = threading.Event()

    def run_other() -> Outcome:
        # Our end of its output closes once it starts, as the solution may read to the end.
        with read_to_end(other_in), open(other_out, "wb") as output:
            try:
                return other.sandbox.run(
                    other.command, other.limits, other_in, other_out, other.stderr, output.close
                )
            finally:
                has_ended.set()

    # We hold the solution's output, so the other learns of its end only after we do.
    with ThreadPoolExecutor(1) as thread, read_to_end(own_in), open(own_out, "wb"):
        running = thread.submit(run_other)
        outcome = own.sandbox.run(own.command, own.limits, own_in, own_out)
        # A solution can crash on the end of its input before the other's exit is reported.
        is_first = has_ended.is_set() or (has_no_writer(own_in) and not outcome.killed_for)
    runner.raise_if_kept_waiting(outcome, running.result())
    return outcome, running.result(), is_first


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
