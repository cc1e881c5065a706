"""Finds the words that a Python program passes to input().

It reads anyone's source outside the sandbox, so it takes linear time and builds no syntax tree.
"""

import re

MAX_PROMPTS = 50
# A string that is never closed ends with its line, or if it is a long one, with the source.
COMMENT_OR_STRING = re.compile(
    r"#[^\n]*|(?P<long>'''|\"\"\")(?P<lines>(?:\\.|(?!(?P=long)).)*+)(?P=long)?"
    r"|(?P<short>['\"])(?P<line>(?:\\.|(?!(?P=short))[^\n])*+)(?P=short)?",
    re.DOTALL,
)
# code_and_strings() replaces each string with its index, in quotes.
STRING = r'[a-zA-Z]{0,2}"(\d+)"'
PROMPT = re.compile(rf"(?:(?<![\w.])|(?<=builtins\.))input *+\(\s*+(?:{STRING}|[^)])")
UNPRINTED_STRING = re.compile(r'(?<!print\()(?<!print\(f)"(\d+)"')
OWN_INPUT = re.compile(r"^(?:def +input\b|input *=)", re.MULTILINE)
# Escapes, and the places that an f-string, format() or % fills.
UNFIXED = re.compile(r"\\.|\{[^{}]*\}|%\w", re.DOTALL)


def code_and_strings(source: str) -> tuple[str, list[str]]:
    strings: list[str] = []

    def take_out(found: re.Match[str]) -> str:
        if found[0].startswith("#"):
            return ""
        strings.append(found["lines"] or found["line"] or "")
        return f'"{len(strings) - 1}"'

    return COMMENT_OR_STRING.sub(take_out, source), strings


def without_comment(line: str) -> str:
    return COMMENT_OR_STRING.sub(lambda found: "" if found[0][0] == "#" else found[0], line)


def prompts_in(source: str) -> list[str]:
    """The longest fixed part of each prompt in the source.

    If a prompt is not a literal, every string that is not passed to print() counts as one.
    """
    code, strings = code_and_strings(source)
    numbers = [] if OWN_INPUT.search(code) else PROMPT.findall(code)
    if "" in numbers:
        numbers += UNPRINTED_STRING.findall(code)
    texts = (strings[int(number)] for number in numbers if number)
    parts = (max(map(str.strip, UNFIXED.split(text)), key=len) for text in texts)
    return list(dict.fromkeys(filter(None, parts)))[:MAX_PROMPTS]
