import pytest

from grader.compiler import prepare
from grader.tasks import Program
from grader.tracing.steps import trace
from problems.build import builder
from tests.support import needs

GREETER = 'name = input("Your name: ")\nprint("Hello,", name)\n'
PLAIN = 'print("Hello,", input())\n'
BY_HAND = """import sys
print("Your name: ", end="")
print("Hello,", sys.stdin.readline().strip())
"""


def output_of(problem, source, language="python"):
    return problem.grade(source, needs.language(language)).tests[0].output


@pytest.mark.parametrize("language", ["python", "pypy"])
@pytest.mark.parametrize(
    ("settings", "output"),
    [
        ("", "Your name: Hello, Ada\n"),
        ("prompts: output", "Your name: Hello, Ada\n"),
        ("prompts: ignore", "Hello, Ada\n"),
        ("prompts: echo", "Your name: Ada\nHello, Ada\n"),
    ],
)
def test_what_becomes_of_a_prompt(program, settings, output, language):
    assert output_of(program(PLAIN, ["Ada"], settings), GREETER, language) == output


def test_a_dialogue_is_the_same_however_the_line_is_read(program):
    problem = program(GREETER, ["Ada\nunread"], "prompts: echo")
    assert problem.built.cases[0].answer.read_text() == "Your name: Ada\nHello, Ada\n"
    assert [problem.verdicts(each) for each in (BY_HAND, PLAIN)] == ["AC", "WA"]
    assert (
        "only in Python"
        in problem.grade("int main() {}", needs.language("c")).compile_error.message
    )


def test_an_ignored_prompt_leaves_input_as_it_was(program):
    problem = program(PLAIN, ["Ada"], "prompts: ignore")
    in_a_class = "class A:\n    read = input\nprint('Hello,', A().read())"
    assert problem.verdicts(in_a_class) == "AC"
    (failed,) = problem.grade("input('a')\ninput('b')").tests
    assert str(failed.ending.exception) == "EOFError on line 2"
    assert failed.stderr.count("File ") == 1


def test_the_next_problem_gets_its_prompts_back(program):
    assert program(PLAIN, ["Ada"], "prompts: ignore").verdicts(GREETER) == "AC"
    assert program(PLAIN, ["Ada"]).verdicts(GREETER) == "WA"


def test_a_function_has_a_dialogue_too(exercise):
    source = "def ask():\n    print(int(input('n? ')) + 1)\n"
    problem = exercise(source, ["ask()\n# stdin\n4"], "compare: printed\nprompts: echo")
    assert problem.built.cases[0].answer.read_text() == "n? 4\n5\n"


def test_stepping_shows_the_dialogue(program, slot):
    task = builder.task_of(program(GREETER, ["Ada"], "prompts: echo").built)
    steps = trace(slot, task.as_run(Program("python", GREETER)), b"Ada\nmore\n", task.limits)
    assert steps.output == "Your name: Ada\nHello, Ada\n"
    assert steps.steps[-1].read_bytes == len("Ada\n")


def test_a_checker_keeps_its_prompts(slot):
    assert prepare(slot, Program("python", GREETER)).command.environment == ()
