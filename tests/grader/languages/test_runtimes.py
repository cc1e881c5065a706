"""Java, Rust and JavaScript get honest verdicts. One program each does what its input names."""

import functools
import io
from pathlib import Path

import pytest

from grader import runner
from grader.compiler import prepare
from grader.languages.catalog import language_of_file
from grader.results import Raised
from grader.tasks import Limits, Program
from tests.support import needs
from tests.support.factories import grade_source

FIXTURES = Path(__file__).parents[2] / "fixtures/languages"
JAVA, JS, RUST = "Honest.java", "honest.js", "honest.rs"
IN_ALL = [
    ("nothing 0", 32, "AC"),
    ("recurse 1000000", 256, "AC"),
    ("exit 0", 64, "AC"),
    ("exit 3", 64, "RTE"),
    ("array 240", 256, "AC"),
    ("array 300", 256, "MLE"),
    ("print 5000000", 64, "AC"),
    ("print 9000000", 64, "OLE"),
]
IN_COLLECTED = [
    ("keep 55", 64, "AC"),
    ("keep 110", 64, "MLE"),
    ("garbage 1", 32, "AC"),
    ("garbage 40", 64, "AC"),
]
CASES = [
    *((name, *case) for name in (JAVA, JS, RUST) for case in IN_ALL),
    *((name, *case) for name in (JAVA, JS) for case in IN_COLLECTED),
    (JAVA, "recurse-in-thread 1000000", 256, "AC"),
    (JAVA, "keep 75", 64, "MLE"),
    (JAVA, "keep-and-catch 75", 64, "MLE"),
    (JAVA, "off-heap 120", 160, "MLE"),
    (JAVA, "nothing 0", 4096, "AC"),
    (JS, "recurse 1000000", 2048, "AC"),
    (RUST, "recurse-in-thread 1000000", 256, "AC"),
    (RUST, "recurse 1000000000", 64, "MLE"),
    (RUST, "array 1000000000", 64, "MLE"),
    (RUST, "throw 99", 64, "RTE"),
]


@pytest.fixture(scope="module")
def act(slot):
    @functools.cache
    def compiled(name):
        language = needs.language(language_of_file(name).key)
        return prepare(slot, Program(language, (FIXTURES / name).read_text()))

    def run(name, given, time_ms=10_000, memory_mib=256):
        output = io.BytesIO()
        ran = runner.run(slot, compiled(name), given.encode(), Limits(time_ms, memory_mib), output)
        assert ran.verdict != "AC" or output.getvalue().split() == [b"done"], ran
        return ran

    return run


@pytest.mark.parametrize(("name", "given", "memory_mib", "verdict"), CASES)
def test_a_program_gets_the_verdict_of_what_it_does(act, name, given, memory_mib, verdict):
    ran = act(name, given, memory_mib=memory_mib)
    assert ran.verdict == verdict, ran
    assert verdict != "AC" or ran.memory_kib <= memory_mib << 10


@pytest.mark.parametrize(
    ("name", "given", "raised"),
    [
        (JAVA, "throw 9", Raised("ArrayIndexOutOfBoundsException", 19)),
        (JAVA, "throw-in-thread 0", Raised("NumberFormatException", 20)),
        (JAVA, "recurse 2000000000", Raised("StackOverflowError", 44)),
        (JS, "throw 9", Raised("TypeError", 11)),
        (JS, "recurse 2000000000", Raised("RangeError", 4)),
    ],
)
def test_an_uncaught_exception_is_named_with_its_line(act, name, given, raised):
    ran = act(name, given, memory_mib=32)
    assert (ran.verdict, ran.ending.exception) == ("RTE", raised)
    assert raised.name in ran.stderr or "Honest$" in ran.stderr
    assert "cairn.launcher" not in ran.stderr


@pytest.mark.parametrize(
    ("name", "given", "cause"),
    [
        (JAVA, "work 500", "cpu_time"),
        (JAVA, "work-in-threads 500", "cpu_time"),
        (JAVA, "work-as-compiler 500", "cpu_time"),
        (JAVA, "work-in-finalizer 500", "cpu_time"),
        (JAVA, "work-in-cleaner 500", "cpu_time"),
        (JAVA, "work-in-hook 500", "cpu_time"),
        (JAVA, "work-and-announce 500", "cpu_time"),
        (JAVA, "sleep 9000", "wall_time"),
        (JS, "work 500", "cpu_time"),
        (RUST, "spin 0", "cpu_time"),
    ],
)
def test_a_solutions_own_work_counts_on_any_thread(act, name, given, cause):
    ran = act(name, given, time_ms=300)
    assert (ran.verdict, ran.ending.cause) == ("TLE", cause)


def test_the_jvms_collector_does_not_count_until_it_has_used_the_limit_again(act):
    assert act(JAVA, "collect 900", time_ms=800).verdict == "AC"
    assert act(JAVA, "collect 9000", time_ms=400).verdict == "TLE"


@pytest.mark.parametrize("name", [JAVA, JS])
def test_a_runtimes_own_memory_does_not_count(act, name):
    assert 0 < act(name, "nothing 0").memory_kib < 16 << 10
    assert 100 << 10 < act(name, "array 100").memory_kib < 120 << 10


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("java", 'public class A {\n  int x = "a";\n}'),
        ("rust", "fn main() {\n  let x: i32 = missing;\n}"),
        ("javascript", "let x;\nif (x"),
    ],
)
def test_a_compile_error_has_its_line(slot, language, source):
    result = grade_source(slot, source, needs.language(language))
    assert (result.verdict, result.compile_error.line) == ("CE", 2)
    assert "cairn" not in result.compile_error.message.lower()


def test_node_reads_lines_as_they_come(slot):
    source = (
        "require('readline').createInterface({input: process.stdin})"
        ".on('line', (line) => console.log(2 * line, 'é'));"
    )
    tests = [("1\n2\n", "2 é 4 é\n")]
    assert grade_source(slot, source, needs.language("javascript"), tests).verdict == "AC"
