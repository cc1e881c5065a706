import pytest

from problems.definition import ProblemError
from problems.packages.dmoj import listing
from problems.verifying import verify
from tests.support.factories import DOUBLER, zipped
from tests.support.packages import DMOJ_FILES, dmoj

BATCHES = """test_cases:
- {in: 1.in, out: 1.out, points: 0}
- {points: 30, batched: [{in: 2.1.in, out: 2.1.out}, {in: 2.2.in, out: 2.2.out}]}
- {points: 50, batched: [{in: 3.1.in, out: 3.1.out}], dependencies: [1]}
- {in: 10.in, out: 10.out, points: 20}
"""
ONE = "test_cases: [{in: 1.in, out: a.out, points: 10}]\n"
HALF_FOR_ODD = """from dmoj.result import CheckerResult
from dmoj.utils.unicode import utf8text

def check(process_output, judge_output, point_value, divisor, submission_source, **kwargs):
    said = int(utf8text(process_output))
    return CheckerResult(said == 2, point_value / divisor if said % 2 else point_value * bool(said))
"""
ASKING = """from dmoj.graders.interactive import InteractiveGrader

class Grader(InteractiveGrader):
    def interact(self, case, interactor):
        interactor.writeln(int(case.input_data()))
        is_right = interactor.readint(0, 99) == 2 * int(case.input_data())
        interactor.writeln("bye")
        return is_right
"""
NEVER_FLUSHES = {
    "python": "import sys\nprint(2 * int(sys.stdin.readline()))\nsys.stdin.readline()",
    "c": '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d\\n", 2 * n);'
    ' scanf(" b%*s"); }',
}


def failing_on(*numbers):
    return f"n = int(input())\nprint(0 if n in {numbers} else 2 * n)"


@pytest.mark.parametrize(("failing", "score"), [(0, 100), (1, 0), (3, 20), (4, 50), (5, 80)])
def test_batches_dependencies_and_worthless_cases_decide_the_score(solved, failing, score):
    assert solved(dmoj(BATCHES), failing_on(failing)).score == score


def test_cases_are_found_in_an_archive_by_their_numbers(opened):
    settings = "{archive: data.zip, points: 7, test_cases: {case_points: [1, 2]}}"
    problem = opened({"init.yml": settings, "data.zip": zipped(DMOJ_FILES)})
    assert [(case.input.read_text(), case.group) for case in problem.cases] == [
        ("1\n", "case 1"),
        ("2\n", "batch 1"),
        ("3\n", "batch 1"),
        ("4\n", "batch 2"),
        ("5\n", "case 5"),
    ]
    assert [group.points for group in problem.groups] == [1, 2, 7, 7]
    assert problem.changes == ("init.yml states no limits, so they are 2 s and 256 MiB",)


@pytest.mark.parametrize(
    ("checker", "output", "verdict"),
    [
        ("standard", "\\n1.0  a\\n\\n2", "AC"),
        ("standard", "1.0 a 2", "WA"),
        ("standard", "1.0 A\\n2", "WA"),
        ("floats", "1.0000001 a\\n2", "AC"),
        ("{name: floatsabs, args: {precision: 2}}", "1.009 a\\n2", "AC"),
        ("{name: floatsabs, args: {precision: 2}}", "1.02 a\\n2", "WA"),
        ("floatsrel", "1 a\\n2.0000015", "AC"),
        ("identical", "1.0 a\\n2", "AC"),
        ("identical", "1.0 a \\n2", "WA"),
        ("sorted", "2\\n1.0 a", "AC"),
        ("sorted", "2\\na 1.0", "WA"),
        ("unordered", "2 a 1.0", "AC"),
    ],
)
def test_each_stock_checker_keeps_its_meaning(solved, checker, output, verdict):
    files = dmoj(f"{ONE}checker: {checker}", a_out="1.0 a\n2\n")
    assert solved(files, f"print('{output}')").verdict == verdict


@pytest.mark.parametrize(("said", "score"), [(2, 10), (3, 2.5), (0, 0)])
def test_a_python_checker_gets_its_arguments_and_may_give_part(solved, said, score):
    settings = ONE + "checker: {name: check.py, args: {divisor: 4}}"
    assert solved(dmoj(settings, a_out="", check_py=HALF_FOR_ODD), f"print({said})").score == score


