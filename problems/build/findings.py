"""What verifying has to say about a problem."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from grader.errors import StatedError
from grader.tools import ToolError
from problems.definition import ProblemError


@dataclass(frozen=True)
class Finding:
    # A warning does not stop publishing.
    is_error: bool
    text: str
    # The finding is about one solver's speed or compiler here, so no verdict is at risk.
    is_harmless: bool = False


class Findings(list[Finding]):
    def error(self, text: str, is_harmless: bool = False) -> None:
        self.append(Finding(True, text, is_harmless))

    def warn(self, text: str) -> None:
        self.append(Finding(False, text))

    def fault(self, error: StatedError) -> None:
        self.error(str(error))

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Turns a problem's or a tool's error into a finding, so that later checks still run."""
        try:
            yield
        except (ProblemError, ToolError) as error:
            self.fault(error)
