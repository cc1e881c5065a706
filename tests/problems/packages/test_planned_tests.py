"""Tests that are only in BAPCtools' generators.yaml."""

import hashlib

import pytest

from problems.build import builder
from problems.build.verify import verify
from problems.definition import ProblemError
from tests.support import needs
from tests.support.factories import DOUBLER

PACKAGE = {
    "problem.yaml": "{problem_format_version: 2025-09, limits: {time_limit: 1}, constants: {n: 9}}",
    "data/sample/1.in": "1\n",
    "data/sample/1.ans": "2\n",
    "submissions/accepted/right.py": DOUBLER,
    "generators/echo.py": "import sys\nprint(*sys.argv[1:])\n",
}
WRITER = """#include <fstream>
#include <string>
#include "seven.h"
int main(int, char** argv) {
    // As a validator that is also a generator tells which it is.
    if (std::string(argv[0]).find("/generators/") == std::string::npos) return 43;
    std::ofstream(std::string(argv[1]) + ".in") << SEVEN;
    std::ofstream(std::string(argv[1]) + ".ans") << "typed";
}
"""


def planned(secret, **files):
    others = {name.replace("__", "/").replace("_", "."): text for name, text in files.items()}
    return PACKAGE | others | {"generators/generators.yaml": f"data:\n  secret: {secret}\n"}


@pytest.fixture
def made(opened, slot, tmp_path):
    def made(files):
        built = builder.complete(opened(files), slot, tmp_path)
        assert built.doubts == ()
        return {
            case.name.removeprefix("secret/"): (case.input.read_text(), case.answer.read_text())
            for case in built.cases
            if not case.is_sample
        }

    return made


def test_passing_the_sample_alone_is_not_enough(solved):
    files = planned("{data: [big: echo.py 500]}")
    assert (solved(files, "print(2)").verdict, solved(files, DOUBLER).verdict) == ("WA", "AC")


def test_a_test_is_inline_copied_or_generated(made):
    files = planned(
        "{data: {a: {in: 3, ans: six}, b: {copy: own/b}, c: own/b.in, d: 'echo.py {{n}}'}}",
        generators__own__b_in="4\r\n",
    )
    assert made(files) == {
        "a": ("3\n", "six\n"),
        "b": ("4\n", "8\n"),
        "c": ("4\n", "8\n"),
        "d": ("9\n", "18\n"),
    }


def test_lists_are_numbered_and_counts_repeat(made):
    inner = "{data: [x: {generate: 'echo.py {count}', count: 9..=10}, '': {in: 1}]}"
    tests = made(planned(f"{{data: [one: {inner}, y: {{generate: echo.py 5, count: 7}}]}}"))
    assert list(tests)[:2] == ["04-y-1", "05-y-2"]
    assert {name: tests[name][0] for name in tests if "/" in name} == {
        "1-one/01-x-09": "9\n",
        "1-one/02-x-10": "10\n",
        "1-one/03": "1\n",
    }


def test_seeds_are_those_of_bapctools(made):
    def seed(text):
        return f"{int(hashlib.sha512(text.encode()).hexdigest(), 16) % 2**31}\n"

    rule = "{generate: 'echo.py {seed:4}', count: 2}"
    tests = made(planned(f"{{random_salt: s, data: {{a: {rule}}}}}"))
    assert [given for given, _ in tests.values()] == [
        seed("secho.py {seed:4}"),
        seed("s:1echo.py {seed:4}"),
    ]


def test_a_generator_that_crashes_is_given_further_seeds(made):
    picky = "import sys\nassert int(sys.argv[1]) % 5 == 0\nprint(sys.argv[1])"
    files = planned("{retries: 5, data: {a: 'picky.py {seed}'}}", generators__picky_py=picky)
    assert int(made(files)["a"][0]) % 5 == 0


def test_groups_include_earlier_tests_and_bring_their_settings(opened, solved):
    small = "{test_group.yaml: {max_score: 30}, data: {a: echo.py 5}}"
    large = "{test_group.yaml: {max_score: 70}, include: [small], data: {b: echo.py 500}}"
    files = planned(f"{{data: [small: {small}, large: {large}]}}")
    files["problem.yaml"] = files["problem.yaml"].replace("{", "{type: scoring, ", 1)
    names = [case.name for case in opened(files).cases[1:]]
    assert names == ["secret/1-small/a", "secret/2-large/a", "secret/2-large/b"]
    assert solved(files, "print(2 * min(int(input()), 5))").score == 30
    assert solved(files, "n = int(input())\nprint(2 * n * (n != 5))").score == 0


def test_a_python_generator_may_write_files_and_import_its_neighbour(made):
    writer = "import sys, seven\nopen(sys.argv[1] + '.in', 'w').write(seven.TEXT)\nprint('log')"
    files = planned(
        "{data: {a: 'writer.py {name}'}}",
        generators__writer_py=writer,
        generators__seven_py="TEXT = '7'",
    )
    assert made(files) == {"a": ("7\n", "14\n")}


