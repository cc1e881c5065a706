import json

import pytest

from tests.support.factories import DOUBLER, FIXTURES, MINIMAL, under, write_files
from tests.support.site import BARE_MACHINE, assert_refused, cairn, library_solution


def test_files_are_graded_in_order_with_no_database(tmp_path):
    files = {"right.py": library_solution("stones"), "wrong.py": "print(9)", "broken.py": "\nif"}
    write_files(tmp_path, files | {"empty.py": ""})
    done = cairn("grade", "stones", *files, "empty.py", "--json", cwd=tmp_path, CAIRN_DATA="unused")
    right, wrong, broken, empty = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, done.stderr) == (1, "")
    assert (right["file"], right["verdict"], right["score"]) == ("right.py", "AC", 100)
    assert len(right["tests"]) > 20
    assert set(right["tests"][0]) == {"name", "verdict", "cpu_ms", "memory_kib"}
    assert [(test["name"], test["verdict"]) for test in wrong["tests"]] == [("sample/1", "WA")]
    assert (broken["verdict"], broken["explanation"][:7]) == ("CE", "Line 2:")
    assert (empty["verdict"], empty["explanation"]) == ("CE", "The source is empty.")
    assert not (tmp_path / "unused").exists()


def test_all_accepted_is_status_0_and_needs_only_python():
    solution = FIXTURES / "idioms/submissions/accepted/plain.py"
    done = cairn("grade", FIXTURES / "idioms", solution, **BARE_MACHINE)
    assert done.returncode == 0
    assert "AC Accepted, 3 of 3 tests" in done.stdout


def test_a_wrong_answer_is_shown_and_cannot_drive_the_terminal(tmp_path):
    write_files(tmp_path, {"a.py": "print('\\x1b[2J[bold]7')"})
    lines = cairn("grade", "stones", tmp_path / "a.py").stdout.splitlines()
    assert lines[-5:] == ["  expected", "    9", "    0", "  output", "    \\x1b[2J[bold]7"]


def test_the_time_limit_can_be_replaced(tmp_path):
    slow = f"import time\nwhile time.process_time() < 0.3: pass\n{DOUBLER}"
    files = {".timelimit": "5", "data/secret/1.in": "21", "data/secret/1.ans": "42", "a.py": slow}
    write_files(tmp_path, files)
    assert "AC" in cairn("grade", ".", "a.py", cwd=tmp_path).stdout
    assert "TLE" in cairn("grade", ".", "a.py", "--time-limit", "0.1", cwd=tmp_path).stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nowhere", "a.py"], "nowhere is not a folder, a zip or the slug of a bundled"),
        ([".", "a.py"], "not a problem package"),
        (["stones", "missing.py"], "cannot read missing.py"),
        (["stones", "A.kt"], "not in a language that Cairn runs"),
        (["stones", "a.cpp"], "C++ is not installed"),
        (["stones", "a.py", "--time-limit", "nan"], "--time-limit"),
        (["stones"], "required"),
    ],
)
def test_what_cannot_be_graded_gets_one_line(tmp_path, arguments, cause):
    write_files(tmp_path, {"a.py": "pass", "a.cpp": "int main() {}", "A.kt": "class A {}"})
    assert_refused(cairn("grade", *arguments, cwd=tmp_path, **BARE_MACHINE), cause)


def test_a_plain_folder_of_tests_is_graded_under_a_limit_that_is_stated(tmp_path):
    write_files(tmp_path, {"tests/1.in": "21\n", "tests/1.out": "42\n", "mine.py": DOUBLER})
    done = cairn("grade", "tests/", "mine.py", cwd=tmp_path)
    assert (done.returncode, "AC Accepted, 1 of 1 tests" in done.stdout) == (0, True)
    assert "the time limit is 2 s, as none is stated" in done.stderr
    assert (
        "time" not in cairn("grade", "tests", "mine.py", "--time-limit", "1", cwd=tmp_path).stderr
    )


def test_a_package_that_is_in_doubt_grades_nothing(tmp_path):
    write_files(tmp_path, MINIMAL | {"problem.yaml": "tolerance: 0.1", "a.py": DOUBLER})
    assert_refused(cairn("grade", ".", "a.py", cwd=tmp_path), "tolerance is not known")


def test_an_answer_saved_as_gbk_is_passed_and_a_lookalike_is_named(tmp_path):
    answer = "答案是正确的 恭喜你完成了这道题目"
    files = {"t/1.in": "", "t/1.out": answer.encode("gbk"), "a.py": f"print({answer!r})"}
    write_files(tmp_path, files | {"b.py": files["a.py"].replace(" ", "\\xa0")})
    done = cairn("grade", "t", "a.py", "b.py", cwd=tmp_path)
    assert "a.py: AC" in done.stdout
    assert "1.out is not UTF-8, and was read as" in done.stderr
    assert "U+00A0 no-break space is printed, and U+0020 space is expected" in done.stdout


def test_a_solution_among_its_tests_is_not_taken_for_a_checker(tmp_path):
    write_files(tmp_path, {"1.in": "21\n", "1.out": "42\n", "checkers.py": DOUBLER})
    assert cairn("grade", ".", "checkers.py", cwd=tmp_path).returncode == 0


@pytest.mark.parametrize(
    ("given", "remark"),
    [
        ("stones", "stones is the bundled problem; for the tests in that folder, give ./stones"),
        ("old", "the problem is old/p"),
        ("old/p/data", "not the checker or limits of the package"),
    ],
)
def test_it_is_said_where_another_problem_may_have_been_meant(tmp_path, given, remark):
    files = {"stones/1.in": "21\n", "stones/1.out": "42\n", "a.py": DOUBLER}
    write_files(tmp_path, files | under("old/p", MINIMAL | {".timelimit": "1"}))
    assert remark in cairn("grade", given, "a.py", cwd=tmp_path).stderr


def test_a_language_that_the_problem_forbids_is_a_compile_error(tmp_path):
    files = {"problem.yaml": "{languages: [cpp], limits: {time_limit: 1}}", "a.py": DOUBLER}
    done = cairn("grade", ".", "a.py", cwd=write_files(tmp_path, MINIMAL | files))
    assert "a.py: CE" in done.stdout
    assert "may be solved only in cpp" in done.stdout


def test_stray_space_in_the_failing_input_is_named_though_there_is_a_validator(tmp_path):
    files = {
        ".timelimit": "1",
        "data/secret/1.in": "21\r\n\r\n",
        "input_validators/v.py": "exit(42)",
        "a.py": "for line in open(0):\n    print(2 * int(line))",
    }
    done = cairn("grade", ".", "a.py", "--json", cwd=write_files(tmp_path, MINIMAL | files))
    assert (done.returncode, done.stderr.count("data/secret/1.in ends in a blank line")) == (1, 1)
