"""Puts a CodeRunner question's parts together."""

import html
import math
from xml.etree.ElementTree import Element

from grader.kinds import FUNCTION, PROGRAM
from grader.languages.catalog import PYPY, PYTHON
from problems.definition import CheckerKind, Definition, ProblemError
from problems.packages.banks import code, markup
from problems.packages.banks.elements import account_for, one_line, text_at
from problems.packages.config import positive_number
from problems.packages.limits import MAX_MEMORY_MIB, MAX_TIME_LIMIT_S, TIME_LIMIT_IS, milliseconds
from problems.packages.moodle import known, running, testcases
from problems.packages.texts import Writings
from problems.packages.tree import Tree

# A question seldom states limits, and then gets those of its site's sandbox.
USUAL_TIME_S, USUAL_MEMORY_MIB, OUTPUT_LIMIT_MIB = 5, 1024, 8
FILES = "@@PLUGINFILE@@"


def is_question(element: Element) -> bool:
    return element.tag == "question" and element.get("type") != "category"


def title_of(question: Element) -> str:
    return one_line(text_at(question, "name/text"))


def read(tree: Tree, question: Element, slug: str) -> Definition:
    prompts = running.prompts_of(question)
    account_for(tree, question, known.QUESTION, known.SINGLES)
    tests = testcases.tests_of(tree, question)
    answer, starter = question.findtext("answer", ""), question.findtext("answerpreload", "")
    if are_calls := any(test.has_code for test in tests):
        refuse_mixture(tests, answer)
        tree.change("solutions are imported, so only what the tests' code prints is judged")
    writings = Writings(tree, {})
    statement = text_in(writings, question.find("questiontext"), "statement")
    editorial = text_in(writings, question.find("generalfeedback"), "solution")
    hides_tests = any(test.is_hidden for test in tests)
    examples = (f"{test.code}\n{test.stdin}" for test in tests if test.is_example)
    # A file that the answer names is one that the samples need too.
    open_texts = "\n".join((statement, starter, answer, *examples))
    support = testcases.Support(tree, question, open_texts, hides_tests)
    has_marks = text_at(question, "allornothing") == "0"
    time_limit_ms, memory_mib = limits_of(tree, question)
    tags = (one_line(each.text or "") for each in question.findall("tags/tag/text"))
    return Definition(
        slug=slug,
        title=title_of(question) or slug,
        statement=statement,
        language=markup.language_of(statement),
        editorial=editorial,
        assets=(*writings.assets(), *support.public),
        kind_key=FUNCTION.key if are_calls else PROGRAM.key,
        judges_printed=are_calls,
        prompts=prompts,
        may_write=True,
        checker_kind=CheckerKind.LAYOUT,
        cases=tuple(testcases.cases_of(tree, tests, support, are_calls, has_marks)),
        credits_each_test=has_marks,
        hides_tests=hides_tests,
        time_limit_ms=time_limit_ms,
        memory_limit_mib=memory_mib,
        output_limit_mib=OUTPUT_LIMIT_MIB,
        starter=starter if starter.strip() else "",
        solvers=code.solvers_of(tree, [("python3", answer)]),
        solution_languages=() if are_calls else (PYTHON.key, PYPY.key),
        tools=tuple(support.modules),
        tags=tuple(dict.fromkeys(filter(None, tags))),
    )


def refuse_mixture(tests: list[testcases.Test], answer: str) -> None:
    """CodeRunner runs the answer as a program and then the test's code. Cairn does only one."""
    is_program = any(test.expected.strip() and not test.has_code for test in tests)
    if is_program or running.acts_by_itself(answer):
        raise ProblemError(
            "its tests both run the solution as a program and add code to it, which is not "
            "supported; make it two questions"
        )


def limits_of(tree: Tree, question: Element) -> tuple[int, int]:
    def stated(tag: str, most: float) -> float | None:
        text = text_at(question, tag)
        return None if text in ("", "0") else positive_number(text, most, tag)

    seconds = stated("cputimelimitsecs", MAX_TIME_LIMIT_S)
    memory = stated("memlimitmb", MAX_MEMORY_MIB)
    if not seconds:
        tree.assume(f"{TIME_LIMIT_IS} {USUAL_TIME_S} s, as none is stated")
    if not memory:
        tree.assume(f"the memory limit is {USUAL_MEMORY_MIB} MiB, as none is stated")
    return milliseconds(seconds or USUAL_TIME_S), math.ceil(memory or USUAL_MEMORY_MIB)


def text_in(writings: Writings, holder: Element | None, kept_in: str) -> str:
    if holder is None:
        return ""
    files = {FILES + name: file for name, file in testcases.files_in(writings.tree, holder)}
    text, form = text_at(holder, "text"), holder.get("format", "html")
    if form == "plain_text":
        text = html.escape(text)
    if form in ("plain_text", "moodle_auto_format"):
        text = text.replace("\n", "<br>")
    text = markup.with_files(writings, text, files, kept_in)
    return text if form == "markdown" else markup.from_html(text)
