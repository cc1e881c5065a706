"""Source code as HTML, for statements and submissions alike."""

import html

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

# Longer source is shown plain, so that no page waits for the lexer.
MOST_HIGHLIGHTED_CHARACTERS = 32_000


def highlighted(source: str, syntax: str) -> str:
    """No element spans a line break, so the result can be split into lines."""
    if len(source) > MOST_HIGHLIGHTED_CHARACTERS:
        return html.escape(source)
    try:
        lexer = get_lexer_by_name(syntax, stripnl=False)
    except ClassNotFound:
        return html.escape(source)
    return highlight(source, lexer, HtmlFormatter(nowrap=True))
