"""Tracks: ordered sets of problems. Admins make them."""

from collections import Counter
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from judge.standings import finding
from judge.web.views.planning import ProblemsField, free_slug, slugs_in
from judge.web.views.requests import posted, signed_in_user, viewer
from problems.models import Problem, Track, TrackItem

MOST_PROBLEMS = 200


class TrackForm(forms.Form):
    title = forms.CharField(max_length=100)
    description = forms.CharField(max_length=500, required=False)
    position = forms.IntegerField(
        min_value=0, max_value=1000, initial=100, help_text="Tracks with lower numbers come first."
    )
    problems = ProblemsField(rows=12)

    def clean_problems(self) -> list[Problem]:
        slugs = slugs_in(self.cleaned_data["problems"])
        if len(slugs) > MOST_PROBLEMS:
            raise forms.ValidationError(f"A track may have {MOST_PROBLEMS} problems.")
        known = Problem.objects.in_bulk(slugs, field_name="slug")
        for slug, count in Counter(slugs).items():
            if slug not in known:
                raise forms.ValidationError(f"There is no problem “{slug[:100]}”.")
            if count > 1:
                raise forms.ValidationError(f"{slug} is listed more than once.")
        return [known[slug] for slug in slugs]


@require_safe
@never_cache
def track_list(request: HttpRequest) -> HttpResponse:
    user = viewer(request)
    tracks = finding.tracks_of(user, Track.objects.all())
    shown = [each for each in tracks if each.steps or (user and user.is_admin)]
    return render(request, "tracks/list.html", {"tracks": shown})


@require_safe
@never_cache
def track(request: HttpRequest, slug: str) -> HttpResponse:
    found = get_object_or_404(Track, slug=slug)
    [progress] = finding.tracks_of(viewer(request), Track.objects.filter(pk=found.pk))
    return render(request, "tracks/track.html", {"each": progress})


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def edit(request: HttpRequest, slug: str = "") -> HttpResponse:
    if not signed_in_user(request).is_admin:
        raise PermissionDenied("Only admins make and change tracks.")
    found, initial = get_object_or_404(Track, slug=slug) if slug else None, {}
    if found and "delete" in request.POST:
        found.delete()
        messages.success(request, f"The track {found} is deleted. Its problems are still here.")
        return redirect("tracks")
    if found:
        initial = {name: getattr(found, name) for name in ("title", "description", "position")}
        initial["problems"] = "\n".join(found.items.values_list("problem__slug", flat=True))
    form = TrackForm(posted(request), initial=initial)
    if form.is_valid():
        return redirect(save(found or Track(), form.cleaned_data))
    status = 422 if form.errors else 200
    return render(request, "tracks/edit.html", {"form": form, "track": found}, status=status)


@transaction.atomic
def save(track: Track, values: dict[str, Any]) -> Track:
    track.title, track.description = values["title"], values["description"]
    track.position = values["position"]
    if not track.slug:
        track.slug = free_slug(track.title, "track", Track.objects.all())
    track.save()
    track.items.all().delete()
    TrackItem.objects.bulk_create(
        TrackItem(track=track, problem=problem, position=position)
        for position, problem in enumerate(values["problems"])
    )
    return track
