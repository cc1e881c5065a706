"""A page that stops refreshing itself shows the whole result, whenever the worker finished."""

from tests.support.factories import work_off
from tests.support.overtaking import last_pages
from tests.support.programs import PASS_MARK


def test_generated_tests_are_listed(published):
    # Since it is published, they go into a draft that does not exist yet.
    address = "/workbench/problems/marks/tests/"
    published.client.post(f"{address}generate", {"generate-count": 3, "generate-seed": 1})
    for page in last_pages(
        lambda: published.get("tests/"), lambda: work_off(published.slot), "listed"
    ):
        assert 'id="test-3"' in page


def test_a_rejudge_lists_its_changes(published, verdict_of):
    verdict_of(PASS_MARK.replace(">=", ">"))
    published.save("tests/", input="50")
    published.publish()
    address = published.client.post("/workbench/rejudges/", {"problem": "marks"}).url
    for page in last_pages(
        lambda: published.client.get(address), lambda: work_off(published.slot), "rejudge"
    ):
        assert "1 of 1 would change" in page
