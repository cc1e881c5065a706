import io
from types import SimpleNamespace

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from grader.checking.comparisons import ByLineChecker, LayoutChecker, LineSetChecker, TokenChecker
from grader.feedback import mistakes, tracebacks
from grader.feedback.contrast import contrast
from grader.feedback.prompts import prompts_in
from grader.grade import grade
from grader.tasks import Limits, Program, Task, Test
from judge.submissions.evidence import gather
from tests.support.factories import grade_source, write_files

PLAIN = TokenChecker()
NO_PANDAS = "There is no module `pandas` here." + mistakes.MAY_IMPORT.format(mistakes.AS_LISTED)
PLAINLY = SimpleNamespace(
    judges_printed=False,
    files=(),
    allows_prompts=False,
    has_folder=False,
    is_dialogue=False,
    importable=None,
    barred=(),
)
EXACT = TokenChecker(case_sensitive=True, space_change_sensitive=True)


def contrasted(output, answer, checker=PLAIN):
    return contrast(io.BytesIO(output.encode()), io.BytesIO(answer.encode()), checker)


@pytest.mark.parametrize(
    ("output", "answer", "checker", "marks"),
    [
        ("1 25 3\n", "1 24 3\n", PLAIN, ("25", "24")),
        ("YES  1\n5", "yes 1 6", PLAIN, ("5", "6")),
        ("12", "12 3", PLAIN, ("", "3")),
        ("1 2\n\n", "1\n", PLAIN, ("2", "")),
        ("1.001 2.5", "1 2", TokenChecker(absolute_tolerance=0.01), ("2.5", "2")),
        ("1 \n", "1\n", EXACT, (" ", "\n")),
        ("1 2", "1\n2", ByLineChecker(PLAIN), ("2", "\n")),
        ("a \n*\n", "a\n *\n", LayoutChecker(), ("*", " *")),
    ],
)
def test_the_mark_is_on_the_first_difference_that_counts(output, answer, checker, marks):
    ours, theirs = contrasted(output, answer, checker)
    assert (ours.marked, theirs.marked) == marks
    assert (ours.text, theirs.text) == (output, answer)


@seed(1)
@settings(max_examples=300, database=None, deadline=None)
@given(
    *[st.text("aA1 \n\t", max_size=8)] * 2,
    st.sampled_from([PLAIN, EXACT, ByLineChecker(PLAIN), LayoutChecker()]),
)
def test_there_is_a_mark_just_when_the_checker_rejects(output, answer, checker):
    is_right = checker.accepts(io.BytesIO(output.encode()), io.BytesIO(answer.encode()))
    assert contrasted(output, answer, checker)[0].has_mark is not is_right


def test_a_difference_far_into_a_long_output_is_shown_with_what_is_around_it():
    lines = [str(number) for number in range(100_000)]
    ours, _ = contrasted("\n".join(lines).replace("\n70000\n", "\nx\n"), "\n".join(lines))
    assert (ours.before, ours.marked, ours.line) == ("69997\n69998\n69999\n", "x", 70_001)
    assert (ours.is_cut_before, ours.is_cut_after, len(ours.after) <= 4000) == (True, True, True)


def test_nothing_is_marked_where_the_order_is_free():
    assert not contrasted("1\n3\n", "2\n1\n", LineSetChecker())[0].has_mark


def test_a_traceback_keeps_only_the_solutions_frames(slot):
    source = """import json, sys
def load(depth):
    if depth: return load(depth - 1)
    try: 1 / 0
    except ZeroDivisionError: json.loads("{")
print("mine", file=sys.stderr)
load(20)"""
    own, found = tracebacks.split(grade_source(slot, source).tests[0].stderr, source)
    assert own == "mine\n"
    assert [(each.line, each.function, each.times) for each in found.frames] == [
        (7, "", 1),
        (3, "load", 20),
        (5, "load", 1),
    ]
    assert found.message.startswith("json.decoder.JSONDecodeError: Expecting property name")


