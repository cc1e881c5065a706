"""Renders Markdown with maths and pictures as safe HTML, in limited time, whoever wrote it."""

import html
import re
from collections.abc import Sequence
from typing import TypeVar

from problems.bounded.runner import Budget, Runner, for_readers, for_staff
from problems.statements.document import html_of, picture_addresses
from problems.statements.highlight import load_lexers

Sample = TypeVar("Sample")

BUDGET = Budget(quick_s=0.3, full_s=3, page_s=3, preparation=load_lexers)
SAMPLE_MARKER = re.compile(r"<p>\{\{(nextsample|remainingsamples)\}\}</p>")


def as_typed(text: str) -> str:
    return (
        '<p class="muted small">This text is shown as typed, as it is too long or too deeply '
        "nested to lay out.</p>"
        f'<pre class="as-typed">{html.escape(text)}</pre>'
    )


def render_all(texts: Sequence[tuple[str, str]], runner: Runner = for_readers) -> list[str]:
    """Renders the texts of one page within one budget. Each comes with its pictures' address."""
    pages = runner.each(BUDGET, html_of, texts)
    return [
        as_typed(text) if page is None else page
        for page, (text, _) in zip(pages, texts, strict=True)
    ]


def render(text: str, pictures_url: str) -> str:
    """Renders one text. Picture names are appended to `pictures_url`; outside ones are dropped."""
    return render_all([(text, pictures_url)])[0] if text else ""


def pictures_in(markdown: str) -> list[str]:
    """The decoded address of each picture that the text shows, in order and once each."""
    if not re.search(r"!\[|<img", markdown, re.IGNORECASE):
        return []
    budget = Budget(quick_s=BUDGET.full_s, full_s=BUDGET.full_s)
    return for_staff.call(budget, picture_addresses, markdown) or []


def with_samples(page: str, samples: Sequence[Sample]) -> list[tuple[str, Sequence[Sample]]]:
    """Cuts the HTML where samples go, and pairs each piece with those that follow it."""
    *marked, last = SAMPLE_MARKER.split(page)
    pieces = []
    for piece, marker in zip(marked[::2], marked[1::2], strict=True):
        count = 1 if marker == "nextsample" else len(samples)
        pieces.append((piece, samples[:count]))
        samples = samples[count:]
    return [*pieces, (last, samples)]
