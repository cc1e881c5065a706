"""Finds out what each variable does to an input, and draws inputs of a chosen size."""

import json
import math
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any, BinaryIO

from .api import Describe, Edges, Fields, Span, Test, Values, Where
from .bounds import length_of
from .generator import Drawer
from .leanings import Leaning, highest, lowest, near_zero, uniform
from .main import send, send_input
from .picker import Picker, Plan
from .stops import TooLarge, Unmet

SURVEY, DRAW = "sizes.survey", "sizes.draw_sized"
VARIABLE = "variable"
# One seed for every size, so that a longer input mostly continues a shorter one.
SEED = "growth"
ATTEMPTS, WASTED_WORK = 60, 12 << 20
# A size that no line can meet is given up early, as a dozen smaller ones may have to be tried.
WASTED_RETRIES = 12_000
FEW, MANY = 4, 40
SURVEYED_VARIABLES, SURVEY_BYTES, GLIMPSE_BYTES = 24, 1 << 20, 1 << 12
# Someone is waiting: an input should take under a second to draw.
ROOM_BYTES, ROOM_WORK, TRIAL_WORK = 2 << 20, 7 << 20, 1 << 16
# Given a variable and the failures so far, returns its leaning, or None to leave it to its fill.
Steer = Callable[[str, int], Leaning | None]


def middling(random: Random, low: int, high: int) -> int:
    """Picks the value that is in the middle of the range by its number of digits."""
    return max(low, math.isqrt(max(low, 1) * high)) if high > 0 else high


FILLS: dict[str, Leaning] = {"low": lowest, "middling": middling, "high": highest}


def exactly(value: int) -> Leaning:
    return lambda _, low, high: max(low, min(high, value))


def up_to(value: int) -> Leaning:
    return lambda random, low, high: near_zero(random, low, max(low, min(high, value)), value)


class SteeredPicker(Picker):
    def __init__(self, steer: Steer, fills: dict[str, str], effort: int) -> None:
        super().__init__(Random(f"{SEED} {effort}"), Plan((uniform,)), effort)
        self.steer = steer
        self.fills = fills

    def turn_to(self, variable: str, retries: int = 0) -> None:
        if leaning := self.steer(variable, self.effort + retries):
            self.leaning = leaning
        else:
            self.mix = (FILLS.get(self.fills.get(variable, ""), uniform),)
            super().turn_to(variable, retries)

    def turn_to_order(self) -> None:
        self.leaning = uniform


class NotingDrawer(Drawer):
    def __init__(self, picker: Picker, room_bytes: int, sorts: bool = False) -> None:
        super().__init__(picker, room_bytes)
        self.sorts = sorts
        self.spans: dict[str, Span] = {}
        # For each variable that is one number: the first variable on its line, and its first value.
        self.lines: dict[str, str] = {}
        self.values: dict[str, int] = {}
        self.arrays: set[str] = set()
        self.visits: Counter[str] = Counter()
        self.items = 0

    def line(self, fields: Fields, where: Where) -> Values:
        values = super().line(fields, where)
        self.items += 1
        for name, field in fields.items():
            self.visits[name] += 1
            if name not in self.spans:
                self.spans[name] = field if isinstance(field, tuple) else (0, 0)
                if isinstance(value := values[name], int):
                    self.lines[name], self.values[name] = next(iter(fields)), value
        return values

    def array(
        self, name: str, count: int, span: Span, distinct: bool, ascending: bool
    ) -> list[int]:
        self.arrays.add(name)
        return super().array(name, count, span, distinct, ascending or self.sorts)

    def string(self, name: str, lengths: Span, alphabet: str) -> str:
        length = length_of(name)
        is_free = lengths[0] < lengths[1]
        if is_free:
            self.spans.setdefault(length, lengths)
        text = super().string(name, lengths, alphabet)
        if is_free:
            self.visits[length] += 1
            self.lines[length] = length
            self.values.setdefault(length, len(text))
        return text

    def grid(self, name: str, rows: int, columns: int, alphabet: str) -> list[str]:
        self.spans.setdefault(name, (0, 0))
        self.items += rows * columns
        return super().grid(name, rows, columns, alphabet)

    def graph(
        self, name: str, n: int, m: int, connected: bool, directed: bool, weights: Span | None
    ) -> Edges:
        self.spans.setdefault(name, (1, n))
        self.items += m
        return super().graph(name, n, m, connected, directed, weights)

    def integers(self, variable: str, count: int, span: Span, distinct: bool) -> list[int]:
        self.spans.setdefault(variable, span)
        self.items += count
        return super().integers(variable, count, span, distinct)


