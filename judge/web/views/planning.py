"""What the forms for contests, assignments and tracks have in common."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.text import slugify

from judge.contests.access.problems import choosable_by
from judge.judging.hosting import YEARS
from judge.web.views.requests import known_zones, posted, signed_in_user, zone_of

MOST_SUGGESTIONS = 3000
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
    widget = forms.DateTimeInput({"type": "datetime-local"})

    def validate(self, value: datetime | None) -> None:
        super().validate(value)
        if value and value.year not in YEARS:
            raise forms.ValidationError(f"The year must be from {YEARS[0]} to {YEARS[-1]}.")


class ZonedForm(forms.Form):
    """Its times are typed in a zone that it names, at first the reader's own."""

    zone = forms.ChoiceField(
        label="Time zone of these times",
        choices=lambda: [(each, each) for each in sorted(known_zones())],
    )

    def __init__(self, request: HttpRequest, initial: Mapping[str, Any]) -> None:
        zone = zone_of(request)
        self.moments = {name: each for name, each in initial.items() if isinstance(each, datetime)}
        shown = {name: f"{each.astimezone(zone):{MINUTES}}" for name, each in self.moments.items()}
        super().__init__(posted(request), initial={**initial, **shown, "zone": str(zone)})

    def full_clean(self) -> None:
        name = self.data.get("zone", "")
        with timezone.override(ZoneInfo(name if name in known_zones() else "UTC")):
            super().full_clean()

    def clean(self) -> None:
        # The fields have no seconds, and losing them would move every penalty.
        for name, before in self.moments.items():
            if self.cleaned_data.get(name) == before.replace(second=0, microsecond=0):
                self.cleaned_data[name] = before


@contextmanager
def errors_into(form: forms.Form) -> Iterator[None]:
    try:
        yield
    except forms.ValidationError as error:
        form.add_error(None, error)


def form_page(
    request: HttpRequest, template: str, form: forms.Form, **context: Any
) -> HttpResponse:
    if "problems" in form.fields:
        choosable = choosable_by(signed_in_user(request)).order_by("-is_unpublished", "slug")
        context["suggestions"] = choosable.values_list("slug", "current__title")[:MOST_SUGGESTIONS]
    return render(request, template, context | {"form": form}, status=422 if form.errors else 200)
