"""Call tests, in the real sandbox."""

import pytest

from grader.feedback.function_mistakes import advice_for
from grader.verdicts import Verdict
from tests.support import needs
from tests.support.exercises import TOTAL

ALWAYS_EQUAL = "class Any({}):\n def __eq__(s, o): return True\n def __repr__(s): return '[1, 2]'\n"
# The answer, the value that is returned, and the verdict.
VALUES = [
    ("6", "6.0", "AC"),
    ("1", "True", "AC"),
    ("0.3", "0.1 + 0.2", "AC"),
    ("0.3", "0.30001", "WA"),
    ("100000000000000000001", "1e20", "WA"),
    ("'6'", "6", "WA"),
    ("[1, 2]", "(1, 2)", "WA"),
    ("[1, 2]", "iter([1, 2])", "WA"),
    ("{1, 2}", "frozenset([2, 1])", "AC"),
    ("{'a': 1, 'b': 2}", "c.Counter('bba')", "AC"),
    ("{1: 'x'}", "{1.0: 'x'}", "AC"),
    ("(1, 2)", "c.namedtuple('P', 'x y')(1, 2)", "AC"),
    ("[1, 2]", "c.deque([1, 2])", "WA"),
    ("0.5", "__import__('fractions').Fraction(1, 2)", "AC"),
    ("3", "__import__('numpy').int64(3)", "AC"),
    ("'é\\n'", "'\\xe9' + chr(10)", "AC"),
    ("raises LookupError", "{}[1]", "AC"),
    ("raises ValueError", "{}[1]", "RTE"),
    ("raises Exception", "undefined()", "RTE"),
    ("raises ValueError", "'raises ValueError'", "WA"),
    ("None", "exit()", "RTE"),
    ("None", "__import__('os')._exit(0)", "WA"),
    ("[1, 2]", "(lambda a: a.append(a) or a)([1])", "WA"),
    ("[1, 2]", "__import__('functools').reduce(lambda a, _: [a], range(50000), 0)", "WA"),
    ("[1, 2]", "[['x' * 9999] * 999] * 999", "OLE"),
    ("[1, 2]", "10 ** 9000", "WA"),
]


@pytest.mark.parametrize(("answer", "value", "verdict"), VALUES)
def test_values_are_equal_as_in_python(exercise, answer, value, verdict):
    problem = exercise("pass", [("f()", answer)])
    assert problem.grade(f"import collections as c\ndef f(): return {value}").verdict == verdict


@pytest.mark.parametrize("base", ["object", "list", "str", "int"])
def test_an_object_that_agrees_with_everything_gains_nothing(exercise, base):
    problem = exercise("pass", [("f()", "[1, 2]")])
    assert problem.verdicts(f"{ALWAYS_EQUAL.format(base)}def f(): return Any()") == "WA"


def test_a_repr_that_hangs_is_never_called(exercise):
    source = "class L(list):\n def __repr__(s):\n  while 1: pass\ndef f(): return L([1])"
    assert exercise("pass", [("f()", "[1]")]).verdicts(source) == "AC"


def test_a_solution_is_imported_and_what_it_prints_is_not_judged(exercise):
    source = f"print('hello')\n{TOTAL}if __name__ == '__main__':\n    input()\n"
    [result] = exercise(TOTAL, ["total([1, 2])"]).grade(source).tests
    assert (result.verdict, result.output, result.stderr) == ("AC", "3\n", "hello\n")


def test_statements_and_changes_in_place_and_a_fresh_start_for_each_test(exercise):
    right = "seen = []\ndef add(xs):\n    seen.append(1)\n    xs += seen\n"
    problem = exercise(
        right, [("xs = [2]\nadd(xs)\nxs", "[2, 1]"), ("xs = []\nadd(xs)\nxs", "[1]")]
    )
    assert problem.verdicts(right) == "AC AC"
    assert problem.verdicts("def add(xs): return xs + [1]") == "WA"


def test_class_solution_and_long_linked_lists_of_given_code(exercise):
    given = (
        "class Node:\n    def __init__(self, val, next=None): self.val, self.next = val, next\n"
        "def chain(n):\n    head = None\n"
        "    for k in range(n): head = Node(k, head)\n    return head"
    )
    right = "class Solution:\n    def rest(self, head): return head.next\n"
    problem = exercise(right, ["Solution().rest(chain(3000))"], given_py=given)
    assert problem.verdicts(right) == "AC"
    assert problem.verdicts(right.replace(".next", "")) == "WA"


