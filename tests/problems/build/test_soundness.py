"""Verifying fails a problem that no honest solution can pass, or that an empty one does."""

import pytest

from grader.tasks import Program
from problems.build.admission import admit
from problems.build.precision import unrounded
from problems.build.verify import verify_package
from problems.packages.finder import open_problem
from tests.support import needs
from tests.support.factories import DOUBLER, write_files

RIGHT = "submissions/accepted/right.py"
PACKAGE = {
    "problem.yaml": "name: Double",
    ".timelimit": "1",
    "data/sample/1.in": "1\n",
    "data/sample/1.ans": "2\n",
    "data/secret/2.in": "2\n",
    "data/secret/2.ans": "4\n",
    RIGHT: DOUBLER,
}
COMPUTED = {"data/sample/1.ans": None, "data/secret/2.ans": None}
TOLERANT = COMPUTED | {"problem.yaml": "validator_flags: float_tolerance 1e-6"}
SCORED = {"problem.yaml": "{problem_format_version: 2025-09, type: scoring}"}
THIRDS = TOLERANT | {"data/sample/1.ans": "0.333\n", "data/secret/2.ans": "0.667\n"}
REJECTING = {
    "problem.yaml": "validation: custom",
    "output_validators/v.py": "exit(43)",
    RIGHT: None,
}
CPP_THIRDS = "#include <iostream>\nint main() { int n; std::cin >> n; std::cout << 4e1 * n / 3; }"


@pytest.fixture
def errors(slot, tmp_path):
    def errors(changes):
        files = {name: text for name, text in (PACKAGE | changes).items() if text is not None}
        problem = open_problem(str(write_files(tmp_path / "p", files)), tmp_path)
        found = verify_package(problem, slot, tmp_path)
        return [finding.text for finding in found.findings if finding.is_error]

    return errors


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        (COMPUTED | {RIGHT: "def main():\n    print(2)"}, "every answer is empty"),
        (
            {"problem.yaml": "validation: custom", "output_validators/v.py": "exit(42)"},
            "prints nothing, the checker accepts it",
        ),
        (
            {"data/secret/3.in": "2\r\n", "data/secret/3.ans": "5\n", RIGHT: None},
            "secret/2 and secret/3 have the same input, but the answers '4' and '5'",
        ),
        (
            COMPUTED
            | {"problem.yaml": "validator_flags: space_change_sensitive"}
            | {RIGHT: "print(input(), end='')"},
            "sample/1 and of 1 more has no final newline",
        ),
        (THIRDS | {RIGHT: "print(f'{int(input()) / 3:.3f}')"}, "too few digits for its tolerance"),
        (THIRDS | {RIGHT: "print('%.3f' % (int(input()) / 3))"}, "without rounding, a right"),
        (THIRDS | {RIGHT: "print(round(int(input()) / 3, 3))"}, "prints '0.3333333333333333'"),
        (THIRDS | {RIGHT: "print(format(int(input()) / 3, '.3f'))"}, "too few digits"),
        (TOLERANT | {RIGHT: "print(f'{int(input()) / 3:.2e}')"}, "the answer is '3.33e-01'"),
        (SCORED | {RIGHT: None, "data/secret/2.ans": ""}, "scored answer"),
        (REJECTING, "the checker rejects the problem's own answers"),
        ({"problem.yaml": "limits: {code: 1}", RIGHT: DOUBLER + "#" * 1024}, "would get CE"),
        ({".timelimit": "0.002", RIGHT: None}, "2 ms leaves a solution no time to start"),
        (THIRDS | {RIGHT: None}, "if 0.333 is rounded"),
        (
            {"problem.yaml": "limits: {memory: 8}", RIGHT: None},
            "8 MiB leaves no room for a solution: Python itself needs",
        ),
        ({"statement/problem.en.md": "![](a.png)"}, "statement shows the picture a.png"),
        ({"statement/problem.en.md": "![](https://example.org/a.png)"}, "example.org/a.png"),
        ({"solution/solution.en.md": '<img src="b.png">'}, "editorial shows the picture b.png"),
    ],
    ids=lambda value: value[-30:] if isinstance(value, str) else "",
)
def test_an_unsound_problem_fails_for_its_cause(errors, changes, error):
    assert error in errors(changes)[0]