@pytest.mark.parametrize(("source", "verdict"), [(DOUBLER, "AC"), ("print(3)", "WA")])
def test_a_bridged_checker_gets_input_output_and_answer(solved, source, verdict):
    check = "import sys\ngiven, said, _ = map(open, sys.argv[1:])\nexit(int(said.read()) != 2)"
    settings = ONE + "checker: {name: bridged, args: {files: c.py, lang: PY3}}"
    assert solved(dmoj(settings, a_out="", c_py=check), source).verdict == verdict


@pytest.mark.parametrize(
    ("source", "verdict"), [(DOUBLER, "AC"), ("print(3)", "WA"), ("print('x')", "WA"), ("", "WA")]
)
def test_an_interactive_grader_runs(solved, source, verdict):
    files = dmoj(ONE + "custom_judge: g.py", a_out="", g_py=ASKING)
    assert solved(files, source).verdict == verdict


@pytest.mark.parametrize(
    ("language", "source"),
    [*NEVER_FLUSHES.items(), ("pypy", NEVER_FLUSHES["python"]), ("cpp", NEVER_FLUSHES["c"])],
)
def test_a_solution_need_not_flush_where_the_problem_says_so(solved, language, source):
    files = dmoj(ONE + "custom_judge: g.py\nunbuffered: true", a_out="", g_py=ASKING)
    assert solved(files, source, language).verdict == "AC"


@pytest.mark.parametrize(
    "settings",
    [
        "{generator: gen.py, test_cases: [{generator_args: [false, 7], points: 5}]}",
        "{generator: {source: gen.py, args: [false, 7]}, test_cases: [{points: 5}]}",
    ],
)
def test_a_generator_prints_the_answer_on_standard_error(solved, settings):
    generator = "import sys\nprint(*sys.argv[1:])\nprint('False 7!', file=sys.stderr)"
    assert solved(dmoj(settings, gen_py=generator), "print(input() + '!')").score == 5


@pytest.mark.parametrize(
    ("settings", "script", "reason"),
    [
        (ONE + "signature_grader: {entry: a.c}", "", "calls the solution's functions"),
        (ONE + "checker: linecount", "", "the checker linecount is not supported"),
        (ONE + "interactive: {files: s.py, type: coci}", "", "the type coci is not supported"),
        (ONE + "checker: s.py", "def check(**k): k['submission_source']", "uses submission_source"),
        (ONE + "custom_judge: s.py", "from dmoj.result import Result", "uses dmoj.result.Result"),
        (ONE + "custom_judge: s.py", "def grade(): 0", "other than a function named interact"),
        (ONE + "archive: gone.zip", "", "the archive gone.zip is not in the package"),
        (ONE + "points+: 1 + 1", "", "a key computed by Python"),
        ("test_cases: [{in: ../x, out: a.out}]", "", "../x is not in the package"),
        ("test_cases: [{in: 1.in}]", "", "item 1: the case has no out file"),
        (BATCHES.replace("[1]", "[2]"), "", "batch 2 may depend only on the batches before it"),
        (BATCHES.replace("points: 20", "checker: sorted"), "", "different checkers"),
        ("test_cases: {input_format: '('}", "", "input_format is not a valid regular expression"),
        (ONE + "checker: {name: floats, args: {precision: 0.001}}", "", "a number of digits"),
        ("test_cases: {input_format: '(?P<case>1).in'}", "", "out has no input or output file"),
        ("test_cases: []", "", "has no tests"),
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name(opened, settings, script, reason):
    with pytest.raises(ProblemError, match=reason):
        opened(dmoj(settings, a_out="", s_py=script or "pass"))


def test_a_pattern_that_never_ends_is_stopped(opened, monkeypatch):
    monkeypatch.setattr(listing, "MATCHING_S", 0.2)
    with pytest.raises(ProblemError, match=r"takes over 0\.2 s"):
        opened({"init.yml": "test_cases: {input_format: '(a+)+b'}", "a" * 60: ""})


@pytest.mark.parametrize(
    ("key", "script", "error"),
    [
        ("checker", "def check(*_, **k): k['case']", "KeyError: 'case'"),
        ("custom_judge", ASKING.replace("input_data()", "config.n"), "no attribute 'config'"),
    ],
)
def test_a_script_that_cannot_run_is_an_error_with_no_solution_to_show_it(
    opened, slot, tmp_path, key, script, error
):
    found = verify(opened(dmoj(f"{ONE}{key}: s.py", a_out="", s_py=script)), slot, tmp_path)
    assert [error in each.text for each in found.findings if each.is_error] == [True]


def test_a_mistyped_key_is_reported(opened):
    problem = opened(dmoj("test_cases: [{in: 1.in, out: 1.out, point: 10}]"))
    assert "init.yml: point is not used" in problem.omissions
