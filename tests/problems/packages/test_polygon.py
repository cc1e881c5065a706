import json

import pytest

from grader.grade import grade
from grader.tasks import Program, Rule
from problems.build import builder, verify
from problems.definition import CheckerKind, ProblemError
from tests.support import needs
from tests.support.factories import DOUBLER
from tests.support.packages import GROUP_CHECKER, POLYGON, polygon

POINTS = ("<test cmd", '<test points="5" cmd')
PERCENT = ("<judging ", '<judging treat-points-from-checker-as-percent="true" ')
CPP_CHECKER = ('files/check.py" type="python.3', 'files/check.cpp" type="cpp.g++17')
# The solution prints the exit status, and then the words, that the checker is to end with.
ECHO = """import sys
status, words = open(sys.argv[2]).read().split(" ", 1)
sys.stderr.write(words)
sys.exit(int(status))
"""
FOR_SOLUTIONS = '<stages><stage name="compile"/></stages><assets><asset name="solution"/></assets>'


def with_testset(name, tests="<test/>"):
    pattern = f"<input-path-pattern>tests/{name}%d</input-path-pattern>"
    return (
        "</judging>",
        f'<testset name="{name}">{pattern}<tests>{tests}</tests></testset></judging>',
    )


def test_missing_inputs_and_answers_are_made_and_the_solutions_do_as_tagged(opened, slot, tmp_path):
    found = verify.verify(opened(polygon()), slot, tmp_path)
    assert found.is_sound
    assert [
        (case.name, case.input.read_text(), case.answer.read_text()) for case in found.built.cases
    ] == [
        ("sample/1", "21\n", "42\n"),
        ("secret/2", "7\n", "14\n"),
        ("secret/3", "8\n", "16\n"),
    ]
    assert [(row.name, row.label, row.is_reference) for row in found.rows] == [
        ("main.py", "accepted", True),
        ("wrong.py", "wrong_answer", False),
    ]
    assert "solutions/Slow.kt is skipped: it is written in Kotlin" in found.built.omissions
    assert (found.built.time_limit_ms, found.built.memory_limit_mib) == (1500, 64)


def test_the_validator_is_told_the_group_and_may_exit_with_0(opened, slot, tmp_path):
    files = polygon(('cmd="gen 8"', 'cmd="gen 800" group="small"'))
    [finding] = [
        each for each in verify.verify(opened(files), slot, tmp_path).findings if each.is_error
    ]
    assert finding.text.startswith("the input of secret/3 is invalid")


def test_every_language_is_kept_and_the_note_follows_the_samples(opened):
    properties = {"legend": "Удвойте $n$.", "input": "Число.", "authorName": None}
    problem = opened(
        polygon() | {"statements/russian/problem-properties.json": json.dumps(properties)}
    )
    assert problem.statement.split("\n\n") == [
        "Print **twice** $n$.",
        "## Input",
        "One number.",
        "{{remainingsamples}}",
        "## Note",
        "It is even.\n",
    ]
    [russian] = problem.translations
    assert (russian.language, russian.title) == ("ru", "Вдвое")
    assert russian.statement.split("\n\n") == ["Удвойте $n$.", "## Входные данные", "Число.\n"]
    assert (problem.title, problem.editorial, problem.tags) == ("Double", "Add it.\n", ("math",))


def test_a_pdf_is_kept_where_it_is_all_there_is(opened):
    problem = opened(polygon() | {"statements/.pdf/russian/problem.pdf": "%PDF-"})
    assert [asset.name for asset in problem.assets] == ["statement/problem.ru.pdf"]


def test_a_sample_is_shown_as_the_statement_has_it(opened):
    [sample, *_] = opened(polygon() | {"statement-sections/english/example.01": "21 \r\n"}).cases
    assert (sample.shown_input, sample.shown_answer) == ("21 \n", None)


@pytest.mark.parametrize(
    ("stock", "has_source", "kind", "flags"),
    [
        ("wcmp", True, CheckerKind.TOKENS, ("case_sensitive",)),
        ("nyesno", True, CheckerKind.TOKENS, ()),
        ("rcmp6", True, CheckerKind.CUSTOM, ()),
        ("rcmp6", False, CheckerKind.TOKENS, ("float_tolerance", "1e-6")),
    ],
)
def test_a_stock_checker_is_built_in_where_that_is_the_same_or_all_there_is(
    opened, stock, has_source, kind, flags
):
    files = polygon(("<checker ", f'<checker name="std::{stock}.cpp" '))
    if not has_source:
        del files["files/check.py"]
    problem = opened(files)
    assert (problem.checker_kind, problem.cases[0].checker_flags) == (kind, flags)


