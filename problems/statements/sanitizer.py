"""Strips from a statement's HTML everything that could act on the page around it."""

import re
from urllib.parse import quote, unquote

import nh3
from pygments.token import STANDARD_TYPES

from problems.statements import elements

MATH_ATTRIBUTES = """accent accentunder columnspan depth display displaystyle form height largeop
    linethickness lspace mathvariant maxsize minsize movablelimits notation rowspan rspace
    scriptlevel stretchy style symmetric voffset width"""
# Enough for the alignment of tables and the layout of formulas, and nothing that positions.
STYLE_PROPERTIES = """border-bottom border-left border-right border-top color font-size
    justify-items math-shift padding-left padding-right text-align width"""
# A width can only be a share of the room that there is. A backslash could disguise one.
FORBIDDEN_STYLE = re.compile(r"\\|width(?!: ?(100|\d\d?)%(;|$))", re.IGNORECASE)
ATTRIBUTES = {
    "*": {"dir", "lang", "title"},
    "a": {"href", "id", "title"},
    "figure": {"style"},
    "img": {"src", "alt", "title", "width", "height"},
    "li": {"id"},
    "ol": {"start", "type"},
    "td": {"style", "colspan", "rowspan"},
    "th": {"style", "colspan", "rowspan"},
} | {tag: set(MATH_ATTRIBUTES.split()) for tag in elements.MATH}
CLASSES = {
    "div": {"footnotes"},
    "figure": {"left", "right", "part"},
    "img": {"inline"},
    "span": {"unbroken", "small-caps", "large", *filter(None, STANDARD_TYPES.values())},
    "table": {"interaction"},
}
# The only ids that a statement may have. Nothing else on a page is named like this.
FOOTNOTE_ID = re.compile(r"fn(ref)?-statement-\d+(:\d+)?")


def sanitized(page: str, pictures_url: str) -> str:
    def vetted(tag: str, attribute: str, value: str) -> str | None:
        if attribute == "id":
            return value if FOOTNOTE_ID.fullmatch(value) else None
        if attribute == "dir":
            return value.lower() if value.lower() in ("ltr", "rtl") else None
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
        page,
        tags=set(elements.SHOWN),
        attributes=ATTRIBUTES,
        attribute_filter=vetted,
        allowed_classes=CLASSES,
        filter_style_properties=set(STYLE_PROPERTIES.split()),
        url_schemes={"http", "https", "mailto"},
        # These elements scroll sideways, and that has to work from the keyboard too.
        set_tag_attribute_values={"pre": {"tabindex": "0"}, "table": {"tabindex": "0"}},
    )
