"""Two submissions side by side, and the report of pairs that are suspiciously alike."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from grader.languages.catalog import LANGUAGES
from judge.judging.jobs import similarity as similarity_job
from judge.standings import similarity
from judge.submissions.access import submission_for
from judge.submissions.models import Submission
from judge.web.common.requests import as_number, signed_in_user
from judge.web.common.source_lines import lines_of
from judge.web.people.views import names_for
from problems import diffs
from problems.bounded.runner import for_readers
from problems.models import Problem
from problems.statements import highlight
from problems.statements.highlight import MAX_HIGHLIGHTED_CHARACTERS

# Matching takes time that grows with the square of this, or worse.
MAX_LINES = 1000

Line = tuple[int, str]


@dataclass(frozen=True)
class Row:
    # Each a line's number and its HTML.
    old: Line | None
    new: Line | None
    is_changed: bool


def numbered_lines(submission: Submission) -> list[Line]:
    lines = lines_of(submission.source, LANGUAGES[submission.language].syntax)
    return list(enumerate(lines, start=1))


def shapes_of(submission: Submission) -> Sequence[Hashable]:
    """Each line's tokens with names and strings blanked, for matching disguised copies.

    A line with no code gets a key that matches no other line.
    """
    source, syntax = (
        submission.source[:MAX_HIGHLIGHTED_CHARACTERS],
        LANGUAGES[submission.language].syntax,
    )
    by_line = for_readers.call(highlight.BUDGET, similarity.shapes_by_line, source, syntax)
    shapes = dict(enumerate(by_line or []))
    count = len(submission.source.removesuffix("\n").split("\n"))
    return [shapes.get(at) or (submission.pk, at) for at in range(min(count, MAX_LINES))]


def rows_of(old: list[Line], new: list[Line], keys: Sequence[Sequence[Hashable]]) -> list[Row]:
    """Pairs two sources' lines into rows, by their `keys`, of which each side has a list."""
    left, right = (each[:MAX_LINES] for each in keys)
    changes = for_readers.call(highlight.BUDGET, diffs.changes_between, left, right)
    if changes is None:
        pairs = zip_longest(old[:MAX_LINES], new[:MAX_LINES])
        return [
            Row(*pair, left[at : at + 1] != right[at : at + 1]) for at, pair in enumerate(pairs)
        ]
    return [
        Row(before, after, change != "equal")
        for change, start, end, new_start, new_end in changes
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
    by_shape = "alike" in request.GET
    keys: list[Sequence[Hashable]] = [[text for _, text in each] for each in (before, after)]
    context = {
        "pair": (old, new),
        "by_shape": by_shape,
        "rows": rows_of(before, after, [shapes_of(old), shapes_of(new)] if by_shape else keys),
        "is_same": old.source == new.source,
        "shown_lines": max(len(before), len(after)) > MAX_LINES and MAX_LINES,
    }
    return render(request, "submissions/compare.html", context)


def similarity_context(
    request: HttpRequest,
    problems: list[Problem],
    sent: QuerySet[Submission],
    names: Mapping[int, str],
) -> dict[str, Any]:
    """The context of a similarity report on `sent`, for the problem that ?problem= names.

    `names` gives, by user id, names to show in place of usernames.
    """
    chosen = next(
        (each for each in problems if each.slug == request.GET.get("problem")), problems[0]
    )
    report = similarity_job.request(
        signed_in_user(request), request.path, chosen, sent, is_waiting="waiting" in request.GET
    )
    ids = [pk for *pair, _ in report.pairs for pk in pair]
    compared = sent.filter(pk__in=ids).select_related("user").defer("source").in_bulk()

    def side(pk: int) -> tuple[Submission, str]:
        each = compared[pk]
        return each, names.get(each.user_id) or names_for(request).of(each.user, each.contest_id)

    return {
        "problems": problems,
        "chosen": chosen,
        "report": report,
        "pairs": [
            (percent, side(first), side(second))
            for first, second, percent in report.pairs
            if first in compared and second in compared
        ],
        "skipped_count": len(report.submission_ids) - report.compared_count,
    }
