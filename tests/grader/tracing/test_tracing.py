import json

import pytest

from grader.results import CompileError
from grader.tasks import Limits, Program
from grader.tracing.inside import protocol
from grader.tracing.line_times import shares, time_by_line
from grader.tracing.loops import loop_tables
from grader.tracing.replay import states
from grader.tracing.steps import trace
from grader.tracing.traces import Stop, Trace
from tests.support import needs

LIMITS = Limits(time_ms=2000, memory_mib=256)
GCD = """\
def gcd(a, b):
    while b:
        a, b = b, a % b
    return a
print(gcd(*map(int,
               input().split())))
"""


@pytest.fixture(params=["python", "pypy"])
def language(request):
    if request.param == "pypy":
        needs.language("pypy")
    return request.param


@pytest.fixture
def traced(slot):
    def traced(source, stdin=b"", language="python", files=(), limits=LIMITS):
        return trace(slot, Program(language, source, files), stdin, limits)

    return traced


def final_values(recorded):
    *_, last = states(recorded)
    return {name: variable.text for name, variable in (last.shared | last.own).items()}


def test_each_statement_is_a_step_with_its_changes(traced, language):
    recorded = traced(GCD, b"6 3\n", language)
    assert [(step.kind, step.line, dict(step.own), step.note) for step in recorded.steps] == [
        ("line", 5, {}, ""),
        ("start", 2, {"a": "6", "b": "3"}, ""),
        ("line", 3, {}, ""),
        ("again", 2, {"a": "3", "b": "0"}, ""),
        ("line", 4, {}, ""),
        ("return", 4, {}, "3"),
        ("end", 0, {}, ""),
    ]
    assert (recorded.stop, recorded.output) == (Stop.FINISHED, "3\n")
    inner = list(states(recorded))[2]
    assert (inner.title, [place.line for place in inner.callers]) == ("gcd(6, 3)", [5])
    assert Trace.load(json.loads(json.dumps(recorded.dump()))) == recorded


@pytest.mark.parametrize(
    ("source", "positions"),
    [
        ("input()\ninput()", [0, 3, 6]),
        ("import sys\nsys.stdin.buffer.readline()\nsys.stdin.buffer.read()", [0, 0, 3, 8]),
        ("import sys\nfor line in sys.stdin: pass", [0, 0, 3, 3, 6, 6, 8, 8, 8]),
        ("file = open(0)\nnext(file)\nfile.close()", [0, 0, 3, 3]),
        ("with open('/dev/stdin', 'rb') as file:\n  file.readline()", [0, 0, 3]),
        ("open(0).read()", [0, 8]),
        ("import os\nos.read(0, 2)", [0, 0, 2]),
    ],
)
def test_input_counts_as_read_when_the_program_takes_it(traced, language, source, positions):
    recorded = traced(source, "é\n22\n3\n".encode(), language)
    assert recorded.stop is Stop.FINISHED
    assert [step.read_bytes for step in recorded.steps] == positions


def test_output_is_placed_however_it_is_written(traced):
    source = (
        "import os\nprint('é', end='')\nos.write(1, b'\\0\\xff')\nf = open(1, 'w')\nf.write('z')"
    )
    recorded = traced(source)
    assert recorded.output == "é\ufffd\ufffdz"
    assert [step.printed for step in recorded.steps] == [0, 0, 1, 3, 3, 4]


def test_it_runs_as_main_with_companions_numpy_and_threads(traced):
    source = """\
"Its docstring"
from __future__ import annotations
import threading, numpy, helper
from math import *
def main():
    global grid
    grid = numpy.arange(4).reshape(2, 2) * helper.FACTOR
    print(__doc__, grid.sum())
if __name__ == "__main__":
    threading.Thread(target=main).start()
    exit()
"""
    recorded = traced(source, files=(("helper.py", "FACTOR = 2"),))
    assert (recorded.stop, recorded.output) == (Stop.FINISHED, "Its docstring 12\n")
    assert final_values(recorded) == {"grid": "array([[0, 2], [4, 6]])"}


