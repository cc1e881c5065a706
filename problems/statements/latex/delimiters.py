"""Finds formulas in Markdown, and tells them from prices and from escaped brackets."""

import re
from typing import NamedTuple

ENVIRONMENTS = r"(?:equation|align|alignat|gather|multline)\*?|aligned|cases|array|[pbvBV]?matrix"
OPENER = re.compile(rf"\$+|\\\\?[(\[]|\\begin\{{(?:{ENVIRONMENTS})\}}")
# Whether a formula is displayed, by its number of dollars. Three and six are Codeforces'.
DOLLARS = {1: False, 2: True, 3: False, 6: True}
ESCAPE = re.compile(r"\\[^a-zA-Z]")
COMMAND = re.compile(r"\\[a-zA-Z]+")
GROUP = re.compile(r"\{[^{}]*\}")
TEX = re.compile(r"\\[a-zA-Z]|[\^_{]")
# A formula does not reach into a code span, or out of an element.
BOUNDARY = re.compile(r"`|</[a-zA-Z][a-zA-Z0-9]*>")
# Two or more letters that stand alone, or a letter of a script that formulas are not written in.
WORD = re.compile(r"(?<![^\s(])[^\W\d_]{2,}(?![^\s.,;:!?)])|(?![\u1d00-\u2bff])[^\W\0-\u03ff]")
PHRASE = re.compile(r"(?<!\S)[^\W\d_]{3,},? +[^\W\d_]{2,}(?![^\s.,;:!?])")
JOINING_WORDS = frozenset({"and", "or", "to", "is", "for", "vs", "nor", "not", "but", "then"})
QUOTES = {"''", '""', "‘’", "“”", "()", "「」", "«»"}  # noqa: RUF001


class Formula(NamedTuple):
    latex: str
    is_display: bool
    # The position just after the closing delimiter.
    end: int


def formula_at(text: str, start: int, limit: int) -> Formula | None:
    """The formula that opens at `start`, if there is one.

    Each search ends at the next opener, so trying every position takes linear time.
    """
    found = OPENER.match(text, start, limit)
    if not found or (found[0][0] == "$" and len(found[0]) not in DOLLARS):
        return None
    opener = found[0]
    closer = opener.replace("(", ")").replace("[", "]").replace("\\begin", "\\end")
    marks = re.compile(rf"({re.escape(closer)})|({re.escape(opener)})|\\.", re.DOTALL)
    last = next((each for each in marks.finditer(text, found.end(), limit) if each.lastindex), None)
    if last is None or last.lastindex != 1:
        return None
    latex, end = text[found.end() : last.start()], last.end()
    if opener.startswith("\\begin"):
        return Formula(text[start:end], True, end)
    if opener == "$" and re.fullmatch("`[^`]+`", latex):  # GitHub's spelling.
        return Formula(latex[1:-1], False, end)
    if not latex.strip() or BOUNDARY.search(GROUP.sub("", latex)):
        return None
    before, after = text[max(0, start - 4) : start], text[end : min(end + 4, limit)]
    if opener.endswith("["):
        is_formula = is_between_brackets(latex, before, after)
    elif opener.endswith("("):
        is_formula = bool(TEX.search(latex) or not PHRASE.search(latex))
    elif opener == "$":
        is_formula = is_between_dollars(latex, before, after)
    else:
        are_signs = is_quoted(latex, before) or latex.strip() in JOINING_WORDS
        are_prices = after[:1].isdecimal() and is_between_prices(latex, before, after)
        is_formula = bool(TEX.search(latex)) or not (are_signs or are_prices)
    is_display = opener.endswith("[") or (opener[0] == "$" and DOLLARS[len(opener)])
    return Formula(latex, is_display, end) if is_formula else None


def words_in(latex: str) -> list[str]:
    return WORD.findall(COMMAND.sub("#", GROUP.sub("#", latex)))


def is_quoted(latex: str, before: str) -> bool:
    """Whether the dollars are only quoted, as in: the signs '$' and '$'."""
    return before[-1:] + latex[0] in QUOTES and len(latex) > 1


def is_between_brackets(latex: str, before: str, after: str) -> bool:
    """Whether escaped brackets hold a formula.

    Markdown also writes plain brackets that way: a\\[i\\], \\[1, n\\], \\[sic\\].
    """
    if "$" in GROUP.sub("", latex) or "**" in latex:
        return False
    bare = ESCAPE.sub("#", latex)
    if COMMAND.search(bare) or (latex[0] == latex[-1] == "\n"):
        return True
    is_alone = not before.rpartition("\n")[2].strip() and not after.partition("\n")[0].strip()
    has_operator = bool(re.search(r"[\w)] *[=+<>^_] *[\w({-]", bare))
    if re.search(r"[a-zA-Z0-9\]]\Z", before) or (words_in(bare) and not has_operator):
        return False
    if latex[0].isspace() and latex[-1].isspace():
        return True
    if "," in re.sub(r"\([^()]*\)|\{[^{}]*\}", "", bare):
        return is_alone and "=" in bare
    return has_operator or (is_alone and bool(re.match("[a-zA-Z]", bare)))


def is_between_prices(latex: str, before: str, after: str) -> bool:
    """Whether the dollars belong to prices, as in $5-$6, 5$/6$ and $5 for each of $n$."""
    if TEX.search(latex):
        return False
    if re.match(r"\s*\.?\d.*[^\da-z)]\Z", latex, re.DOTALL) and after[:1].isdecimal():
        return True
    if before[-1:].isdecimal() and re.fullmatch(r"[^\da-zA-Z(]+[\d.,]+", latex):
        return True
    has_amount = latex.lstrip()[0].isdecimal() or re.search(r"\d ?\Z", before)
    return bool(has_amount) and is_prose(latex)


def is_prose(latex: str) -> bool:
    return bool(PHRASE.search(latex)) or any(
        word in JOINING_WORDS or not word.isascii() for word in words_in(latex)
    )


def is_between_dollars(latex: str, before: str, after: str) -> bool:
    inner, is_tex = latex.strip(), bool(TEX.search(latex))
    if is_between_prices(latex, before, after) or (is_quoted(latex, before) and not is_tex):
        return False
    if inner == latex:
        return True
    # With spaces inside the dollars, it has to look like a formula.
    is_padded = latex[0].isspace() and latex[-1].isspace()
    touches_next = bool(re.match(r"[a-zA-Z0-9\\]", after))
    if latex[-1].isspace() and not is_padded and touches_next:
        return False  # The second dollar opens something.
    if COMMAND.search(inner):
        return is_padded or not PHRASE.search(GROUP.sub("#", inner))
    if words := words_in(inner):
        if touches_next or re.match(r"[\d.,]+\s*" + re.escape(words[0]), inner):
            return False
        if is_tex or re.search("[=<>]", inner):
            return not PHRASE.search(GROUP.sub("#", inner))
        return is_padded and not is_prose(inner)
    if is_tex or len(inner) == 1:
        return is_tex or inner.isalnum() or (is_padded and inner not in ",.;|/")
    starts_a_list = inner[0].isdecimal() and re.match(r" ?\d", after) and not inner[-1].isdecimal()
    ends_a_list = re.search(r"\d ?\Z", before) and inner[-1].isdecimal() and not inner[0].isalnum()
    return not (starts_a_list or ends_a_list or inner[0] in ",.;")
