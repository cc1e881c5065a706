"""The numbers and words that a source mentions, in any language. Slips gather around them."""

import re

MAX_WORDS = 100
NUMBER = re.compile(
    r"(?<![\w.])(\d[\d_]{0,24})(?:\s*(\*\*|<<|[eE])\s*(\d{1,2})\b)?(?:\s*([-+*])\s*(\d{1,18})\b)?"
)
WORD = re.compile(r"""'([^'\\\n]{1,20})'|"([^"\\\n]{1,20})\"""")


def numbers_in(source: str) -> set[int]:
    """Also the values of such as 10**9 + 7, 1e9 and 1 << 30."""
    found = set()
    for first, raising, power, sign, last in NUMBER.findall(source):
        found.add(value := int(first.replace("_", "")))
        if raising:
            times = int(power)
            value = {"**": value**times, "<<": value << times}.get(raising, value * 10**times)
        other = int(last or 0)
        found |= {value, other, {"+": value + other, "-": value - other}.get(sign, value * other)}
    return {signed for each in found if abs(each) < 10**40 for signed in (each, -each)}


def words_in(source: str) -> list[str]:
    return sorted({single or double for single, double in WORD.findall(source)})[:MAX_WORDS]
