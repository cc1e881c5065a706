"""What was measured, and what it says in words."""

import dataclasses
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Self

# Below this share of the limit, the generated inputs do not explain a failure.
COMFORTABLE_SHARE = 0.5


class Resource(StrEnum):
    TIME = "time"
    MEMORY = "memory"

    def show(self, amount: float) -> str:
        if self is Resource.MEMORY:
            return f"{figure(amount)} MiB"
        return f"{figure(amount)} ms" if amount < 1000 else f"{figure(amount / 1000)} s"


class End(StrEnum):
    FINISHED = "finished"
    STOPPED = "stopped"
    RAN_OUT = "ran out of memory"
    CRASHED = "crashed"


class Shape(StrEnum):
    TOO_SMALL = "too small to tell"
    CONSTANT = "constant"
    # With or without a logarithm, which measurements cannot tell apart.
    LINEAR = "linear"
    QUADRATIC = "quadratic"
    CUBIC = "cubic"
    # Faster than cubic: a high power, or exponential.
    STEEP = "steep"
    EXPONENTIAL = "exponential"
    UNDECIDED = "undecided"


POWER_SIGNS = {Shape.LINEAR: "", Shape.QUADRATIC: "²", Shape.CUBIC: "³"}


@dataclass(frozen=True)
class Point:
    size: int
    # Milliseconds of CPU time or MiB, including start-up. For an unfinished run, the amount so far.
    amount: float
    end: End = End.FINISHED

    @property
    def is_finished(self) -> bool:
        return self.end is End.FINISHED


@dataclass(frozen=True)
class Series:
    # By ascending size.
    points: tuple[Point, ...] = ()
    shape: Shape = Shape.UNDECIDED

    @classmethod
    def load(cls, dumped: dict[str, Any]) -> Self:
        points = (Point(at["size"], at["amount"], End(at["end"])) for at in dumped["points"])
        return cls(tuple(points), Shape(dumped["shape"]))

    def dump(self) -> dict[str, Any]:
        points = [{"size": at.size, "amount": at.amount, "end": at.end.value} for at in self.points]
        return {"points": points, "shape": self.shape.value}


@dataclass(frozen=True)
class Growth:
    resource: Resource
    # The variable that grows, as the spec names it: "n", or "the length of plan".
    variable: str = ""
    # Other variables that grew in step with `variable`.
    companions: tuple[str, ...] = ()
    solution: Series = Series()
    reference: Series = Series()
    # The problem's time or memory limit, in the unit of the points.
    limit: float = 0
    # What the rest of each input was like, in a sentence.
    inputs: str = ""
    # Why nothing could be measured. Empty if something was.
    reason: str = ""

    @classmethod
    def load(cls, dumped: dict[str, Any]) -> Self:
        converted: dict[str, Any] = {
            "resource": Resource(dumped["resource"]),
            "companions": tuple(dumped["companions"]),
            "solution": Series.load(dumped["solution"]),
            "reference": Series.load(dumped["reference"]),
        }
        return cls(**dumped | converted)

    def dump(self) -> dict[str, Any]:
        return dataclasses.asdict(self) | {
            "resource": self.resource.value,
            "companions": list(self.companions),
            "solution": self.solution.dump(),
            "reference": self.reference.dump(),
        }

    @property
    def symbol(self) -> str:
        """The variable's name, or a letter where that is a phrase."""
        if " " not in self.variable:
            return self.variable
        return "L" if "L" not in self.companions else "length"

    @property
    def sentence(self) -> str:
        if self.reason or not self.solution.points:
            return self.reason
        first = self.solution.points[0]
        if not first.is_finished:
            return (
                f"Your solution {self.fate(first)} even on the smallest generated input, "
                f"so there is no growth to measure."
            )
        return " ".join(filter(None, (self.reading(), self.outcome())))

    def reading(self) -> str:
        own, other = self.solution.shape, self.reference.shape
        if own is Shape.UNDECIDED:
            text = (
                f"the measurements don’t decide how your {self.resource} grows with {self.symbol}"
            )
            if other is not Shape.UNDECIDED:
                text += f"; the reference’s {self.trend(other)}"
        elif other is Shape.UNDECIDED:
            text = f"your {self.resource} {self.trend(own)}; for the reference, it is unclear"
        elif own is other:
            text = f"your {self.resource}, like the reference’s, {self.trend(own)}"
        elif own in POWER_SIGNS and other in POWER_SIGNS:
            text = f"your {self.resource} {self.trend(own)}, the reference’s"
            text += self.trend(other).removeprefix("grows about")
        else:
            text = f"your {self.resource} {self.trend(own)}; the reference’s {self.trend(other)}"
        givens = [f"{self.symbol} as {self.variable}"] if self.symbol != self.variable else []
        if self.companions:
            givens.append(f"{listed([self.symbol, *self.companions])} growing together")
        return (
            f"With {', and '.join(givens)}, {text}." if givens else f"{text[0].upper()}{text[1:]}."
        )

    def trend(self, shape: Shape) -> str:
        n = self.symbol
        if shape is Shape.LINEAR and self.resource is Resource.TIME:
            return f"grows about like {n} (or {n} log {n})"
        if shape in POWER_SIGNS:
            return f"grows about like {n}{POWER_SIGNS[shape]}"
        return {
            Shape.TOO_SMALL: "is too small to show a trend",
            Shape.CONSTANT: f"hardly changes with {n}",
            Shape.STEEP: f"grows faster than {n}³",
            Shape.EXPONENTIAL: f"grows exponentially (or worse) with {n}",
        }[shape]

    def outcome(self) -> str:
        points = self.solution.points
        if failed := next((point for point in points if not point.is_finished), None):
            return f"At {self.symbol} = {show_size(failed.size)} yours {self.fate(failed)}."
        most = max(point.amount for point in points)
        used = (
            f"Up to {self.symbol} = {show_size(points[-1].size)}, yours needed at most "
            f"{self.resource.show(most)} of the {self.resource.show(self.limit)} allowed"
        )
        if most > self.limit * COMFORTABLE_SHARE:
            return f"{used}."
        is_time = self.resource is Resource.TIME
        fine, failure = ("fast", "was too slow") if is_time else ("lean", "ran out")
        return (
            f"{used}, so it is {fine} on these generated inputs. If it {failure} on a test, "
            "that test is larger or has a pattern that they lack."
        )

    def fate(self, point: Point) -> str:
        if point.end is not End.STOPPED:
            return point.end.value
        if self.resource is Resource.MEMORY:
            return "was stopped for taking too long"
        return f"was stopped after {self.resource.show(point.amount)} of CPU time"


def figure(amount: float) -> str:
    return f"{amount:,.0f}" if amount >= 10 else f"{amount:.1f}".removesuffix(".0")


def show_size(size: int) -> str:
    return f"{size:,}"


def listed(names: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), names[-1])))
