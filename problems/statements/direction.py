"""Marks the paragraphs, lists and tables that run from right to left.

dir="auto" goes by the first letter, and a sentence often starts with a Latin name or a formula.
"""

import re
from dataclasses import dataclass, field

from problems.statements import elements

# The Unicode blocks of Hebrew, Arabic, Syriac, Thaana, N'Ko, Adlam and their like.
RTL = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001edff"
RTL_WORD = re.compile(rf"(?=[^\W\d])[{RTL}]+")
LTR_WORD = re.compile(rf"[^\W\d_{RTL}]{{2,}}")
TAG = re.compile(r"""<(/?)([a-z0-9]+)((?:[^>"]|"[^"]*")*+)>""")
BLOCKS = (elements.BLOCK - {"pre"}) | {"li", "dd", "dt", "td", "th", "caption"}
UNCOUNTED = elements.CODE | {"math"}
# Fewer Latin words than this are names or terms, not a sentence.
SENTENCE_WORDS = 4


@dataclass
class Block:
    name: str = ""
    attributes: str = ""
    # Where its content starts and ends.
    start: int = 0
    end: int = 0
    rtl_words: int = 0
    ltr_words: int = 0
    children: list["Block"] = field(default_factory=list)

    def count(self, text: str) -> None:
        text = re.sub(r"&\w+;", " ", text)
        self.rtl_words += len(RTL_WORD.findall(text))
        self.ltr_words += len(LTR_WORD.findall(text))

    def direction(self, around: str) -> str:
        if around == "ltr":
            return "rtl" if self.rtl_words and self.rtl_words >= self.ltr_words else "ltr"
        return "ltr" if self.ltr_words >= SENTENCE_WORDS * (self.rtl_words + 1) else "rtl"


def direction_of(text: str) -> str:
    """The direction, "ltr" or "rtl", of a title or any other plain text."""
    block = Block()
    block.count(text)
    return block.direction("ltr")


def outline_of(page: str) -> Block:
    blocks, position, uncounted_depth = [Block()], 0, 0
    for tag in TAG.finditer(page):
        if not uncounted_depth:
            blocks[-1].count(page[position : tag.start()])
        position = tag.end()
        is_end, name, attributes = tag.groups()
        if name in UNCOUNTED:
            uncounted_depth += -1 if is_end else 1
        elif name in BLOCKS and not is_end:
            blocks.append(Block(name, attributes, start=position))
        elif name in BLOCKS:
            done = blocks.pop()
            done.end = tag.start()
            blocks[-1].children.append(done)
            blocks[-1].rtl_words += done.rtl_words
            blocks[-1].ltr_words += done.ltr_words
    blocks[0].count(page[position:])
    return blocks[0]


def with_directions(page: str) -> str:
    """Adds `dir` attributes to the blocks of a page that need them.

    The page must be sanitised, so that each element is closed and each attribute quoted.
    """
    if not RTL_WORD.search(page):
        return page
    additions: list[tuple[int, str]] = []

    def mark(block: Block, around: str, inherited: str) -> None:
        if page.startswith(("{{nextsample}}<", "{{remainingsamples}}<"), block.start):
            return
        if ' dir="' in block.attributes:
            return  # The author has set the direction of all that it holds.
        # A list's marks and a table's columns stay on one side.
        is_part = block.name in elements.PARENTS and around == "rtl"
        direction = around if is_part else block.direction(around)
        if direction != inherited:
            additions.append((block.start - 1, f' dir="{direction}"'))
        content = "" if block.children else page[block.start : block.end]
        if direction == "rtl" and content and not block.rtl_words and "<pre" not in content:
            # The block stays aligned right, but "1 <= n <= 9" is not turned round.
            additions.extend([(block.start, '<span dir="ltr">'), (block.end, "</span>")])
        for child in block.children:
            mark(child, direction, direction)

    whole = outline_of(page)
    for each in whole.children:
        mark(each, whole.direction("ltr"), "ltr")
    pieces, done = [], 0
    for position, addition in sorted(additions):
        pieces += [page[done:position], addition]
        done = position
    return "".join([*pieces, page[done:]])
