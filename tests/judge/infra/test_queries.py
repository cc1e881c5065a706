import importlib
import pkgutil
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db.models import QuerySet

import judge
import problems
from judge.accounts.models import User
from judge.infra.queries import built_once
from judge.judging.queue import leases
from tests.support.factories import make_user


@pytest.fixture
def restless_threads():
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    yield
    sys.setswitchinterval(usual)


def test_threads_that_share_a_query_all_get_its_sql(restless_threads):
    together = threading.Barrier(4)
    first_with = built_once(lambda each: leases.first_of(leases.waiting().filter(priority=each)))

    def sql(priority):
        query = first_with(priority).query
        together.wait()
        return str(query)

    with ThreadPoolExecutor(4) as threads:
        # A race can leave a query so that it never fails again, so each round has a new one.
        for priority in range(100, 200):
            alone = str(first_with(priority).query)
            assert set(threads.map(sql, [priority] * 4)) == {alone}


@pytest.mark.django_db
def test_a_query_is_built_once_for_each_argument_and_its_rows_are_always_new():
    built = []

    @built_once
    def named(name):
        built.append(name)
        return User.objects.filter(username=name)

    assert list(named("ada")) == []
    ada = make_user("ada")
    assert (list(named("ada")), list(named("bob"))) == ([ada], [])
    assert built == ["ada", "bob"]


def test_no_module_shares_a_subquery_among_threads():
    modules = [
        importlib.import_module(each.name)
        for package in (judge, problems)
        for each in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        if not each.name.endswith("__main__")
    ]
    shared = {
        name: str(value.query)
        for module in modules
        for name, value in vars(module).items()
        if issubclass(type(value), QuerySet)
    }
    assert "ANY_WAITING" in shared
    assert [name for name, sql in shared.items() if sql.count("SELECT") > 1] == []
