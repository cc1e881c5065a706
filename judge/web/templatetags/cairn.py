"""The template tags and filters that pages throughout the site use."""

import html
import json
import re
from datetime import timedelta
from typing import Any
from urllib.parse import urlencode

from django import template
from django.conf import settings
from django.forms import BoundField
from django.http import HttpRequest
from django.utils.safestring import mark_safe

from grader.feedback.contrast import Excerpt
from grader.verdicts import Verdict
from judge.accounts.models import User
from judge.changes.models import Notice
from judge.contests.models import Entry
from judge.judging.queue import line
from judge.standings.profiles import Day
from judge.web.common.site_address import site_address
from judge.web.explanations.growth_plot import growth_context
from problems.analysis.growth.results import Growth
from problems.statements.direction import direction_of

register = template.Library()
register.simple_tag(site_address)
register.filter("direction", direction_of)

# Spaces at either end of a line or beside another, and whatever else takes room unseen.
ODD_SPACE = re.compile(
    r"(?<![^\n ]) | (?![^\n ])|[^\S\n ]"
    r"|[\x00-\x08\x0e-\x1f\x7f\xad\u200b-\u200f\u202a-\u202e\u2060\ufeff]"
)
SIGNS = {" ": "·", "\t": "→", "\n": "↵"}


@register.filter
def marked_text(excerpt: Excerpt) -> str:
    """An excerpt as HTML, with the difference marked and signs for characters that are unseen.

    The signs are drawn by the style sheet, so that the text itself can still be copied.
    """
    text, start = excerpt.text, len(excerpt.before)
    end = start + len(excerpt.marked)
    odd = {found.start() for found in ODD_SPACE.finditer(text)}
    odd |= {at for at in range(start, end) if text[at].isspace()}

    def drawn(at: int) -> str:
        character = "&#13;" if text[at] == "\r" else html.escape(text[at])
        if at not in odd:
            return character
        sign = SIGNS.get(text[at], f"U+{ord(text[at]):04X}")
        return f'<span class="odd" data-sign="{sign}">{character}</span>'

    before, marked, after = (
        "".join(map(drawn, range(*span))) for span in ((0, start), (start, end), (end, len(text)))
    )
    return mark_safe(
        f"{before}<mark>{marked}</mark>{after}" if excerpt.has_mark else before + after
    )


@register.inclusion_tag("explanations/growth.html")
def growth_plot(growth: Growth) -> dict[str, Any]:
    return growth_context(growth)


@register.filter
def place_in_line(submission_id: int) -> str:
    return line.line_now().words_for(submission_id)


@register.simple_tag
def site_offers() -> dict[str, object]:
    site = settings.CAIRN
    return {
        "signup": site.signup == "open",
        "mail": bool(site.mail),
        "provider": site.oidc.get("name"),
        "invitations": site.signup == "invitation",
    }


@register.filter
def new_notices(user: object) -> list[Notice]:
    """The user's latest undismissed notices: three to show, and a fourth if there are more."""
    if not isinstance(user, User):
        return []
    return list(user.notices.filter(is_dismissed=False).order_by("-pk")[:4])


@register.filter
def their_version(field: BoundField) -> str:
    """What someone else saved in this field, if that conflicts with what the user typed."""
    return str(getattr(field.form, "theirs", {}).get(field.name, ""))


@register.filter
def as_json(value: object) -> str:
    return json.dumps(value)


@register.filter
def way_back(request: HttpRequest) -> str:
    """A query string that leads back here after signing in, or on to where that was to lead."""
    is_signing_in = request.path.startswith("/accounts/")
    target = request.GET.get("next", "") if is_signing_in else request.path
    return f"?{urlencode({'next': target}, safe='/')}" if target not in ("", "/") else ""


@register.filter
def with_code(advice: str) -> str:
    return mark_safe(re.sub("`([^`]+)`", r"<code>\1</code>", html.escape(advice)))


@register.filter
def duration(span: timedelta) -> str:
    seconds = span.total_seconds()
    for unit_s, least, name in ((86_400, 2, "days"), (3600, 2, "h"), (60, 1, "min")):
        if seconds >= least * unit_s:
            return f"{seconds / unit_s:.0f} {name}"
    return f"{seconds:.0f} s"


@register.filter
def clock(span: timedelta) -> str:
    """A span of time such as "1:05:09", in the same format as contest.js writes."""
    minutes, seconds = divmod(span.seconds, 60)
    days = f"{span.days} d " if span.days else ""
    return f"{days}{minutes // 60}:{minutes % 60:02}:{seconds:02}"


@register.filter
def calendar_cells(days: list[Day]) -> str:
    """The HTML of a profile's calendar. A template's loop would double the page's time."""
    return mark_safe(
        "".join(
            f'<i class="shade-{day.shade}" title="{day.date:%-d %b %Y}: {day.count}"'
            + (f' data-month="{day.date:%b}"' * (day.date.weekday() == 0 and day.date.day <= 7))
            + "></i>"
            for day in days
        )
    )


@register.filter
def topic(message: Any) -> str:
    """Which problem a contest's message is about, as words such as " on B".

    The message must come from `Seat.messages`, which adds its problem's position.
    """
    if message.problem_id is None:
        return ""
    if message.position is None:
        return " on a problem that was taken out"
    return f" on {Entry(position=message.position).label}"


@register.filter
def verdict_label(code: str) -> str:
    return Verdict(code).label


@register.filter
def mebibytes(kib: int) -> str:
    return f"{kib / 1024:.1f} MiB"


@register.filter
def bare_input(field: BoundField) -> str:
    """The field's input without its placeholder, which would only repeat the label."""
    return field.as_widget(attrs={"placeholder": False})


@register.filter
def sentence(words: object) -> str:
    """Makes words a sentence: adds a full stop, and a capital unless a file's name comes first."""
    text = str(words).removesuffix(".")
    is_name = any(sign in text.partition(" ")[0] for sign in "./_")
    return (text if is_name else text[:1].upper() + text[1:]) + "." * (not text.endswith("?"))


@register.filter
def label_words(label: str) -> str:
    return label.replace("_", " ")
