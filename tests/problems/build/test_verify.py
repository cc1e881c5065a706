import pytest

from problems import bundled
from problems.analysis.strength import Fate, measure_strength
from problems.build import builder
from problems.build.inspector import Inspector
from problems.build.verify import verify
from problems.definition import ProblemError
from problems.packages.finder import open_bundled, open_problem
from tests.support import needs
from tests.support.factories import write_files
from tests.support.programs import (
    GUESS_INTERACTOR,
    GUESSER,
    PASS_MARK,
    PASS_MARK_SPEC,
    SPLIT_CHECKER,
)

CURRENT = "problem_format_version: 2025-09\nlimits: {time_limit: 0.3}\n"
PACKAGE = {
    "problem.yaml": CURRENT,
    "statement/problem.en.md": "Pass or fail?",
    "input_spec.py": PASS_MARK_SPEC,
    "data/secret/1.in": "0\n",
    "data/secret/2.in": "100\n",
    "submissions/accepted/a.py": PASS_MARK,
    "submissions/accepted/b.py": "print(['fail', 'pass', 'pass'][int(input()) // 50])",
}
NO_SOLVERS = {"submissions/accepted/a.py": None, "submissions/accepted/b.py": None}


@pytest.fixture
def parts(slot, tmp_path):
    def parts(changes):
        files = {name: text for name, text in (PACKAGE | changes).items() if text is not None}
        return open_problem(str(write_files(tmp_path / "p", files)), tmp_path), slot, tmp_path

    return parts


def test_a_sound_problem_has_a_full_matrix_and_no_finding(parts):
    found = verify(*parts({"submissions/wrong_answer/w.py": "print('pass')"}))
    assert (found.findings, found.proposed_time_limit_ms) == ((), 1000)
    assert {row.name: [cell.verdict for cell in row.cells] for row in found.rows} == {
        "accepted/a.py": ["AC", "AC"],
        "accepted/b.py": ["AC", "AC"],
        "wrong_answer/w.py": ["WA", "AC"],
    }


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"data/secret/3.in": "101\n"}, "secret/3 is invalid: line 1: mark = 101 is above"),
        (
            {"input_validators/v.py": "assert int(input()) < 9, 'big'; exit(42)"},
            "secret/2 is invalid: the validator refuses it: AssertionError: big",
        ),
        ({"input_spec.py": "def describe(test): 1 / 0"}, "ZeroDivisionError"),
        (
            {"data/secret/1.ans": "pass\n"},
            "secret/1, accepted/a.py prints 'fail' but the answer is 'pass'",
        ),
        ({"submissions/accepted/c.py": "print('pass')"}, "secret/1, accepted/c.py prints 'pass'"),
        ({"submissions/accepted/c.py": "if"}, "accepted/c.py does not compile"),
        (
            {"submissions/wrong_answer/w.py": PASS_MARK},
            "labelled wrong answer, but passes every test",
        ),
        ({"submissions/time_limit_exceeded/t.py": "1 / 0"}, "but only gets RTE"),
        (NO_SOLVERS, "secret/1 has no answer"),
        (
            NO_SOLVERS | {"submissions/accepted/a.py": "print(*set('abcdefgh'))"},
            "under another hash seed",
        ),
    ],
    ids=lambda value: value[-30:] if isinstance(value, str) else "",
)
def test_an_error_names_its_cause(parts, changes, error):
    found = verify(*parts(changes))
    assert not found.is_sound
    assert error in found.findings[0].text


