import dataclasses

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.tasks import Program
from grader.verdicts import Verdict
from problems import bundled
from problems.analysis.budget import Budget
from problems.analysis.search.scout import from_both_ends
from problems.analysis.search.smallest import find_smallest
from problems.definition import (
    ACCEPTED,
    Case,
    CheckerKind,
    Definition,
    ProblemError,
    Role,
    Solver,
    Tool,
)
from problems.inputspec.inside import reductions
from problems.inputspec.spec import InputSpec
from problems.packages.finder import open_problem

READ = "n = int(input())\na = list(map(int, input().split()))\n"
SUM = READ + "print(sum(a))\n"
ARRAY = "def describe(test):\n    test.array('a', test.line(n=(1, 1000)), -10**9, 10**9)\n"
GENERATOR = """import random, sys
random.seed(sys.argv[1])
print(n := random.randint(5, 30))
print(*(random.randint(1, 1000) for _ in range(n)))
"""
VALIDATOR = READ + "exit(42 if len(a) == n >= 2 and min(a) >= 1 else 43)\n"


def python(source):
    return Program("python", source)


def problem(tmp_path, *right, **tools):
    (file := tmp_path / "test").write_text("1\n1\n")
    return Definition(
        "sum",
        "Sum",
        (Case("1", False, file, None),),
        memory_limit_mib=64,
        output_limit_mib=1,
        time_limit_ms=500,
        solvers=tuple(Solver("right.py", ACCEPTED, python(each)) for each in right or [SUM]),
        tools=tuple(Tool(Role(role), role, python(text)) for role, text in tools.items()),
        checker_kind=CheckerKind.CUSTOM if "checker" in tools else CheckerKind.TOKENS,
    )


@pytest.fixture
def search(slot, tmp_path):
    def search(definition, source, *more, seconds=60):
        return find_smallest(
            definition, slot, tmp_path, python(source), Budget(seconds, slot), *more
        )

    return search


def input_of(found):
    return found.failure.test.input.read_text()


@pytest.mark.parametrize(
    ("slug", "name", "smallest"),
    [
        ("stones", "greedy_move_1_first", "1\n1 2 4\n"),
        ("game-of-stones", "table_stops_at_99", "1\n100\n"),
        ("falling-rocks", "top_rocks_first", "3 1\no\no\n.\n"),
        ("ever-higher", "allows_equal_heights", "2\n1 1\n"),
    ],
)
def test_the_librarys_wrong_solutions_come_back_tiny(search, tmp_path, slug, name, smallest):
    source = (bundled.LIBRARY / slug / f"submissions/wrong_answer/{name}.py").read_text()
    found = search(open_problem(slug, tmp_path), source)
    assert (input_of(found), found.is_shrunk, found.is_from_test) == (smallest, True, False)


def test_an_interactive_problem_is_searched_too(search, tmp_path):
    folder = bundled.LIBRARY / "hidden-stone"
    source = (folder / "submissions/wrong_answer/keeps_the_guess.py").read_text()
    assert int(input_of(search(open_problem(folder.name, tmp_path), source)).split()[0]) < 10


def test_a_value_shrinks_to_the_threshold_and_a_crash_stays_a_crash(search, tmp_path):
    found = search(problem(tmp_path, spec=ARRAY), READ + "assert max(a) < 1234\nprint(sum(a))")
    assert (input_of(found), found.failure.result.verdict) == ("1\n1234\n", Verdict.RTE)
    assert found.failure.test.answer.read_text() == "1234\n"


def test_a_failing_test_is_shrunk_from_both_ends(search, tmp_path):
    values = [*range(5000, 5500), 777_777, *range(7000, 7400)]
    (test := tmp_path / "failed").write_text(f"{len(values)}\n{' '.join(map(str, values))}\n")
    found = search(problem(tmp_path, spec=ARRAY), SUM + "if 777_777 in a: print(0)", lambda: test)
    assert (input_of(found), found.is_from_test) == ("1\n777777\n", True)


