"""Prints figures beside their targets."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    # None for a figure that is only of interest.
    at_most: float | None
    detail: str = ""

    @property
    def is_met(self) -> bool:
        return self.at_most is None or self.value <= self.at_most

    def __str__(self) -> str:
        target = "" if self.at_most is None else f"at most {self.at_most:g}"
        mark = "" if self.is_met else "MISSED"
        return f"{self.name:44}{self.value:8.3f}  {target:14}{mark:7}{self.detail}"


def print_figures(figures: Iterable[Figure]) -> int:
    """Returns the exit status: 1 if a target is missed."""
    status = 0
    for figure in figures:
        print(figure, flush=True)
        status |= not figure.is_met
    return status
