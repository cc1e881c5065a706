import pytest

from problems.definition import ProblemError
from problems.statements.document import html_of
from tests.support.banks import PNG, TWICE, attached, check, question, quiz

ECHOING = """plain = input
def input(prompt=""):
    typed = plain(prompt)
    print(typed)
    return typed
{{STUDENT_ANSWER}}
{{ TEST.testcode }}"""
ASKS = "print(2 * int(input('n? ')))"


def bank(*arguments, **fields):
    return {"bank.xml": quiz(question(*arguments, **fields))}


def test_marks_are_weights_unless_it_is_all_or_nothing(solved):
    tests = [
        check("print(twice(2))", "4  \n\n", mark=3),
        check("print(twice(3))", "6", mark=1),
        check("print(twice(9))", "never", testtype=1),
    ]
    square = "def twice(n): return n * n"
    assert solved(bank(tests=tests, allornothing=0, precheck=3), square).score == 75
    assert solved(bank(tests=tests, allornothing=1, precheck=3), square).score == 0


def test_space_within_a_line_counts(solved):
    files = bank(tests=[check(stdin="1", expected="a  b")], answer="")
    assert [solved(files, f"print({x!r})").verdict for x in ("a  b ", "a b")] == ["AC", "WA"]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, "n? 4"),
        ({"coderunnertype": "python3_w_input"}, "n? 2\n4"),
        ({"template": ECHOING}, "n? 2\n4"),
    ],
)
def test_input_echoes_as_the_type_or_a_stock_template_says(solved, fields, expected):
    for call, source in (("", ASKS), ("ask()", f"def ask(): {ASKS}")):
        files = bank(tests=[check(call, expected, stdin="2")], answer=source, **fields)
        assert solved(files, source).verdict == "AC"


def test_support_files_reach_the_tests_and_hidden_ones_are_not_public(opened, solved):
    tests = [
        check("print(size('secret-a.txt'))", "5", display="HIDE"),
        check("print(size('a.txt'))", "2", useasexample=1),
        check("open('new', 'w').write('abc')\nprint(size('new'))", "3"),
        attached("a.txt", "ab"),
        attached("secret-a.txt", "abcde"),
        attached("helper.py", "def read(name): return open(name).read()"),
    ]
    source = "from helper import read\ndef size(name): return len(read(name))"
    read = opened(files := bank(tests=tests, answer=source))
    assert (read.hides_tests, [name for name, _ in read.data_files]) == (True, ["a.txt"])
    assert [(x.is_sample, len(x.files)) for x in read.cases] == [(True, 0), (False, 1), (False, 1)]
    assert solved(files, source).verdict == "AC"


@pytest.mark.parametrize(
    ("display", "hides"), [("SHOW", False), ("HIDE_IF_SUCCEED", False), ("HIDE_IF_FAIL", True)]
)
def test_tests_are_hidden_if_moodle_would_hide_a_failed_one(opened, display, hides):
    assert opened(bank(tests=[check("twice(1)", display=display)])).hides_tests == hides


def test_texts_and_limits_are_kept(opened):
    text = '<p>See</p>\n\n<img src="@@PLUGINFILE@@/my%20map.png?time=1">'
    fields = {"answerpreload": "def twice(n):\n", "cputimelimitsecs": 2, "memlimitmb": 300}
    read = opened(bank(text=text, shown=attached("my map.png", PNG), **fields))
    assert (read.starter, read.time_limit_ms, read.memory_limit_mib) == tuple(
        (fields | {"cputimelimitsecs": 2000}).values()
    )
    (picture,) = read.assets
    assert picture.file.read_bytes() == PNG
    assert f'src="/{picture.name}"' in html_of(read.statement, "/statement/")
    assert read.doubts == ()
    assert "did you mean grader?" in opened(bank(gradr="RegexGrader")).doubts[0]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"kind": "multichoice"}, "not a CodeRunner question"),
        ({"prototypetype": 2}, "is the prototype"),
        ({"coderunnertype": "c_function"}, "'c_function' is not for Python 3"),
        ({"coderunnertype": "python3_linted"}, "needs a Twig template of its own"),
        ({"template": f"import math\n{ECHOING}"}, "has a Twig template of its own"),
        ({"grader": "RegexGrader"}, "the grader RegexGrader"),
        ({"twigall": 1, "tests": [check("twice({{ n }})")]}, "Twig fills in"),
        ({"uiplugin": "table"}, "the editor 'table'"),
        ({"attachmentsrequired": 1}, "attached files"),
        ({"tests": [check("print(len(__student_answer__))")]}, "reads the solution's source"),
        ({"tests": [check("twice(1)"), check(expected="2")]}, "both run the solution"),
        ({"answer": f"{TWICE}def main(): print(1)\nmain()"}, "both run the solution"),
    ],
)
def test_what_would_be_graded_differently_is_refused(opened, fields, cause):
    with pytest.raises(ProblemError, match=cause):
        opened(bank(**fields))
