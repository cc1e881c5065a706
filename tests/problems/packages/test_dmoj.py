import pytest

from grader.grade import grade
from grader.tasks import Program
from problems.definition import ProblemError
from problems.packages.dmoj import cases
from problems.storage import revisions
from tests.support.factories import zipped
from tests.support.packages import DMOJ_FILES, dmoj

BATCHES = """test_cases:
- {in: 1.in, out: 1.out, points: 0}
- {points: 30, batched: [{in: 2.1.in, out: 2.1.out}, {in: 2.2.in, out: 2.2.out}]}
- {points: 50, batched: [{in: 3.1.in, out: 3.1.out}], dependencies: [1]}
- {in: 10.in, out: 10.out, points: 20}
"""
PRETESTS = """pretest_test_cases:
- {in: 1.in, out: 1.out, points: 99}
- {points: 10, batched: [{in: 2.1.in, out: 2.1.out}]}
test_cases:
- {in: 10.in, out: 10.out, points: 20}
- {points: 30, batched: [{in: 3.1.in, out: 3.1.out}], dependencies: [1]}
"""
ONE = "test_cases: [{in: 1.in, out: a.out, points: 10}]\n"
LINKS = "symlinks: {a.in: /dev/stdin, ./output: /dev/stdout}"
OPENS_FILES = {
    "python": "with open('output', 'w') as file: print(2 * int(open('a.in').read()), file=file)",
    "c": '#include <stdio.h>\nint main() { int n; freopen("a.in", "r", stdin);'
    ' freopen("output", "w", stdout); scanf("%d", &n); printf("%d", 2 * n); }',
    "cpp": '#include <fstream>\nint main() { int n; std::ifstream("a.in") >> n;'
    ' std::ofstream("output") << 2 * n; }',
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


def test_patterns_may_name_a_batch_by_a_word_and_those_come_first(opened):
    pattern = r"'((?P<batch>\w+)\.)?(?P<case>\d+)\.%s'"
    formats = f"input_format: {pattern % 'in'}, output_format: {pattern % 'out'}"
    problem = opened(dmoj(f"test_cases: {{{formats}}}") | {"try.1.in": "9", "try.1.out": "18"})
    assert [int(case.input.read_text()) for case in problem.cases] == [9, 1, 2, 3, 4, 5]


def test_a_loose_file_takes_the_place_of_the_archives(opened):
    settings = "{archive: data.zip, test_cases: [{in: 1.in, out: 1.out}]}"
    [case] = opened({"init.yml": settings, "data.zip": zipped(DMOJ_FILES), "1.out": "7\n"}).cases
    assert (case.input.read_text(), case.answer.read_text()) == ("1\n", "7\n")


def test_inputs_and_answers_get_a_final_newline(solved):
    files = dmoj(ONE + "checker: identical", **{"1_in": "21", "a_out": "42"})
    assert solved(files, "import sys\nprint(2 * int(sys.stdin.readline()[:-1]))").verdict == "AC"


@pytest.mark.parametrize("case", ["{in: a.bin, out: a.bin}", "{}"])
@pytest.mark.parametrize(("change", "verdict"), [("", "AC"), (".replace(b'\\r', b'')", "WA")])
def test_binary_data_is_kept_byte_for_byte(solved, case, change, verdict):
    content = b"\xff\0a\r\nb\x1a"
    settings = f"{{binary_data: true, checker: identical, generator: g.py, test_cases: [{case}]}}"
    generator = f"import os\nos.write(1, {content!r})\nos.write(2, {content!r})"
    source = f"import os\nassert os.read(0, 99) == {content!r}\nos.write(1, {content!r}{change})"
    assert solved(dmoj(settings, a_bin=content, g_py=generator), source).verdict == verdict


@pytest.mark.parametrize(("failing", "score"), [(0, 60), (1, 0), (2, 20), (4, 30), (5, 40)])
def test_pretests_run_first_and_count_among_the_batches(solved, failing, score):
    assert solved(dmoj(PRETESTS), failing_on(failing)).score == score


@pytest.mark.parametrize("language", [*OPENS_FILES, "pypy"])
def test_a_solution_may_open_its_streams_by_their_linked_names(solved, language):
    source = OPENS_FILES.get(language, OPENS_FILES["python"])
    assert solved(dmoj(LINKS), source, language).verdict == "AC"


def test_links_are_gone_for_the_next_problem(solved):
    verdicts = [solved(dmoj(each), OPENS_FILES["python"]).verdict for each in (LINKS, "points: 1")]
    assert verdicts == ["AC", "RTE"]


@pytest.mark.django_db
def test_links_are_stored_with_the_problem(opened, slot):
    revision = revisions.publish(revisions.store_files(opened(dmoj(LINKS))))
    task = revisions.task_of(revision, list(revision.tests.all()))
    assert grade(slot, task, Program("python", OPENS_FILES["python"])).verdict == "AC"


def test_a_batch_is_worth_what_its_cases_state(opened):
    cases = "[{in: 1.in, out: 1.out, points: 9}, {in: 10.in, out: 10.out, points: 7}]"
    problem = opened(dmoj(f"test_cases: [{{batched: {cases}}}]"))
    assert [group.points for group in problem.groups] == [7]
    assert "batch 1 is worth 7, the least of its cases' points" in problem.assumptions


@pytest.mark.parametrize(
    ("stated", "limits", "assumed"),
    [
        ("", (2000, 256, 24), ["time limit is 2 s", "memory limit is 256 MiB"]),
        ("time_limit: 0.5\nmemory_limit: 65536\noutput_limit_length: 2097152", (500, 64, 2), []),
        (
            "time_limit: 1\nmemory_limit: 64\noutput_limit_length: 9",
            (1000, 64, 1),
            ["in MiB", "1 MiB"],
        ),
    ],
)
def test_limits_are_as_stated_or_else_named(opened, stated, limits, assumed):
    problem = opened(dmoj(stated or "points: 1"))
    assert (problem.time_limit_ms, problem.memory_limit_mib, problem.output_limit_mib) == limits
    assert all(part in text for part, text in zip(assumed, problem.assumptions, strict=True))


@pytest.mark.parametrize(
    ("settings", "script", "reason"),
    [
        (ONE + "signature_grader: {entry: a.c}", "", "calls the solution's functions"),
        (ONE + "file_io: {input: a.in}", "", r"named files \(file_io\)"),
        (ONE + "symlinks: {a: /tmp/a.txt}", "", "a linked file that leads to /tmp/a.txt is not"),
        (ONE + "symlinks: {../a: /dev/stdin}", "", "a link named '../a' is not supported"),
        (ONE + "symlinks: {solution.py: /dev/stdout}", "", "a link named 'solution.py' is not"),
        (
            "{out: a.out, test_cases: [symlinks: {a: /dev/stdin}, symlinks: {a: /dev/stdout}]}",
            "",
            "differs from case to case",
        ),
        (ONE + "checker: customcpp", "", "the checker customcpp is not supported"),
        (ONE + "interactive: {files: s.py, type: peg}", "", "the type peg is not supported"),
        (ONE + "interactive: {files: s.py, lang: PY2}", "", "s.py .* written in Python 2"),
        (ONE + "interactive: {files: s.py, args_format_string: '{x}'}", "", "{x} is none of"),
        (ONE + "interactive: {files: s.py, args_format_string: '\"'}", "", "No closing quotation"),
        (ONE + "checker: {name: sorted, args: {split_on: x}}", "", "one of lines, whitespace"),
        (ONE + "checker: {name: linematches, args: {point_distribution: [0]}}", "", "not all 0"),
        (ONE + "generator: s.py\ngenerator_args: [1]", "", "has an in file, so it can have no"),
        ("test_cases: [{generator: s.py, generator_in: x}]", "", "x is not in the package"),
        ("test_cases: [{generator_args: [1], out: a.out}]", "", "needs a generator"),
        ("test_cases++: node = []", "", "a key computed by Python"),
        (ONE + "checker: s.py", "def check(*_, result, **k): result.max_memory", "uses result"),
        (ONE + "checker: s.py", "def check(**k): k['submission_source']", "uses submission_source"),
        (ONE + "custom_judge: s.py", "from dmoj.result import Result", "uses dmoj.result.Result"),
        (ONE + "custom_judge: s.py", "def grade(): 0", "other than a function named interact"),
        (ONE + "archive: gone.zip", "", "the archive gone.zip is not in the package"),
        (ONE + "points+: 1 + 1", "", "a key computed by Python"),
        ("test_cases: [{in: ../x, out: a.out}]", "", "../x is not in the package"),
        ("test_cases: [{in: 1.in}]", "", "item 1: the case has no out file"),
        (BATCHES.replace("[1]", "[2]"), "", "batch 2 may depend only on the batches before it"),
        (BATCHES.replace("points: 20", "checker: bridged"), "", "different checkers"),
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
    monkeypatch.setattr(cases, "MATCHING_S", 0.2)
    with pytest.raises(ProblemError, match=r"takes over 0\.2 s"):
        opened({"init.yml": "test_cases: {input_format: '(a+)+b'}", "a" * 60: ""})


@pytest.mark.parametrize(
    ("settings", "doubt"),
    [
        ("test_cases: [{in: 1.in, out: 1.out, point: 10}]", "point is not known"),
        ("test_cases: [{batched: [{in: 1.in, out: 1.out, interactive: 1}]}]", "interactive is not"),
        ("test_cases: {points: 5}", "test_cases: points is not known"),
        ("pretest_test_cases: [{in: 1.in, out: 1.out, output: 1}]", "output is not known"),
        ("chekcer: floats", "did you mean checker?"),
        ("checker: {name: floats, precision: 2}", "checker: precision is not known"),
        ("checker: {name: floats, args: {precison: 2}}", "did you mean precision?"),
        ("checker: {name: bridged, args: {files: s.c, kind: peg}}", "kind is not known"),
        ("interactive: {files: s.c, typ: testlib}", "did you mean type?"),
        ("interactive: {files: s.c, flags: [-O3, -fwrapv]}", "flag -fwrapv would not be used"),
        ("generator: {source: s.c, seed: 1}", "generator: seed is not known"),
        ("wall_time_factor: 10", "wait 10 times its time limit"),
    ],
)
def test_what_may_affect_grading_and_is_not_honoured_is_a_doubt(opened, settings, doubt):
    assert [doubt in each for each in opened(dmoj(settings, s_c="int main() {}")).doubts] == [True]


def test_what_does_not_affect_grading_is_no_doubt(opened):
    settings = """{hints: [unicode], output_prefix_length: 0, short_circuit: false,
        wall_time_factor: 2, symlinks: {}, file_io: null, validator: {source: v.c}, checker: {
        name: bridged, args: {files: s.c, feedback: false, cached: true, compiler_time_limit: 60,
        flags: [-O3, -std=c11, -Wall, -lm]}}}"""
    problem = opened(dmoj(settings, s_c="int main() {}", checker_py="", old_yml="", old_zip=""))
    assert problem.doubts == ()
    assert "init.yml: validator is not used" in problem.omissions
    assert "these are not used: checker.py, old.yml, old.zip" in problem.omissions
