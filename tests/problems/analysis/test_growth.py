import dataclasses
import json
import math
import re
import time
from itertools import pairwise
from random import Random

import pytest
from django.template.loader import render_to_string

from grader.checking.protocols import Protocol
from grader.compiler import prepare
from grader.tasks import Program
from judge.web.explanations.growth_plot import growth_context
from problems.analysis.budget import Budget
from problems.analysis.growth.drift import steady_times
from problems.analysis.growth.families import Families
from problems.analysis.growth.inputs import Inputs
from problems.analysis.growth.ladder import Ladder
from problems.analysis.growth.measure import (
    FAULTY,
    NO_REFERENCE,
    NO_SIZES,
    NO_SOURCE,
    NO_TIME,
    measure_growth,
)
from problems.analysis.growth.meter import Meter
from problems.analysis.growth.results import End, Growth, Point, Resource, Series, Shape
from problems.analysis.growth.shapes import read_shape
from problems.analysis.growth.sizes import next_size
from problems.build.inspector import Inspector
from problems.definition import ACCEPTED, Definition, Role, Solver, Tool
from problems.packages.finder import open_bundled
from tests.support.factories import grade_source, write_files

TIME, MEMORY = Resource.TIME, Resource.MEMORY
ONE_NUMBER = "def describe(test):\n    test.line(n=(1, 5000))"
CASES_OF_LISTS = """
def describe(test):
    total = 0
    for _ in range(test.line(t=(1, 10_000))):
        n = test.line(n=(1, 2000))
        total += n
        test.require(total <= 2000, "too many")
        test.array("a", n, 1, 9)
"""
SMALL_AREA = """
def describe(test):
    h, w = test.line(h=(1, 2500), w=(1, 2500), where=lambda h, w: h * w <= 2500)
    test.grid("map", h, w, ".#")
"""
DENSE_GRAPH = """
def describe(test):
    n = test.line(n=(2, 60))
    test.graph("roads", n, test.line(m=(n - 1, n * (n - 1) // 2)), connected=True)
"""
SQUARE_OF_MEMORY = "n = int(input())\nheld = b'x' * (n * n * 8)"


def simulated(cost_ms, top, seed, start_ms=2, noise=0.06):
    """The points that the search for sizes arrives at, for a program with this cost."""
    random = Random(seed)

    def run(size):
        amount = (start_ms + cost_ms(size)) * random.lognormvariate(0, noise)
        return Point(size, amount) if amount < 1000 else Point(size, 1000, End.STOPPED)

    points = {size: run(size) for size in (1, top)}
    while size := next_size([points[at] for at in sorted(points)], TIME, 250, points):
        points[size] = run(size)
    return [points[size] for size in sorted(points)]


def readings(cost_ms, top, **options):
    return [read_shape(simulated(cost_ms, top, seed, **options), TIME) for seed in range(10)]


@pytest.mark.parametrize(
    ("cost_ms", "top", "start_ms", "shape"),
    [
        (lambda n: n / 2000, 10**5, 2, Shape.LINEAR),
        (lambda n: n * math.log2(n) / 10**4, 10**5, 2, Shape.LINEAR),
        (lambda n: n / 10**4, 10**18, 2, Shape.LINEAR),
        (lambda n: n * n / 10**4 + n / 1000, 10**5, 2, Shape.QUADRATIC),
        (lambda n: n * n / 10**4, 10**5, 40, Shape.QUADRATIC),
        (lambda n: n**3 / 10**4, 500, 2, Shape.CUBIC),
        (lambda n: n**4 / 10**4, 500, 2, Shape.STEEP),
        (lambda n: 2**n / 10**4, 500, 2, Shape.EXPONENTIAL),
        (lambda n: 1.3**n / 100, 100, 2, Shape.EXPONENTIAL),
        (lambda n: math.factorial(n) / 1000, 16, 2, Shape.EXPONENTIAL),
        (lambda n: n / 1000, 100, 2, Shape.TOO_SMALL),
        (lambda n: 0, 10**5, 300, Shape.CONSTANT),
    ],
)
def test_a_noisy_curve_is_read_rightly_or_not_at_all(cost_ms, top, start_ms, shape):
    read = readings(cost_ms, top, start_ms=start_ms)
    assert set(read) <= {shape, Shape.UNDECIDED}
    assert read.count(shape) >= 8


