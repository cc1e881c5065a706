"""A whole text, from Markdown to HTML. This can take minutes, so it is for a helper process."""

import re
from html.parser import HTMLParser
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline, emphasis
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.footnote.index import footnote_def

from problems.statements.direction import with_directions
from problems.statements.fences import render_fence
from problems.statements.formulas import formulas_plugin, with_punctuation_kept
from problems.statements.sanitizer import sanitized
from problems.statements.tables import tables_plugin
from problems.statements.tags import tags_plugin

# Markdown drops what lies deeper, and a list within a list counts twice.
MAX_DEPTH = 100
ADDRESS = re.compile(r"(https?|ftp|mailto):|data:image/|[^:]*([/#]|\.[a-z])|$", re.IGNORECASE)
# Stars after an operand, unless they mark a part of a word: 2*n*, 0**11**0.
OPERATOR = re.compile(
    r"""(?<=[a-zA-Z0-9)\]]) (?! \*\w+\*(?![\w(*]) | \*\*\w+\*\* )
    (?: \*[a-zA-Z0-9(] | \*\*[\d(] | (?<=\d)\*\*[a-zA-Z] )""",
    re.VERBOSE | re.ASCII,
)
FOOTNOTE = re.compile(r"(\[\^[^\]\s]+\]):")


class Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Accepts only likely addresses, or f[i](x) and <std::string> would become links."""
        return bool(ADDRESS.match(url)) and super().validateLink(url)


def emphasis_or_operator(state: StateInline, silent: bool) -> bool:
    """Markdown's rule for emphasis, except that the stars in n*m and 10**9 start none."""
    is_operator, first = OPERATOR.match(state.src, state.pos), len(state.delimiters)
    if not emphasis.tokenize(state, silent):
        return False
    if is_operator:
        for star in state.delimiters[first:]:
            star.open = False
    return True


def used_footnote(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    """Markdown's rule for footnotes, except that an unused one stays text, lest it vanish."""
    found = FOOTNOTE.match(state.src, state.bMarks[line] + state.tShift[line], state.eMarks[line])
    is_used = found is not None and state.src.count(found[1]) > 1
    return is_used and footnote_def(state, line, end_line, silent)


parser = (
    Parser("commonmark", {"maxNesting": MAX_DEPTH})
    .enable("strikethrough")
    # Inline footnotes would take over text such as 2^[n].
    .use(footnote_plugin, inline=False)
    .use(tables_plugin)
    .use(formulas_plugin)
    .use(tags_plugin)
)
parser.inline.ruler.at("emphasis", emphasis_or_operator)
parser.block.ruler.at("footnote_def", used_footnote, {"alt": ["paragraph", "reference"]})
parser.add_render_rule("fence", render_fence)
parser.add_render_rule("footnote_block_open", lambda *_: '<div class="footnotes"><ol>\n')
parser.add_render_rule("footnote_block_close", lambda *_: "</ol></div>\n")


def unsafe_html_of(text: str, *, has_colours: bool) -> str:
    env = {"docId": "statement", "has_colours": has_colours}
    tokens = parser.parse(text.removeprefix("\ufeff"), env)
    if any(token.level >= MAX_DEPTH - 1 for token in tokens):
        raise RecursionError
    return str(parser.renderer.render(tokens, parser.options, env))


def html_of(text: str, pictures_url: str) -> str:
    page = with_punctuation_kept(unsafe_html_of(text, has_colours=True))
    return with_directions(sanitized(page, pictures_url))


class Pictures(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.addresses: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "img" and (address := dict(attrs).get("src")):
            self.addresses.append(unquote(address))


def picture_addresses(text: str) -> list[str]:
    pictures = Pictures()
    pictures.feed(unsafe_html_of(text, has_colours=False))
    return list(dict.fromkeys(pictures.addresses))
