import itertools

import pytest
from django.db import transaction

from judge.judging.authoring import bundled_builds
from problems import bundled
from problems.models import Problem, Track


@pytest.fixture
def release(db, monkeypatch):
    """Ships these tracks, and builds the new problems. Each letter is a problem's slug."""

    def release(builds, **tracks):
        shipped = [bundled.BundledTrack(slug, slug, "", list(own)) for slug, own in tracks.items()]
        monkeypatch.setattr(bundled, "bundled_tracks", lambda: shipped)
        for slug in builds:
            bundled_builds.join_tracks(Problem.objects.create(slug=slug))

    return release


def shown():
    return [
        (track.slug, "".join(track.items.values_list("problem__slug", flat=True)))
        for track in Track.objects.all()
    ]


def test_new_problems_and_tracks_take_their_places_in_whatever_order_they_are_built(release):
    release("fdb", early="bd", late="f")
    tracks = {"first": "x", "early": "abcd", "middle": "y", "late": "ef"}
    for order in itertools.permutations("acexy"):
        with transaction.atomic():
            release(order, **tracks)
            assert shown() == list(tracks.items())
            transaction.set_rollback(True)


@pytest.mark.parametrize("builds", ["abcd", "dcba", "cadb"])
def test_a_new_site_numbers_its_tracks_from_one(release, builds):
    release(builds, one="a", two="b", three="c", four="d")
    numbered = list(Track.objects.values_list("position", "slug"))
    assert numbered == list(enumerate(["one", "two", "three", "four"], start=1))


def test_an_upgrade_keeps_an_admins_changes(release):
    release("abcx", one="abc", two="x")
    Track.objects.filter(slug="one").update(position=7)
    Track.objects.create(slug="own", position=8)
    items = Track.objects.get(slug="one").items
    items.all().delete()
    Problem.objects.create(slug="z")
    for position, slug in enumerate("cza"):
        items.create(problem=Problem.objects.get(slug=slug), position=position)
    release("nmy", one="abncm", new="y", two="x")
    assert shown() == [("two", "x"), ("one", "cmzan"), ("new", "y"), ("own", "")]