def test_inputs_too_slow_to_pack_are_tried_long_and_short_in_turn(tmp_path):
    files = [tmp_path / name for name in ("333", "1", "55555", "22", "4444")]
    for file in files:
        file.write_text(file.name)
    assert [each.name for each in from_both_ends(files)] == ["1", "55555", "22", "4444", "333"]


def test_an_endless_loop_is_found_and_slowness_is_not_blamed(search, tmp_path):
    definition = problem(tmp_path, spec=ARRAY)
    found = search(definition, READ + "while max(a) > 4: pass\nprint(sum(a))")
    assert (input_of(found), found.failure.result.verdict) == ("1\n5\n", Verdict.TLE)
    (large := tmp_path / "large").write_text("900\n" + "1 " * 899 + "1\n")
    slow = READ + "while n == 900: pass\nprint(sum(a))"
    assert search(definition, slow, lambda: large, seconds=3).failure is None


def test_another_right_answer_is_not_blamed_and_a_wrong_one_is(search, tmp_path):
    checker = """import sys
a = open(sys.argv[1]).read().split()[1:]
exit(42 if int(a[int(input())]) == max(map(int, a)) else 43)
"""
    first, last = "print(a.index(max(a)))", "print(max(range(n), key=lambda i: (a[i], i)))"
    definition = problem(tmp_path, READ + first, spec=ARRAY, checker=checker)
    found = search(definition, READ + last, seconds=3)
    assert found.failure is None
    assert found.inputs_tried > 0
    assert input_of(search(definition, READ + "print(0)")) == "2\n0 1\n"


def test_nobody_is_blamed_where_the_right_solutions_disagree_or_the_reference_fails(
    search, tmp_path
):
    doubtful = READ + "assert n != 2\nprint(sum(a) + (n == 1))"
    assert search(problem(tmp_path, doubtful, SUM, spec=ARRAY), SUM, seconds=3).failure is None


def test_a_validator_that_is_stricter_than_the_spec_is_obeyed(search, tmp_path):
    found = search(problem(tmp_path, spec=ARRAY, validator=VALIDATOR), "print(-1)")
    assert input_of(found) == "2\n1 1\n"


def test_a_generators_input_is_shrunk_only_with_a_validator(search, tmp_path):
    wrong = READ + "print(sum(x for x in a if x < 500))"
    checked = search(problem(tmp_path, generator=GENERATOR, validator=VALIDATOR), wrong)
    assert sorted(input_of(checked).split()) == ["1", "2", "500"]
    unchecked = search(problem(tmp_path, generator=GENERATOR), wrong)
    assert not unchecked.is_shrunk
    assert int(input_of(unchecked).split()[0]) >= 5


def test_with_nothing_to_search_with_the_reason_is_named(search, tmp_path):
    with pytest.raises(ProblemError, match="no input spec and no generator"):
        search(problem(tmp_path), SUM)
    with pytest.raises(ProblemError, match="no reference solution"):
        search(dataclasses.replace(problem(tmp_path, spec=ARRAY), solvers=()), SUM)


def test_a_spent_budget_ends_the_search(search, tmp_path):
    assert search(problem(tmp_path, spec=ARRAY), "print(-1)", seconds=0).inputs_tried == 0


