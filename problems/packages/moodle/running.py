"""How CodeRunner would run a question, and whether Cairn can do the same."""

import ast
import re
import warnings
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from grader.tasks import Prompts
from problems.definition import ProblemError
from problems.packages.banks.elements import text_at

TYPES = {"python3": Prompts.OUTPUT, "python3_w_input": Prompts.ECHO}
TEMPLATES = ("template", "pertesttemplate", "combinatortemplate")
TWIG = re.compile(r"\{[{%#]")
TWIG_FIELDS = ("questiontext/text", "generalfeedback/text", "answer", "answerpreload")
# A template that does what a stock one does, with all space removed and all quotes single. It may
# make input() echo, then has the answer, and then the code of one test or of each.
STOCK = re.compile(
    r"""(?P<echo>(?P<saved>\w+)=input definput\(prompt=''\): (?P<line>\w+)=(?P=saved)\(prompt\)
        print\((?P=line)\) return(?P=line))?
    \{\{STUDENT_ANSWER\}\}
    (__student_answer__='''\{\{(STUDENT_ANSWER\|e\('py'\)|ESCAPED_STUDENT_ANSWER)\}\}''')?
    (   \{\{TEST\.testcode\}\};?
    |   SEPARATOR='[^']*' \{%forTESTinTESTCASES%\} \{\{TEST\.testcode\}\};?
        \{%ifnotloop\.last%\} print\(SEPARATOR\) \{%endif%\} \{%endfor%\}
    )""",
    re.VERBOSE,
)


def prompts_of(question: Element) -> Prompts:
    """What becomes of input(). Raises ProblemError unless the question runs in a stock way."""
    if reason := next(reasons_to_refuse(question), ""):
        raise ProblemError(reason)
    prompts = TYPES[text_at(question, "coderunnertype")]
    for template in filter(None, (text_at(question, tag) for tag in TEMPLATES)):
        if not (found := STOCK.fullmatch("".join(template.split()).replace('"', "'"))):
            raise ProblemError("it has a Twig template of its own, which Cairn does not run")
        prompts = Prompts.ECHO if found["echo"] else Prompts.OUTPUT
    return prompts


def reasons_to_refuse(question: Element) -> Iterator[str]:
    if (kind := question.get("type", "")) != "coderunner":
        yield f"it is of Moodle's type {kind[:40]!r}, and not a CodeRunner question"
    kind = text_at(question, "coderunnertype")[:60]
    if text_at(question, "prototypetype") not in ("", "0"):
        yield f"it is the prototype that defines the type {kind}, and not a question"
    if kind not in TYPES:
        why = "needs a Twig template of its own" if "python3" in kind else "is not for Python 3"
        yield f"its type {kind!r} {why}; Cairn reads {' and '.join(TYPES)}"
    if (language := text_at(question, "language")).lower() not in ("", "python3"):
        yield f"it runs as {language[:40]}, and not as Python 3"
    if (grader := text_at(question, "grader")) not in ("", "EqualityGrader"):
        yield f"it needs the grader {grader[:40]}; Cairn has only EqualityGrader's exact match"
    texts = [text_at(question, path) for path in TWIG_FIELDS]
    texts += [each.text or "" for each in question.findall("testcases/testcase/*/text")]
    if text_at(question, "twigall") == "1" and any(map(TWIG.search, texts)):
        yield "Twig fills in or randomises its text or tests, and Cairn does not run Twig"
    if (editor := text_at(question, "uiplugin")).lower() not in ("", "ace", "none"):
        yield f"it is answered in the editor {editor[:40]!r}, and not by plain code"


def acts_by_itself(source: str) -> bool:
    """Whether a solution seems to read or print even before a test calls it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            module = ast.parse(source)
    except (SyntaxError, ValueError, MemoryError, RecursionError):
        return False
    functions = {each.name: each for each in module.body if isinstance(each, ast.FunctionDef)}
    reached = [each for each in module.body if not isinstance(each, ast.FunctionDef | ast.ClassDef)]
    for statement in reached:
        for node in ast.walk(statement):
            name = getattr(node.func, "id", "") if isinstance(node, ast.Call) else ""
            if name in ("print", "input") or getattr(node, "attr", "") == "stdin":
                return True
            if name in functions:
                reached.append(functions.pop(name))
    return False
