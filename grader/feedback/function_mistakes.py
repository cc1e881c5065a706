"""Advice on beginners' mistakes in writing a function, with any code in backquotes."""

import difflib
import re

from grader.results import Ending
from grader.verdicts import Verdict

DEFINED = re.compile(r"^([ \t]*)(?:async +)?(?:def|class) +(\w+)", re.MULTILINE)
MISSING = re.compile(
    r"NameError: name '(\w+)' is not|cannot import name '(\w+)'"
    r"|AttributeError: (?:module '\w+'|'\w+' object|type object '\w+') has no attribute '(\w+)'"
)
PARAMETERS = re.compile(
    r"TypeError: ([\w.]+)\(\) (?:takes .* given|missing \d+ required|got an unexpected keyword)"
)
ONE_TOO_MANY = re.compile(r"takes (\d+) positional arguments? but (\d+) w")
GAVE_NONE = re.compile(r"\ANone\s*\Z|\bNone (!=|==|is not)|(!=|==) None\b|Got:\nnothing")

PRINTS = (
    "Your function printed something, but returned `None`. The test looks at what it returns: "
    "write `return` where you have `print`."
)
NO_RETURN = (
    "Your function returned `None`, which is what happens when it reaches its end with no "
    "`return`. Check that every way through it returns a value."
)
RETURNS = "Your code printed nothing. This problem looks at what is printed, not what is returned."
ASKS_ON_IMPORT = (
    "Your file calls `input()` as soon as it is loaded, and nobody is there to type. Delete that "
    'part, or put it under `if __name__ == "__main__":`.'
)
ASKS = "There is nothing for `input()` to read. The function gets its values as parameters."
MISSPELT = "The test asks for `{}`, and your code has `{}`. The name must be exactly the same."
NESTED = (
    "The test cannot find `{}`. It is indented, so it is inside something else. Check its "
    "indentation against the statement or the starter code."
)
UNDEFINED = "The test asks for `{}`, which your code does not define."
OTHER_PARAMETERS = (
    "The test calls `{}` with other arguments than it has parameters. Compare its `def` line with "
    "the call."
)
NO_SELF = "`{}` is a method, so its first parameter must be `self`."
UNREACHED = {
    "NameError": "The test asks for a name that your code does not define. Check the spelling.",
    "TypeError": "The test could not call your code as it meant to. Check the parameters.",
}


def advice_for(
    source: str, verdict: Verdict, ending: Ending, said: str, printed: str, judges_printed: bool
) -> str:
    """Advice on a failed test that may be shown, or "".

    `said` is the call's value or what a file's test reported. `printed` includes any traceback.
    """
    raised = ending.raised
    if raised and raised.name == "EOFError":
        if re.search(r'solution.py", line \d+, in <module>', printed):
            return ASKS_ON_IMPORT
        return "" if judges_printed else ASKS
    if raised and raised.line:
        return ""
    last_line = printed.rstrip().rpartition("\n")[2] if raised else ""
    message = f"{said}\n{last_line}"
    if missing := MISSING.search(message):
        return for_name(source, next(filter(None, missing.groups()))[:100], "'NoneType'" in message)
    if call := PARAMETERS.search(message):
        counts, name = ONE_TOO_MANY.search(message), call[1][:100]
        has_self = re.search(rf"def +{re.escape(name.rpartition('.')[2])} *\(\s*self\b", source)
        is_one_over = counts and int(counts[2][:9]) == int(counts[1][:9]) + 1
        lacks_self = "." in name and is_one_over and not has_self
        return (NO_SELF if lacks_self else OTHER_PARAMETERS).format(name)
    if verdict is not Verdict.WA:
        return ""
    if judges_printed:
        return "" if said.strip() else RETURNS
    if GAVE_NONE.search(said):
        return PRINTS if printed.strip() else NO_RETURN
    return ""


def for_name(source: str, wanted: str, is_of_none: bool) -> str:
    if is_of_none:
        return NO_RETURN
    indents = {name: indent for indent, name in DEFINED.findall(source)}
    if wanted in indents:
        return NESTED.format(wanted) if indents[wanted] else ""
    by_lower = {name.lower(): name for name in indents if len(name) <= 100}
    if near := difflib.get_close_matches(wanted.lower(), by_lower, 1, 0.7):
        return MISSPELT.format(wanted, by_lower[near[0]])
    return UNDEFINED.format(wanted)


def advice_if_hidden(ending: Ending) -> str:
    """Advice that repeats nothing of the test."""
    if not (raised := ending.raised):
        return ""
    if raised.name == "EOFError":
        return ASKS
    return "" if raised.line else UNREACHED.get(raised.name, "")
