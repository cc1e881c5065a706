import re

import pytest
from playwright.sync_api import expect

from problems.bundled import LIBRARY
from tests.support.barriers import assert_no_serious_barrier
from tests.support.editor import expect_verdict, submit

STONES = LIBRARY / "stones/submissions"


@pytest.mark.each_database
def test_the_smallest_failing_input_appears_and_can_be_run_and_stepped_through(page):
    page.goto("/problems/stones/")
    submit(page, (STONES / "wrong_answer/greedy_move_1_first.py").read_text())
    smallest = page.get_by_role("region", name="The smallest failing input")
    expect(smallest.locator("pre")).to_have_text(["1\n1 2 4\n", "6\n", "3\n"])
    assert_no_serious_barrier(page)
    address = page.get_by_role("link", name=re.compile(r"Submission \d")).get_attribute("href")
    smallest.get_by_role("button", name="Run on this").click()
    expect_verdict(page, "Wrong answer on your input")
    expect(page.get_by_label("Your own input")).to_have_value("1\n1 2 4\n")

    page.goto(address)
    smallest.get_by_role("button", name="Step through").click()
    expect(page.get_by_role("slider")).to_be_visible()
    expect(page.locator("main")).to_contain_text("1 2 4")


def test_a_slow_solution_gets_its_lines_timed_and_its_growth_read(page):
    page.goto("/problems/game-of-stones/")
    slow = LIBRARY / "game-of-stones/submissions/time_limit_exceeded/plain_recursion.py"
    costs = page.get_by_role("region", name="Where the time goes")
    # A busy machine can use up the time for measuring, and the page then says that it cannot tell.
    for attempt in range(4):
        submit(page, slow.read_text() + "#" * attempt)
        expect(costs.locator(".hot-lines")).to_be_hidden()
        expect(costs.get_by_role("img", name="CPU time against")).to_be_visible(timeout=90_000)
        if "don’t decide" not in costs.inner_text():
            break
    expect(costs).to_contain_text("exponential")
    hottest = costs.locator(".hot-lines li").first
    share, line = hottest.locator("strong").inner_text(), hottest.locator("a")
    expect(page.locator(".ace_gutter")).to_contain_text(share)
    assert_no_serious_barrier(page)

    number = line.get_attribute("data-line")
    page.get_by_role("link", name=re.compile(r"Submission \d")).click()
    expect(page.locator(f"#L{number}")).to_have_attribute("data-share", share)


def test_the_time_of_an_accepted_solution_is_explained_on_request(page):
    page.goto("/problems/stones/")
    submit(page, (STONES / "accepted/greedy.py").read_text())
    page.get_by_role("button", name="Show where the time goes").click()
    costs = page.get_by_role("region", name="Where the time goes")
    expect(costs).to_contain_text("the reference", timeout=90_000, ignore_case=True)
    expect_verdict(page, "Accepted")