@pytest.mark.parametrize(
    ("failing", "score"), [((), 100), ((21,), 0), ((7,), 0), ((8,), 80), ((9,), 50)]
)
def test_groups_score_by_their_policies_and_dependencies(solved, failing, score):
    source = f"n = int(input())\nprint(0 if n in {failing} else 2 * n)"
    assert solved(polygon(*POLYGON["groups"]), source).score == score


def test_a_sample_that_has_points_still_earns_them(solved):
    files = polygon(
        ('sample="true"', 'sample="true" points="3"'), ('"gen 7"', '"gen 7" points="4"')
    )
    assert solved(files, "print(42)").score == 3


@pytest.mark.parametrize(("source", "verdict"), [(DOUBLER, "AC"), ("print(input())", "WA")])
def test_the_checker_judges_what_the_interactor_wrote(solved, source, verdict):
    assert solved(polygon(*POLYGON["interactor"]), source).verdict == verdict


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('input-file=""', 'input-file="../input.txt"', "cannot name a file"),
        ("<judging ", '<judging run-count="2" ', "runs each solution more than once"),
        ('cmd="gen 7"', 'cmd="gen" from-file="../2"', "from-file must be a file's name"),
        ("<validators>", "<scorer/><validators>", r"totals the points \(scorer\) is not supported"),
        ("</judging>", "<script/></judging>", "in the format of PCMS2"),
        (
            '"files/limits.py"/>',
            f'"files/limits.py" for-types="python.*">{FOR_SOLUTIONS}</file>',
            "a grader that is compiled with each solution, but it is not for C",
        ),
        ('cmd="gen 7"', "", "tests/02 is missing, and no generator makes it"),
        ('cmd="gen 7"', 'cmd="other"', "the generator other is not in the package"),
        ("files/check.py", "../../check.py", "check.py cannot be used: its source is not in"),
        ('files/check.py" type="python.3', 'solutions/Slow.kt" type="kotlin', "written in Kotlin"),
        (
            '"files/limits.py"/>',
            '"g.h"><assets><asset name="solution"/></assets></file>',
            "a grader",
        ),
        (">1500<", ">soon<", "time-limit must be a number"),
        ("tests/%02d<", "tests/%s<", "has no place for a test's number"),
        ("</problem>", "", "is not valid XML"),
        ("<problem>", '<!DOCTYPE a [<!ENTITY b "c">]><problem>', "has a DOCTYPE"),
        ("<tests>", "<test-count>4</test-count><tests>", "counts 4 tests, but lists 3"),
        ("tests/%02d.a", "../../%02d.a", "is a link that leaves"),
        ("judging", "other", "is not Polygon's"),
    ],
)
def test_what_cannot_be_honoured_is_refused_by_name(opened, old, new, reason):
    with pytest.raises(ProblemError, match=reason):
        opened(polygon((old, new)))


@pytest.mark.parametrize(("policy", "score"), [("each-test", 7), ("complete-group", 3)])
def test_a_checker_that_always_gives_points_passes_the_samples(solved, policy, score):
    files = polygon(
        ('"gen 7"', '"gen 7" group="1" points="4"'),
        ('"gen 8"', '"gen 8" group="1" points="4"'),
        ("</tests>", f'</tests><groups><group name="1" points-policy="{policy}"/></groups>'),
    )
    files["files/check.py"] = """import sys
print(f"points {4 if '7' in open(sys.argv[1]).read() else 3}", file=sys.stderr)
sys.exit(7)"""
    result = solved(files, DOUBLER)
    assert (result.verdict, result.score) == ("AC", score)


def test_depending_on_some_samples_is_not_depending_on_all(solved):
    files = polygon(*POLYGON["groups"], ('"gen 8"', '"gen 8" sample="true"'))
    assert solved(files, "n = int(input())\nprint(0 if n == 8 else 2 * n)").score == 80


def test_generated_inputs_get_unix_line_ends(opened, slot, tmp_path):
    problem = opened(polygon() | {"files/gen.py": "print(5, end='\\r\\n')"})
    assert builder.complete(problem, slot, tmp_path).cases[1].input.read_bytes() == b"5\n"


