import dataclasses
import json
import textwrap
from pathlib import Path

import pytest

import problems
from problems.inputspec import spec as spec_module
from problems.inputspec.spec import InputSpec, SpecError, unreached_bounds

LIBRARY = Path(problems.__file__).parent / "library"
STARTERS = ["shell-game", "game-of-stones", "stones"]
SHELL_GAME = (LIBRARY / "shell-game" / "input_spec.py").read_text()

# Between them these use every call and option. Each of their bounds can be reached.
BODIES = {
    "words": """
        for _ in range(test.line(q=(1, 9))):
            if test.line(kind=["add", "ask", "déjà"]) == "ask":
                test.line(x=(-10**18, 10**18))
    """,
    "arrays": """
        n = test.line(n=(0, 20))
        test.array("a", n, -50, 50)
        test.array("b", n, 1, 20, distinct=True)
        test.array("c", n, 1, 10**30, distinct=True, ascending=True)
        test.array("d", n, 1, 4, ascending=True)
        test.permutation("p", n)
    """,
    "text": """
        test.string("s", 0, 10)
        rows, columns = test.line(rows=(0, 5), columns=(0, 5))
        test.grid("map", rows, columns, ".# é")
    """,
    "trees": """
        n = test.line(n=(1, 30))
        test.tree("plain", n)
        test.tree("weighted", n, weights=(0, 1000))
    """,
    "graphs": """
        n, m = test.line(n=(1, 8), m=(0, 28))
        for connected in (False, True):
            for directed in (False, True):
                test.graph("g", n, m, connected, directed, weights=(-5, 5))
    """,
    "dependent bounds": """
        n = test.line(n=(1, 1000))
        for _ in range(3):
            test.line(left=(1, n), right=(1, n), where=lambda left, right: left <= right)
    """,
    "a capped product": "test.line(n=(1, 10**6), m=(1, 10**6), where=lambda n, m: n * m <= 10**6)",
    "a capped total": """
        total = 0
        for _ in range(test.line(t=(1, 100))):
            total += (n := test.line(n=(1, 500)))
            test.require(total <= 500, "the sum of n is at most 500")
            test.array("a", n, 1, 10**9)
    """,
    "one high value at most": 'test.require(sum(test.array("a", 50, 0, 999)) < 1000, "the sum")',
}


@pytest.fixture
def spec(slot, tmp_path):
    def make(body):
        source = "def describe(test):\n" + textwrap.indent(textwrap.dedent(body).strip(), "    ")
        return InputSpec(source, slot, tmp_path)

    return make


def read(spec, content):
    file = spec.workspace / "typed.in"
    file.write_bytes(content.encode(errors="surrogateescape"))
    return spec.read(file)


def contents(inputs):
    return [generated.file.read_text() for generated in inputs]


@pytest.mark.parametrize("slug", STARTERS)
def test_the_library_inputs_are_valid_and_reach_every_bound(slug, slot, tmp_path):
    spec = InputSpec((LIBRARY / slug / "input_spec.py").read_text(), slot, tmp_path)
    readings = [spec.read(file) for file in (LIBRARY / slug / "data").rglob("*.in")]
    assert {reading.error for reading in readings} == {""}
    assert unreached_bounds(readings) == []


@pytest.mark.parametrize("name", BODIES)
def test_drawn_inputs_are_valid_and_tests_reach_every_bound(name, spec):
    described = spec(BODIES[name])
    readings = [described.read(test.file) for test in described.generate_tests(1, 16)]
    assert unreached_bounds(readings) == []
    parents = [each.file for each in described.search(1, 20)]
    varied = described.vary(2, 60, parents, [7, 1000], ["ab"])
    readings += [described.read(found.file) for found in varied[::8]]
    assert {reading.error for reading in readings} == {""}


@pytest.mark.parametrize("content", ["1\n1 2 3", " 1 \r\n1\t2   3 \r\n", "1\n1 2 3\n\n \n"])
def test_spacing_around_numbers_does_not_matter(content, slot, tmp_path):
    assert read(InputSpec(SHELL_GAME, slot, tmp_path), content).error == ""


