"""Source code as HTML, for statements and submissions alike."""

import functools
import html
from collections.abc import Sequence

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import get_lexer_by_name
from pygments.util import ClassNotFound

from grader.languages.catalog import LANGUAGES
from problems.bounded.runner import Budget, for_readers

# Longer source is shown plain: its colours would weigh a page down.
MAX_HIGHLIGHTED_CHARACTERS = 32_000


@functools.cache
def load_lexers() -> None:
    """Warms up the lexers, since a lexer's first use takes longer than most sources do."""
    for language in LANGUAGES.values():
        coloured("", language.syntax)


BUDGET = Budget(quick_s=0.05, full_s=1, page_s=2, preparation=load_lexers)


def coloured(source: str, syntax: str) -> str | None:
    """Source as coloured HTML, or None.

    This can take minutes, so call it only in a helper process.
    """
    if len(source) > MAX_HIGHLIGHTED_CHARACTERS:
        return None
    try:
        lexer = get_lexer_by_name(syntax, stripnl=False)
    except ClassNotFound:
        return None
    return highlight(source, lexer, HtmlFormatter(nowrap=True))


def all_highlighted(sources: Sequence[tuple[str, str]]) -> list[str]:
    """Highlights one page's sources, each given with its syntax.

    Any that take too long are plain.
    """
    results = for_readers.each(BUDGET, coloured, sources)
    return [code or html.escape(source) for code, (source, _) in zip(results, sources, strict=True)]


def highlighted(source: str, syntax: str) -> str:
    """Source as HTML in which no element spans a line break, so it can be split into lines."""
    return all_highlighted([(source, syntax)])[0]