def draw(describe: Describe, drawer_for: Callable[[int], NotingDrawer]) -> NotingDrawer | None:
    wasted_work = retries = 0
    for effort in range(ATTEMPTS):
        drawer = drawer_for(effort)
        try:
            describe(Test(drawer))
        except Unmet:
            wasted_work += drawer.work
            retries += drawer.retries
            if wasted_work > WASTED_WORK or retries > WASTED_RETRIES:
                break
        except TooLarge:
            break
        else:
            return drawer
    return None


def survey(describe: Describe, _: BinaryIO, out: BinaryIO) -> None:
    """Raises one variable at a time in a small input, and reports what changes."""

    def small_but_for(raised: str) -> NotingDrawer | None:
        def steer(variable: str, failures: int) -> Leaning:
            if variable == raised:
                return lambda _, low, high: min(high, max(low, 0) + MANY)
            if failures:
                return partial(near_zero, reach=FEW + 2 * failures)
            return lambda _, low, high: min(high, max(low, 0) + FEW)

        return draw(describe, lambda at: NotingDrawer(SteeredPicker(steer, {}, at), SURVEY_BYTES))

    if not (base := small_but_for("")):
        return
    # A bound may depend on earlier values. The start of the largest input shows how far it goes.
    largest = NotingDrawer(SteeredPicker(lambda *_: highest, {}, 0), GLIMPSE_BYTES)
    with suppress(Unmet, TooLarge):
        describe(Test(largest))
    for name, (low, high) in list(base.spans.items())[:SURVEYED_VARIABLES]:
        raised = (small_but_for(name) if name in base.values else None) or base
        step = raised.values.get(name, 0) - base.values.get(name, 0)
        send(
            out,
            VARIABLE,
            name=name,
            low=low,
            high=max(high, largest.spans.get(name, (low, high))[1]),
            line=base.lines.get(name, ""),
            is_array=name in base.arrays,
            is_single=name in base.values and base.visits[name] == 1,
            lengthens=step > 0 and raised.items - base.items >= step / 2,
            sets_bounds=any(raised.spans.get(at, span) != span for at, span in base.spans.items()),
            repeats=[other for other in base.values if raised.visits[other] > base.visits[other]],
        )


def draw_sized(describe: Describe, _: BinaryIO, out: BinaryIO, order: str, _count: str) -> None:
    """Sends at most one input, named by its size. See problems.analysis.growth.families.Family."""
    family: dict[str, Any] = json.loads(order)
    size = family["size"]
    if family["may_shrink"]:
        size = affordable(describe, family)
    drawer = draw_at(describe, family, size)
    while not drawer and family["may_shrink"] and size > max(1, family["least"]):
        size = max(family["least"], size * 2 // 3)
        drawer = draw_at(describe, family, size)
    if drawer:
        send_input(out, str(size), drawer)


def affordable(describe: Describe, family: dict[str, Any]) -> int:
    """The size wanted, or the largest that fits the room, as estimated from two small inputs."""
    wanted: int = family["size"]
    size, before = max(FEW, family["least"]), None
    while family["lengthens"] and size < wanted:
        drawer = draw_at(describe, family, size)
        if drawer and before and drawer.work > max(TRIAL_WORK, 2 * before.work):
            power = math.log(drawer.work / before.work, FEW)
            spare = 0.8 * min(ROOM_WORK / drawer.work, ROOM_BYTES / len(drawer.content))
            fitting = int(size * spare ** (1 / power))
            return min(wanted, max(family["least"], round(fitting, 2 - len(str(fitting)))))
        size, before = size * FEW, drawer
    return wanted


def draw_at(describe: Describe, family: dict[str, Any], size: int) -> NotingDrawer | None:
    tops: dict[str, int] = family["tops"]
    leader = next(iter(tops))
    targets = {name: -(-size * top // tops[leader]) for name, top in tops.items()}
    steered = {name: exactly(value) for name, value in (family["held"] | targets).items()}
    steered |= {name: up_to(value) for name, value in family["capped"].items()}
    steered |= {name: up_to(targets[name]) for name in family["arrays"]}

    def steer(variable: str, failures: int) -> Leaning | None:
        if failures and variable in targets and variable != leader:
            if not family["lengthens"]:
                return up_to(targets[variable])
            if tops[variable] > tops[leader]:
                # Lower the target: a few vertices, say, cannot have so many edges.
                return exactly(targets[variable] * 4 // (4 + failures**2))
        return steered.get(variable)

    def drawer_for(effort: int) -> NotingDrawer:
        picker = SteeredPicker(steer, family["fills"], effort)
        return NotingDrawer(picker, ROOM_BYTES, family["sorts"])

    drawer = draw(describe, drawer_for)
    # A bound that depends on another variable may have kept the leading variable from the size.
    return drawer if drawer and drawer.values.get(leader, size) == size else None
