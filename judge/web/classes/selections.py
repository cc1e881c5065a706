"""Which students a form or an address means."""

from collections.abc import Iterable
from itertools import groupby

from django.http import HttpRequest

from judge.classes.models import Enrolment
from judge.web.common.requests import as_number


def ticked(request: HttpRequest, name: str) -> set[int]:
    return set(filter(None, map(as_number, request.POST.getlist(name))))


def as_ranges(ids: Iterable[int]) -> str:
    """Writes ids as ranges, such as "3-7.9", so that a whole roster fits in an address."""
    runs = groupby(enumerate(sorted(ids)), key=lambda pair: pair[1] - pair[0])
    spans = ([pk for _, pk in run] for _, run in runs)
    return ".".join(f"{span[0]}-{span[-1]}" if span[1:] else str(span[0]) for span in spans)


def in_ranges(students: list[Enrolment], ranges: str) -> list[Enrolment]:
    """The students whose ids are in ranges that `as_ranges` wrote."""
    ends = (each.split("-") for each in ranges.split("."))
    spans = [range(as_number(each[0]) or 0, (as_number(each[-1]) or 0) + 1) for each in ends]
    return [each for each in students if any(each.pk in span for span in spans)]
