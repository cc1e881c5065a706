"""A folder that holds just tests."""

import pytest

from problems.build import answer_faults
from problems.definition import ProblemError
from problems.packages.finder import find_packages, find_problems, open_problem
from tests.support.factories import DOUBLER, MINIMAL, under, write_files, zipped

TESTS = {"1.in": "21\n", "1.out": "42\n", "2.in": "1\n", "2.out": "2\n"}


@pytest.mark.parametrize(
    ("given", "answer"),
    [
        ("{}.in", "{}.out"),
        ("{}.in", "{}.ans"),
        ("test{}.IN", "test{}.OK"),
        ("0{}", "0{}.a"),
        ("input{}.txt", "output{}.txt"),
        ("input/input{}.txt", "output/output{}.txt"),
        ("in/{}.txt", "out/{}.txt"),
        ("tests/{}/input.txt", "tests/{}/output.txt"),
        ("double.in.{}", "double.out.{}"),
        ("subtask{0}/{0}.in", "subtask{0}/{0}.out"),
    ],
)
def test_the_usual_pairings_are_graded(solved, given, answer):
    files = {given.format(n): f"{n}\n" for n in (1, 2)}
    files |= {answer.format(n): f"{2 * n}\n" for n in (1, 2)}
    right, wrong = solved(files, DOUBLER), solved(files, "print(2)")
    assert (right.verdict, len(right.tests), wrong.verdict) == ("AC", 2, "WA")


def test_its_limits_are_stated_as_assumed_unless_it_has_one(opened):
    assert opened(TESTS).assumptions[0] == "the time limit is 2 s, as none is stated"
    problem = opened(TESTS | {".timelimit": "0.5"})
    assert problem.time_limit_ms == 500
    assert problem.assumptions == ("the memory limit is 256 MiB, as none is stated",)


def test_tests_are_in_natural_order_with_samples_first(opened):
    files = {f"{name}.{end}": "1" for name in ("10", "9", "sample1") for end in ("in", "out")}
    assert [case.name for case in opened(files).cases] == ["sample1", "9", "10"]


def test_solutions_and_notes_may_lie_among_the_tests(opened):
    idle = ("pyproject.toml", "week1.txt", "venv/pyvenv.cfg", "venv/lib/output.txt")
    files = {"mine.py": DOUBLER, "a.out": b"\x7fELF", "README.md": "Double it."}
    problem = opened(TESTS | files | dict.fromkeys(idle, ""))
    assert (problem.doubts, problem.statement) == ((), "Double it.")


@pytest.mark.parametrize(
    ("files", "doubt"),
    [
        ({"3.in": "1"}, "3.in would not be used: an input with no answer"),
        ({"3.out": "1"}, "3.out would not be used: an answer with no input"),
        ({"checker.cpp": ""}, "checker.cpp would not be used, but may be a checker"),
        ({"3.txt": "1", "3.mine": "2", "1.log": ""}, "3.mine, 3.txt would not be used: its name"),
        ({"cairn.yaml": "generate: {secret/a: 5}"}, "generate would not be used"),
        ({"config.yaml": ""}, "config.yaml would not be used, but may be settings"),
    ],
)
def test_what_would_be_passed_over_is_doubted(opened, files, doubt):
    assert [doubt in each for each in opened(TESTS | files).doubts] == [True]


def test_its_comparison_can_be_chosen(solved):
    files = {"1.in": "", "1.out": "  *\n ***\n", "cairn.yaml": "comparison: layout"}
    assert solved(files, "print('  *  ')\nprint(' *** ')").verdict == "AC"
    assert solved(files, "print('*')\nprint('***')").verdict == "WA"


def test_folders_of_tests_side_by_side_are_problems_of_their_own(tmp_path):
    folder = write_files(tmp_path / "cup", under("apples", TESTS) | under("pears", TESTS))
    assert [each.name for each in find_problems(str(folder), tmp_path)] == ["apples", "pears"]


