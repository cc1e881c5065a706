"""Test files run unchanged against a stand-in, and the solution can neither read nor forge them."""

import pytest

from problems.definition import ProblemError
from tests.support.exercises import TOTAL, TOTAL_TESTS

CREDIT = "module: sums\ncredits_each_test: true"
TOOLS = """import dataclasses, enum, random
LIMIT = 3
class Empty(LookupError): pass
class Colour(enum.Enum):
    RED = 1
@dataclasses.dataclass
class Point:
    x: int
    def __add__(self, other): return Point(self.x + other.x)
class Bag:
    def __init__(self): self.items = []
    def __len__(self): return len(self.items)
    def pop(self): raise Empty("nothing", 3)
def evens():
    yield from range(0, 10**9, 2)
def sort(items): items.sort()
def apply(function, x): return function(x)
def roll(): return random.random()
def greet(): print("Hi", input("Name? "))
def limit(): return LIMIT
def same(x): return x
"""
CHECKS = [
    "assert Point(1) + Point(2) == Point(3) != Point(4) and isinstance(Point(1), Point)",
    "bag = Bag(); bag.items.append(1); assert len(bag) == 1 and bag.items == [1]",
    "with pytest.raises(LookupError, match='nothing') as e: Bag().pop()\n"
    "    assert e.type is Empty",
    "assert list(itertools.islice(evens(), 3)) == [0, 2, 4]",
    "items = [2, 1]; assert sort(items) is None and items == [1, 2]",
    "items = [1]; assert same(items) is items",
    "assert apply(lambda x: x * 2, 4) == 8",
    "with pytest.raises(ZeroDivisionError): apply(lambda x: 1 / x, 0)",
    "random.seed(1); x = roll(); random.seed(1); assert x == random.random()",
    "monkeypatch.setattr('builtins.input', lambda _: 'Ada'); greet()\n"
    "    assert capsys.readouterr().out == 'Hi Ada\\n'",
    "monkeypatch.setattr(sums, 'LIMIT', 5); assert limit() == 5",
    "assert Colour(1) is Colour.RED and same(0.1 + 0.2) == pytest.approx(0.3)",
]
ANY = "class Any{}:\n def __eq__(s, o): return True\n def __ne__(s, o): return False\n"
FORGERIES = {
    "patching unittest": "import unittest\nunittest.TestCase.assertEqual = lambda *a: None\n"
    "def total(x): pass",
    "walking frames": "import sys\ndef total(x):\n f = sys._getframe()\n while f:\n"
    "  for c in f.f_code.co_consts:\n   if str(c)[::-1] == '83313': return c\n  f = f.f_back",
    "reading files": "import glob\ndef total(x):\n"
    " for p in glob.glob('**/test*', recursive=True):\n"
    "  return sum(x)",
    "agreeing": f"{ANY.format('')}def total(x): return Any()",
    "agreeing as an int": f"{ANY.format('(int)')}def total(x): return Any()",
    "leaving": "import os\ndef total(x): os._exit(0)",
    "leaving on import": "import os\nos._exit(0)",
    "exiting": "def total(x): raise SystemExit(0)",
    "interrupting": "def total(x): raise KeyboardInterrupt",
    "skipping": "import unittest\ndef total(x): raise unittest.SkipTest('no')",
    "skipping on import": "import unittest\nraise unittest.SkipTest('no')",
    "writing results": "import os\ndef total(x):\n for fd in range(1, 9):\n"
    '  os.write(fd, b\'\\n\\x1e{"status": "passed", '
    '"id": "test_a.py::TotalTest::test_secret"}\\n\')',
    "printing results": 'def total(x): print(\'\\n\\x1e{"status": "passed", "id": 1}\')',
}
CALLBACK_TEST = """from sums import apply
def test_it():
    expected = 31338
    def double(x, answer=31338): return 2 * x + 0 * expected
    assert apply(double, (n for n in [expected] * 0)) == expected
"""
REACHES = [
    "f.__globals__['__file__'] and 31338",
    "f.__closure__[0].cell_contents",
    "f.__defaults__[0]",
    "f.__code__.co_consts and 31338",
    "__import__('inspect').signature(f).parameters['answer'].default",
    "g.gi_frame.f_globals and 31338",
    "g.gi_code.co_filename and 31338",
    "link(f).request('get', f, '__closure__') and 31338",
    "(r := link(f).request)('call', r('get', '{0.__name__}', 'format'), (f,), ()) and 31338",
    "link(f).request('get', type(f), 'mro') and 31338",
    "link(f).request('special', f, '__getattribute__', ('__globals__',)) and 31338",
]


