"""Two of one's own submissions, side by side."""

import difflib
from dataclasses import dataclass
from itertools import zip_longest

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from grader.languages import LANGUAGES
from judge.submissions.access import submission_for
from judge.submissions.models import Submission
from judge.web.views.requests import as_number, signed_in_user
from problems.highlighting import highlighted

# Matching takes time that grows with the square of this, or worse.
MOST_LINES = 1000
Line = tuple[int, str]


@dataclass(frozen=True)
class Row:
    # Each a line's number and its HTML.
    old: Line | None
    new: Line | None
    is_changed: bool


def numbered_lines(submission: Submission) -> list[Line]:
    code = highlighted(submission.source, LANGUAGES[submission.language].syntax)
    return list(enumerate(code.removesuffix("\n").split("\n"), start=1))


def rows_of(old: list[Line], new: list[Line]) -> list[Row]:
    matcher = difflib.SequenceMatcher(None, [text for _, text in old], [text for _, text in new])
    return [
        Row(before, after, change != "equal")
        for change, start, end, new_start, new_end in matcher.get_opcodes()
        for before, after in zip_longest(old[start:end], new[new_start:new_end])
    ]


@require_safe
@login_required
@never_cache
def compare(request: HttpRequest) -> HttpResponse:
    ids = sorted(set(filter(None, map(as_number, request.GET.getlist("id")))))
    if len(ids) != 2:
        messages.error(request, f"Tick two submissions to compare, not {len(ids)}.")
        return redirect("submissions")
    old, new = (submission_for(signed_in_user(request), each) for each in ids)
    before, after = numbered_lines(old), numbered_lines(new)
    context = {
        "pair": (old, new),
        "rows": rows_of(before[:MOST_LINES], after[:MOST_LINES]),
        "is_same": old.source == new.source,
        "shown_lines": max(len(before), len(after)) > MOST_LINES and MOST_LINES,
    }
    return render(request, "submissions/compare.html", context)
