"""One formula as MathML. math-core cannot be interrupted, so what would stall it is refused."""

import functools
import itertools
import re
import unicodedata
from dataclasses import dataclass

from math_core import LatexError, LatexToMathML

# math-core recurses as deeply as a formula nests, and a stack overflow there ends the process.
MAX_FORMULA_CHARACTERS = 4000
MAX_FORMULA_DEPTH = 50
# Each bracket that is left open doubles math-core's time.
MAX_OPEN_BRACKETS = 10
MAX_ARGUMENTS = 6
# Macros would get round these limits. math-core's cap on expansions cannot be what forbids them,
# since it also counts built-in commands such as \ldots and \pmod.
DEFINITION = re.compile(
    r"\\([egx]?def|let|(new|renew|provide)(command|environment)|Declare[a-zA-Z]+)(?![a-zA-Z])"
)
TOKEN = re.compile(
    r"""%[^\n]*
    | (?P<words>\\text(?:tt|bf|it|rm|sf)?\{(?:[^{}\\%]|\\.)*\})
    | (?P<start>\{|\\begin\s*\{[^{}]*\}|\\left(?![a-zA-Z])\s*(?:\\[a-zA-Z]+|\\?.))
    | (?P<end>\}|\\end\s*\{[^{}]*\}|\\right(?![a-zA-Z])\s*(?:\\[a-zA-Z]+|\\?.))
    | (?P<sized>\\(?:[bB]igg?[lrm]?|middle)(?![a-zA-Z])\s*(?:\\[a-zA-Z]+|\\?.))
    | \\[a-zA-Z]+ | \\?\S""",
    re.VERBOSE | re.DOTALL,
)
BRACKETS = "(angle|Angle|ang|brace|Brace|brack|floor|ceil|group|moustache|paren|vert|Vert)"
OPENER = re.compile(
    rf"[⌜⌞⎰]|\\(\{{|l{BRACKETS}|ll(angle|bracket|parenthesis)|[ul]lcorner|[bB]igg?l.*)"
)
CLOSER = re.compile(rf"[)\]]|\\(\}}|r{BRACKETS}|[bB]igg?r.*)")

converter = LatexToMathML(fancy_error=False)


@dataclass
class Group:
    open_brackets: int = 0
    arguments_due: int = 0
    is_option: bool = False


@functools.lru_cache(maxsize=1024)
def arguments_of(token: str) -> int:
    if not token.startswith("\\") or token == "\\\\":
        return int(token in ("^", "_"))
    for count in range(MAX_ARGUMENTS):
        try:
            converter.convert_with_local_state(token + "{1}" * count, displaystyle=False)
        except LatexError:
            continue
        return count
    return MAX_ARGUMENTS


def is_opener(token: str) -> bool:
    return bool(OPENER.fullmatch(token)) or unicodedata.category(token[0]) == "Ps"


def has_too_many_open_brackets(latex: str) -> bool:
    """Whether so many brackets are open at once that math-core might stall.

    It errs towards yes: a bracket in another group, or as an argument, closes nothing.
    """
    groups, total = [Group()], 0
    for found in TOKEN.finditer(latex):
        token, group = found[0], groups[-1]
        if token.startswith("%"):
            continue
        is_argument = group.arguments_due > 0
        if is_argument and token == "[":
            groups.append(Group(is_option=True))
            total += 1
            continue
        group.arguments_due -= is_argument
        if found["start"]:
            groups.append(Group())
        elif len(groups) > 1 and (found["end"] or (group.is_option and token == "]")):
            total -= groups.pop().is_option and token == "]"
        elif is_opener(token):
            group.open_brackets += not is_argument
            total += 1
        elif CLOSER.fullmatch(token):
            if group.open_brackets and not is_argument:
                group.open_brackets -= 1
                total -= 1
        elif not found.lastgroup:
            group.arguments_due += arguments_of(token)
        if total > MAX_OPEN_BRACKETS:
            return True
    return total > MAX_OPEN_BRACKETS


def mathml_of(latex: str, is_display: bool) -> str:
    if len(latex) > MAX_FORMULA_CHARACTERS:
        raise LatexError(f"over {MAX_FORMULA_CHARACTERS} characters")
    if definition := DEFINITION.search(latex):
        raise LatexError(f"{definition[0]} cannot be used in a formula")
    steps = ({"{": 1, "}": -1}.get(token, 0) for token in re.findall(r"\\.|[{}]", latex))
    if max(itertools.accumulate(steps, initial=0)) > MAX_FORMULA_DEPTH:
        raise LatexError(f"nested over {MAX_FORMULA_DEPTH} deep")
    if has_too_many_open_brackets(latex):
        raise LatexError(f"over {MAX_OPEN_BRACKETS} brackets are open at once")
    return converter.convert_with_local_state(latex, displaystyle=is_display)


def reason_of(error: LatexError) -> str:
    return re.sub(r"^\d+: ", "", str(error)).rstrip(".")


def formula_fault(latex: str) -> str:
    """Why a formula cannot be shown, if it cannot."""
    try:
        mathml_of(latex, is_display=True)
    except LatexError as error:
        return reason_of(error)
    return ""