@pytest.mark.parametrize(
    "cost_ms",
    [
        pytest.param(lambda n: n**1.55 / 10**4, id="between two powers"),
        pytest.param(lambda n: 5000 * (n > 700), id="a cliff"),
        pytest.param(lambda n: n / 100 if n < 3000 else 5000, id="a line and then a cliff"),
        pytest.param(lambda n: n / 200 * Random(n + 1).random() ** 3, id="a lucky early exit"),
    ],
)
def test_other_curves_are_undecided(cost_ms):
    assert set(readings(cost_ms, 10**5)) == {Shape.UNDECIDED}


def test_a_slow_spell_of_the_machine_does_not_bend_the_curve():
    sizes, random = [1, 2, 4, 8, 16, 32, 64], Random(1)
    order = sizes + [size for _ in range(3) for size in random.sample(sizes, len(sizes))]
    # Only the first three runs are at full speed, so the fastest of each would mislead.
    times = steady_times([(size, size * (1.8 if at > 2 else 1)) for at, size in enumerate(order)])
    assert [times[b] / times[a] for a, b in pairwise(sizes)] == pytest.approx([2] * 6, rel=0.05)


def problem(*tools, reference="pass"):
    solver = Solver("secret.py", ACCEPTED, Program("python", reference))
    made = (Tool(role, "tool", Program("python", text), Protocol.PLAIN) for role, text in tools)
    return Definition("made", "Made", (), 128, 8, 1000, solvers=(solver,), tools=tuple(made))


@pytest.mark.parametrize(
    ("source", "grown", "held"),
    [
        ("best-stretch", ["n"], {}),
        ("bird-count", ["n"], {}),
        ("cave-exit", ["h", "w"], {}),
        ("downhill-race", ["n", "m", "q"], {}),
        ("ferry-queue", ["n"], {}),
        ("longest-trail", ["n"], {}),
        ("mountain-roads", ["n", "m"], {}),
        ("nested-tents", ["the length of plan"], {}),
        pytest.param(CASES_OF_LISTS, ["n"], {"t": 1}, id="cases"),
        pytest.param(SMALL_AREA, ["h", "w"], {}, id="area"),
        pytest.param(DENSE_GRAPH, ["n", "m"], {}, id="dense"),
    ],
)
def test_sizes_are_found_and_their_inputs_are_valid_and_grow(slot, tmp_path, source, grown, held):
    definition = problem((Role.SPEC, source)) if "\n" in source else open_bundled(source, tmp_path)
    inputs = Inputs(Inspector(definition, slot, tmp_path))
    family = Families(inputs.variables).candidates()[0]
    assert (list(family.tops), family.held) == (grown, held)
    small, large = (inputs.at(family, size) for size in (10, 50))
    assert large.stat().st_size > 3 * small.stat().st_size
    assert inputs.spec.read(small).error == inputs.spec.read(large).error == ""


def test_the_largest_input_keeps_its_proportions_under_a_condition(slot, tmp_path):
    inputs = Inputs(Inspector(problem((Role.SPEC, SMALL_AREA)), slot, tmp_path))
    size, file = inputs.largest(Families(inputs.variables).candidates()[0])
    assert 33 <= size <= 50
    assert file.read_text().split()[:2] == [str(size)] * 2


@pytest.fixture
def measure(slot, tmp_path):
    def measured(definition, source, resource=MEMORY, seconds=60):
        program, budget = Program("python", source), Budget(seconds, slot)
        return measure_growth(definition, slot, tmp_path, program, resource, budget)

    return measured


def test_memory_is_read_and_the_costliest_input_is_returned(measure):
    growth, costliest = measure(problem((Role.SPEC, ONE_NUMBER)), SQUARE_OF_MEMORY)
    assert growth.sentence == (
        "Your memory grows about like n²; the reference’s is too small to show a trend. "
        "At n = 5,000 yours ran out of memory."
    )
    assert costliest.read_text() == "5000\n"
    assert Growth.load(json.loads(json.dumps(growth.dump()))) == growth


def test_a_value_is_scaled_where_the_number_of_cases_is_not_the_cause(measure, tmp_path):
    definition = dataclasses.replace(open_bundled("game-of-stones", tmp_path), time_limit_ms=300)
    slow = next(each for each in definition.solvers if each.label == "time_limit_exceeded")
    growth, _ = measure(definition, slow.program.source, TIME)
    assert growth.variable == "n"
    assert growth.solution.shape in (Shape.EXPONENTIAL, Shape.STEEP)


def test_inputs_that_a_validator_refuses_are_not_used(measure):
    only_even = (Role.VALIDATOR, "assert int(input()) % 2 == 0")
    growth, _ = measure(problem((Role.SPEC, ONE_NUMBER), only_even), SQUARE_OF_MEMORY)
    assert {point.size % 2 for point in growth.solution.points} == {0}
    assert growth.solution.shape is Shape.QUADRATIC


