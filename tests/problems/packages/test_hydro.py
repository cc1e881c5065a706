import pytest

from problems.definition import ProblemError
from tests.support.banks import PNG
from tests.support.factories import DOUBLER, under

TESTS = {
    f"a{n}.{end}": f"{n * times}\n" for n in (1, 2, 3) for end, times in (("in", 1), ("out", 2))
}
SUBTASKS = """subtasks:
- {id: 1, score: 20, cases: [{input: a1.in, output: a1.out}, {input: a2.in, output: a2.out}]}
- {id: 2, score: 30, if: [1], cases: [{input: a3.in, output: a3.out}]}
- id: 3
  type: sum
  cases: [{input: a1.in, output: a1.out, score: 10}, {input: a3.in, output: a3.out}]
"""


def export(config="", data=TESTS, **more):
    files = {"problem.yaml": "pid: P1\ntitle: 加倍\nnSubmit: 3", "problem_zh.md": "加倍。"}
    return under("7", files | under("testdata", {"config.yaml": config, **data}) | more)


def wrong_on(n):
    return f"n = int(input())\nprint(2 * n + (n == {n}))"


def test_subtasks_score_by_their_types_and_dependencies(solved):
    assert [solved(export(SUBTASKS), wrong_on(n)).score for n in (0, 1, 3)] == [100, 40, 30]


def test_tests_are_found_and_scored_by_their_names(opened):
    read = opened(export("time: 1500ms\nmemory: 1g"))
    assert (read.slug, read.time_limit_ms, read.memory_limit_mib) == ("jia-bei", 1500, 1024)
    assert ([each.points for each in read.cases], read.doubts) == ([33, 33, 34], ())


def test_names_give_subtasks_and_a_lone_input_is_a_doubt(opened):
    names = "x2-10.in x2-10.ans x2-9.in x2-9.out input1-1.txt output1-1.txt x3-1.in"
    read = opened(export(data={name: name for name in names.split()}))
    assert [(each.group, each.answer.read_text()) for each in read.cases] == [
        ("subtask 1", "output1-1.txt"),
        ("subtask 2", "x2-9.out"),
        ("subtask 2", "x2-10.ans"),
    ]
    assert [(each.points, each.rule) for each in read.groups] == [(50, "all")] * 2
    assert "x3-1.in would not be used" in read.doubts[0]


@pytest.mark.parametrize(
    ("config", "doubt"),
    [
        (SUBTASKS.replace("score: 10", "time: 3s"), "time limits from 1000 to 3000 ms"),
        ("time_limit_rate: {py.py3: 3, kotlin: 2}", "gives py.py3 a limit of its own"),
        ("filname: a", "did you mean filename?"),
    ],
)
def test_doubts(opened, config, doubt):
    (only,) = opened(export(config)).doubts
    assert doubt in only


def test_a_filename_names_the_input_and_output_files(solved):
    source = "print(2 * int(open('twice.in').read()), file=open('twice.out', 'w'))"
    assert solved(export("filename: twice"), source).verdict == "AC"


def test_only_the_strict_comparison_minds_space_at_a_lines_end(solved):
    def verdict(kind, end):
        source = f"print(2 * int(input()), end={end!r})"
        return solved(export(f"checker_type: {kind}"), source).verdict

    assert [verdict("default", " "), verdict("strict", " "), verdict("strict", "")] == [
        "AC",
        "WA",
        "AC",
    ]


@pytest.mark.parametrize(("kind", "output"), [("testlib", 2), ("hustoj", 3), ("qduoj", 2)])
def test_a_checker_gets_its_files_in_its_own_order(solved, kind, output):
    checker = f"import sys\nsys.exit(2 * (open(sys.argv[{output}]).read() != 'yes\\n'))"
    files = export(f"checker_type: {kind}\nchecker: c.py", TESTS | {"c.py": checker})
    assert [solved(files, x).verdict for x in ("print('yes')", DOUBLER)] == ["AC", "WA"]


def test_an_interactor_talks_to_the_solution(solved):
    interactor = """import sys
print(n := int(open(sys.argv[1]).read()), flush=True)
sys.exit(int(input()) != 2 * n)"""
    files = export("type: interactive\ninteractor: i.py", TESTS | {"i.py": interactor})
    assert solved(files, wrong_on(3)).score == 66


def test_one_testlib_serves_a_whole_export(opened):
    config = "checker_type: testlib\nchecker: {file: c.cc, lang: auto}"
    files = export(config, TESTS | {"c.cc": "#include <testlib.h>"})
    with pytest.raises(ProblemError, match=r"c\.cc needs testlib\.h"):
        opened(files)
    (checker,) = opened(files | {"testlib.h": "// own\n"}).tools
    assert dict(checker.program.files) == {"testlib.h": "// own\n"}


def test_statements_keep_their_languages_files_and_samples(opened):
    samples = "```input1\n2\n```\n\n```output1\n4\n```\n```input2\n9\n```\n```output2\n...\n```\n"
    more = {
        "problem_en.md": f"![](file://map.png?type=additional_file)\n\n{samples}",
        "problem_fr.md": "@[pdf](file://fr.pdf)\n",
    } | under("additional_file", {"map.png": PNG, "fr.pdf": "%PDF-", "more.zip": "PK"})
    read = opened(export(**more))
    assert [each.language for each in read.statements] == ["en", "fr", "zh"]
    picture, *others = (each.name for each in read.assets)
    assert others == ["statement/problem.fr.pdf", "attachments/more.zip"]
    assert f"![]({picture.removeprefix('statement/')})" in read.statement
    assert [each.input.read_text() for each in read.cases if each.is_sample] == ["2\n"]
    assert read.statement.count("{{nextsample}}") == 1
    assert "**Sample 2: Output**\n\n```\n...\n```" in read.statement


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ("type: remote_judge", "another site judges it"),
        ("type: objective", "asks for no program"),
        ("checker_type: lemon", "checker_type lemon"),
        ("checker_type: testlib\nchecker: c.cc", "gives points"),
        (SUBTASKS.replace("sum", "max"), "best case"),
        (SUBTASKS.replace("a2.in", "a9.in"), "a9.in, which is not in testdata"),
        ("langs: [kotlin]", "only in kotlin"),
        ("multi_pass: 2", "more than once"),
        ("filename: ../a", "cannot name a file"),
    ],
)
def test_what_would_be_graded_differently_is_refused(opened, config, cause):
    with pytest.raises(ProblemError, match=cause):
        opened(export(config, TESTS | {"c.cc": "int main() { quitp(0.5); }"}))