@pytest.mark.parametrize(
    ("calls", "text", "among"),
    [
        ("test.tree('t', test.line(n=(1, 9)))", "4\n1 2\n2 3\n3 4\n", "3\n1 2\n2 3\n"),
        (
            "test.graph('g', *test.line(n=(1, 9), m=(0, 9)), weights=(1, 9))",
            "4 3\n1 2 5\n2 3 6\n3 4 7\n",
            "3 2\n1 2 6\n2 3 7\n",
        ),
        ("test.permutation('p', test.line(n=(1, 9)))", "4\n2 4 1 3\n", "3\n3 1 2\n"),
        ("test.grid('g', *test.line(h=(1, 9), w=(1, 9)), '.#')", "2 2\n..\n.#\n", "2 1\n.\n#\n"),
        (
            "for _ in range(test.line(t=(1, 9))): test.array('a', test.line(n=(1, 9)), 1, 9)",
            "3\n1\n7\n2\n8 9\n1\n6\n",
            "2\n1\n7\n1\n6\n",
        ),
        ("test.line(w=['up', 'down'], k=(-9, 9))", "down -4\n", "up -4\n"),
        ("test.string('s', 1, 9, '()')", "(()())\n", "(())\n"),
    ],
)
def test_every_kind_of_part_has_simpler_versions_and_all_are_valid(
    slot, tmp_path, calls, text, among
):
    spec = InputSpec(f"def describe(test):\n    {calls}\n", slot, tmp_path)
    (file := tmp_path / "input").write_text(text)
    steps = spec.simpler(file, "0-0", 1000)
    assert among in [step.file.read_text() for step in steps]
    assert [spec.read(step.file).error for step in steps[:8]] == [""] * len(steps[:8])


@settings(max_examples=200)
@given(st.integers(-(10**18), 10**18), st.integers(-5, 5))
def test_lower_values_lie_between_and_include_both_neighbours(value, simplest):
    values = list(reductions.lower_values(value, simplest))
    assert all(min(value, simplest) <= each <= max(value, simplest) for each in values)
    assert value not in values
    if value != simplest:
        assert values[0] == simplest
        assert any(abs(each - value) == 1 for each in values)


ONE = "def describe(test):\n    test.line(n=(1, 10**18))\n"
TEXT = "def describe(test):\n    test.string('s', 1, 100)\n"
NUMBER = "n = int(input())\n"
POWER = NUMBER + "print(any(k**k == n for k in range(1, %d)))\n"


@pytest.mark.parametrize(
    ("spec", "right", "wrong", "expected"),
    [
        (ONE, NUMBER + "print(n > 7 * 10**11)", NUMBER + "print(n >= 7 * 10**11)", 7 * 10**11),
        (ONE, POWER % 16, POWER % 15, 15**15),
        (TEXT, "print('cairn' in input())", "print('cairn' in input()[1:])", "cairn"),
        (
            TEXT,
            "print(len(input()))",
            "import sys\ns = sys.stdin.buffer.read()\nif s[0] == 113:\n if s[1] == 122:\n"
            "  if s[2] == 120:\n   sys.exit(1)\nprint(len(s) - 1)",
            "qzx",
        ),
    ],
    ids=["a constant", "a compared number", "a word", "nested branches"],
)
def test_a_slip_that_needs_a_particular_value_is_found(
    search, tmp_path, spec, right, wrong, expected
):
    assert input_of(search(problem(tmp_path, right, spec=spec), wrong)) == f"{expected}\n"


def test_the_samples_are_varied_and_no_other_test_is(search, tmp_path):
    near = READ + "print(sum(a) + (n == 3 and hash((a[0], a[1])) == %d and a[2] != 5))"
    wrong, definition = near % hash((918273645, -192837465)), problem(tmp_path, spec=ARRAY)
    (file := definition.cases[0].input).write_text("3\n918273645 -192837465 5\n")
    found = search(definition, wrong, lambda: None, (), [file])
    assert input_of(found).startswith("3\n918273645 -192837465 ")
    unaided = search(definition, wrong, seconds=4)
    assert (unaided.failure, unaided.inputs_tried > 1000) == (None, True)


def test_a_right_solution_that_only_a_pack_would_break_is_not_blamed(search, tmp_path):
    stateful = (
        "import math\nmath.runs = getattr(math, 'runs', 0) + 1\n"
        + READ
        + "print(sum(a) * math.runs)"
    )
    assert search(problem(tmp_path, spec=ARRAY), stateful, seconds=3).failure is None
