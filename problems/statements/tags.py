"""Tells HTML from text that has angle brackets: <name>, list<int>, a<b and c>d, a lone <s>.

When in doubt it is text, as a tag that is shown does less harm than text that is not.
"""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from html.entities import html5

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from problems.statements import elements
from problems.statements.formulas import formula_html
from problems.statements.latex.delimiters import formula_at

VALUE = r"""\s*+=\s*+(?:"[^"]*+"|'[^']*+'|[^\s"'<>]++)"""
FLAG = r"(?:open|reversed|hidden|nowrap|noshade|compact|border|markdown)(?![\w-])"
# The first attribute tells a tag from a comparison.
TAG = re.compile(
    rf"""<(?P<slash>/?)(?P<name>[a-z][a-z0-9:]*+)
    (?P<attributes>\s++(?:[\w:-]++{VALUE}|{FLAG})(?:[\s,;]*+[\w:.-]++(?:{VALUE})?)*+[\s,;"]*+)?
    \s*+(?P<empty>/?)>""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
DOCTYPE = re.compile(r"<!doctype html[^<>]*>", re.IGNORECASE)
# What follows a block's start tag, in HTML that leaves the end tag out.
OWN_CONTENT = re.compile(r"\s*<(tr|thead|tbody|caption|li|dt)[\s>]", re.IGNORECASE)
PARAGRAPH_TEXT = re.compile(r"\n?\w")
SPECIAL = re.compile(r"\\\$|\$+|[<\\]")
AMPERSAND = re.compile(r"&(#\d+;|#[xX][\da-fA-F]+;|(?:nbsp|lt|gt|amp|quot)\b;?|(?P<name>\w+;))?")


@dataclass
class Tag:
    match: re.Match[str]
    # An html_inline token, or the html_block that it is part of.
    token: Token
    # The block that holds it.
    block: Token
    is_real: bool = False

    @property
    def name(self) -> str:
        return self.match["name"].lower()

    @property
    def is_in_html(self) -> bool:
        return self.token is self.block


def known_tag(text: str, start: int, limit: int) -> re.Match[str] | None:
    tag = TAG.match(text, start, limit)
    return tag if tag and tag["name"].lower() in elements.KNOWN else None


def stands_alone(tag: re.Match[str]) -> bool:
    name = tag["name"].lower()
    return name in elements.EMPTY and (name != "img" or bool(tag["attributes"]))


def is_unclosed_block(tag: re.Match[str]) -> bool:
    """Whether it is plainly HTML even if it is never closed."""
    name = tag["name"].lower()
    following = PARAGRAPH_TEXT if name == "p" else OWN_CONTENT
    is_block = name in elements.BLOCK | elements.PAGE_PARTS and name != "pre"
    return is_block and bool(tag["attributes"] or following.match(tag.string, tag.end()))


def end_of_hidden(text: str, start: int) -> int | None:
    """The end of the comment, script or other unshown element that starts here, if one does."""
    if text.startswith("<!--", start):
        end = text.find("-->", start + 4)
        return end + 3 if end >= 0 else None
    tag = known_tag(text, start, len(text))
    if not tag or tag["slash"]:
        return found.end() if (found := DOCTYPE.match(text, start)) else None
    name = tag["name"].lower()
    if name in elements.HIDDEN:
        found = re.compile(rf"<(/?){name}[\s>]", re.IGNORECASE).search(text, tag.end())
        return found.end() if found and found[1] else None
    return tag.end() if name in elements.HIDDEN_EMPTY and tag["attributes"] else None


def inline_tag(state: StateInline, silent: bool) -> bool:
    start = state.pos
    if state.src.startswith("<!--", start):
        kind, end = "comment", state.src.find("-->", start + 4, state.posMax) + 3
    else:
        tag = known_tag(state.src, start, state.posMax)
        kind, end = "html_inline", tag.end() if tag else 0
    if end < start + 3:
        return False
    if not silent:
        state.push(kind, "", 0).content = state.src[start:end]
    state.pos = end
    return True


def block_of_html(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    """The rule for a block of HTML.

    Markdown is not read in one, so only a real tag may start it.
    """
    text, start = state.src, state.bMarks[line] + state.tShift[line]
    if not text.startswith("<", start):
        return False
    if end_of_hidden(text, start) is None:
        if not (tag := known_tag(text, start, len(text))):
            return False
        name = tag["name"].lower()
        if name in elements.HIDDEN | elements.HIDDEN_EMPTY:
            return False
        if "tags" not in state.env:
            state.env["tags"] = set(re.findall(r"<(/?[a-z][a-z0-9:]*)", text.lower()))
        partners = elements.PARENTS.get(name, set()) | {name if tag["slash"] else f"/{name}"}
        if not (partners & state.env["tags"] or stands_alone(tag) or is_unclosed_block(tag)):
            return False
    return html_block(state, line, end_line, silent)


def escaped(text: str) -> str:
    """Escapes text but keeps its entities.

    The & in a&notb is escaped, or browsers would see one.
    """

    def ampersand(found: re.Match[str]) -> str:
        is_entity = found["name"] in html5 if found["name"] else bool(found[1])
        return found[0] if is_entity else f"&amp;{found[0][1:]}"

    return AMPERSAND.sub(ampersand, text).replace("<", "&lt;")


def pieces_of(block: Token) -> Iterator[str | Tag]:
    """A block of HTML as its tags, and finished HTML for all that lies between them."""
    text, position, code_depth = block.content, 0, 0
    while found := SPECIAL.search(text, position):
        start = found.start()
        yield escaped(text[position:start])
        is_comment = text.startswith("<!--", start)
        if (is_comment or not code_depth) and (end := end_of_hidden(text, start)):
            position = end
        elif tag := known_tag(text, start, len(text)):
            name, position = tag["name"].lower(), tag.end()
            if name in elements.CODE:
                code_depth = max(0, code_depth + (-1 if tag["slash"] else 1))
            is_example = code_depth and name in elements.PAGE_PARTS
            yield escaped(tag[0]) if is_example else Tag(tag, block, block)
        elif not code_depth and (formula := formula_at(text, start, len(text))):
            position = formula.end
            yield formula_html(html.unescape(escaped(formula.latex)), is_display=formula.is_display)
        else:
            position = found.end()
            yield "$" if found[0] == "\\$" and not code_depth else escaped(found[0])
    yield escaped(text[position:])


def mark_pairs(tags: list[Tag]) -> None:
    """Marks as real the tags that stand alone or pair up, each end with its nearest start."""
    waiting: dict[str, list[Tag]] = defaultdict(list)
    for tag in tags:
        name, starts = tag.name, waiting[tag.name]
        is_hidden = name in elements.HIDDEN | elements.HIDDEN_EMPTY
        if is_hidden or (name in elements.PAGE_PARTS and not tag.is_in_html and not starts):
            continue
        if name in elements.EMPTY:
            tag.is_real = stands_alone(tag.match)
        elif tag.match["empty"]:
            tag.is_real = name in elements.MATH or (tag.is_in_html and name not in elements.INLINE)
        elif not tag.match["slash"]:
            if name != "a" or tag.match["attributes"]:
                starts.append(tag)
        elif starts:
            start = starts.pop()
            may_span = start.is_in_html or start.match["attributes"] or name not in elements.INLINE
            start.is_real = tag.is_real = bool(may_span or start.block is tag.block)


def mark_structure(tags: list[Tag]) -> None:
    """Marks as real the likely block, list and table tags, whose end tags are often left out."""
    closed = {tag.name for tag in tags if tag.match["slash"]}
    within: Counter[str] = Counter()
    for tag in tags:
        name, is_end = tag.name, bool(tag.match["slash"])
        if name in elements.PARENTS:
            has_parent = any(within[each] for each in elements.PARENTS[name])
            tag.is_real = has_parent or (tag.is_real and tag.is_in_html)
        elif name in elements.BLOCK | elements.PAGE_PARTS:
            if tag.is_in_html and not tag.is_real and not within["pre"]:
                is_nested = within.total() and name == "p"
                is_likely = is_end or is_nested or (name in closed and name != "p")
                tag.is_real = bool(is_likely or is_unclosed_block(tag.match))
            if tag.is_real and name != "p":
                within[name] = max(0, within[name] + (-1 if is_end else 1))


def keep_code_as_typed(block: Token, real: set[int]) -> None:
    depth = 0
    for token in block.children or []:
        tag = TAG.match(token.content) if id(token) in real else None
        if tag and tag["name"].lower() in elements.CODE:
            depth += -1 if tag["slash"] else 1
        elif token.type == "formula" and depth > 0:
            token.type = "text"


def settle_tags(state: StateCore) -> None:
    tags: list[Tag] = []
    blocks: list[tuple[Token, list[str | Tag]]] = []
    for block in state.tokens:
        if block.type == "html_block":
            blocks.append((block, pieces := list(pieces_of(block))))
            tags += [piece for piece in pieces if isinstance(piece, Tag)]
        for token in block.children or []:
            if token.type == "html_inline" and (match := TAG.match(token.content)):
                tags.append(Tag(match, token, block))
    mark_pairs(tags)
    mark_structure(tags)
    for tag in tags:
        if not (tag.is_real or tag.is_in_html):
            tag.token.type = "text"
    real = {id(tag.token) for tag in tags if tag.is_real}
    for block in state.tokens:
        keep_code_as_typed(block, real)
    for block, pieces in blocks:
        block.content = "".join(map(written, pieces))


def written(piece: str | Tag) -> str:
    if isinstance(piece, str):
        return piece
    return piece.match[0] if piece.is_real else escaped(piece.match[0])


def tags_plugin(parser: MarkdownIt) -> None:
    interrupts = ["paragraph", "reference", "blockquote"]
    parser.block.ruler.at("html_block", block_of_html, {"alt": interrupts})
    parser.inline.ruler.at("html_inline", inline_tag)
    parser.core.ruler.push("tags", settle_tags)
    parser.add_render_rule("comment", lambda *_: "")
