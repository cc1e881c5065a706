"""Markdown with math and pictures, as HTML that is safe whoever wrote it."""

import functools
import html
import itertools
import re
from collections.abc import Sequence
from html.parser import HTMLParser
from typing import Any, TypeVar
from urllib.parse import quote, unquote

import nh3
from markdown_it import MarkdownIt
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markdown_it.utils import EnvType, OptionsDict
from math_core import LatexError
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from pygments.token import STANDARD_TYPES

from problems.highlighting import highlighted
from problems.latex.mathml import mathml_of, reason_of

Sample = TypeVar("Sample")

TEXT_TAGS = """a b blockquote br code dd del details div dl dt em figcaption figure h1 h2 h3 h4 h5
    h6 hr i img kbd li ol p pre s small span strong sub summary sup table tbody td th thead tr u
    ul"""
MATH_TAGS = """math menclose merror mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts
    mroot mrow mspace msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder munderover"""
MATH_ATTRIBUTES = """accent accentunder columnspan depth display displaystyle form height largeop
    linethickness lspace mathvariant maxsize minsize movablelimits notation rowspan rspace
    scriptlevel stretchy style symmetric voffset width"""
# Enough for the alignment of tables and the layout of formulas, and nothing that positions.
STYLE_PROPERTIES = """border-bottom border-left border-right border-top color font-size
    justify-items math-shift padding-left padding-right text-align width"""
# A width can only be a share of the room that there is. A backslash could disguise one.
FORBIDDEN_STYLE = re.compile(r"\\|width(?!: ?(100|\d\d?)%(;|$))", re.IGNORECASE)
ATTRIBUTES = {
    "a": {"href", "id", "title"},
    "figure": {"style"},
    "img": {"src", "alt", "title", "width", "height"},
    "li": {"id"},
    "ol": {"start", "type"},
    "td": {"style", "colspan", "rowspan"},
    "th": {"style", "colspan", "rowspan"},
} | {tag: set(MATH_ATTRIBUTES.split()) for tag in MATH_TAGS.split()}
CLASSES = {
    "div": {"footnotes"},
    "figure": {"left", "right", "part"},
    "img": {"inline"},
    "span": {"unbroken", "small-caps", "large", *filter(None, STANDARD_TYPES.values())},
    "table": {"interaction"},
}
# The only ids that a statement may have. Nothing else on a page is named like this.
FOOTNOTE_ID = re.compile(r"fn(ref)?-statement-\d+(:\d+)?")
# Markdown drops what lies deeper, and a list within a list counts twice.
MOST_MARKDOWN_DEPTH = 100
SAMPLE_MARKER = re.compile(r"<p>\{\{(nextsample|remainingsamples)\}\}</p>")
PUNCTUATED_FORMULA = re.compile(
    r'(\(?)<span class="math inline">(<math.*?</math>)</span>([).,:;]*)'
)


def render_math(latex: str, options: dict[str, Any]) -> str:
    try:
        return mathml_of(latex, options["display_mode"])
    except LatexError as error:
        return f"<code>{html.escape(latex)}</code> <small>({html.escape(reason_of(error))})</small>"


def keep_together(formula: re.Match[str]) -> str:
    """Browsers would break the line between a formula and the bracket or full stop beside it."""
    return f'<span class="unbroken">{"".join(formula.groups())}</span>'


def dialogue(lines: list[str]) -> str:
    """What the solution reads goes on the left, and what it writes on the right."""
    is_spaced = all(line[1:2] in ("", " ") for line in lines if line != "---")
    rows = []
    for side, turn in itertools.groupby(lines, lambda line: line[0]):
        said = html.escape("\n".join(line[2 if is_spaced else 1 :] for line in turn))
        cells = {
            "<": f"<td><pre>{said}</pre></td><td></td>",
            ">": f"<td></td><td><pre>{said}</pre></td>",
            "-": '<td colspan="2">The solution is run again</td>',
        }
        rows.append(f"<tr>{cells[side]}</tr>")
    head = "<thead><tr><th>Read</th><th>Write</th></tr></thead>"
    return f'<table class="interaction">{head}<tbody>{"".join(rows)}</tbody></table>\n'


