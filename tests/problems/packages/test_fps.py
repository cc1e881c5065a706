import pytest

from grader.languages.catalog import LANGUAGES
from problems.definition import ProblemError
from problems.statements.document import html_of
from tests.support.banks import PNG, code, encoded, fps, item
from tests.support.factories import DOUBLER

# Both accept any number from the answer up, and reject with a status other than 1.
JUDGES = {
    "Python": """import sys
answer, output = (int(open(name).read()) for name in sys.argv[2:4])
sys.exit(0 if output >= answer else 3)""",
    "C": """#include <stdio.h>
int main(int count, char **names) {
    int answer, output;
    fscanf(fopen(names[2], "r"), "%d", &answer);
    fscanf(fopen(names[3], "r"), "%d", &output);
    return output >= answer ? 0 : -1;
}""",
}


def bank(**fields):
    return {"bank.xml": fps(item(**fields))}


def test_tests_pair_by_name_and_limits_have_units(opened):
    more = (
        '<time_limit unit="ms">500</time_limit><memory_limit unit="kb">65536</memory_limit>'
        '<test_input name="a">3</test_input><test_input name="b">4</test_input>'
        '<test_output name="b">8</test_output><test_output name="a">6</test_output>'
    )
    read = opened(bank(more=more, time_limit=None, memory_limit=None))
    assert (read.time_limit_ms, read.memory_limit_mib, read.doubts) == (500, 64, ())
    pairs = [(x.is_sample, int(x.input.read_text()), int(x.answer.read_text())) for x in read.cases]
    assert pairs == [(True, 1, 2), (False, 21, 42), (False, 3, 6), (False, 4, 8)]


@pytest.mark.parametrize("language", JUDGES)
def test_a_special_judge_is_called_as_hustoj_calls_it(solved, language):
    files = bank(more=code("spj", language, JUDGES[language]))
    assert [solved(files, f"print({n})").verdict for n in (50, 5)] == ["AC", "WA"]


def test_a_language_whose_solutions_are_wrapped_is_left_out(opened):
    more = code("append", "C++", "int main() {}") + code("prepend", "Python", "# coding=utf-8")
    for language, source in {"C++": "int f();", "Python": DOUBLER, "Kotlin": "class A {}"}.items():
        more += code("solution", language, source)
    read = opened(bank(more=more + code("template", "Python", "n = int(input())")))
    assert set(read.solution_languages) == set(LANGUAGES) - {"cpp"}
    assert [each.program.language for each in read.solvers] == ["python"]
    assert (read.starter, len(read.omissions)) == ("n = int(input())", 2)


def test_a_statement_shows_its_pictures_and_each_formula_once(opened):
    formula = (
        '<span class="katex"><span><annotation encoding="application/x-tex">n^2</annotation></span>'
        '<span class="katex-html">drawn</span></span>'
    )
    read = opened(
        bank(
            description=f'<p>{formula}</p>\n\n    <img src="/upload/a.php?n=1&amp;m=2">',
            input=f"<img src='data:image/png;base64,{encoded(PNG + b'2')}'>",
            output="<p><br></p>",
            hint="<span class='md'>\n### Think\n</span>",
            more=f"<img><src>/upload/a.php?n=1&amp;m=2</src><base64>{encoded(PNG)}</base64></img>",
        )
    )
    page = html_of(read.statement, "/statement/")
    assert [f'src="/{each.name}"' in page for each in read.assets] == [True, True]
    assert (page.count("<math"), "drawn" in page, "Output" in page) == (1, False, False)
    assert "Think</h3>" in page


def test_a_lone_sample_and_a_repeated_limit_are_doubts(opened):
    assert "no tests but its sample" in opened(bank(test_input=None, test_output=None)).doubts[0]
    assert "more than one time_limit" in opened(bank(more="<time_limit>9</time_limit>")).doubts[0]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"remote_oj": "poj", "test_input": None, "test_output": None}, "another site judges it"),
        ({"test_output": None}, "1 of test_input and 0 of test_output"),
        ({"more": code("append", "Python", "main()")}, "around each Python solution"),
        ({"more": code("spj", "Pascal", "begin end.")}, "written in Pascal"),
        ({"more": code("tpj", "C++", '#include "testlib.h"')}, "needs testlib.h"),
        ({"more": code("solution", "SQL(sqlite3)", "select 1")}, "asks for SQL"),
    ],
)
def test_what_would_be_graded_differently_is_refused(opened, fields, cause):
    with pytest.raises(ProblemError, match=cause):
        opened(bank(**fields))