def test_attachments_and_languages_that_are_not_listed_are_kept(opened):
    files = polygon(
        ("<resources>", '<attachments><file path="files/gen.py"/></attachments><resources>')
    )
    problem = opened(files | {"statement-sections/tatar/legend.tex": "Text"})
    assert [asset.name for asset in problem.assets] == ["attachments/gen.py"]
    assert [each.language for each in problem.translations] == ["tat", "ru"]


def test_another_solution_makes_the_answers_if_the_main_one_lacks_a_module(opened, slot, tmp_path):
    files = polygon(("wrong-answer", "accepted"))
    files |= {"solutions/main.py": "import ortools", "solutions/wrong.py": DOUBLER}
    found = verify.verify(opened(files), slot, tmp_path)
    assert (found.is_sound, [row.name for row in found.rows]) == (True, ["wrong.py"])


def test_all_that_polygon_writes_is_known(opened):
    binary = '<binary path="a.exe" type="exe.win32"/>'
    own_tests = '<testset><tests><test verdict="ok"/></tests></testset>'
    files = polygon(
        *POLYGON["groups"],
        ("<problem>", '<problem revision="3" short-name="a" url="https://example.com/a">'),
        ("<judging ", '<judging cpu-name="i3" cpu-speed="3600" run-count="1" '),
        ('<test cmd="gen 7"', '<test description="small" method="generated" cmd="gen 7"'),
        ('<group name="1"', '<group feedback-policy="icpc" name="1"'),
        ("</checker>", f'{binary}<copy path="check.py"/>{own_tests}</checker>'),
        ("</validator>", f"{binary}{own_tests}</validator>"),
        ("</solution>", f"{binary}</solution>"),
        ('tag="main"', 'tag="main" note="fast"'),
        ("<tags>", "<documents/><tutorials/><stresses><list/></stresses><tags>"),
        (
            "<tags>",
            '<properties><property name="tests-wellformed" value="true"/></properties><tags>',
        ),
    )
    names = """doall.sh wipe.bat check.exe tags scripts/gen-answer.sh stresses/001 files/olymp.sty
        files/tests/checker-tests/01.a solutions/main.py.desc statements/french/a.json"""
    problem = opened(files | dict.fromkeys(names.split(), "1"))
    assert (problem.doubts, problem.hides_tests) == ((), False)
    assert not [each for each in problem.omissions if "not used" in each]


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("<problem>", '<problem mode="x">', "problem.xml: mode is not known"),
        ("<tags>", "<a>" * 5000 + "</a>" * 5000 + "<tags>", "problem.xml: a is not known"),
        ("<judging ", '<judging run-cuont="2" ', "did you mean run-count?"),
        ("<tests>", "<output-limit/><tests>", "judging: testset: output-limit is not known"),
        ("<time-limit>", '<time-limit unit="s">', "time-limit: unit is not known"),
        ('name="tests"', 'name="tests" time-limit="9"', "the attribute time-limit is not"),
        ('cmd="gen 7"', 'cmd="gen 7" weight="2"', "tests: test: weight is not known"),
        ('sample="true"', 'sample="yes"', "sample: yes is not known"),
        ("complete-group", "best-test", "points-policy: best-test is not known"),
        ('<dependency group="0"', '<dependency min="1" group="0"', "dependency: min is not"),
        ('type="testlib"', 'type="ejudge"', "checker: type: ejudge is not known"),
        ("</checker>", "<args/></checker>", "checker: args is not known"),
        ("<validators>", "<strategy/><validators>", "assets: strategy is not known"),
        ("<validators>", "<checker/><validators>", "more than one assets/checker"),
        ("<tests>", "<time-limit>9</time-limit><tests>", "more than one time-limit"),
        ("<tags>", '<properties><property name="x"/></properties><tags>', "name: x is not known"),
        (*with_testset("hard"), "the testset hard would not be used"),
    ],
    ids=lambda text: text[:30],
)
def test_what_is_not_known_is_a_doubt_that_names_it(opened, old, new, named):
    [doubt] = opened(polygon(*POLYGON["groups"], (old, new))).doubts
    assert named in doubt


@pytest.mark.parametrize("name", ["tests/04", "tests/04.a", "tests/more.zip", "limits.yaml"])
def test_a_file_that_may_be_meant_for_grading_is_a_doubt(opened, name):
    [doubt] = opened(polygon() | {name: "1\n"}).doubts
    assert doubt.startswith(f"{name} would not be used")


