import pytest

from problems.build.builder import complete
from problems.build.verify import verify
from problems.definition import ProblemError
from tests.support.factories import DOUBLER
from tests.support.packages import dmoj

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
# Neither flushes.
TALKERS = {
    "t.py": "import sys\nprint(4)\nis_right = sys.stdin.readline() == '8\\n'\nexit(not is_right)",
    "t.c": '#include <stdio.h>\nint main() { int n; puts("4"); scanf("%d", &n); return n != 8; }',
    "t.cpp": '#include <cstdio>\nint main() { int n; puts("4"); scanf("%d", &n); return n != 8; }',
}


def bridged(arguments):
    return ONE + f"checker: {{name: bridged, args: {{{arguments}}}}}"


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
        ("easy", "2A 0.1", "AC"),
        ("easy", "2A 0.0", "WA"),
        ("rstripped", "1.0 a \\n2\\t", "AC"),
        ("rstripped", " 1.0 a\\n2", "WA"),
        ("rstripped", "1.0 a\\n2\\n", "WA"),
        ("{name: rstripped, args: {filter_new_line: true}}", "1.0 a\\n\\n2\\n", "AC"),
    ],
)
@pytest.mark.parametrize("other", ["", ", {out: a.out, checker: any.py}"], ids=["alone", "mixed"])
def test_each_stock_checker_keeps_its_meaning(solved, checker, output, verdict, other):
    settings = f"checker: {checker}\ntest_cases: [{{out: a.out}}{other}]"
    files = dmoj(settings, a_out="1.0 a\n2\n", any_py="def check(*_, **__): return True")
    graded = solved(files, f"print('{output}')")
    assert [each.verdict for each in graded.tests] == [verdict] + ["AC"] * bool(other)


@pytest.mark.parametrize(
    ("checker", "lines", "verdict", "score"),
    [
        ("linecount", [" a ", "", "b", "c", "d"], "AC", 10),
        ("linecount", "axc", "WA", 5),
        ("linecount", "abcde", "WA", 0),
        ("{name: linematches, args: {point_distribution: [1, 2, 3, 4]}}", "axcx", "AC", 4),
        ("{name: linematches, args: {point_distribution: [1, 2, 3, 4]}}", "xxxx", "WA", 0),
        ("{name: linematches, args: {point_distribution: [1, 2, 3, 4]}}", "ab", "WA", 0),
        (
            "{name: linematches, args: {point_distribution: [1, 2, 3, 4],"
            " filler_lines_required: no}}",
            "ab",
            "AC",
            3,
        ),
    ],
)
def test_some_stock_checkers_give_points_by_line(solved, checker, lines, verdict, score):
    files = dmoj(f"{ONE}checker: {checker}", a_out="a\nb\nc\nd\n")
    graded = solved(files, f"print(*{lines!r}, sep='\\n')")
    assert (graded.verdict, graded.score) == (verdict, score)


@pytest.mark.parametrize(
    ("said", "verdict", "score"), [(2, "AC", 10), (3, "WA", 2.5), (4, "WA", 10), (0, "WA", 0)]
)
def test_a_python_checker_gets_its_arguments_and_may_give_part(solved, said, verdict, score):
    settings = ONE + "checker: {name: check.py, args: {divisor: 4}}"
    graded = solved(dmoj(settings, a_out="", check_py=HALF_FOR_ODD), f"print({said})")
    assert (graded.verdict, graded.score) == (verdict, score)


def test_a_script_may_call_stock_checkers_and_read_the_files_that_it_names(solved):
    script = """import os
from dmoj.checkers import floats
from dmoj.checkers.standard import check as standard

def check(process_output, judge_output, case, **kwargs):
    result = open(os.path.join(os.path.dirname(__file__), "near.txt")).read()
    assert (case.input_data(), case.points) == (b"1\\n", 10)
    is_near = floats.check(process_output, result, precision=1)
    return is_near and not standard(process_output, result)
"""
    files = dmoj(ONE + "checker: s.py", a_out="", s_py=script, near_txt="2.01")
    assert [solved(files, f"print({n})").verdict for n in (2, 2.01, 3)] == ["AC", "WA", "WA"]