def test_with_only_a_generator_the_size_is_the_length(measure):
    generator = "import random, sys\nrandom.seed(sys.argv[1])\nprint('x' * random.randint(1, 3000))"
    solution = "held = b'x' * (len(input()) ** 2 * 10)"
    growth, _ = measure(problem((Role.GENERATOR, generator)), solution)
    assert growth.sentence.startswith(
        "With L as the input’s length in bytes, your memory grows about like L²"
    )


def test_an_interactive_solution_talks_to_the_interactor(measure, tmp_path):
    definition = open_bundled("hidden-stone", tmp_path)
    right = next(each for each in definition.solvers if each.name.endswith("halve_the_range.py"))
    growth, _ = measure(definition, right.program.source)
    assert {point.end for point in growth.solution.points} == {End.FINISHED}
    assert "lean on these generated inputs" in growth.sentence


def test_a_solution_that_always_fails_is_said_to(measure):
    growth, _ = measure(problem((Role.SPEC, ONE_NUMBER)), "held = b'x' * (200 << 20)")
    assert "ran out of memory even on the smallest generated input" in growth.sentence


@pytest.mark.parametrize(
    ("definition", "seconds", "reason"),
    [
        (problem(), 60, NO_SOURCE),
        (problem((Role.SPEC, "raise ValueError('secret')")), 60, FAULTY),
        (problem((Role.SPEC, "def describe(test): test.line(a=['x'])")), 60, NO_SIZES),
        (problem((Role.GENERATOR, "print(1)")), 60, NO_SIZES),
        (problem((Role.SPEC, ONE_NUMBER), reference="secret("), 60, NO_REFERENCE),
        (problem((Role.SPEC, ONE_NUMBER), reference="import secret"), 60, NO_REFERENCE),
        (problem((Role.SPEC, ONE_NUMBER)), 0, NO_TIME),
    ],
)
def test_what_cannot_be_measured_gets_a_reason(measure, definition, seconds, reason):
    assert measure(definition, "pass", seconds=seconds) == (Growth(MEMORY, reason=reason), None)


def page(growth):
    return render_to_string("explanations/growth.html", growth_context(growth))


def test_the_plot_has_both_curves_the_limit_and_the_numbers():
    own = Series((Point(1, 2), Point(100, 20), Point(10**4, 1000, End.STOPPED)), Shape.QUADRATIC)
    other = Series((Point(1, 2), Point(10**4, 5)), Shape.LINEAR)
    html = page(Growth(TIME, "n", ("<m>",), own, other, 1000))
    assert (
        "With n and &lt;m&gt; growing together, your time grows about like n², "
        "the reference’s like n (or n log n)."
    ) in html
    assert re.findall(r'<circle cx="([\d.]+)%" cy="[\d.]+%" r="3"', html) == ["0.00", "50.00"]
    assert all(text in html for text in ("limit, 1 s", "stopped at 1 s", "not run"))


def test_a_reason_is_shown_without_a_plot():
    html = page(Growth(TIME, reason=NO_SOURCE))
    assert NO_SOURCE in html
    assert "<svg" not in html


def test_with_no_time_left_the_smallest_input_is_still_run_before_it_is_spoken_of(slot, tmp_path):
    definition = problem((Role.SPEC, ONE_NUMBER))
    inspector = Inspector(definition, slot, tmp_path)
    small, large = (write_files(tmp_path, {str(n): f"{n}\n"}) / str(n) for n in (1, 5000))
    runnable = prepare(slot, Program("python", SQUARE_OF_MEMORY))
    meter = Meter(definition, slot, runnable, Inputs(inspector).case, MEMORY)
    assert not meter.measure(5000, large).is_finished
    ladder = Ladder(("n",), "", {1: small, 5000: large}, None, Budget(0, slot))
    ladder.climb(meter, 0)
    assert [(each.size, each.is_finished) for each in ladder.points(meter)] == [
        (1, True),
        (5000, False),
    ]


def test_a_budget_is_spent_by_computing_and_hardly_by_waiting(slot):
    budget = Budget(100, slot)
    grade_source(slot, "import time\nwhile time.process_time() < 0.5: pass")
    assert budget.left_s < 99.5
    before, started = budget.left_s, time.monotonic()
    time.sleep(0.4)
    assert before - budget.left_s < (time.monotonic() - started) / 2