def test_pretests_and_empty_testsets_are_no_doubt(opened):
    files = polygon(with_testset("pretests"), with_testset("spare", tests=""))
    problem = opened(files | {"tests/pretests1": "1\n"})
    assert (problem.doubts, len(problem.cases)) == ((), 3)
    assert "the testset pretests is not used" in problem.omissions


@pytest.mark.parametrize("policy", ["none", "points"])
def test_a_group_that_gives_no_feedback_on_tests_hides_them(opened, policy):
    hidden = ('<group name="1"', f'<group feedback-policy="{policy}" name="1"')
    assert opened(polygon(*POLYGON["groups"], hidden)).hides_tests


@pytest.mark.parametrize(
    ("changes", "said", "outcome"),
    [
        ([], "0 partially correct (0)", ("WA", 0)),
        ([], "50 partially correct (50)", ("WA", 0)),
        ([], "100 partially correct (100)", ("AC", 100)),
        ([POINTS], "0 partially correct (0)", ("WA", 0)),
        ([POINTS], "50 partially correct (50)", ("AC", 5)),
        ([POINTS], "7 points 3", ("AC", 9)),
        ([POINTS, PERCENT], "7 points 8", ("AC", 0.8)),
        ([PERCENT], "7 points 100", ("AC", 100)),
    ],
)
def test_partial_credit_is_a_part_of_the_tests_points(solved, changes, said, outcome):
    result = solved(polygon(*changes) | {"files/check.py": ECHO}, f"print({said!r})")
    assert (result.verdict, result.score) == outcome


def test_the_partial_credit_of_an_interactor_outlasts_the_checker(solved):
    files = polygon(POINTS, *POLYGON["interactor"])
    files["files/talk.py"] += "\nsys.stderr.write('partially correct (30)')\nsys.exit(30)"
    assert solved(files, DOUBLER).score == 3
    assert solved(files, "print(input())").score == 0


@pytest.mark.parametrize(
    ("code", "rule", "is_doubted"),
    [
        ('quitp(score, "ok");', Rule.MIN, True),
        ('quitf(_points, "%d", score);', Rule.MIN, True),
        ('cerr << "points " << score; return 7;', Rule.MIN, True),
        ('puts("//"); quitp (1);', Rule.MIN, True),
        ('quitf(_pc(50), "half");', Rule.MIN, False),
        ('quitf(_wa, "points %d and %d are equal", _points[0], j);', Rule.ALL, False),
        ("// quitp(1);\n/* quitf(_pc(1),\n 0); */", Rule.ALL, False),
    ],
)
def test_a_checker_that_gives_points_needs_tests_that_have_some(opened, code, rule, is_doubted):
    header = ("<resources>", '<resources><file path="files/testlib.h"/>')
    files = {
        "files/check.cpp": f'#include "testlib.h"\n{code}',
        "files/testlib.h": '#define _TESTLIB_H_\nvoid quitp(int); auto flag = "--group";',
    }
    scored = opened(polygon(CPP_CHECKER, header, *POLYGON["groups"]) | files)
    assert (scored.groups[0].rule, scored.doubts, scored.cases[1].checker_flags) == (rule, (), ())
    doubts = opened(polygon(CPP_CHECKER, header) | files).doubts
    assert [each.split(",")[0] for each in doubts] == ["check.cpp gives points"] * is_doubted
    assert not opened(polygon(CPP_CHECKER, header, PERCENT) | files).doubts


@pytest.mark.parametrize("more", [[], POLYGON["interactor"]], ids=["batch", "interactive"])
def test_a_checker_that_asks_is_told_the_group(solved, more):
    files = polygon(*POLYGON["groups"], *more) | {"files/check.py": GROUP_CHECKER}
    files["files/talk.py"] += "\nassert len(sys.argv) == 4"
    assert solved(files, DOUBLER).score == 100


@pytest.mark.parametrize("call", ["checker.group()", "checker.testset()", "getGroup()"])
def test_testlibs_ways_to_ask_for_the_group_are_known(opened, call):
    problem = opened(polygon(CPP_CHECKER, *POLYGON["groups"]) | {"files/check.cpp": f"f({call});"})
    assert problem.cases[1].checker_flags == ("--testset", "tests", "--group", "1")