def test_a_script_is_told_of_pretests_as_if_they_came_last(solved):
    script = """from dmoj.result import CheckerResult
def check(*_, point_value, case_position, batch, **__):
    return CheckerResult(True, point_value, f"{point_value} {case_position} {batch}")
"""
    settings = "{checker: s.py, points: 5, pretest_test_cases: [{}], test_cases: [batched: [{}]]}"
    graded = solved(dmoj(settings, s_py=script), "")
    assert [each.checker_message for each in graded.tests] == ["0 1 0", "5 0 1"]


@pytest.mark.parametrize(
    ("arguments", "order", "opinion", "score"),
    [
        ("type: coci", "1 2 3", "print('partial 1/4', file=sys.stderr); exit(7)", 2.5),
        ("type: testlib", "1 2 3", "print('points 3', file=sys.stderr); exit(7)", 3),
        (
            "type: testlib, treat_checker_points_as_percentage: true",
            "1 2 3",
            "print('points 30', file=sys.stderr); exit(7)",
            3,
        ),
        ("type: peg", "3 2 1", "print('1\\n2')", 5),
        ("type: cms", "1 3 2", "print(0.7)", 7),
        ("args_format_string: '{output_file} {input_file}'", "2 1", "", 10),
        ("args_format_string: \"'a b' {answer_file}\"", "a b 3", "", 10),
        ("args_format_string: \"'a b' {{c}}\"", "a b {c}", "", 10),
    ],
)
def test_each_type_of_bridged_checker_is_called_and_understood(
    solved, arguments, order, opinion, score
):
    check = (
        "import os, sys\n"
        "told = [open(x).read().strip() if os.path.exists(x) else x for x in sys.argv[1:]]\n"
        f"assert ' '.join(told) == {order!r}\n{opinion}"
    )
    graded = solved(dmoj(bridged(f"files: c.py, {arguments}"), a_out="3", c_py=check), DOUBLER)
    assert (graded.verdict, graded.score) == ("AC", score)


def test_a_part_passes_a_case_that_is_worth_nothing(solved):
    settings = bridged("files: c.py, type: cms") + "\npretest_test_cases: [{}]"
    assert solved(dmoj(settings, a_out="", c_py="print(0.5)"), "").score == 5


def test_a_helper_is_compiled_with_its_language_macros_and_files(solved):
    settings = bridged(
        "files: [a.h, c.c, d.cpp], lang: CPP17, flags: [-DA, -D, B=2, '-DC(x)=x', -UONLINE_JUDGE]"
    )
    check = """#include "a.h"
#include "unlisted.h"
#ifndef ONLINE_JUDGE
int main() { return A + twice() == C(5) && __LINE__ == 4 ? 0 : 1; }
#endif
"""
    others = {
        "a_h": "int twice();",
        "unlisted_h": "class X;",
        "d_cpp": "int twice() { return 2*B; }",
    }
    assert solved(dmoj(settings, a_out="", c_c=check, **others), "").verdict == "AC"


@pytest.mark.parametrize(
    ("limit", "check", "reason"),
    [
        ("time_limit: 0.1", "while True: 0", "CPU time"),
        ("memory_limit: 32768", "x = b'a' * 2**27", "memory"),
    ],
)
def test_a_bridged_checker_has_the_limits_that_it_states(solved, limit, check, reason):
    graded = solved(dmoj(bridged(f"files: c.py, {limit}"), a_out="", c_py=check), "")
    assert (graded.verdict, reason in graded.judge_error) == ("JE", True)


@pytest.mark.parametrize("name", TALKERS)
def test_an_interactor_need_not_flush(solved, name):
    files = dmoj(ONE + f"interactive: {{files: {name}}}", a_out="") | {name: TALKERS[name]}
    assert [solved(files, source).verdict for source in (DOUBLER, "print(3)")] == ["AC", "WA"]