@pytest.mark.parametrize("start", ["f(0)", "import threading; threading.Timer(0, f, [0]).start()"])
def test_a_crash_is_the_last_step(traced, start):
    recorded = traced(f"def f(n):\n  return [[][i] for i in [n]]\n{start}")
    last = recorded.steps[-1]
    assert (recorded.stop, last.line) == (Stop.CRASHED, 2)
    assert last.note == "IndexError: list index out of range"
    assert final_values(recorded) == {"n": "0"}


def test_endless_recursion_ends_in_its_own_error(traced):
    *_, last = states(traced("def f(n):\n  f(n + 1)\nf(0)"))
    assert (last.step.line, last.step.note.partition(":")[0]) == (2, "RecursionError")
    assert last.title == f"f({last.depth - 1})"


def test_an_endless_loop_stops_at_the_cap(traced):
    recorded = traced("while True:\n  print(1)")
    assert (recorded.stop, len(recorded.steps)) == (Stop.STEPS, protocol.MAX_STEPS)
    assert recorded.output == "1\n" * 999


@pytest.mark.parametrize(
    ("source", "stop", "line"),
    [
        ("x = 1\nsum(range(10**12))", Stop.TIME, 2),
        ("exit(3)", Stop.EXIT_STATUS, 0),
        ("import os\nos._exit(0)", Stop.FINISHED, 0),
    ],
)
def test_other_endings_are_named(traced, source, stop, line):
    recorded = traced(source, limits=Limits(time_ms=1, memory_mib=256))
    assert (recorded.stop, recorded.steps[-1].line) == (stop, line)


def test_a_syntax_error_is_a_compile_error(traced):
    error = traced("x = 1\nif x")
    assert (type(error), error.line) == (CompileError, 2)


def test_showing_values_runs_none_of_the_programs_code(traced, language):
    source = """\
from collections import defaultdict
class Node:
    def __init__(self): self.next = self
    def __repr__(self): print("repr")
class Loud(list):
    def __iter__(self): print("iter")
node, loud, numbers, counts = Node(), Loud([1]), map(int, "12"), defaultdict(int, a=(1,))
huge, ring, long = 1 << 10**6, [], [0] * 10**6
ring.append(ring)
print(*numbers)
"""
    recorded = traced(source, language=language)
    assert recorded.output == "1 2\n"
    assert final_values(recorded) == {
        "node": "Node(next=…)",
        "loud": "[1]",
        "numbers": "<map>",
        "counts": "{'a': (1,)}",
        "huge": "<an integer of about 301,030 digits>",
        "ring": "[…]",
        "long": f"[{'0, ' * 44}… 999,956 more]",
    }


def test_changes_in_place_count_even_out_of_sight(traced):
    recorded = traced("a = [[0] * 500, []]\na[0][400] = 1\na[0][400] = 1\na[1].append(2)\ndel a")
    assert [len(step.shared) for step in recorded.steps] == [0, 1, 1, 0, 1, 1]
    assert recorded.steps[-1].shared == (("a", None),)


def test_a_trace_of_large_values_stays_small_enough_to_store(traced):
    recorded = traced("for i in range(999):\n  a = b = c = d = '😀' * 99 + str(i)")
    assert recorded.stop is Stop.SIZE
    assert len(json.dumps(recorded.dump())) < 1 << 20


def forging(**changes):
    record = {"kind": "line", "line": 1, "loops": [], "call": 0, "caller": 0, "title": ""}
    record |= {"own": [], "shared": [], "read_bytes": 0, "note": ""} | changes
    return (
        f"import os; os.write(1, {protocol.RECORD_MARK + json.dumps(record).encode()!r} + b'\\n')"
    )


