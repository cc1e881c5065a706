import io

import pytest

from grader.checking.comparisons import ByLineChecker, LineSetChecker, TokenChecker, TokenSetChecker
from grader.checking.protocols import Protocol
from grader.grade import grade
from grader.tasks import CustomChecker, Group, Limits, Program, Rule, Task, Test
from tests.support import needs
from tests.support.factories import write_files
from tests.support.programs import GUESS_INTERACTOR, GUESSER, SPLIT_CHECKER, SPLIT_CHECKER_CPP


@pytest.fixture
def judged(slot, tmp_path):
    def judged(source, checker, inputs=("10",), groups=(), language="python", kind="program"):
        tests = []
        for number, given in enumerate(inputs):
            group, _, text = given.rpartition(":")
            write_files(tmp_path, {f"{number}.in": text, f"{number}.ans": text})
            files = (tmp_path / f"{number}.in", tmp_path / f"{number}.ans")
            tests.append(Test(given, *files, checker, group, kind_key=kind))
        return grade(slot, Task(tuple(tests), Limits(300, 128), groups), Program(language, source))

    return judged


def python(source, **options):
    return CustomChecker(Program("python", source), **options)


@pytest.mark.parametrize(
    ("output", "is_right"),
    [(b"b  c\r\n\na\na", True), (b"a\nb c", False), (b"a\na\nc b", False), (b"A\na\nb c", False)],
)
def test_lines_may_come_in_any_order_but_all_must_come(output, is_right):
    assert LineSetChecker().accepts(io.BytesIO(output), io.BytesIO(b"a\na\nb c\n")) is is_right


@pytest.mark.parametrize(
    ("language", "source"),
    [("python", SPLIT_CHECKER), ("cpp", SPLIT_CHECKER_CPP)],
    ids=["python", "cpp"],
)
def test_a_custom_checker_accepts_any_right_answer(judged, language, source):
    checker = CustomChecker(Program(needs.language(language), source))
    verdicts = [judged(f"print({each})", checker).verdict for each in ("3, 7", "9, 1", "3, 3", "")]
    assert verdicts == ["AC", "AC", "WA", "WA"]


def test_a_checker_gets_its_flags_and_its_message_is_kept(judged):
    result = judged("print(1, 1)", python(SPLIT_CHECKER, flags=("strict",)))
    assert result.tests[0].checker_message == "the sum is not 10 strict"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("pass", "must exit with 42 or 43, not 0"),
        ("exit(1)", "must exit with 42 or 43, not 1"),
        ("\nint('x')", "ValueError on line 2"),
        ("if", "does not compile"),
        ("import socket; socket.socket(); exit(42)", "PermissionError"),
    ],
)
def test_a_checker_that_fails_is_a_judge_error(judged, source, cause):
    result = judged("print(3, 7)", python(source))
    assert result.verdict == "JE"
    assert cause in result.judge_error


def test_a_solution_finds_nothing_of_the_checkers(judged):
    source = "import os; assert os.listdir() == ['solution.py']; print(3, 7)"
    assert judged(source, python(SPLIT_CHECKER), inputs=("10", "10")).verdict == "AC"


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        (GUESSER, "AC"),
        (f"import sys; assert not sys.stdin.seekable()\n{GUESSER}print('x' * 10**6)", "AC"),
        ("while True: print(1, flush=True); input()", "WA"),
        ("print('hello', flush=True)\nwhile True: pass", "WA"),
        ("pass", "WA"),
        ("print(50, flush=True); 1 / 0", "RTE"),
        (f"{GUESSER}1 / 0", "RTE"),
        ("import sys; sys.stdout.write('50\\n'); sys.stdin.readline()", "TLE"),
        ("while True: pass", "TLE"),
    ],
    ids=[
        "right",
        "talks-on",
        "runs-out",
        "rejected-first",
        "silent",
        "crashes",
        "crashes-last",
        "no-flush",
        "spins",
    ],
)
def test_an_interactive_verdict_names_what_went_wrong_first(judged, source, verdict):
    interactor = python(GUESS_INTERACTOR)
    assert judged(source, interactor, inputs=("37", "100"), kind="interactive").verdict == verdict


def test_an_interactor_that_trips_over_a_dead_solution_is_not_blamed(judged):
    careless = python("input(); exit(42)")
    assert [judged(each, careless, kind="interactive").verdict for each in ("1 / 0", "pass")] == [
        "RTE",
        "JE",
    ]


