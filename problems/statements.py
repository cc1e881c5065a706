"""Markdown with math and pictures, as HTML that is safe whoever wrote it."""

import functools
import html
import re
from collections.abc import Sequence
from typing import Any, TypeVar
from urllib.parse import quote, unquote

import nh3
from markdown_it import MarkdownIt
from math_core import LatexError, LatexToMathML
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments.token import STANDARD_TYPES

from problems.highlighting import highlighted

Sample = TypeVar("Sample")

TEXT_TAGS = """a b blockquote br code dd del details div dl dt em figcaption figure h1 h2 h3 h4 h5
    h6 hr i img kbd li ol p pre s small span strong sub summary sup table tbody td th thead tr u
    ul"""
MATH_TAGS = """math merror mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts mroot
    mrow mspace msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder munderover"""
MATH_ATTRIBUTES = """accent accentunder columnspan depth display displaystyle form height largeop
    linethickness lspace mathvariant maxsize minsize movablelimits rowspan rspace scriptlevel
    stretchy style symmetric voffset width"""
# Enough for the alignment of tables and the layout of formulas, and nothing that positions.
STYLE_PROPERTIES = """border-bottom border-left border-right border-top color font-size
    justify-items math-shift padding-left padding-right text-align"""
ATTRIBUTES = {
    "a": {"href", "title"},
    "img": {"src", "alt", "title", "width", "height"},
    "ol": {"start"},
    "td": {"style", "colspan", "rowspan"},
    "th": {"style", "colspan", "rowspan"},
} | {tag: set(MATH_ATTRIBUTES.split()) for tag in MATH_TAGS.split()}
SAMPLE_MARKER = re.compile(r"<p>\{\{(nextsample|remainingsamples)\}\}</p>")
PUNCTUATED_FORMULA = re.compile(
    r'(\(?)<span class="math inline">(<math.*?</math>)</span>([).,:;]*)'
)

to_mathml = LatexToMathML(fancy_error=False)


def render_math(latex: str, options: dict[str, Any]) -> str:
    try:
        return to_mathml.convert_with_local_state(latex, displaystyle=options["display_mode"])
    except LatexError as error:
        return f"<code>{html.escape(latex)}</code> <small>({html.escape(str(error))})</small>"


def keep_together(formula: re.Match[str]) -> str:
    """Browsers would break the line between a formula and the bracket or full stop beside it."""
    return f'<span class="unbroken">{"".join(formula.groups())}</span>'


markdown = (
    MarkdownIt("commonmark", {"highlight": lambda code, syntax, _: highlighted(code, syntax)})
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
)


@functools.lru_cache(maxsize=256)
def render(text: str, pictures_url: str) -> str:
    """A picture's name is appended to `pictures_url`. Pictures from elsewhere are dropped."""

    def place_pictures(tag: str, attribute: str, value: str) -> str | None:
        if (tag, attribute) != ("img", "src"):
            return value
        name = unquote(value).removeprefix("./")
        is_own = re.fullmatch(r"[^./\\:][^/\\:]*", name)
        return pictures_url + quote(name) if is_own else None

    return nh3.clean(
        PUNCTUATED_FORMULA.sub(keep_together, markdown.render(text)),
        tags={*TEXT_TAGS.split(), *MATH_TAGS.split()},
        attributes=ATTRIBUTES,
        attribute_filter=place_pictures,
        allowed_classes={"span": {"unbroken", *filter(None, STANDARD_TYPES.values())}},
        filter_style_properties=set(STYLE_PROPERTIES.split()),
        url_schemes={"http", "https", "mailto"},
    )


def with_samples(page: str, samples: Sequence[Sample]) -> list[tuple[str, Sequence[Sample]]]:
    """Cuts the HTML where samples go, and pairs each piece with those that follow it."""
    *marked, last = SAMPLE_MARKER.split(page)
    pieces = []
    for piece, marker in zip(marked[::2], marked[1::2], strict=True):
        count = 1 if marker == "nextsample" else len(samples)
        pieces.append((piece, samples[:count]))
        samples = samples[count:]
    return [*pieces, (last, samples)]