@pytest.mark.parametrize(
    "changes",
    [
        {"data/secret/2.ans": "", RIGHT: "print('2' * (input() == '1'))"},
        {"data/secret/3.in": "2\n", "data/secret/3.ans": " 4"},
        TOLERANT | {RIGHT: "print(f'{int(input()) / 4:.2f}')"},
        TOLERANT | {RIGHT: "print(f'{int(input()) / 3:.9f}')"},
        TOLERANT | {RIGHT: "print(round(int(input()) / 3, 1) * 1000)"},
        THIRDS
        | {RIGHT: "print(f'{int(input()) / 3:.3f}')"}
        | {"statement/problem.en.md": "Print a third, rounded to 3 decimals."},
        {"statement/problem.en.md": "![](a.png) `![](b.png)`", "statement/a.png": "x"},
        {
            "statement/problem.en.md": '![](<a b.png>) <img src="a b.png">![][c]\n\n[c]: d/c.png?',
            "statement/a b.png": "x",
            "statement/d/c.png": "y",
        },
        REJECTING | {"data/sample/1.ans.statement": "the answer is only a hint"},
    ],
    ids=[
        "one empty",
        "twin",
        "exact",
        "fine",
        "reckoning",
        "asked for",
        "picture",
        "paths",
        "hint",
    ],
)
def test_a_sound_problem_that_resembles_an_unsound_one_passes(errors, changes):
    assert errors(changes) == []


@pytest.mark.parametrize(
    "rounded",
    [
        *["'%5.3f' % x", "'%f' % x", "'%g' % x", "format(x, '.3f')", "'{:.{}f}'.format(x, 3)"],
        *["f'{x:0.3f}'", "f'{x:.3}'", "f'{x:.{3}f}'", "f'{x:f}'", "round(x, ndigits=3)"],
    ],
)
def test_each_way_to_round_is_taken_out(rounded):
    source = unrounded(Program("python", rounded)).source
    assert float(eval(source, {"x": 1 / 3})) == pytest.approx(1 / 3, abs=1e-15)


def test_the_six_digits_that_cpp_prints_by_default_may_be_too_few(errors):
    needs.language("cpp")
    (error,) = errors(TOLERANT | {RIGHT: None, "submissions/accepted/a.cpp": CPP_THIRDS})
    assert "but the answer is '13.3333'" in error


def test_a_wrong_answer_is_named_though_no_time_limit_is_stated(errors):
    changes = {".timelimit": None, "data/secret/typo.in": "30\n", "data/secret/typo.ans": "61\n"}
    assert errors(changes) == [
        "on secret/typo, accepted/right.py prints '60' but the answer is '61'"
    ]


def test_a_crash_is_named_though_it_leaves_no_time_limit(errors):
    no_limit, crash, _ = errors({".timelimit": None, RIGHT: "1 / 0"})
    assert "it states no time limit" in no_limit
    assert "gets RTE. ZeroDivisionError" in crash


def test_all_findings_come_at_once(errors):
    found = errors(
        {
            "problem.yaml": "colour: red",
            "input_validators/v.py": "exit(42 + (int(input()) > 99))",
            "data/secret/big.in": "100\n",
            "data/secret/crash.in": "0\n",
            "data/secret/typo.in": "2\n",
            "data/secret/typo.ans": "5\n",
            RIGHT: "n = int(input())\nprint(2 * n * n // n)",
        }
    )
    causes = ["colour", "big is invalid", "RTE on secret/crash", "same input", "on secret/typo"]
    assert [cause in text for cause, text in zip(causes, found, strict=True)] == [True] * 5


def test_importing_warns_of_a_missing_picture_wherever_it_is_shown(slot, tmp_path):
    folder = write_files(tmp_path / "p", PACKAGE | {"cairn.yaml": "hints: ['![](gone.png)']"})
    _, found = admit(open_problem(str(folder), tmp_path), slot, tmp_path, lambda *_: None)
    assert found.is_sound
    assert found.findings[-1].text.startswith("a hint shows the picture gone.png")


def test_an_answer_that_only_looks_the_same_is_told_apart(errors):
    (error,) = errors(COMPUTED | {"data/secret/2.ans": "e\u0301\n", RIGHT: "print('\\xe9')"})
    assert "U+00E9 latin small letter e with acute against U+0065" in error