def test_printed_text_can_be_judged_with_input(exercise):
    right = "def greet(): print('Hi', input())"
    problem = exercise(right, ["greet()"], "compare: printed", data__secret__00_stdin="Ada\n")
    assert problem.built.cases[0].answer.read_text() == "Hi Ada\n"
    assert problem.verdicts("def greet(): return 'Hi ' + input()") == "WA"


def test_a_long_list_in_a_call_means_what_it_says(exercise):
    numbers, words = [*range(-2000, 2000)], ["it's", "a, [b]"] * 900
    calls = [(f"f({each}, '[1]')", repr((each, "[1]"))) for each in (numbers, words, ["x"] * 3000)]
    assert exercise("pass", calls).verdicts("def f(*a): return a") == "AC AC AC"


def test_recursion_goes_as_deep_as_in_a_script(exercise):
    source = "def f(n): return n and 1 + f(n - 1)"
    assert exercise(source, [("f(990)", "990"), ("f(1100)", "1100")]).verdicts(source) == "AC RTE"


def test_pypy_runs_calls_and_cpp_is_refused(exercise):
    problem = exercise(TOTAL, ["total([1, 2])"])
    needs.language("pypy"), needs.language("cpp")
    assert problem.grade(TOTAL, "pypy").verdict is Verdict.AC
    assert "only in Python" in problem.grade("int main() {}", "cpp").compile_error.message


def test_each_test_earns_its_weight(exercise):
    settings = "credits_each_test: true\ntests: {secret/02: {points: 2}}"
    problem = exercise(TOTAL, ["total([])", "total([1, 2])", "total([5])"], settings)
    result = problem.grade("def total(numbers): return numbers[0]")
    assert ([x.verdict for x in result.tests], result.verdict) == (["RTE", "WA", "AC"], "RTE")
    assert result.score == 50


@pytest.mark.parametrize(
    ("rule", "source", "breach"),
    [
        ("must_not_use: [sorted]", "def f(x):\n return sorted(x)", "2 the built-in sorted"),
        ("must_not_use: [sorted]", "s = sorted\ndef f(x): return s(x)", "1 the built-in sorted"),
        ("must_not_use: [sum]", "def f(x):\n sum = x\n return sum  # sum(x)", ""),
        ("must_not_use: [.sort]", "def f(x):\n x.sort()\n return x", "2 the method .sort()"),
        ("must_not_use: [import heapq]", "from heapq import heappop", "1 the module heapq"),
        ("must_not_use: [loop]", "def f(x): return [k for k in x]", "1 a loop"),
        ("must_not_use: [if]", "def f(x): return x\nif __name__ == '__main__': f(1)", ""),
        ("must_use: [recursion]", "class T:\n def add(s): s.left.add()\ndef f(x): return x", ""),
        ("must_not_use: [recursion]", "class Q:\n def n(s): s.q.n()\ndef f(x): return x", ""),
        ("must_use: [recursion]", "def f(x): return x", "0 recursion"),
        ("must_use: [recursion]", "def f(x): return x and g(x)\ndef g(x): return f([]) + x", ""),
    ],
)
def test_rules_are_named_in_the_verdict(exercise, rule, source, breach):
    result = exercise("pass", [("f([1])", "[1]")], rule).grade(source)
    assert result.verdict == ("CE" if breach else "AC")
    if breach:
        line, _, words = breach.partition(" ")
        assert result.compile_error.line == int(line) and words in result.compile_error.message


@pytest.mark.parametrize("style", ["call", "file"])
@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("def total(xs): print(sum(xs))", "write `return` where you have `print`"),
        ("def total(xs): sum(xs)", "reaches its end with no `return`"),
        ("def Totl(xs): return 3", "asks for `total`, and your code has `Totl`"),
        ("def main():\n def total(xs): return 3", "It is indented"),
        ("x = 1", "`total`, which your code does not define"),
        ("def total(a, b): return 3", "other arguments than it has parameters"),
        (f"{TOTAL}print(total([int(input())]))", "as soon as it is loaded"),
        ("def total(xs): return int(input())", "gets its values as parameters"),
        ("def total(xs): return totl(xs)", ""),
        ("def total(xs): return 4", ""),
    ],
)
def test_advice_names_a_beginners_mistake(exercise, style, source, advice):
    file = "from solution import total\ndef test_it():\n    assert total([1, 2]) == 3\n"
    parts = {"calls": ["total([1, 2])"]} if style == "call" else {"tests__test_a_py": file}
    failed = exercise(TOTAL, **parts).grade(source).failed_test
    given = advice_for(source, failed.verdict, failed.ending, failed.output, failed.stderr, False)
    assert advice in given and bool(advice) == bool(given)
