"""Advice on the mistakes that every beginner makes, with any code in backquotes.

No advice repeats what a program printed, so advice chosen without a `Seen` may be shown for a
hidden test.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from grader.checking.comparisons import as_number
from grader.feedback.contrast import Excerpt
from grader.feedback.imports import imports_in, top_of
from grader.feedback.lookalikes import lookalikes_in
from grader.feedback.prompts import prompts_in, without_comment
from grader.results import Ending
from grader.verdicts import Cause, Verdict

MAX_NAMED_FILES = 8
LAST_PROMPT = re.compile(r"\s*input\(")
WHOLE_LINE = re.compile(r"\b(?:int|float)\( ?(?:input|(?:sys\.)?stdin\.readline)\(")
NOT_SPLIT = re.compile(r"(?:map\( ?int, ?| in |,\s?\w+ ?= ?)input\(\)(?!\.)")
OTHER_SEPARATOR = re.compile(r"""\.split\( ?["']""")
OPENS_FILE = re.compile(r"\bopen\( ?(?!0\b)|\.(?:read|write)_text\(|\bloadtxt\(")
SEVERAL_VALUES = re.compile(
    r"(?:base 10|to float): b?'[^' ]+ +[^' ]|argument must be .* not 'list'"
)
NO_VALUE = re.compile(r"(?:base 10|to float): b?''|expected \d+, got 0\)")
WHOLE_FLOAT = re.compile(r"-?\d+\.0")
FILE_ERRORS = ("FileNotFoundError", "PermissionError", "OSError")
LIST = re.compile(r"""[\[({]['"\d-]|\[\]""")

PROMPTED = (
    "The text that you pass to `input()` is printed, and becomes part of your answer. Call "
    "`input()` with nothing in the brackets."
)
PAST_THE_END = (
    "Your program read past the end of the input. Check how many lines it reads, and whether "
    "several values share one line."
)
WAITS_TO_END = (
    "Your program read past the end of the input. If this line only waits for Enter, delete it: "
    "nobody is at the keyboard."
)
ONE_NUMBER = (
    "`int()` or `float()` was given a whole line, but takes one number. For several numbers on a "
    "line, write `a, b = map(int, input().split())`."
)
PERHAPS_ONE_NUMBER = (
    "This line turns a whole line of input into one number. If the line holds several, write "
    "`a, b = map(int, input().split())`."
)
BY_CHARACTER = (
    "This takes the line apart character by character. `input().split()` takes it apart at the "
    "spaces."
)
SEPARATOR = (
    "Check what you split the line at. `split()`, with nothing in the brackets, splits at any "
    "amount of space."
)
OTHER_COUNT = (
    "There are more or fewer values than names on the left. If they come from a line of input, "
    "check which line it is: the first often holds only a count."
)
TOO_DEEP = (
    "Python stops at about 1000 nested calls. Check that the recursion always ends. If it really "
    "is that deep, call `sys.setrecursionlimit(10**6)` first, or use a loop."
)
NO_MODULE = "That module is not here, or lacks that name. Check the spelling."
NOT_INSTALLED = "There is no module `{}` here."
NOT_ALLOWED = "This problem does not allow `{}`."
MAY_IMPORT = " Solutions may import the standard library{}."
AS_LISTED = ", and what is listed above the statement"
NO_SUCH_FILE = (
    "Your program can open only what is in its own folder, by the name alone, with no path.{}"
)
NOT_WRITTEN = (
    "Your program did not write `{}`. Open it by that name alone, with no path, and spell it "
    "exactly so."
)
OPENED_FILE = (
    "There are no files to open here. Read the test with `input()` or `sys.stdin`, and `print()` "
    "the answer."
)
OTHER_FILE = (
    "The only files here are those that the problem includes, and they can only be read: {}. Read "
    "the test with `input()` or `sys.stdin`, and `print()` the answer."
)
INCLUDED_MODULES = " This problem also includes {}."
ENDLESS_OUTPUT = (
    "Look for a loop that prints and never ends, or for debugging output that is still there."
)
NO_OUTPUT = (
    "Your program printed nothing. Print the answer, and if your code is in a function, remember "
    "to call it."
)
PRINTED_LIST = (
    "You printed a list or a tuple, with its brackets. `print(*values)` prints just the values."
)
PRINTED_NONE = "You printed `None`, which is what a function gives when it has no `return`."
FRACTION = (
    "You printed a whole number with a decimal point, like `2.0` for `2`. Read whole numbers with "
    "`int()`, and divide them with `//`, since `/` always gives a float."
)
LETTER_CASE = "Only upper and lower case differ. Print the word exactly as the statement has it."
LOOKALIKES = (
    "The two look the same, but are different characters: you printed {}, where the answer has {}."
)
EXTRA_WORDS = "Print only the answer, with no words of your own: a program checks it, not a person."
FLUSH = (
    "What you print waits in a buffer, so the other side never saw it. Write "
    "`print(..., flush=True)`, or call `sys.stdout.flush()` before you read."
)
FLUSH_IN_C = "Call `fflush(stdout)`, or end each line with `std::endl`, before you read."
BOTH_WAITING = (
    "Both sides were probably waiting for each other. Read one line at a time, only when a reply "
    "is due, and print with `flush=True`."
)


@dataclass(frozen=True)
class Seen:
    """The details of a failed test that advice may use only if the test may be shown."""

    output: Excerpt
    # None for an interactive problem, whose output is not kept either.
    answer: Excerpt | None
    # The last line of the traceback.
    message: str


class Setting(Protocol):
    """Facts about the problem, which may ask for what would be a mistake on most others."""

    @property
    def files(self) -> Sequence[str]:
        """The names of the files that the problem puts beside the solution."""

    @property
    def judges_printed(self) -> bool:
        """Whether a call is judged by what it prints."""

    @property
    def allows_prompts(self) -> bool:
        """Whether the problem ignores input()'s prompts, or asks for some."""

    @property
    def has_folder(self) -> bool:
        """Whether the solution has a folder to write in."""

    @property
    def importable(self) -> Sequence[str] | None:
        """The modules of the libraries that the solution was offered, if that is known."""

    @property
    def barred(self) -> Sequence[str]:
        """The modules that are installed, but that the problem does not allow."""


def advice_for(
    source: str, verdict: Verdict, ending: Ending, seen: Seen | None, setting: Setting
) -> str:
    """Advice on a Python solution's failed test, or "". `seen` is None for a hidden test."""
    if verdict is Verdict.OLE:
        return ENDLESS_OUTPUT
    if ending.cause is Cause.UNFLUSHED:
        return FLUSH
    lines = source.split("\n")
    if raised := ending.raised:
        code = blamed_code(source, ending)
        is_last = not "".join(lines[raised.line :]).strip()
        if raised.name == "EOFError" and is_last and LAST_PROMPT.match(code):
            return WAITS_TO_END
        return for_crash(raised.name, code, seen.message if seen else None, setting)
    if seen is None:
        return ""
    if seen.answer is None and ending.cause is Cause.WALL_TIME:
        return BOTH_WAITING
    if verdict is not Verdict.WA:
        return ""
    if is_spoilt_by(prompts_in(source), seen) and not setting.allows_prompts:
        return PROMPTED
    return for_output(seen.output, seen.answer) if seen.answer else ""


def for_any_code(source: str, ending: Ending, setting: Setting) -> str:
    """The part of the advice that suits a function too, or ""."""
    name = ending.raised.name if ending.raised else ""
    suits = name in ("RecursionError", "ModuleNotFoundError", "ImportError")
    return for_crash(name, blamed_code(source, ending), None, setting) if suits else ""


def blamed_code(source: str, ending: Ending) -> str:
    lines, line = source.split("\n"), ending.raised.line if ending.raised else 0
    return without_comment(lines[line - 1]) if 0 < line <= len(lines) else ""


def is_spoilt_by(prompts: list[str], seen: Seen) -> bool:
    """Whether the output holds one of these prompts where the answer does not."""
    if seen.answer is None:
        return bool(prompts)
    output, answer = seen.output.text, seen.answer.text
    return any(
        each in output
        and (each not in answer or output.replace(each, "").split() == answer.split())
        for each in prompts
    )


def listed(names: Sequence[str]) -> str:
    shown = ", ".join(f"`{name}`" for name in names[:MAX_NAMED_FILES])
    return shown + " and more" * (len(names) > MAX_NAMED_FILES)


def for_crash(name: str, code: str, message: str | None, setting: Setting) -> str:
    """Advice on an uncaught exception, or "". `message` is None for a hidden test."""
    if name == "RecursionError":
        return TOO_DEEP
    if name in ("ModuleNotFoundError", "ImportError"):
        return for_import(code if name == "ModuleNotFoundError" else "", setting)
    if name == "FileNotFoundError" or (name in FILE_ERRORS and OPENS_FILE.search(code)):
        if setting.has_folder:
            return NO_SUCH_FILE.format(f" It has {listed(setting.files)}." * bool(setting.files))
        return OTHER_FILE.format(listed(setting.files)) if setting.files else OPENED_FILE
    if name == "EOFError" or (name == "StopIteration" and "next(" in code):
        return PAST_THE_END
    if name not in ("ValueError", "TypeError"):
        return ""
    if message is None:
        return PERHAPS_ONE_NUMBER if WHOLE_LINE.search(code) else ""
    if name == "ValueError" and OTHER_SEPARATOR.search(code):
        return SEPARATOR
    if name == "ValueError" and NOT_SPLIT.search(code):
        return BY_CHARACTER
    if SEVERAL_VALUES.search(message):
        return ONE_NUMBER
    if NO_VALUE.search(message):
        return PAST_THE_END
    return OTHER_COUNT if "values to unpack" in message else ""


def for_import(code: str, setting: Setting) -> str:
    """Names the missing module from the line of source, as the message might hold a secret."""
    included = [each for each in setting.files if each.endswith(".py")]
    importable = setting.importable
    here = {*(importable or ()), *(each.removesuffix(".py") for each in included)}
    missing = [top for top in map(top_of, imports_in(code)) if top not in here]
    if not missing or (importable is None and len(set(missing)) > 1):
        first = NO_MODULE
    else:
        first = (NOT_ALLOWED if missing[0] in setting.barred else NOT_INSTALLED).format(missing[0])
    others = AS_LISTED if importable is None else f", and {listed(importable)}" * bool(importable)
    further = INCLUDED_MODULES.format(listed(included)) if included else ""
    return first + MAY_IMPORT.format(others) + further


def for_output(output: Excerpt, answer: Excerpt) -> str:
    if is_missing(output, answer):
        return NO_OUTPUT
    # With no mark, other answers are right too, but will be of the same form.
    given, wanted = (
        each.marked if output.has_mark else each.text.strip() for each in (output, answer)
    )
    if LIST.match(given) and not LIST.match(wanted):
        return PRINTED_LIST
    if given == "None" and wanted.lower() != "none":
        return PRINTED_NONE
    if given != wanted and given.lower() == wanted.lower():
        return LETTER_CASE
    ours, theirs = given.split(), wanted.split()
    is_same = not output.has_mark or as_number(given.encode()) == as_number(wanted.encode())
    if is_same and any(map(WHOLE_FLOAT.fullmatch, ours)) and theirs and "." not in wanted:
        return FRACTION
    words = answer.text.split()
    has_answer = bool(words) and output.text.split()[-len(words) :] == words
    return EXTRA_WORDS if has_answer and given[:1].isalpha() and not answer.is_cut else ""


def for_lookalikes(output: Excerpt, answer: Excerpt) -> str:
    """Advice on characters that only look like the answer's, or "". It suits any language."""
    ours, theirs = (
        each.marked + each.after if output.has_mark else each.text for each in (output, answer)
    )
    unseen = lookalikes_in(ours, theirs)
    return LOOKALIKES.format(*unseen) if unseen else ""


def is_missing(output: Excerpt, answer: Excerpt) -> bool:
    return bool(answer.text.strip()) and not (output.text.strip() or output.is_cut)