def test_a_compiled_generator_may_write_the_answer_too(made):
    needs.language("cpp")
    files = planned(
        "{data: {a: 'writer.cpp {name}'}}",
        generators__writer_cpp=WRITER,
        generators__seven_h="#define SEVEN 7\n",
    )
    assert made(files) == {"a": ("7\n", "typed\n")}


def test_the_named_solution_makes_the_answers(made):
    files = planned(
        "{data: {a: echo.py 3, b: {generate: echo.py 4, solution: /generators/key.py}}}",
        generators__key_py="print('key', input())",
    )
    assert made(files) == {"a": ("3\n", "6\n"), "b": ("4\n", "key 4\n")}


@pytest.mark.parametrize("name", ["1-big", "07-big"])
def test_tests_that_are_there_are_not_made_again(made, name):
    files = planned("{data: [big: Gen.kt]}") | {f"data/secret/{name}.in": "8\n"}
    assert made(files) == {name: ("8\n", "16\n")}


def test_other_tests_that_are_there_do_not_stand_for_the_listed_ones(made):
    files = planned("{data: [big: echo.py 5]}") | {"data/secret/own.in": "8\n"}
    assert list(made(files)) == ["1-big", "own"]


def test_a_number_that_its_author_wrote_is_a_part_of_a_name(made):
    files = planned("{data: {n-900: {in: 900}, !!int 7: {in: 7}}}")
    files |= {"data/secret/n-1.in": "1\n", "data/secret/2.in": "2\n"}
    assert list(made(files)) == ["2", "7", "n-1", "n-900"]


def test_a_generator_gets_the_data_that_it_names(made):
    reader = "import pathlib\nprint(pathlib.Path(__file__).with_name('words.txt').read_text())"
    files = planned("{data: {a: read.py}}", generators__read_py=reader, generators__words_txt="7")
    assert made(files) == {"a": ("7\n", "14\n")}


def test_anchors_and_tests_for_validators_raise_no_doubt(made):
    plan = "small: &small {in: 3}\ndata: {secret: {data: {a: *small}}, invalid_input: {data: {}}}"
    assert made(PACKAGE | {"generators/generators.yaml": plan}) == {"a": ("3\n", "6\n")}


@pytest.mark.parametrize(
    ("secret", "cause"),
    [
        ("{data: {a: Gen.kt}}", "needs generators/Gen.kt .* written in Kotlin"),
        ("{data: {a: gone.py}}", "needs generators/gone.py .* missing"),
        ("{data: {a: ../../outside.py}}", "leaves the package"),
        ("{data: {../a: echo.py}}", "cannot be the name of a file"),
        ("{data: {a: {generate: echo.py, count: lots}}}", "count must be a number"),
        ("{data: {a: {generate: echo.py, count: 1..=99999999}}}", "for 1 to 2000 tests"),
        ("{include: [nothing]}", "nothing is no earlier test or folder"),
        ("{data: {a: 'echo.py \"'}}", "its command cannot be read"),
        ("{data: {a: {in: [1, 2]}}}", "in must be plain text"),
        ("&loop {data: {a: *loop}}", "loop is used inside what it stands for"),
        ("{data: echo.py}", "data must be a map"),
    ],
)
def test_a_plan_that_cannot_be_followed_is_refused_by_name(opened, secret, cause):
    with pytest.raises(ProblemError, match=cause):
        opened(planned(secret, generators__Gen_kt="class Gen {}"))


@pytest.mark.parametrize(
    ("secret", "doubt"),
    [
        ("{data: {a: null}}", "lists secret/a, but data/secret/a.in is missing"),
        ("{data: {a: {copy: gone}}}", "generators/gone.in is missing"),
        ("{data: {a: {in: 1, cuont: 3}}}", "cuont is not known"),
        ("{data: {a: {genrate: echo.py}}}", "genrate is not known"),
        ("{data: {a: {in: 1}, a: {in: 2}}}", "line 2: a is given again"),
        ("{}\n  secrets: {data: {a: {in: 1}}}", "data: secrets is not known"),
        ("{}\nsecret: {data: {a: {in: 1}}}", "secret would not be used; move it under data"),
        ("{}\nsoluton: /generators/key.py", "did you mean solution?"),
    ],
)
def test_a_test_that_would_be_lost_is_doubted(opened, secret, doubt):
    assert doubt in opened(planned(secret)).doubts[0]


def test_verifying_names_each_generator_that_fails_and_checks_the_rest(opened, slot, tmp_path):
    secret = "{data: {a: bad.py 1, b: bad.py 2, c: {in: 3, ans: 7}}}"
    found = verify(opened(planned(secret, generators__bad_py="1 / 0")), slot, tmp_path)
    errors = [each.text for each in found.findings if each.is_error]
    assert [each[:40] for each in errors] == [
        "the generator bad.py gets RTE for '1'. Z",
        "the generator bad.py gets RTE for '2'. Z",
        "on secret/c, accepted/right.py prints '6",
    ]
    assert (found.built, found.tests) == (None, {1: "sample/1", 4: "secret/c"})