def test_a_compiled_solution_can_interact(judged):
    source = (
        '#include <stdio.h>\nint main() { puts("37"); fflush(stdout); return getchar() != 61; }'
    )
    interactor = python(GUESS_INTERACTOR)
    assert (
        judged(
            source, interactor, inputs=("37",), language=needs.language("c"), kind="interactive"
        ).verdict
        == "AC"
    )


def test_each_group_is_won_or_lost_whole(judged):
    groups = (Group("a", 20), Group("b", 30), Group("c", 50))
    inputs = ("1", "a:1", "b:2", "b:3", "b:4", "c:5")
    result = judged("n = int(input()); print(n if n != 3 else 0)", TokenChecker(), inputs, groups)
    assert (result.verdict, result.score) == ("WA", 70)
    assert [test.name for test in result.tests] == ["1", "a:1", "b:2", "b:3", "c:5"]


@pytest.mark.parametrize(
    ("checker", "output", "is_right"),
    [
        (ByLineChecker(TokenChecker()), b"\n1  B\r\n\n2", True),
        (ByLineChecker(TokenChecker()), b"1\nb 2", False),
        (ByLineChecker(TokenChecker()), b"1 b\n2\n3", False),
        (ByLineChecker(TokenChecker(absolute_tolerance=0.1)), b"1.05 b\n2", True),
        (TokenSetChecker(), b"2 1\nb", True),
        (TokenSetChecker(), b"2 1 b b", False),
    ],
)
def test_line_breaks_or_order_may_be_what_counts(checker, output, is_right):
    assert checker.accepts(io.BytesIO(output), io.BytesIO(b"1 b\n2\n")) is is_right


# The solution prints the exit status that the checker is to end with.
OBEDIENT = """import sys
given, output, answer = (open(name).read() for name in sys.argv[1:])
assert given == answer == "10"
print("points 4", file=sys.stderr)
sys.exit(int(output))
"""


@pytest.mark.parametrize(
    ("protocol", "status", "may_award", "outcome"),
    [
        (Protocol.TESTLIB, 0, True, ("AC", 10)),
        (Protocol.TESTLIB, 1, True, ("WA", 0)),
        (Protocol.TESTLIB, 2, True, ("WA", 0)),
        (Protocol.TESTLIB, 3, True, ("JE", 0)),
        (Protocol.TESTLIB, 7, True, ("AC", 4)),
        (Protocol.TESTLIB, 7, False, ("WA", 0)),
        (Protocol.TESTLIB, "'crash'", True, ("JE", 0)),
        (Protocol.PLAIN, 1, True, ("WA", 0)),
        (Protocol.PLAIN, 2, True, ("JE", 0)),
    ],
)
def test_each_protocol_has_its_own_exit_statuses(judged, protocol, status, may_award, outcome):
    checker = python(OBEDIENT, protocol=protocol, may_award=may_award)
    result = judged(f"print({status})", checker, ["a:10"], (Group("a", 10, Rule.SUM),))
    assert (result.verdict, result.score) == outcome


@pytest.mark.parametrize(("said", "verdict"), [(0, "AC"), (1, "WA")])
def test_a_testlib_interactor_hands_its_result_to_the_checker(judged, said, verdict):
    interactor = python(
        "import sys\nopen(sys.argv[2], 'w').write(input())",
        protocol=Protocol.TESTLIB,
        result_checker=python(OBEDIENT, protocol=Protocol.TESTLIB),
    )
    assert judged(f"print({said})", interactor, kind="interactive").verdict == verdict


@pytest.mark.parametrize(
    ("language", "source", "files"),
    [
        ("python", "from parts.status import GOOD\nexit(GOOD)", {"parts/status.py": "GOOD = 42"}),
        (
            "cpp",
            "#include <status.h>\nint main() { return good(); }",
            {"status.h": "int good();", "status.cc": "int good() { return 42; }"},
        ),
    ],
    ids=["python", "cpp"],
)
def test_a_checker_may_be_several_files(judged, language, source, files):
    program = Program(needs.language(language), source, tuple(files.items()))
    assert judged("pass", CustomChecker(program)).verdict == "AC"


def test_a_slow_checker_is_asked_once_about_each_output(slot, tmp_path):
    source = (
        "import os, sys, time\n"
        "while time.process_time() < 0.25: pass\n"
        "open(sys.argv[3] + 'judgemessage.txt', 'w').write(os.urandom(8).hex())\n"
        "sys.exit(42)"
    )
    (file := tmp_path / "test").touch()
    task = Task((Test("1", file, file, python(source)),), Limits(1000, 64))
    first, again, other = (
        grade(slot, task, Program("python", f"print({said})")).tests[0].checker_message
        for said in ("2", "1 + 1", "3")
    )
    assert first == again != other