@pytest.mark.parametrize(
    "files",
    [
        under("basic", TESTS) | under("edge_cases", TESTS),
        under("apples", TESTS) | under("pears", TESTS) | {".timelimit": "1"},
        TESTS | {"-1.in": "-1", "-1.out": "-2", "-2.in": "-2", "-2.out": "-4"},
        under("data/sample", TESTS) | under("data/secret", TESTS),
    ],
    ids=["usual names", "settings above", "negative numbers", "as a package's data"],
)
def test_all_the_tests_of_one_problem_are_graded(solved, files):
    assert len(solved(files, DOUBLER).tests) == 4


def test_what_lies_beside_the_only_folder_of_tests_counts(opened):
    files = under("drawings", TESTS)
    assert "checker.cpp would not be used" in opened(files | {"checker.cpp": ""}).doubts[0]
    assert opened(files | {"cairn.yaml": "comparison: layout"}).checker_kind == "layout"


def test_a_link_to_tests_that_would_be_missed_is_doubted(opened, tmp_path):
    folder = write_files(tmp_path / "p", under("small", TESTS))
    (folder / "large").symlink_to("small")
    (folder / "more").symlink_to(write_files(tmp_path / "elsewhere", TESTS))
    assert [each.partition(",")[0] for each in opened({}).doubts] == ["more is a link to a folder"]


def test_a_second_answer_is_named(opened):
    problem = opened(TESTS | {"1.ans": "41\n"})
    assert "1.out would not be used: a second answer" in problem.assumptions


def test_inputs_that_all_lack_answers_are_named(opened):
    with pytest.raises(ProblemError, match=r"no answer was found for 1\.in"):
        opened({"1.in": "1", "1.wanted": "2"})


def test_bare_tests_among_real_packages_are_named_and_passed_over(tmp_path):
    folder = write_files(tmp_path / "cup", under("real", MINIMAL) | under("raw", TESTS))
    real, raw = find_packages(folder, "cup", tmp_path)
    assert (real.fault, raw.is_stray, "give it by itself" in raw.fault) == ("", True, True)


def test_names_in_a_zip_from_a_chinese_windows_are_readable(tmp_path):
    name = "第一组测试数据"
    stand_in = "x" * len(name.encode("gbk"))
    content = zipped({f"{stand_in}1.in": "21", f"{stand_in}1.out": "42"})
    (tmp_path / "p.zip").write_bytes(content.replace(stand_in.encode(), name.encode("gbk")))
    assert open_problem(str(tmp_path / "p.zip"), tmp_path).cases[0].name == f"{name}1"


@pytest.mark.parametrize(
    ("files", "given", "cause"),
    [
        ({"p/task.yaml": "name: a", **under("p", TESTS)}, "p", "a CMS task"),
        ({"p.xml": "<html></html>".encode("utf-16")}, "p.xml", "an XML or HTML file of <html>"),
        ({"p.txt": "words"}, "p.txt", "neither a folder nor a zip"),
    ],
)
def test_another_judges_format_is_refused_by_its_name(tmp_path, files, given, cause):
    with pytest.raises(ProblemError, match=cause):
        open_problem(str(write_files(tmp_path, files) / given), tmp_path)


@pytest.mark.parametrize(
    ("given", "remark"),
    [
        ("21\n\n", "1.in ends in a blank line"),
        ("21 \r\n", "1.in has a line that ends in a space"),
        ("\n21\n", "1.in starts with a blank line"),
        ("", "1.in is empty, unlike other inputs"),
        ("2\n\n1\n", "the memory limit"),
    ],
)
def test_stray_space_in_an_input_is_kept_and_named(opened, slot, tmp_path, given, remark):
    built = answer_faults.gradable(opened(TESTS | {"1.in": given}), slot, tmp_path)
    assert built.cases[0].input.read_text() == given.replace("\r", "")
    assert built.assumptions[-1].startswith(remark)