@pytest.mark.parametrize(
    ("content", "error"),
    [
        ("2\n1 2 3\n4 1 1\n", "line 3: a = 4 is above its upper bound 3"),
        ("0\n", "line 1: n = 0 is below its lower bound 1"),
        ("1\n2 2 1\n", "line 2: a = 2, b = 2, g = 1 breaks the line's where condition"),
        ("1\n1 2\n", "line 2: expected 3 values (a b g), but found 2"),
        ("1 7\n", "line 1: expected 1 value (n), but found also '7'"),
        ("1\n\n1 2 3\n", "line 2: expected 3 values (a b g), but found 0"),
        ("2\n1 2 3\n", "line 3: the input ends where a b g should be"),
        ("1\n1 2 3\n\nx\n", "line 4: the input should have ended, but goes on with 'x'"),
        *[
            (number, f"line 1: n = {number!r} is not a plain integer")
            for number in ("+5", "05", "1_0", "-0", "1.0", "\u0665", "1\0")
        ],
    ],
)
def test_a_refusal_names_the_line_and_what_is_broken(content, error, slot, tmp_path):
    assert read(InputSpec(SHELL_GAME, slot, tmp_path), content).error == error


@pytest.mark.parametrize(
    ("call", "content", "error"),
    [
        ("line(w=['on', 'off'])", "On", "line 1: w = 'On' is not one of on, off"),
        ("array('a', 3, 1, 5)", "1 6 2", "line 1: a[2] = 6 is above its upper bound 5"),
        ("array('a', 2, 1, 5)", "1 02", "line 1: a[2] = '02' is not a plain integer"),
        ("array('a', 3, 1, 5, distinct=True)", "1 2 1", "line 1: a[3] = 1 repeats a[1]"),
        ("array('a', 2, 1, 5, ascending=True)", "2 1", "line 1: a[2] = 1 is below a[1] = 2"),
        ("permutation('p', 2)", "2 2", "line 1: p[2] = 2 repeats p[1]"),
        ("string('s', 1, 3)", "abcd", "line 1: the length of s = 4 is above its upper bound 3"),
        ("string('s', 1, 3)", "ab \n", "line 1: character 3 of s is ' '"),
        ("string('s', 1, 3)", "a\udcff", "line 1: character 2 of s is"),
        ("grid('g', 2, 2, '.#')", ".#\n.\n", "line 2: row 2 of g has length 1 instead of 2"),
        ("tree('t', 2)", "1 3", "line 1: a vertex of t = 3 is above its upper bound 2"),
        ("tree('t', 4)", "1 2\n2 3\n3 1", "line 3: t is not connected"),
        ("tree('t', 2, weights=(1, 9))", "1 2 0", "line 1: a weight in t = 0 is below"),
        ("graph('g', 3, 1)", "2 2", "line 1: the edge 2 2 of g is a loop"),
        ("graph('g', 3, 2)", "1 2\n2 1", "line 2: the edge 2 1 of g repeats the one on line 1"),
        ("graph('g', 2, 2)", "", "line 1: g cannot have 2 edges on 2 vertices"),
        ("require(test.line(n=(1, 9)) % 2, 'n must be odd')", "4", "line 1: n must be odd"),
    ],
)
def test_each_call_refuses_what_it_does_not_describe(call, content, error, spec):
    assert read(spec(f"test.{call}"), content).error.startswith(error)


def test_unreached_bounds_are_merged_over_valid_inputs(spec):
    described = spec("test.line(k=(1, test.line(n=(1, 100))))\ntest.string('s', 1, 10)")
    inputs = ("5\n1\na", "7\n2\nab", "100\n100\n?")
    assert unreached_bounds(read(described, content) for content in inputs) == [
        "No test has n = 1, its lower bound.",
        "No test has n = 100, its upper bound.",
        "No test has k at its upper bound.",
        "No test has the length of s = 10, its upper bound.",
    ]


def test_tests_are_distinct_repeatable_and_start_with_the_extremes(slot, tmp_path):
    spec = InputSpec((LIBRARY / "stones" / "input_spec.py").read_text(), slot, tmp_path)
    tests = spec.generate_tests(7, 14)
    assert [test.name for test in tests] == [
        *("smallest", "largest"),
        *(f"{name}-{side}" for name in "tabc" for side in ("low", "high")),
        *("boundary-1", "small-1", "random-1", "boundary-2"),
    ]
    assert contents(tests)[:2] == ["1\n0 0 0\n", "100\n" + "100 100 100\n" * 100]
    assert len(set(contents(tests))) == 14
    assert contents(spec.generate_tests(7, 14)) == contents(tests)
    assert contents(spec.generate_tests(8, 14)) != contents(tests)


