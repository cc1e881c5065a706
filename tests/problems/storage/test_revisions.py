import hashlib

import pytest
from django.core.files.storage import default_storage

from grader.tasks import Program
from problems.definition import STORED_FIELDS, Solver
from problems.immutable import PublishedRevisionError
from problems.models import Revision, Tag
from problems.storage import store
from tests.support.factories import DOUBLER, make_problem, write_files

pytestmark = pytest.mark.django_db


def test_a_revision_stores_the_whole_problem():
    solver = Solver("accepted/a.py", "accepted", Program("python", DOUBLER), is_reference=True)
    revision = make_problem(tags=("math", "easy"), hints=("Add.",), solvers=(solver,)).revision
    assert [tag.name for tag in revision.tags.all()] == ["easy", "math"]
    assert (revision.hints, revision.time_limit_ms, revision.memory_limit_mib) == (
        ["Add."],
        2000,
        64,
    )
    assert list(revision.solvers.values_list("source", "is_reference")) == [(DOUBLER, True)]
    assert store.read(revision.tests.first().answer_digest) == b"42\n"


def test_publishing_again_makes_a_new_revision_that_shares_its_files():
    first, second = make_problem().revision, make_problem(title="Twice").revision
    assert [(each.number, each.title) for each in Revision.objects.all()] == [
        (1, "Double"),
        (2, "Twice"),
    ]
    digest = first.tests.first().input_digest
    assert digest == second.tests.first().input_digest == hashlib.sha256(b"21\n").hexdigest()
    assert default_storage.listdir(digest[:2])[1].count(digest) == 1


@pytest.mark.parametrize(
    "change",
    [
        lambda revision: revision.save(),
        lambda revision: revision.delete(),
        lambda revision: Revision.objects.update(published_at=None),
        lambda revision: revision.tests.first().save(),
        lambda revision: revision.tests.first().delete(),
        lambda revision: revision.tests.update(is_sample=True),
        lambda revision: revision.tests.all().delete(),
        lambda revision: revision.tags.create(name="new"),
        lambda revision: Tag.objects.bulk_create([Tag(revision=revision, name="new")]),
    ],
)
def test_a_published_revision_cannot_change(change):
    with pytest.raises(PublishedRevisionError):
        change(make_problem().revision)


def test_a_file_from_a_remote_store_is_fetched_once(settings, tmp_path):
    remote = {"BACKEND": "django.core.files.storage.InMemoryStorage"}
    settings.STORAGES = settings.STORAGES | {"default": remote}
    settings.FILE_CACHE = tmp_path / "cache"
    digest = store.put(write_files(tmp_path, {"test": "1 2 3"}) / "test")
    first = store.local_path(digest)
    default_storage.delete(store.name_of(digest))
    assert (store.local_path(digest), first.read_text()) == (first, "1 2 3")


def test_each_column_of_a_revision_is_a_stored_field_or_its_bookkeeping():
    bookkeeping = "id problem number published_at published_by fingerprint origin checker_flags"
    assert {each.name for each in Revision._meta.fields} == {*STORED_FIELDS, *bookkeeping.split()}
