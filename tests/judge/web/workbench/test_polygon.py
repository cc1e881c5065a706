import pytest

from tests.judge.web.workbench.conftest import Bench
from tests.judge.web.workbench.test_imports import outcome
from tests.support.factories import DOUBLER, make_user
from tests.support.packages import GROUP_CHECKER, POLYGON, polygon


@pytest.fixture
def bench(db, slot):
    bench = Bench(make_user("author", is_author=True), slot)
    files = polygon(*POLYGON["groups"]) | {"files/check.py": GROUP_CHECKER}
    assert outcome(bench, files)[0] == "published"
    return bench


def told(bench):
    tests = bench.revision.tests.all()
    assert all(test.checker_flags == test.validator_flags for test in tests)
    return [(test.group, test.checker_flags[-1]) for test in tests]


def test_a_checker_is_still_told_the_groups_after_editing(bench, verdict_of):
    bench.save("checker/", source=f"{GROUP_CHECKER}# Edited.", tolerance="")
    bench.regroup(**{"1": {"name": "small"}})
    bench.save("tests/", input="3", group="small")
    assert told(bench) == [("", "0"), ("small", "1"), ("small", "1"), ("2", "2"), ("2", "2")]
    assert "Published as revision 2" in bench.publish().text
    assert verdict_of(DOUBLER).score == 100


def test_a_test_that_is_moved_is_checked_as_one_of_its_new_group(bench):
    bench.save("checker/", "groups", groups="new: 5")
    bench.act("group", 3, group="1")
    bench.save(f"tests/{bench.revision.tests.first().key}/", is_sample="", group="new")
    assert told(bench) == [("1", "1"), ("1", "1"), ("2", "2"), ("new", "new")]