def test_bounds_that_a_condition_rules_out_are_the_only_ones_missed(spec):
    described = spec("""
        for _ in range(test.line(n=(1, 300))):
            test.line(a=(1, 999), b=(1, 999), where=lambda a, b: a < b)
    """)
    assert unreached_bounds(described.read(t.file) for t in described.generate_tests(1, 8)) == [
        "No test has a = 999, its upper bound.",
        "No test has b = 1, its lower bound.",
    ]


def test_a_spec_with_few_inputs_gives_each_once(spec):
    described = spec("test.line(n=(1, 3))")
    assert sorted(contents(described.generate_tests(1, 200))) == ["1\n", "2\n", "3\n"]
    assert sorted(contents(described.vary(1, 200, [], [], []))) == ["1\n", "2\n", "3\n"]


def test_varying_gives_short_inputs_with_the_constants_and_parts_of_the_parents(spec, tmp_path):
    described = spec("test.array('a', test.line(n=(1, 2000)), 0, 10**9)")
    (parent := tmp_path / "parent").write_text("3\n123456 654321 7\n")
    found = contents(described.vary(1, 300, [parent], [987_000], []))
    assert (len(set(found)), found) == (300, sorted(found, key=len))
    assert len(found[150]) < 100
    assert {"986999", "987000", "987001"} <= set("".join(found).split())
    assert sum("123456 654321" in each for each in found) > 10


def test_printing_in_a_spec_changes_nothing(spec):
    described = spec("print('x', flush=True)\nprint(test.line(n=(5, 5)))")
    assert contents(described.generate_tests(1, 5)) == ["5\n"]
    assert read(described, "5").error == ""


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("test.line(n=(1, 3)", "line 2: SyntaxError"),
        ("pass\n1 / 0", "line 3: ZeroDivisionError: division by zero"),
        ("raise ValueError('a\\n\\0b' * 999)", "line 2: ValueError: a  b"),
        ("test.line(n=(3, 1))", "line 2: the lower bound of n, 3, is above its upper bound, 1"),
        ("test.line(n=(1, 1e5))", "must be integers"),
        ("test.line(n=[1, 5])", "a list of words"),
        ("test.string('s', 1, 2, 'a...z')", "repeats a character"),
        ("test.array('a', 10**9, 1, 2)", "line 2: an input grows past 64 MiB"),
        ("test.require(test.line(n=(1, 3)) > 3, 'n is large')", "condition: n is large"),
        ("test.line(n=(1, 3), where=lambda n: n > 3)", "the where condition on n"),
        ("import os; os._exit(0)", "ended the run"),
    ],
)
def test_a_faulty_spec_is_explained_in_one_line(body, message, spec, tmp_path):
    with pytest.raises(SpecError) as raised:
        spec(body).generate_tests(1, 5)
    assert message in str(raised.value)
    assert str(raised.value).isprintable() and len(str(raised.value)) < 400
    assert list(tmp_path.iterdir()) == []


def test_a_spec_needs_a_describe_function(slot, tmp_path):
    with pytest.raises(SpecError, match="no function describe"):
        read(InputSpec("x = 1", slot, tmp_path), "")


def test_an_endless_spec_is_stopped(spec, monkeypatch):
    limits = dataclasses.replace(spec_module.READ_LIMITS, time_ms=300)
    monkeypatch.setattr(spec_module, "READ_LIMITS", limits)
    with pytest.raises(SpecError, match="too slow"):
        read(spec("while True: pass"), "")


@pytest.mark.parametrize(
    "record",
    [
        [],
        {"kind": "input", "name": "../up", "size": 0},
        {"kind": "input", "name": "short", "size": 999},
        {"kind": "reading", "error": 5, "bounds": []},
        {"kind": "reading", "error": "", "bounds": [["n", "middle", 1, True]]},
    ],
)
def test_malformed_results_are_refused(record, spec, monkeypatch):
    def run_spec(slot, source, arguments, stdin, limits, output):
        output.write(f'{json.dumps(record)}\n{{"kind": "done"}}\n'.encode())
        output.seek(0)

    monkeypatch.setattr(spec_module, "run_spec", run_spec)
    with pytest.raises(SpecError):
        spec("pass").generate_tests(1, 5)
    with pytest.raises(SpecError):
        read(spec("pass"), "")