@pytest.mark.parametrize(
    ("source", "shown", "hidden"),
    [
        ("input('Two numbers: ')\nprint('3 Yes')", mistakes.PROMPTED, ""),
        ("input()\nb = input()", mistakes.PAST_THE_END, mistakes.PAST_THE_END),
        (
            "import sys\nsys.stdin.read()\nint(sys.stdin.readline())",
            mistakes.PAST_THE_END,
            mistakes.PERHAPS_ONE_NUMBER,
        ),
        ("n = int(input())", mistakes.ONE_NUMBER, mistakes.PERHAPS_ONE_NUMBER),
        ("def f(): f()\nf()", mistakes.TOO_DEEP, mistakes.TOO_DEEP),
        ("print([3, 'Yes'])", mistakes.PRINTED_LIST, ""),
        ("print(6 / 2, 'Yes')", mistakes.FRACTION, ""),
        ("print(3, 'YES')", mistakes.LETTER_CASE, ""),
        ("def main(): print(3)", mistakes.NO_OUTPUT, ""),
        ("import pandas", NO_PANDAS, NO_PANDAS),
        ("open('input.txt')", mistakes.OPENED_FILE, mistakes.OPENED_FILE),
        ("open('output.txt', 'w')", mistakes.OPENED_FILE, mistakes.OPENED_FILE),
        ("print(4, 'Yes')  # input('Two numbers: ')", "", ""),
        ('asking = "What\'s n? "\ninput(asking)', mistakes.PROMPTED, ""),
        ("int(input().split())", mistakes.ONE_NUMBER, mistakes.PERHAPS_ONE_NUMBER),
        ("a, b = map(int, input())", mistakes.BY_CHARACTER, ""),
        ("a, b = map(int, input().split(','))", mistakes.SEPARATOR, ""),
        ("a, b, c = input().split()", mistakes.OTHER_COUNT, ""),
        ("input()\ninput('Press Enter')\n", mistakes.WAITS_TO_END, mistakes.WAITS_TO_END),
        ("print('The sum is 3 Yes')", mistakes.EXTRA_WORDS, ""),
        ("print(print(3, 'Yes'))", mistakes.PRINTED_NONE, ""),
        ("print('([)')", "", ""),
        ("print(3.5, 'Yes')", "", ""),
        ("int('x')", "", ""),
        ('"""Reads with input(prompt)."""\nprint(4, "Yes")', "", ""),
        ("def unused(): input('n? ')\nprint(4, 'Yes')", "", ""),
        ("input('# of stones: ')\nprint(3, 'Yes')", mistakes.PROMPTED, ""),
        ("def ask(words): return input(words)\nask('n? ')", mistakes.PROMPTED, ""),
        ("input(\n  f'Line {1 + 1}:\\n')", mistakes.PROMPTED, ""),
        ("input('3 ')\nprint('No')", "", ""),
        ("int('x')  # not int(input())", "", ""),
        ("while True: print('x' * 999)", mistakes.ENDLESS_OUTPUT, mistakes.ENDLESS_OUTPUT),
    ],
    ids=lambda value: value[:24],
)
def test_each_common_slip_gets_its_sentence(slot, tmp_path, source, shown, hidden):
    write_files(tmp_path, {"in": "1 2\n", "ans": "3 Yes\n"})
    test = Test("1", tmp_path / "in", tmp_path / "ans", TokenChecker(case_sensitive=True))
    program, seen = Program("python", source), []
    [result] = grade(
        slot,
        Task((test,), Limits(2000, 128)),
        program,
        None,
        lambda *run: seen.append(gather(PLAINLY, program, *run)),
    ).tests
    assert seen[0].advice == shown
    assert mistakes.advice_for(source, result.verdict, result.ending, None, PLAINLY) == hidden


@pytest.mark.parametrize(
    "piece", ['"', "'''x''", '"\\', "input( ", "input(' ", "'{", "{", " ", "\n", 'input(p);"a"']
)
def test_prompts_are_looked_for_in_the_largest_source_whatever_it_holds(piece):
    """A search that is not linear would not end."""
    assert prompts_in("input('n? ')\ninput('" + piece * ((256 << 10) // len(piece)))[0] == "n?"


@pytest.mark.parametrize(
    "loop",
    [
        "while True: print('x' * 999)",
        "while True: sys.stdout.buffer.write(b'x' * 999)",
        "def loop():\n    while True: print('x' * 999)\nthreading.Thread(target=loop).start()",
        "try:\n    while True: print('x' * 999)\nexcept OSError: print(1 / 0)",
    ],
)
def test_an_endless_print_loop_is_not_blamed_on_the_pipe_that_we_closed(slot, loop):
    source = f"import sys, threading\nprint('mine', file=sys.stderr)\n{loop}"
    [result] = grade_source(slot, source, output_mib=1).tests
    assert result.ending.describe() == "It printed more than the limit, and was stopped."
    assert (result.verdict, result.ending.raised, result.stderr) == ("OLE", None, "mine\n")


@pytest.mark.parametrize(
    ("output", "answer", "named"),
    [
        ("1 cafe\u0301", "1  caf\xe9", ("U+0065 latin small letter e and U+0301", "U+00E9")),
        ("1\xa0000", "1 000", ("U+00A0 no-break space", "U+0020 space")),
        ("\ufeff42", "42", ("U+FEFF", "has nothing")),
    ],
)
def test_a_difference_that_cannot_be_seen_is_named(slot, tmp_path, output, answer, named):
    write_files(tmp_path, {"in": "", "ans": answer})
    task = Task((Test("1", tmp_path / "in", tmp_path / "ans"),), Limits(2000, 128))
    program, seen = Program("python", f"print({output!a})"), []
    grade(slot, task, program, None, lambda *run: seen.append(gather(PLAINLY, program, *run)))
    assert [each in seen[0].advice for each in named] == [True, True]


def test_letters_that_differ_visibly_get_no_such_advice():
    assert mistakes.for_lookalikes(*contrasted("cafe", "caf\xe9")) == ""
