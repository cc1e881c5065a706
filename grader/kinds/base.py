"""The interface that every kind of problem implements."""

from abc import ABC, abstractmethod
from typing import BinaryIO, ClassVar

from grader.languages.runnable import Runnable
from grader.results import Run
from grader.sandbox.streams import memory_file
from grader.slot import Slot
from grader.tasks import Limits, Test
from grader.tools import Ruling


class Kind(ABC):
    # The kind's name in stored data.
    key: ClassVar[str]
    # Whether the solution reads the test's input itself. If so, people are shown the samples, and
    # may type an input of their own and step through it.
    reads_input: ClassVar[bool]
    # Whether what the solution prints is judged against the test's answer.
    compares_output: ClassVar[bool]

    @abstractmethod
    def judge(
        self, slot: Slot, solution: Runnable, test: Test, limits: Limits, output: BinaryIO
    ) -> tuple[Run, Ruling]:
        """Runs one test. The ruling counts only if the run's own verdict is AC."""

    @abstractmethod
    def make_answer(
        self, slot: Slot, solution: Runnable, test: Test, limits: Limits, answer: BinaryIO
    ) -> Run:
        """Runs the reference, and writes what is to be the test's answer."""

    def measure(
        self, slot: Slot, solution: Runnable, test: Test, limits: Limits
    ) -> tuple[Run, float]:
        """Runs one test only to time it. Returns the run and its CPU time in milliseconds."""
        with memory_file() as output:
            run = self.make_answer(slot, solution, test, limits, output)
        return run, run.cpu_ms
