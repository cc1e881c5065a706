"""What the stepper shows of a trace. Each step is worded here; the browser only swaps them."""

import re
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from django.http import HttpRequest

from grader.text import unix_lines
from grader.tracing.inside import protocol
from grader.tracing.loops import loop_tables
from grader.tracing.replay import State, Variable, Variables, states
from grader.tracing.traces import Stop, Trace
from judge.web.common.requests import number_in
from judge.web.common.source_lines import listing

MAX_INPUT_CHARACTERS = 10_000
WORDS = re.compile(r"-?[\w.]+|.", re.DOTALL)
SMALLER = "A smaller input takes fewer steps."
ENDINGS = {
    Stop.FINISHED: "The program has finished.",
    Stop.EXIT_STATUS: "The program ended with an exit status other than 0.",
    Stop.KILLED: "The program was ended by a signal.",
    Stop.TIME: "Time ran out, which happens sooner while steps are recorded.",
    Stop.MEMORY: "Memory ran out.",
    Stop.OUTPUT: "The program printed too much, and was stopped.",
}
CUT_SHORT = {
    Stop.STEPS: f"The program was still running after {protocol.MAX_STEPS:,} steps, so it was "
    f"stopped there. It may be in an endless loop, or just have more to do. {SMALLER}",
    Stop.SIZE: f"The values became too much to keep, so the steps stop early. {SMALLER}",
}


@dataclass(frozen=True)
class Row:
    """One variable, as shown at one step."""

    name: str
    # The value in three parts, of which `middle` is what has just changed.
    start: str
    middle: str = ""
    end: str = ""
    change: str = ""


@dataclass(frozen=True)
class Scene:
    """All that the stepper shows at one step."""

    line: int
    ran_line: int
    is_failure: bool
    caption: str
    title: str
    # Indexes into the film's `rows` and, for `callers`, `places`. Sharing them keeps the page
    # small.
    own: list[int]
    shared: list[int]
    callers: list[int]
    # How much input had been read, and output printed, before this step and after it.
    read: tuple[int, int]
    printed: tuple[int, int]


class Film:
    """A trace as a scene for each step, with the rows and places that the scenes share."""

    def __init__(self, trace: Trace, given: str) -> None:
        self.trace = trace
        self.given = given[:MAX_INPUT_CHARACTERS].encode(errors="replace")
        self.rows: dict[Row, int] = {}
        self.places: dict[str, int] = {}
        self.scenes: list[Scene] = []
        lines: dict[int, int] = {}
        for state in states(trace):
            self.scenes.append(self.scene_of(state, lines.get(state.step.call, 0)))
            lines[state.step.call] = state.step.line

    def scene_of(self, state: State, ran_line: int) -> Scene:
        step, before = state.step, self.scenes[-1] if self.scenes else None
        read = len(unix_lines(self.given[: step.read_bytes].decode(errors="ignore")))
        is_ending = step.kind in (protocol.CRASH, protocol.END)
        places = [f"{each.title or 'the top level'}, line {each.line}" for each in state.callers]
        if further := state.depth - len(places):
            places.append(f"and {further:,} more")
        return Scene(
            line=step.line,
            ran_line=0 if is_ending else ran_line,
            is_failure=is_ending and self.trace.stop is not Stop.FINISHED,
            caption=caption_of(state, ran_line, self.trace.stop),
            title=state.title,
            own=self.rows_of(state.own, state.index),
            shared=self.rows_of(state.shared, state.index),
            callers=[self.places.setdefault(place, len(self.places)) for place in places],
            read=(min(before.read[1], read) if before else 0, read),
            printed=(before.printed[1] if before else 0, step.printed),
        )

    def rows_of(self, variables: Variables, index: int) -> list[int]:
        rows = (row_of(name, variable, index) for name, variable in variables.items())
        return [self.rows.setdefault(row, len(self.rows)) for row in rows]


def row_of(name: str, variable: Variable, index: int) -> Row:
    if variable.changed_at != index:
        return Row(name, variable.text)
    if variable.was is None:
        return Row(name, "", variable.text, change="new")
    if variable.was == variable.text:
        return Row(name, variable.text, change="changed in a part that is not shown")
    old, new = WORDS.findall(variable.was), WORDS.findall(variable.text)
    start = common_start(old, new)
    end = len(new) - common_start(old[start:][::-1], new[start:][::-1])
    before, middle, after = map("".join, (new[:start], new[start:end], new[end:]))
    return Row(name, before, middle, after, f"was {variable.was}")


def common_start(old: list[str], new: list[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, old, new)))


def caption_of(state: State, ran_line: int, stop: Stop) -> str:
    step = state.step
    if step.kind == protocol.CRASH:
        return f"Line {step.line} raised {step.note}" if step.line else f"It raised {step.note}"
    if step.kind == protocol.END:
        where = f" It was on line {step.line}." if step.line else ""
        return ENDINGS.get(stop, "") + where
    if step.kind == protocol.RETURN:
        return f"{state.title} returns {step.note}".rstrip() + "."
    if step.kind == protocol.LOOP_AGAIN:
        return f"Line {ran_line} has run. Back to the loop on line {step.line}."
    if ran_line:
        return f"Line {ran_line} has run. Line {step.line} is next."
    opening = f"{state.title} is called." if state.title else "The program starts."
    return f"{opening} Line {step.line} is next."


def pieces(text: str, lengths: tuple[int, int]) -> dict[str, str]:
    before, after = lengths
    return {"earlier": text[:before], "now": text[before:after], "later": text[after:]}


def stepper_context(request: HttpRequest, trace: Trace, source: str, given: str) -> dict[str, Any]:
    if not trace.steps:
        return {"stepper": None}
    film = Film(trace, given)
    rows, places, count = list(film.rows), list(film.places), len(film.scenes)
    number = min(number_in(request, "step") or 1, count)
    scene = film.scenes[number - 1]
    shown_input = unix_lines(film.given.decode())
    classes = {"ran": scene.ran_line, "blamed": scene.line if scene.is_failure else None}
    current = {scene.line: ' aria-current="step"'}
    source_lines = source.split("\n")
    stepper = {
        "number": number,
        "count": count,
        "moves": [
            ("first", "First", 1),
            ("back", "Back", max(number - 1, 1)),
            ("next", "Next", min(number + 1, count)),
            ("last", "Last", count),
        ],
        "cut_short": CUT_SHORT.get(trace.stop, ""),
        "listing": listing(source, "python", classes, current, has_anchors=False),
        "scene": scene,
        "own": [rows[each] for each in scene.own],
        "shared": [rows[each] for each in scene.shared],
        "callers": [places[each] for each in scene.callers],
        "input": pieces(shown_input, scene.read),
        "is_input_cut": len(given) > MAX_INPUT_CHARACTERS,
        "output": pieces(trace.output, scene.printed),
        "is_output_cut": trace.is_output_cut,
        "tables": [
            (table, "".join(source_lines[table.line - 1 : table.line]).strip())
            for table in loop_tables(trace)
        ],
        "film": {
            "scenes": [vars(each) for each in film.scenes],
            "rows": [vars(each) for each in rows],
            "places": places,
            "input": shown_input,
            "output": trace.output,
        },
    }
    return {"stepper": stepper}
