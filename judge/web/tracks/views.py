"""Tracks: ordered sets of problems. Admins make them."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from judge.changes.journal import Journal
from judge.changes.questions import Question, named
from judge.changes.undo import ChangeKind, admins_only
from judge.standings import problem_lists
from judge.web.common.forms import form_page, free_slug
from judge.web.common.requests import posted, signed_in_user, viewer
from judge.web.saving.confirmation import confirm, offer_undo
from judge.web.tracks.forms import TrackForm
from problems.models import Track, TrackItem

PLAIN_FIELDS = ("title", "description", "position")
KEPT = "The problems themselves, and what people have solved, are kept."
TRACK = ChangeKind("track", admins_only)


@require_safe
@never_cache
def track_list(request: HttpRequest) -> HttpResponse:
    user = viewer(request)
    tracks = problem_lists.tracks_of(user, Track.objects.all())
    shown = [each for each in tracks if each.steps or (user and user.is_admin)]
    return render(request, "tracks/list.html", {"tracks": shown})


@require_safe
@never_cache
def track(request: HttpRequest, slug: str) -> HttpResponse:
    found = get_object_or_404(Track, slug=slug)
    [progress] = problem_lists.tracks_of(viewer(request), Track.objects.filter(pk=found.pk))
    is_unlisted = Q(problem__current=None) | Q(problem__is_hidden=True)
    is_unlisted |= Q(problem__is_archived=True)
    unlisted = found.items.filter(is_unlisted).values_list("problem__slug", flat=True)
    return render(request, "tracks/track.html", {"each": progress, "unlisted": unlisted})


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def edit(request: HttpRequest, slug: str = "") -> HttpResponse:
    if not signed_in_user(request).is_admin:
        raise PermissionDenied("Only admins make and change tracks.")
    with transaction.atomic():
        found = get_object_or_404(Track.objects.select_for_update(), slug=slug) if slug else None
        if found and "delete" in request.POST:
            return delete(request, found)
        form = TrackForm(posted(request), initial=values_of(found), is_new=not found)
        if form.is_valid():
            with form.saving():
                return redirect(save(request, found, form.cleaned_data))
    return form_page(request, "tracks/edit.html", form, track=found)


def values_of(track: Track | None) -> dict[str, Any]:
    if track is None:
        return {}
    slugs = "\n".join(track.items.values_list("problem__slug", flat=True))
    return {name: getattr(track, name) for name in PLAIN_FIELDS} | {"problems": slugs}


def save(request: HttpRequest, found: Track | None, values: dict[str, Any]) -> Track:
    plain, journal = {name: values[name] for name in PLAIN_FIELDS}, Journal()
    slug = free_slug(plain["title"], "track", Track.objects.all())
    track = found or Track.objects.create(slug=slug, **plain)
    journal.update(Track.objects.filter(pk=track.pk), **plain)
    before = [each.problem for each in track.items.select_related("problem")]
    if before != values["problems"]:
        journal.delete(track.items.all())
        items = enumerate(values["problems"])
        journal.made(
            *TrackItem.objects.bulk_create(
                TrackItem(track=track, problem=problem, position=at) for at, problem in items
            )
        )
    if dropped := [each for each in before if each not in values["problems"]]:
        effects = [f"Learners will no longer find {named(dropped)} in this track.", KEPT]
        confirm(request, Question("Take problems out of the track?", effects, "Take them out"))
    if found and journal.steps:
        record(request, track, journal, f"The track {track} is changed.")
    return track


def delete(request: HttpRequest, track: Track) -> HttpResponse:
    effects = ["Nobody will see this track, or their progress in it.", KEPT]
    confirm(request, Question(f"Delete the track {track}?", effects, "Delete the track"))
    journal = Journal()
    journal.delete(Track.objects.filter(pk=track.pk))
    record(request, track, journal, f"The track {track} is deleted.")
    return redirect("tracks")


def record(request: HttpRequest, track: Track, journal: Journal, summary: str) -> None:
    user, link = signed_in_user(request), track.get_absolute_url()
    offer_undo(request, TRACK.record(user, track.pk, journal, summary, link))