@pytest.mark.parametrize(
    ("changes", "warning"),
    [
        ({"data/secret/2.in": "99\n"}, "no test has mark = 100"),
        ({"input_spec.py": None}, "no input spec or validator"),
        ({"submissions/accepted/b.py": None}, "only one right solution"),
        (NO_SOLVERS | {"data/secret/1.ans": "x", "data/secret/2.ans": "x"}, "no right solution"),
        ({"submissions/accepted/C.kt": "class C {}"}, "C.kt is skipped"),
        (
            {"output_validator/c.py": "exit(42 if input() in ('pass', 'fail') else 43)"},
            "prints nothing, the checker failed",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_warning_does_not_stop_publishing(parts, changes, warning):
    found = verify(*parts(changes))
    assert found.is_sound
    assert [warning in finding.text for finding in found.findings] == [True]


def test_a_slow_right_solution_is_an_error_and_raises_the_proposal(parts):
    slow = f"import time\nwhile time.process_time() < 0.6: pass\n{PASS_MARK}"
    found = verify(*parts({"submissions/accepted/b.py": slow}))
    assert "over the limit" in found.findings[0].text
    assert found.proposed_time_limit_ms == 2000


@pytest.mark.parametrize(
    ("label", "seconds", "is_sound"),
    [
        ("time_limit_exceeded", 0.25, True),
        ("rejected", 0.25, True),
        ("time_limit_exceeded", 0, False),
        ("wrong_answer", 0.25, False),
    ],
)
def test_a_slow_solution_that_a_fast_host_passes_is_only_a_warning(parts, label, seconds, is_sound):
    slow = f"import time\nwhile time.process_time() < {seconds}: pass\n{PASS_MARK}"
    limit = {"problem.yaml": CURRENT.replace("0.3", "1")}
    found = verify(*parts(limit | {f"submissions/{label}/s.py": slow}))
    (finding,) = found.findings
    assert (found.is_sound, "fits the limit on this host" in finding.text) == (is_sound, is_sound)


def test_a_mismatch_deep_in_the_output_is_shown_where_it_is(parts):
    files = {
        "submissions/accepted/a.py": "print(1); print(*range(99))",
        "data/secret/1.ans": f"1\n{' '.join(map(str, range(98)))} 7\n",
    }
    assert (
        "prints '…98' but the answer is '…7', on line 2" in verify(*parts(files)).findings[0].text
    )


def test_solvers_may_differ_where_the_checker_allows(parts):
    files = {
        "output_validator/check.py": SPLIT_CHECKER,
        "submissions/accepted/a.py": "print(0, input())",
        "submissions/accepted/b.py": "print(input(), 0)",
    }
    assert verify(*parts(files)).findings == ()


def test_an_interactive_scored_package_verifies(parts):
    files = NO_SOLVERS | {
        "problem.yaml": f"{CURRENT}type: [scoring, interactive]",
        "input_spec.py": None,
        "data/secret/1.in": None,
        "data/secret/2.in": None,
        "data/secret/easy/test_group.yaml": "max_score: 30",
        "data/secret/easy/1.in": "50",
        "data/secret/hard/test_group.yaml": "max_score: 70",
        "data/secret/hard/1.in": "1",
        "output_validator/talk.py": GUESS_INTERACTOR,
        "submissions/accepted/a.py": GUESSER,
        "submissions/partially_accepted/p.py": "print(50)",
    }
    found = verify(*parts(files))
    assert found.is_sound
    assert [(group.name, group.points) for group in found.built.groups] == [
        ("easy", 30),
        ("hard", 70),
    ]
    assert [cell.verdict for cell in found.rows[1].cells] == ["AC", "WA"]


def test_a_looping_reference_gets_the_long_wait_only_once(parts, monkeypatch):
    monkeypatch.setattr(builder, "MIN_GENEROUS_MS", 0)
    slow = "import time\nend = 9 if input() == '0' else 0.6\nwhile time.process_time() < end: pass"
    inspector = Inspector(*parts({"submissions/accepted/a.py": slow}))
    looping, merely_slow = inspector.definition.cases
    assert inspector.reference_output(merely_slow).exists()
    for case in (looping, merely_slow):
        with pytest.raises(ProblemError, match="gets TLE"):
            inspector.reference_output(case)


def missed_by(strength):
    return {
        each.variant.after: each.test.input.read_text() for each in strength.with_fate(Fate.MISSED)
    }


@pytest.mark.parametrize(
    "inputs_from",
    [{}, {"input_spec.py": None, "generators/g.py": "import sys; print(sys.argv[1])"}],
    ids=["spec", "generator"],
)
def test_strength_finds_the_tests_that_are_lacking(parts, inputs_from):
    missed = missed_by(measure_strength(*parts(inputs_from)))
    assert missed['print("pass" if mark > 50 else "fail")'] == "50\n"
    assert missed['print("pass" if mark >= 49 else "fail")'] == "49\n"
    added = {f"data/secret/new{number}.in": text for number, text in enumerate(missed.values())}
    assert missed_by(measure_strength(*parts(inputs_from | added))) == {}


def test_with_nothing_to_search_survivors_are_undecided(parts):
    strength = measure_strength(*parts({"input_spec.py": None}))
    assert strength.with_fate(Fate.UNDECIDED) and not missed_by(strength)
    assert "no input spec" in strength.no_search_reason


def test_strength_refuses_a_reference_that_fails_its_own_tests(parts):
    with pytest.raises(ProblemError, match="itself fails secret/1"):
        measure_strength(*parts({"data/secret/1.ans": "pass"}))


@pytest.mark.parametrize("slug", bundled.STARTERS)
def test_no_faulty_variant_gets_through_a_starter_problem(slot, tmp_path, slug):
    strength = measure_strength(open_bundled(slug, tmp_path), slot, tmp_path)
    assert len(strength.with_fate(Fate.CAUGHT)) > 20
    assert missed_by(strength) == {}


@pytest.mark.parametrize(
    ("name", "source", "error"),
    [
        ("v.ctd", "INT(0, 100) NEWLINE EOF", None),
        ("v.ctd", "INT(0, 99) NEWLINE EOF", "secret/2 is invalid"),
        ("v.py", "import sys\nexit(42 if sys.argv[1:] == ['own'] else 43)", None),
        ("v.py", "pass", "exit status 0 instead of 42"),
    ],
)
def test_a_packaged_validator_is_run_by_its_own_rules(parts, name, source, error):
    flags = "input_validator_args: {v: [own], other: [theirs]}"
    found = verify(
        *parts({f"input_validators/{name}": source, "data/secret/test_group.yaml": flags})
    )
    assert [error in each.text for each in found.findings[:1]] == [True] * bool(error)


SLOW_ON_CPYTHON = """import sys, time
while sys.implementation.name == "cpython" and time.process_time() < 0.4:
    pass
"""


def test_a_solution_that_is_slow_only_on_cpython_is_said_to_be(parts):
    needs.language("pypy")
    found = verify(*parts({"submissions/accepted/c.py": SLOW_ON_CPYTHON + PASS_MARK}))
    (finding,) = found.findings
    assert "accepted/c.py misses the time limit only on CPython" in finding.text
    assert found.is_sound


def test_a_time_limit_comes_from_the_slowest_right_solution_that_passes(parts):
    slow = "import time\nwhile time.process_time() < 0.3: pass\n"
    files = {
        "problem.yaml": "limits: {time_multiplier: 4, time_resolution: 1.1}",
        "submissions/accepted/c.py": slow + PASS_MARK,
        "submissions/accepted/d.py": "1 / 0",
    }
    built = builder.complete(*parts(files))
    assert built.time_limit_ms % 1100 == 0
    assert built.time_limit_ms >= 2200
    assert "of accepted/c.py" in built.assumptions[-1]


@pytest.mark.parametrize("source", ["import ortools", "from fractions import gcd"])
def test_a_solution_that_needs_a_missing_module_blocks_nothing(parts, source):
    found = verify(*parts({"submissions/accepted/c.py": source}))
    assert [(each.is_error, each.text) for each in found.findings] == [
        (False, "accepted/c.py is skipped: it imports something that is not here")
    ]


def test_included_files_and_constants_reach_every_solution(parts):
    files = {
        "problem.yaml": CURRENT + "constants: {least: {value: 50, tex: fifty}}",
        "include/python3/rules.py": "LEAST = {{least}}",
        "statement/problem.en.md": "At least {{least.tex}}.",
        "submissions/accepted/c/main.py": "import own\nprint(own.WORDS[int(input()) >= own.LEAST])",
        "submissions/accepted/c/own.py": "from rules import LEAST\nWORDS = 'fail', 'pass'",
    }
    found = verify(*parts(files))
    assert (found.findings, len(found.rows), found.built.statement) == ((), 3, "At least fifty.")


def test_a_brief_check_leaves_a_solution_at_its_first_slow_test(parts):
    slow = "import time\nwhile time.process_time() < 0.4: pass\n" + PASS_MARK
    found = verify(*parts({"submissions/accepted/c.py": slow}), is_brief=True)
    assert [len(row.cells) for row in found.rows] == [2, 2, 1]
    assert [each.is_harmless for each in found.findings if each.is_error] == [True]