@pytest.mark.parametrize(
    "changes",
    [{"line": 2}, {"line": True}, {"kind": []}, {"loops": [9]}, {"own": [1]}, {"note": "x" * 201}],
)
def test_a_garbled_record_makes_it_untraceable(traced, changes):
    assert traced(forging(**changes)) == Trace(Stop.UNTRACEABLE)


def test_a_forged_record_is_made_safe_to_store(traced):
    forged = traced(forging(note="\0\ud800", read_bytes=99), b"1\n").steps[2]
    assert (forged.note, forged.read_bytes) == ("\ufffd\ufffd", 2)


def rows_of(visit):
    return [(row.number, *(cell.text for cell in row.cells), row.printed) for row in visit.rows]


def test_each_loop_has_a_table_with_a_row_for_each_pass(traced):
    source = """\
total = 0
for i in (1, 2):
    for j in range(9):
        if j == 0: continue
        total += 10
        if j == i: break
    print(total)
"""
    outer, inner = loop_tables(traced(source))
    assert (outer.line, outer.columns) == (2, ("i", "j", "total"))
    assert [rows_of(visit) for visit in outer.visits] == [
        [(0, "", "", "0", ""), (1, "1", "1", "10", "10"), (2, "2", "2", "30", "30")]
    ]
    assert (inner.columns, inner.pass_count) == (("j", "total"), 5)
    assert [visit.context for visit in inner.visits] == ["i = 1", "i = 2"]
    assert rows_of(inner.visits[1])[1:] == [
        (1, "0", "10", ""),
        (2, "1", "20", ""),
        (3, "2", "30", ""),
    ]


def test_a_long_table_is_cut_and_a_crashed_pass_is_marked(traced):
    long, crashed = loop_tables(traced("for i in range(99): pass\nfor k in (1, 0): 1 / k"))
    assert (long.pass_count, long.visits[0].rows[-1].number) == (99, 60)
    assert [row.is_unfinished for row in crashed.visits[0].rows] == [False, True]


CACHED = "import functools, sys\nsys.setrecursionlimit(10**5)\n@functools.cache\n"


def test_each_cached_call_that_runs_is_stepped_through(slot_of_each_python):
    source = f"{CACHED}def f(n):\n  return n and f(n - 1) + f(n - 1) + 1\nprint(f(2))"
    recorded = trace(slot_of_each_python, Program("python", source), b"", Limits(5000, 256))
    assert [step.title for step in recorded.steps if step.title] == ["f(2)", "f(1)", "f(0)"]


# No call or loop end follows line 4, so plain sampling would blame line 5 or 6.
WORK = f"""\
def work():
    x = 12345
    while True:
        y = {" + ".join(["x * x % 7"] * 40)}
        abs(y)
        x = 12345
"""


@pytest.mark.parametrize(
    ("source", "line"),
    [
        (WORK + "work()", 4),
        (WORK + "import threading\nthreading.Thread(target=work).start()", 4),
        ("x = 1\nsum(range(10**12))\nx = 2", 2),
        ("from fractions import Fraction\nwhile True:\n  Fraction('1/3') + Fraction('1/7')", 3),
        ("x = 1\nsum(range(2 * 10**7))\n1 / 0", 2),
        (f"{CACHED}def f(n):\n  return f(n - 1) if n else sum(range(10**12))\nf(20_000)", 5),
    ],
    ids=["arithmetic", "thread", "stuck", "library", "crash", "deep cache"],
)
def test_time_goes_to_the_line_that_used_it(slot_of_each_python, tmp_path, source, line):
    (stdin := tmp_path / "input").touch()
    found = time_by_line(slot_of_each_python, Program("python", source), stdin, Limits(400, 256))
    assert max(found, key=found.get) == line
    assert sum(found.values()) == pytest.approx(1)


def test_too_few_samples_and_impossible_lines_give_no_shares():
    assert shares(b"1 2000\n7 900000\n", line_count=2) == {}
    assert shares(b"1 30000\nnoise\n0 5\n2 90000\n", line_count=2) == {1: 0.25, 2: 0.75}
