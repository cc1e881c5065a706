import pytest
from django.core.cache import cache

from tests.support.factories import make_problem, make_user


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


@pytest.fixture(autouse=True)
def fresh_rate_limits():
    cache.clear()
