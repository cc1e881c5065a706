"""A plain sentence for each of the mistakes that every beginner makes. Code is in backquotes.

No sentence repeats what a program printed, so one that needed no `Seen` is fit for a hidden test.
"""

import re
from dataclasses import dataclass

from grader.checkers import as_number
from grader.explaining.contrast import Excerpt
from grader.results import Ending
from grader.verdicts import Verdict

PROMPT = re.compile(r"""\binput\( ?[fr]?(["'])([^"'\n]{1,200})\1""")
WHOLE_LINE = re.compile(r"\b(?:int|float)\( ?(?:input|(?:sys\.)?stdin\.readline)\(")
OPENS_FILE = re.compile(r"\bopen\( ?(?!0\b)|\.(?:read|write)_text\(|\bloadtxt\(")
SEVERAL_VALUES = re.compile(r"(?:base 10|to float): b?'[^' ]+ +[^' ]")
NO_VALUE = re.compile(r"(?:base 10|to float): b?''|expected \d+, got 0\)")
FILE_ERRORS = ("FileNotFoundError", "PermissionError", "OSError")

PROMPTED = (
    "The text that you pass to `input()` is printed, and becomes part of your answer. Call "
    "`input()` with nothing in the brackets."
)
PAST_THE_END = (
    "Your program read past the end of the input. Check how many lines it reads, and whether "
    "several values share one line."
)
ONE_NUMBER = (
    "`int()` or `float()` was given a whole line, but takes one number. For several numbers on a "
    "line, write `a, b = map(int, input().split())`."
)
PERHAPS_ONE_NUMBER = (
    "This line turns a whole line of input into one number. If the line holds several, write "
    "`a, b = map(int, input().split())`."
)
TOO_DEEP = (
    "Python stops at about 1000 nested calls. Check that the recursion always ends. If it really "
    "is that deep, call `sys.setrecursionlimit(10**6)` first, or use a loop."
)
NO_MODULE = (
    "That module is not here, or lacks that name. Check the spelling. Solutions can use the "
    "standard library, and the libraries that are named above the editor."
)
OPENED_FILE = (
    "There are no files to open here. Read the test with `input()` or `sys.stdin`, and `print()` "
    "the answer."
)
NO_OUTPUT = (
    "Your program printed nothing. `print()` the answer, and if your code is in a function, "
    "remember to call it."
)
PRINTED_LIST = (
    "You printed a list or a tuple, with its brackets. `print(*values)` prints just the values."
)
FRACTION = (
    "You printed a whole number with a decimal point, like `2.0` for `2`. Dividing with `/` "
    "always gives a float, so divide whole numbers with `//`."
)
LETTER_CASE = "Only upper and lower case differ. Print the word exactly as the statement has it."


@dataclass(frozen=True)
class Seen:
    """What is known only of a test that may be shown."""

    output: Excerpt
    answer: Excerpt
    # The last line of the traceback.
    message: str
    # The very start of the output, which the excerpt may lack.
    start: str


def advice_for(source: str, verdict: Verdict, ending: Ending, seen: Seen | None) -> str:
    """For Python."""
    if raised := ending.exception or ending.dead_thread:
        lines = source.split("\n")
        code = lines[raised.line - 1] if 0 < raised.line <= len(lines) else ""
        return for_crash(raised.name, code, seen)
    if verdict is not Verdict.WA:
        return ""
    code = "\n".join(line for line in source.split("\n") if not line.lstrip().startswith("#"))
    prompts = (re.split(r"[{\\]", text)[0].strip() for _, text in PROMPT.findall(code))
    if seen and any(text and text in seen.start for text in prompts):
        return PROMPTED
    return for_output(seen.output, seen.answer) if seen else ""


def for_crash(name: str, code: str, seen: Seen | None) -> str:
    if name == "RecursionError":
        return TOO_DEEP
    if name in ("ModuleNotFoundError", "ImportError"):
        return NO_MODULE
    if name == "FileNotFoundError" or (name in FILE_ERRORS and OPENS_FILE.search(code)):
        return OPENED_FILE
    if name == "EOFError" or (name == "ValueError" and seen and NO_VALUE.search(seen.message)):
        return PAST_THE_END
    if name == "ValueError" and seen:
        return ONE_NUMBER if SEVERAL_VALUES.search(seen.message) else ""
    return PERHAPS_ONE_NUMBER if name == "ValueError" and WHOLE_LINE.search(code) else ""


def for_output(output: Excerpt, answer: Excerpt) -> str:
    if not (output.text.strip() or output.is_cut):
        return NO_OUTPUT if answer.text.strip() else ""
    given, wanted = (each.marked if each.has_mark else each.text for each in (output, answer))
    if given.startswith(("[", "(", "{")) and not wanted.startswith(("[", "(", "{")):
        return PRINTED_LIST
    if not output.has_mark:
        return ""
    if given.lower() == wanted.lower():
        return LETTER_CASE
    is_whole = wanted.removeprefix("-").isdecimal() and not given.removeprefix("-").isdecimal()
    if is_whole and (number := as_number(given.encode())) is not None:
        return FRACTION if number == as_number(wanted.encode()) else ""
    return ""
