"""Writes the styled pieces of one paragraph as Markdown."""

import enum
import html
import itertools
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from problems.statements.latex.delimiters import formula_at


class Shape(enum.Enum):
    TEXT = enum.auto()
    # The LaTeX between the dollars.
    FORMULA = enum.auto()
    LINE_BREAK = enum.auto()
    # These three are Markdown already.
    STYLED_CODE = enum.auto()
    PICTURE = enum.auto()
    FOOTNOTE = enum.auto()


class Span(NamedTuple):
    shape: Shape
    text: str
    # Names of HTML tags, keys of CLASSES, and the address of a link after LINK.
    marks: frozenset[str] = frozenset()


LINK = "a "
DELIMITERS = {"strong": "**", "em": "*", "s": "~~"}
CLASSES = {"caps": "small-caps", "big": "large"}
SPECIAL = re.compile(r"[\\`*$\[\]]|(?<![^\W_])_|_(?![^\W_])|<(?! )|&(?=#?\w+;)|~|(?<=\{)\{")
BLOCK_START = re.compile(r"^(?:\d{1,9}(?=[.)](?: |$))|(?=[#>=|]|[-+:](?:[-: |]|$)))")
# Keeps apart what Markdown would otherwise read as one thing.
SEPARATOR = "<!-- -->"


def escaped(text: str) -> str:
    written = SPECIAL.sub(r"\\\g<0>", text).replace("\N{NO-BREAK SPACE}", "&nbsp;")
    return re.sub(r"\\.", unlike_a_formula, written)


def unlike_a_formula(escape: re.Match[str]) -> str:
    """Writes an escaped bracket as an entity where it would otherwise open a formula."""
    opens = formula_at(escape.string, escape.start(), len(escape.string))
    return f"&#{ord(escape[0][1])};" if opens else escape[0]


def is_blank(span: Span) -> bool:
    return span.shape is Shape.LINE_BREAK or (span.shape is Shape.TEXT and not span.text.strip())


def trimmed(spans: Sequence[Span]) -> Sequence[Span]:
    filled = [index for index, span in enumerate(spans) if not is_blank(span)]
    return spans[filled[0] : filled[-1] + 1] if filled else ()


def with_code_joined(spans: Sequence[Span]) -> Iterable[Span]:
    """Joins code of mixed styles into one <code>, as the padding of several looks like spaces."""
    for is_code, group in itertools.groupby(
        spans, lambda span: span.shape is Shape.TEXT and "code" in span.marks
    ):
        run = list(group)
        if is_code and len({span.marks for span in run}) > 1:
            shared = frozenset.intersection(*(span.marks for span in run))
            inner = marked_up([span._replace(marks=span.marks - shared) for span in run])
            yield Span(Shape.STYLED_CODE, f"<code>{inner}</code>", shared - {"code"})
        else:
            yield from run


def lines_of(spans: Sequence[Span]) -> list[str]:
    written = marked_up([*with_code_joined(trimmed(spans))])
    return [line.strip(" ") for line in written.split("\n")]


def paragraph(spans: Sequence[Span]) -> str:
    written = "\\\n".join(BLOCK_START.sub(r"\g<0>\\", line) for line in lines_of(spans))
    # At the start of a paragraph, this would define a footnote.
    return re.sub(r"^(\[\^\d+\]):", r"\1\\:", written, flags=re.MULTILINE)


def one_line(spans: Sequence[Span]) -> str:
    return "<br>".join(lines_of(spans))


def marked_up(spans: Sequence[Span]) -> str:
    runs = list(runs_of(spans))
    parts = [""]
    for index, (mark, content) in enumerate(runs):
        following_mark, following = runs[index + 1] if index + 1 < len(runs) else ("", "")
        # The next mark may become a delimiter or a tag, so assume the worst: a letter follows.
        after = "x" if following_mark else following[:1]
        written = wrapped(mark, content, parts[-1][-1:], after) if mark else content
        if would_merge(parts[-1], written):
            parts.append(SEPARATOR)
        parts.append(written)
    return "".join(parts)


def would_merge(left: str, right: str) -> bool:
    last, first = left[-1:], right[:1]
    if last == "$" and not left.endswith("\\$"):
        return first.isdigit() or first == "$"
    return (last.isdigit() and first == "$") or last + first in ("![", "](", "``")