def test_an_interactor_may_ask_to_be_buffered_and_for_more_time(opened):
    settings = "interactive: {files: t.c, unbuffered: false, preprocessing_time: 90}"
    problem = opened(dmoj(settings) | TALKERS)
    assert (problem.tools[0].program.files, problem.checker_limits.time_ms) == ((), 150_000)


@pytest.mark.parametrize(
    ("settings", "name", "text"),
    [
        (
            "custom_judge: t.py",
            "t.py",
            ASKING.replace("is_right =", "interactor.close()\n        is_right ="),
        ),
        (
            "interactive: {files: t.c}",
            "t.c",
            TALKERS["t.c"].replace("scanf", "fclose(stdout); scanf"),
        ),
    ],
    ids=["script", "program"],
)
@pytest.mark.parametrize(
    ("source", "verdict"),
    [("print(2 * int(open(0).read()))", "AC"), ("open(0).read()\nwhile True: 0", "TLE")],
)
def test_a_solutions_input_ends_when_the_interactor_closes_it(
    solved, settings, name, text, source, verdict
):
    files = dmoj(f"{ONE}{settings}\ntime_limit: 0.3", a_out="") | {name: text}
    assert solved(files, source).verdict == verdict


def test_an_interactor_decides_without_the_checker(solved):
    files = dmoj(ONE + "checker: floats\ninteractive: {files: t.py}", a_out="5") | TALKERS
    assert solved(files, DOUBLER).verdict == "AC"


def test_what_a_grader_prints_is_not_for_the_solution_and_it_may_catch_the_end(solved):
    script = ASKING.replace(
        "        interactor.writeln(int",
        "        print(0, flush=True)\n        interactor.writeln(int",
    )
    script = script.replace(
        "return is_right", "try: interactor.readln()\n        except IOError: return is_right"
    )
    assert solved(dmoj(ONE + "custom_judge: g.py", a_out="", g_py=script), DOUBLER).verdict == "AC"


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
    ("key", "script", "error"),
    [
        ("checker", "def check(*_, **k): k['other']", "KeyError: 'other'"),
        ("custom_judge", ASKING.replace("input_data()", "config.n"), "no attribute 'config'"),
    ],
)
def test_a_script_that_cannot_run_is_an_error_with_no_solution_to_show_it(
    opened, slot, tmp_path, key, script, error
):
    found = verify(opened(dmoj(f"{ONE}{key}: s.py", a_out="", s_py=script)), slot, tmp_path)
    assert [error in each.text for each in found.findings if each.is_error] == [True]


@pytest.mark.parametrize(
    ("case", "given", "answer"),
    [
        ("{generator_in: seed.txt}", "[] 21\n", "made\n"),
        ("{generator_args: [' a', null, 1.5]}", "[' a', 'None', '1.5'] \n", "made\n"),
        ("{in: 1.in}", "1\n", "made\n"),
        ("{out: 1.out}", "[] \n", "2\n"),
        ("{in: 1.in, out: 1.out}", "1\n", "2\n"),
        ("{generator: null, out: 1.out}", "", "2\n"),
    ],
)
def test_a_generator_makes_the_files_that_a_case_lacks(opened, slot, tmp_path, case, given, answer):
    generator = "import sys\nprint(sys.argv[1:], sys.stdin.read())\nsys.stderr.write('made')"
    settings = f"generator: {{source: gen, language: PY3}}\ntest_cases: [{case}]"
    [made] = complete(opened(dmoj(settings, gen=generator, seed_txt="21")), slot, tmp_path).cases
    assert (made.input.read_text(), made.answer.read_text()) == (given, answer)


@pytest.mark.parametrize(
    ("limit", "generator", "verdict"),
    [
        ("time_limit: 0.1", "while True: 0", "TLE"),
        ("memory_limit: 32768", "x = b'a' * 2**27", "MLE"),
    ],
)
def test_a_generator_has_the_limits_that_it_states(solved, limit, generator, verdict):
    files = dmoj(f"generator: {{source: g.py, {limit}}}\ntest_cases: [{{}}]", g_py=generator)
    with pytest.raises(ProblemError, match=f"the generator g.py gets {verdict}"):
        solved(files, "")
