"""What the forms for contests, assignments and tracks have in common."""

from collections.abc import Mapping
from datetime import UTC, datetime, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.text import slugify

from judge.access.problems import choosable_by
from judge.contests.models import YEARS
from judge.web.common.requests import known_zones, posted, signed_in_user, zone_of
from judge.web.saving.forms import EditForm

MAX_SUGGESTIONS = 3000
MINUTES = "%Y-%m-%dT%H:%M"


class ProblemsField(forms.CharField):
    def __init__(self, rows: int) -> None:
        super().__init__(
            widget=forms.Textarea({"rows": rows}),
            max_length=50_000,
            help_text="One on each line, in order: a problem's address, or just its end: stones.",
        )


def slugs_in(text: str) -> list[str]:
    addresses = (each.partition("?")[0] for each in text.replace(",", " ").split())
    return [each.rpartition("problems/")[2].strip("/").partition("/")[0] for each in addresses]


def free_slug(title: str, fallback: str, among: QuerySet[Any]) -> str:
    stem, taken = slugify(title)[:90] or fallback, set(among.values_list("slug", flat=True))
    names = (stem, *(f"{stem}-{number}" for number in range(2, len(taken) + 3)))
    return next(name for name in names if name not in taken)


class MomentField(forms.DateTimeField):
    """A date and time in its form's zone, to the minute. If left alone, it keeps its seconds."""

    widget = forms.DateTimeInput({"type": "datetime-local"})
    zone: tzinfo = UTC

    def prepare_value(self, value: Any) -> Any:
        return f"{value.astimezone(self.zone):{MINUTES}}" if isinstance(value, datetime) else value

    def to_python(self, value: Any) -> datetime | None:
        with timezone.override(self.zone):
            moment: datetime | None = super().to_python(value)
        if moment and moment.year not in YEARS:
            raise forms.ValidationError(f"The year must be from {YEARS[0]} to {YEARS[-1]}.")
        return moment and moment.astimezone(UTC)


class ZonedForm(EditForm):
    """A form whose times are typed in the zone chosen on it, by default the user's own."""

    zone = forms.ChoiceField(
        label="Time zone of these times",
        choices=lambda: [(each, each) for each in sorted(known_zones())],
    )
    unmerged = ("zone",)

    def __init__(self, request: HttpRequest, initial: Mapping[str, Any], *, is_new: bool) -> None:
        initial = {**initial, "zone": initial.get("zone") or str(zone_of(request))}
        super().__init__(posted(request), initial=initial, is_new=is_new)
        name = self["zone"].value()
        for field in self.fields.values():
            if isinstance(field, MomentField) and name in known_zones():
                field.zone = ZoneInfo(name)


def form_page(
    request: HttpRequest, template: str, form: forms.Form, **context: Any
) -> HttpResponse:
    if "problems" in form.fields:
        choosable = choosable_by(signed_in_user(request)).order_by("-is_hidden", "slug")
        context["suggestions"] = choosable.values_list("slug", "current__title")[:MAX_SUGGESTIONS]
    return render(request, template, context | {"form": form}, status=422 if form.errors else 200)