def runs_of(spans: Sequence[Span]) -> Iterable[tuple[str, str]]:
    """Pairs of an outermost mark, if any, and the Markdown within it."""
    start = 0
    while start < len(spans):
        first = spans[start]
        marks = sorted(first.marks - {"code"})
        if not marks or is_blank(first):
            end = start + 1
            while end < len(spans) and first.shape is Shape.TEXT and is_like(spans[end], first):
                end += 1
            end = start + 1 if marks else end
            yield "", unmarked(first._replace(text="".join(s.text for s in spans[start:end])))
        else:
            end, mark = max((reach(spans, start, mark), mark) for mark in marks)
            inner = [span._replace(marks=span.marks - {mark}) for span in spans[start:end]]
            yield mark, marked_up(inner)
        start = end


def is_like(span: Span, other: Span) -> bool:
    return (span.shape, span.marks) == (other.shape, other.marks)


def reach(spans: Sequence[Span], start: int, mark: str) -> int:
    end = start
    while end < len(spans) and mark in spans[end].marks:
        end += 1
    while is_blank(spans[end - 1]):
        end -= 1
    return end


def unmarked(span: Span) -> str:
    if span.shape is Shape.FORMULA:
        return f"${span.text}$"
    if span.shape is not Shape.TEXT:
        return span.text
    if "code" not in span.marks:
        return escaped(span.text)
    code = span.text.replace("\N{NO-BREAK SPACE}", " ")
    ticks = fence_for(code, 1)
    is_padded = "`" in (code[0], code[-1]) or (code[0] == code[-1] == " " and code.strip())
    return f"{ticks} {code} {ticks}" if is_padded else f"{ticks}{code}{ticks}"


def fence_for(code: str, shortest: int) -> str:
    return "`" * max([shortest, *(len(run) + 1 for run in re.findall("`+", code))])


def wrapped(mark: str, content: str, before: str, after: str) -> str:
    if mark.startswith(LINK):
        address = mark.removeprefix(LINK)
        return f"<{address}>" if content == escaped(address) else f"[{content}]({address})"
    # After an operand, a star would be read as a product.
    delimiter = None if re.fullmatch(r"[a-zA-Z0-9)\]]", before) else DELIMITERS.get(mark)
    if delimiter and can_delimit(before, content[0]) and can_delimit(after, content[-1]):
        return f"{delimiter}{content}{delimiter}"
    if mark in CLASSES:
        return f'<span class="{CLASSES[mark]}">{content}</span>'
    return f"<{mark}>{content}</{mark}>"


def can_delimit(outside: str, inside: str) -> bool:
    """Whether a delimiter such as * works between these two characters.

    CommonMark ignores one that has a letter outside it and punctuation inside.
    """
    if {outside, inside} & {"*", "~"} or inside.isspace():
        return False
    return inside.isalnum() or outside in " \n" or unicodedata.category(outside).startswith("P")


def with_inline_pictures(spans: Sequence[Span]) -> list[Span]:
    """Marks the pictures that share a line as inline, or each would get a line to itself."""

    def inline(picture: str) -> str:
        tag = re.sub(r"!\[\]\((.*)\)", r'<img src="\1" alt="">', picture)
        return tag.replace("<img ", '<img class="inline" ')

    placed = []
    for _, group in itertools.groupby(spans, lambda span: span.shape is Shape.LINE_BREAK):
        line = list(group)
        is_shared = len(trimmed(line)) > 1
        for span in line:
            moves = is_shared and span.shape is Shape.PICTURE
            placed.append(span._replace(text=inline(span.text)) if moves else span)
    return placed


def element(tag: str, attributes: str, markdown: str) -> str:
    """Wraps Markdown in an HTML element, with the blank lines that it needs to be read there."""
    is_plain = not re.search(r"[\\`*_$\[<~\n]|^[-#>]|^\d+\. ", markdown)
    content = (
        html.escape(html.unescape(markdown), quote=False) if is_plain else f"\n\n{markdown}\n\n"
    )
    return f"<{tag}{attributes}>{content}</{tag}>"
