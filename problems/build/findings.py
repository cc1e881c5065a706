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
    # It is about one solution's speed or compiler here, and casts no doubt on any verdict.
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
        """A check that cannot be finished is a finding, and the next one is still made."""
        try:
            yield
        except (ProblemError, ToolError) as error:
            self.fault(error)