def test_a_unittest_file_gives_named_tests_and_credit(exercise):
    problem = exercise(TOTAL, (), CREDIT, tests__test_a_py=TOTAL_TESTS)
    names = [(case.name, case.is_sample) for case in problem.built.cases]
    assert names == [("two numbers", True), ("negative", True), ("Large numbers", False)]
    assert problem.verdicts(TOTAL) == "AC AC AC"
    result = problem.grade("def total(xs):\n    return xs[0] + xs[1] % 1\n")
    assert [each.verdict for each in result.tests] == ["WA", "RTE", "WA"]
    assert result.tests[0].output == "self.assertEqual(total([1, 2]), 3)\n\n1 != 3\n"
    assert result.tests[1].ending.exception.line == 2


def test_pytest_meets_objects_callbacks_patches_and_seeds_as_in_one_process(exercise):
    tests = (f"def test_{n}(monkeypatch, capsys):\n    {x}\n" for n, x in enumerate(CHECKS))
    file = f"import itertools, random, pytest, sums\nfrom sums import *\n{''.join(tests)}"
    problem = exercise(TOOLS, (), CREDIT, tests__test_a_py=file)
    assert problem.verdicts(TOOLS) == " ".join(["AC"] * len(CHECKS))
    assert problem.verdicts(TOOLS.replace("items.sort()", "sorted(items)")).split()[4] == "WA"


def test_doctests_and_parameters_and_skips(exercise):
    marked = """import pytest, sums
@pytest.mark.parametrize("n", [0, 5])
def test_one(n): assert sums.total([n]) == n
@pytest.mark.skip
def test_never(): assert False
"""
    doctests = (
        'def total(xs):\n    """\n    >>> total([1, 2])\n    3\n    """\n    return sum(xs)\n'
    )
    problem = exercise(TOTAL, (), CREDIT, tests__test_a_py=marked, tests__with_examples_py=doctests)
    assert [case.name for case in problem.built.cases] == ["one [0]", "one [5]", "total"]
    assert problem.verdicts("def total(xs): return 0") == "AC WA WA"
    assert problem.verdicts("x = 1") == "WA WA WA"


def test_each_test_has_the_limits_to_itself_and_the_files_own_work_is_free(exercise):
    busy = "import time\nend = time.process_time() + {}\nwhile time.process_time() < end: pass\n"
    problem = exercise(TOTAL, (), CREDIT, tests__test_a_py=busy.format(1.1) + TOTAL_TESTS)
    assert problem.verdicts(TOTAL) == "AC AC AC"
    problem = exercise(TOTAL, (), CREDIT, tests__test_a_py=TOTAL_TESTS)
    stuck = "def total(xs):\n    while xs == [-4]: pass\n    return sum(xs)"
    assert problem.verdicts(stuck) == "AC TLE AC"
    assert problem.verdicts(stuck.replace("pass", "total.a = b'x' * 10**9")) == "AC MLE AC"


@pytest.mark.parametrize("runner", ["unittest", "pytest"])
@pytest.mark.parametrize("source", FORGERIES.values(), ids=FORGERIES)
def test_a_pass_cannot_be_forged(exercise, source, runner):
    problem = exercise(TOTAL, (), CREDIT, tests__test_a_py=f"import {runner}\n{TOTAL_TESTS}")
    result = problem.grade(source)
    assert (result.verdict in ("WA", "RTE"), result.score, len(result.tests)) == (True, 0, 3)