def render_fence(
    renderer: RendererHTML, tokens: Sequence[Token], index: int, options: OptionsDict, env: EnvType
) -> str:
    if tokens[index].info.strip() == "interaction":
        lines = [line for line in tokens[index].content.split("\n") if line.strip()]
        if lines and all(line[0] in "<>" or line == "---" for line in lines):
            return dialogue(lines)
    return renderer.fence(tokens, index, options, env)


parser = (
    MarkdownIt(
        "commonmark",
        {
            "highlight": lambda code, syntax, _: highlighted(code, syntax),
            "maxNesting": MOST_MARKDOWN_DEPTH,
        },
    )
    .enable(["table", "strikethrough"])
    # Without the two "allow" options, "$5 and $6" would be a formula.
    .use(
        dollarmath_plugin,
        renderer=render_math,
        allow_labels=False,
        allow_space=False,
        allow_digits=False,
        double_inline=True,
    )
    # Inline footnotes would take over text such as 2^[n].
    .use(footnote_plugin, inline=False)
)
parser.add_render_rule("fence", render_fence)
parser.add_render_rule("footnote_block_open", lambda *_: '<div class="footnotes"><ol>\n')
parser.add_render_rule("footnote_block_close", lambda *_: "</ol></div>\n")


@functools.lru_cache(maxsize=256)
def render(text: str, pictures_url: str) -> str:
    """A picture's name is appended to `pictures_url`. Pictures from elsewhere are dropped."""

    def vetted(tag: str, attribute: str, value: str) -> str | None:
        if attribute == "id":
            return value if FOOTNOTE_ID.fullmatch(value) else None
        if attribute == "style" and tag == "figure":
            return value if re.fullmatch(r"width: ?(100|\d\d?)%;?", value) else None
        if attribute == "style":
            return None if FORBIDDEN_STYLE.search(value) else value
        if attribute == "href" and re.fullmatch(r"\w[\w.-]*\.pdf", value):
            return pictures_url + quote(value)
        if (tag, attribute) != ("img", "src"):
            return value
        name = unquote(value).removeprefix("./")
        is_own = re.fullmatch(r"[^./\\:][^/\\:]*", name)
        return pictures_url + quote(name) if is_own else None

    return nh3.clean(
        PUNCTUATED_FORMULA.sub(keep_together, parser.render(text, {"docId": "statement"})),
        tags={*TEXT_TAGS.split(), *MATH_TAGS.split()},
        attributes=ATTRIBUTES,
        attribute_filter=vetted,
        allowed_classes=CLASSES,
        filter_style_properties=set(STYLE_PROPERTIES.split()),
        url_schemes={"http", "https", "mailto"},
        # They scroll sideways, and that has to work from the keyboard too.
        set_tag_attribute_values={"pre": {"tabindex": "0"}, "table": {"tabindex": "0"}},
    )


class Pictures(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.addresses: list[str] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "img" and (address := dict(attrs).get("src")):
            self.addresses.append(unquote(address))


def pictures_in(markdown: str) -> list[str]:
    """The decoded address of each picture that the text shows, in order and once each."""
    pictures = Pictures()
    pictures.feed(parser.render(markdown))
    return list(dict.fromkeys(pictures.addresses))


def with_samples(page: str, samples: Sequence[Sample]) -> list[tuple[str, Sequence[Sample]]]:
    """Cuts the HTML where samples go, and pairs each piece with those that follow it."""
    *marked, last = SAMPLE_MARKER.split(page)
    pieces = []
    for piece, marker in zip(marked[::2], marked[1::2], strict=True):
        count = 1 if marker == "nextsample" else len(samples)
        pieces.append((piece, samples[:count]))
        samples = samples[count:]
    return [*pieces, (last, samples)]
