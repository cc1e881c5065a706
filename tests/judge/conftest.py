import dataclasses

import pytest

from judge.judging import slices
from tests.support.factories import make_problem, make_user
from tests.support.slicing import Interrupted


@pytest.fixture
def user(db):
    return make_user()


@pytest.fixture
def problem(db):
    return make_problem()


@pytest.fixture
def signed_in(client, user):
    client.force_login(user)
    return client


@pytest.fixture
def one_slice(monkeypatch):
    """For a test that counts claims: a slow machine would otherwise need more of them."""
    monkeypatch.setattr(slices, "SLICE_S", 600)


@pytest.fixture
def interrupted(db, slot, monkeypatch):
    return Interrupted(slot, monkeypatch)


@pytest.fixture
def own_store(settings, tmp_path):
    """A file store that no other test has used."""
    (folder := tmp_path / "store").mkdir()
    backend = {"BACKEND": "problems.storage.store.FolderStorage", "OPTIONS": {"location": folder}}
    settings.STORAGES = settings.STORAGES | {"default": backend}
    return folder


@pytest.fixture
def configure(settings):
    def configure(**changes):
        settings.CAIRN = dataclasses.replace(settings.CAIRN, **changes)

    return configure