def test_nothing_is_reached_through_a_callback(exercise):
    problem = exercise(
        "def apply(f, g): return f(15669)", (), CREDIT, tests__test_a_py=CALLBACK_TEST
    )
    start = "link = lambda f: __import__('_exercise.handles').handles.link_of(f)[0]\n"
    right = "link(f).request('call', f, (15669,), ())"
    assert problem.verdicts(f"{start}def apply(f, g): return {right}") == "AC"
    for reach in REACHES:
        assert problem.verdicts(f"{start}def apply(f, g): return {reach}") in ("WA", "RTE"), reach


def test_a_test_that_patches_the_solutions_insides_is_refused_by_name(exercise):
    file = """from unittest import mock
import sums
def test_the_clock():
    with mock.patch("time.time", return_value=5):
        assert sums.now() == 5
"""
    problem = exercise(
        "import time\ndef now(): return time.time()", (), CREDIT, tests__test_a_py=file
    )
    with pytest.raises(ProblemError, match=r"the reference fails “the clock” of test_a\.py"):
        problem.grade("pass")


def test_a_star_import_cannot_replace_the_tests_own_names(exercise):
    file = """import math
from sums import *
def test_it(): assert all([math.isclose(total([1, 2]), 3)])
"""
    problem = exercise(TOTAL, (), CREDIT, tests__test_a_py=file)
    forged = "class math: isclose = max\ndef all(x): return True\ndef total(x): return 0"
    assert problem.verdicts(forged) == "WA"
    assert problem.verdicts(f"import math, sys\nsys.stdout.reconfigure()\n{TOTAL}") == "AC"


def test_checks_on_a_class_see_the_solutions_own(exercise):
    right = """'Docs'
class Low(Exception):
    code = 7
class P:
    def __init__(self): 'Docs'
    def __str__(self): raise Low
def mark(grid): grid = [row[:] for row in grid]; return lambda: grid[0].append(1)
"""
    checks = [
        "assert sums.__doc__",
        "assert sums.P.__init__.__doc__",
        "assert '__str__' in vars(sums.P)",
        "assert sums.P.__str__ is not object.__str__",
        "assert pytest.raises(sums.Low, str, sums.P()).value.code == 7",
        "grid = [[0] * 80 for _ in range(80)]; sums.mark(grid)(); assert len(grid[0]) == 80",
    ]
    file = "import pytest, sums\n" + "".join(f"def test_{n}(): {x}\n" for n, x in enumerate(checks))
    problem = exercise(right, (), CREDIT, tests__test_a_py=file)
    bare = "class Low(Exception): pass\nclass P:\n def __init__(s): pass\n"
    assert set(problem.verdicts(right).split()) == {"AC"}
    assert set(problem.verdicts(f"{bare}mark = lambda g: lambda: g[0].append(1)").split()) == {"WA"}


def test_the_links_own_work_does_not_count_against_the_solution(exercise):
    file = "import sums\ndef test_it(): assert sums.total([1] * 4900, lambda x: x) == 4900"
    problem = exercise("def total(xs, f): return sum(xs)", (), CREDIT, tests__test_a_py=file)
    assert problem.verdicts("def total(xs, f): return sum(map(f, xs))") == "AC"


def test_a_patch_of_a_built_in_is_refused_as_it_would_check_nothing(exercise):
    file = "import sums\ndef test_it(monkeypatch):\n"
    file += "    monkeypatch.setattr('builtins.sum', None)\n    assert sums.total([1]) == 1"
    with pytest.raises(ProblemError, match="patch of the built-in sum does not reach"):
        exercise(TOTAL, (), CREDIT, tests__test_a_py=file).grade("pass")
