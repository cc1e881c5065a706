"""Lays out each loop of a trace as a table, with a row for each pass."""

from dataclasses import dataclass, field

from grader.tracing.inside import protocol
from grader.tracing.inside.values import clipped
from grader.tracing.replay import State, Variables, states
from grader.tracing.traces import Stop, Trace

MAX_TABLES = 12
MAX_PASSES = 60
MAX_COLUMNS = 8
MAX_PRINTED_CHARACTERS = 120
MAX_CONTEXT_CHARACTERS = 80


@dataclass(frozen=True)
class Cell:
    # Empty where the variable does not exist.
    text: str
    is_changed: bool


@dataclass(frozen=True)
class Row:
    # 0 for the values before the loop.
    number: int
    # The step at which it begins.
    index: int
    cells: tuple[Cell, ...]
    printed: str
    is_unfinished: bool


@dataclass(frozen=True)
class Visit:
    """One time that the loop was entered."""

    # The call, and what the loops around it were at: "solve(3), i = 0".
    context: str
    rows: tuple[Row, ...]


@dataclass(frozen=True)
class LoopTable:
    line: int
    columns: tuple[str, ...]
    columns_left_out: tuple[str, ...]
    visits: tuple[Visit, ...]
    pass_count: int

    @property
    def shown_count(self) -> int:
        return min(self.pass_count, MAX_PASSES)

    @property
    def has_output(self) -> bool:
        return any(row.printed for visit in self.visits for row in visit.rows)


@dataclass
class Pass:
    heading: State
    first: State
    last: State
    is_unfinished: bool = True


@dataclass
class Entry:
    before: State
    context: str
    passes: list[Pass] = field(default_factory=list)


def loop_tables(trace: Trace) -> list[LoopTable]:
    entries = loop_entries(trace)
    return [table_of(line, entries[line], trace) for line in sorted(entries)[:MAX_TABLES]]


def loop_entries(trace: Trace) -> dict[int, list[Entry]]:
    """Each time that a loop was entered, with its passes, by the loop's first line.

    A pass lasts from a call's first step inside the loop to its next one outside.
    """
    entries: dict[int, list[Entry]] = {}
    latest: dict[int, State] = {}
    current: dict[tuple[int, int], Entry] = {}
    for state in states(trace):
        step, before = state.step, latest.get(state.step.call)
        latest[step.call] = state
        if not before:
            continue
        is_cut_short = step.kind in (protocol.CRASH, protocol.END)
        for line in before.step.loops:
            if entry := current.get((step.call, line)):
                entry.passes[-1].last = state
                entry.passes[-1].is_unfinished = line in step.loops or is_cut_short
        for line in step.loops[-1:]:
            if line in before.step.loops:
                continue
            entry = current.get((step.call, line))
            if not entry or before.step.kind == protocol.LOOP_START:
                around = (current.get((step.call, outer)) for outer in step.loops[:-1])
                context = context_of(state, [each.passes[-1] for each in around if each])
                entry = current[step.call, line] = Entry(before, context)
                entries.setdefault(line, []).append(entry)
            entry.passes.append(Pass(before, state, state))
    return entries


def visible(state: State) -> Variables:
    return state.shared | state.own


def changed(start: State, end: State) -> list[str]:
    """The names of the variables that changed between two states, earliest change first."""
    moments = {name: variable.changed_at for name, variable in visible(end).items()}
    return sorted(
        (name for name in moments if moments[name] > start.index), key=moments.__getitem__
    )


def context_of(state: State, around: list[Pass]) -> str:
    parts = [state.title] if state.title else []
    for outer in around:
        values = visible(outer.first)
        parts += [f"{name} = {values[name].text}" for name in changed(outer.heading, outer.first)]
    return clipped(", ".join(parts), MAX_CONTEXT_CHARACTERS)


def table_of(line: int, entries: list[Entry], trace: Trace) -> LoopTable:
    shown: list[tuple[Entry, list[Pass]]] = []
    room = MAX_PASSES
    for entry in entries:
        if room:
            shown.append((entry, entry.passes[:room]))
            room -= len(shown[-1][1])
    passes = [each for _, some in shown for each in some]
    # What the heading sets comes first, even if the body sets it again.
    spans = [(each.heading, each.first) for each in passes]
    spans += [(each.heading, each.last) for each in passes]
    names = tuple(dict.fromkeys(name for span in spans for name in changed(*span)))
    columns = names[:MAX_COLUMNS]
    visits = tuple(visit_of(entry, some, columns, trace) for entry, some in shown)
    count = sum(len(entry.passes) for entry in entries)
    return LoopTable(line, columns, names[MAX_COLUMNS:], visits, count)


def visit_of(entry: Entry, passes: list[Pass], columns: tuple[str, ...], trace: Trace) -> Visit:
    opening = Row(0, entry.before.index, cells(entry.before, entry.before, columns), "", False)
    rows = [opening] if any(cell.text for cell in opening.cells) else []
    for number, each in enumerate(passes, start=1):
        printed = trace.output[each.heading.step.printed : each.last.step.printed]
        printed = clipped(printed.removesuffix("\n"), MAX_PRINTED_CHARACTERS)
        is_unfinished = each.is_unfinished and trace.stop is not Stop.FINISHED
        values = cells(each.heading, each.last, columns)
        rows.append(Row(number, each.first.index, values, printed, is_unfinished))
    return Visit(entry.context, tuple(rows))


def cells(start: State, end: State, columns: tuple[str, ...]) -> tuple[Cell, ...]:
    variables = map(visible(end).get, columns)
    return tuple(
        Cell(each.text, each.changed_at > start.index) if each else Cell("", False)
        for each in variables
    )