def test_a_generator_may_write_several_tests(opened, slot, tmp_path):
    files = polygon(('"gen 7"', '"gen 5" from-file="2"'), ('"gen 8"', '"gen 5" from-file="3"'))
    files["files/gen.py"] = "for name in '2', '003': print(int(name) * 5, file=open(name, 'w'))"
    cases = builder.complete(opened(files), slot, tmp_path).cases
    assert [case.answer.read_text() for case in cases] == ["42\n", "20\n", "30\n"]


def test_an_input_that_is_made_here_gets_its_answer_here(solved, opened):
    stale = {"tests/02.a": "1000\n"}
    assert solved(polygon() | stale, DOUBLER).verdict == "AC"
    unsolved = opened(polygon(('tag="main"', 'tag="do-not-run"')) | stale)
    assert unsolved.cases[1].answer.read_text() == "1000\n"
    assert unsolved.assumptions[0].startswith("the package's answers fit")


def test_a_tool_gets_the_data_that_it_names_and_a_solution_does_not(opened, slot, tmp_path):
    files = polygon(("<resources>", '<resources><file path="files/seed.txt"/>'))
    files |= {"files/seed.txt": "33", "files/gen.py": "print(open('seed.txt').read())"}
    built = builder.complete(opened(files | {"solutions/wrong.py": "'seed.txt'"}), slot, tmp_path)
    assert built.cases[1].input.read_text() == "33\n"
    assert [each.program.files for each in built.solvers] == [(), ()]


def test_a_resource_is_compiled_with_the_tool_that_it_is_for(opened):
    linked = '<file path="files/{}" for-types="{}"><assets><asset name="checker"/></assets></file>'
    resources = linked.format("lib.cpp", "c.*;cpp.*") + linked.format("Lib.kt", "kotlin*")
    files = dict.fromkeys(("files/check.cpp", "files/lib.cpp", "files/Lib.kt"), "int a;")
    problem = opened(polygon(CPP_CHECKER, ("<resources>", f"<resources>{resources}")) | files)
    assert problem.tools[0].program.files == (("lib.cpp", "int a;"),)


def test_a_checker_is_read_from_its_copy_if_that_is_all_there_is(opened):
    files = polygon(("</checker>", '<copy path="check.py"/></checker>'))
    files["check.py"] = files.pop("files/check.py")
    assert opened(files).tools[0].program.source.strip() == files["check.py"]


def test_a_grader_is_compiled_with_each_solution(opened, solved):
    listed = "".join(
        f'<file path="files/{name}" for-types="cpp.*">{FOR_SOLUTIONS}</file>'
        for name in ("grader.cpp", "twice.h")
    )
    files = polygon(
        ("<resources>", f"<resources>{listed}"), ('main.py" type="python.3', 'a.cpp" type="cpp.g++')
    ) | {
        "files/twice.h": "int twice(int);",
        "files/grader.cpp": '#include <stdio.h>\n#include "twice.h"\n'
        'int main() { int n; scanf("%d", &n); printf("%d\\n", twice(n)); }',
        "solutions/a.cpp": '#include "twice.h"\nint twice(int n) { return n + n; }',
    }
    problem = opened(files)
    assert problem.solution_languages == ("cpp",)
    assert "solutions/wrong.py is skipped: the grader is only for C++" in problem.omissions
    assert solved(files, files["solutions/a.cpp"], needs.language("cpp")).verdict == "AC"


@pytest.mark.parametrize(
    ("tag", "code", "label"),
    [
        ('"rejected">', "", "rejected"),
        ('"rejected">', "quitp(1);", "partially_accepted"),
        (
            '"accepted"><extra-tags><extra-tag group="1" tag="accepted"/></extra-tags>',
            "",
            "accepted",
        ),
        ('"accepted"><extra-tags><extra-tag group="1" tag="rejected"/></extra-tags>', "", "unsure"),
    ],
)
def test_a_label_allows_for_partial_credit_and_for_tags_on_groups(opened, tag, code, label):
    files = polygon(CPP_CHECKER, ('"wrong-answer">', tag)) | {"files/check.cpp": f"int a; {code}"}
    assert opened(files).solvers[0].label == label


def test_named_files_are_graded_with(opened, slot, tmp_path):
    named = ('input-file=""', 'input-file="in.txt"'), ('output-file=""', 'output-file="out.txt"')
    task = builder.task_of(builder.complete(opened(polygon(*named)), slot, tmp_path))
    source = "print(int(open('in.txt').read()) * 2, file=open('out.txt', 'w'))"
    assert grade(slot, task, Program("python", source)).verdict == "AC"
