"""Two submissions side by side, and the report of pairs that are suspiciously alike."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.db.models.functions import Length
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from grader.languages.catalog import LANGUAGES, PYTHON
from judge.standings import similarity
from judge.submissions.access import submission_for
from judge.submissions.models import Submission
from judge.web.common.requests import as_number, signed_in_user
from judge.web.common.source_lines import lines_of
from judge.web.people.views import names_for
from problems import diffs
from problems.bounded.runner import Budget, for_readers, for_staff
from problems.models import Problem
from problems.statements import highlight
from problems.statements.highlight import MAX_HIGHLIGHTED_CHARACTERS

# Matching takes time that grows with the square of this, or worse.
MAX_LINES = 1000
MAX_PAIRS = 100
MAX_COMPARED_CHARACTERS = 3_000_000
REPORT_BUDGET = Budget(quick_s=1, full_s=1, page_s=30, preparation=highlight.load_lexers)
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
    # Each person's last solution, unless an earlier one scored more.
    ranked = (
        sent.filter(problem=chosen).exclude(current__score=None).order_by("current__score", "pk")
    )
    best = {
        user: (size, pk) for user, pk, size in ranked.values_list("user", "pk", Length("source"))
    }
    ids, budget = [], MAX_COMPARED_CHARACTERS
    for size, pk in sorted(best.values()):
        if size <= min(budget, MAX_HIGHLIGHTED_CHARACTERS):
            ids.append(pk)
            budget -= size
    compared = Submission.objects.select_related("user").in_bulk(ids)
    sources = [(each.source, LANGUAGES[each.language].syntax) for each in compared.values()]
    starter = next((each.problem.revision.starter for each in compared.values()), "")
    sources.insert(0, (starter, PYTHON.syntax))
    handed_out, *results = for_staff.each(REPORT_BUDGET, similarity.shape_of, sources)
    shapes = {pk: shape for pk, shape in zip(compared, results, strict=True) if shape is not None}
    found = similarity.alike(shapes, handed_out or ())

    def side(pk: int) -> tuple[Submission, str]:
        each = compared[pk]
        return each, names.get(each.user_id) or names_for(request).of(each.user, each.contest_id)

    return {
        "problems": problems,
        "chosen": chosen,
        "pairs": [
            (int(100 * each.share), side(each.first), side(each.second))
            for each in found[:MAX_PAIRS]
        ],
        "pair_count": len(found),
        "compared_count": len(shapes),
        "skipped_count": len(best) - len(shapes),
    }
