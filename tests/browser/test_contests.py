import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.support.barriers import assert_no_serious_barrier
from tests.support.editor import expect_verdict, submit
from tests.support.site import library_solution

RIGHT, WRONG = library_solution("stones"), "print(0)"
ZONE = "Asia/Kolkata"
ADDRESS = "/contests/club-night/"


def typed(**span):
    return f"{datetime.now(ZoneInfo(ZONE)) + timedelta(**span):%Y-%m-%dT%H:%M}"


def from_now(**span):
    return (datetime.now(UTC) + timedelta(**span)).isoformat()


def expect_ranking(board, *rows):
    expect(board.locator(".board tbody tr")).to_have_text([re.compile(each) for each in rows])


@pytest.mark.each_database
def test_a_whole_contest(site, newcomer):
    host, first, second = (
        newcomer(timezone_id=ZONE),
        newcomer(timezone_id="America/New_York"),
        newcomer(),
    )
    token = site.token(host.username, "--admin")

    def move(**times):
        assert site.request("/api/v1/contests/club-night", times, token, method="PATCH")[0] == 200

    host.get_by_role("link", name="Contests").click()
    host.get_by_role("link", name="New contest").click()
    expect(host.get_by_label("Time zone")).to_have_value(re.compile("Asia/(Kolkata|Calcutta)"))
    host.get_by_label("Title").fill("Club night")
    host.get_by_label("Start", exact=True).fill(typed(minutes=30))
    host.get_by_label("End", exact=True).fill(typed(minutes=90))
    host.get_by_label("Find a problem").fill("Stones (stones)")
    host.get_by_label("Anyone may see it").uncheck()
    assert_no_serious_barrier(host)
    host.get_by_role("button", name="Save").click()
    expect(host.locator(".warning")).to_contain_text("stones is public")
    link = host.locator(".link pre").inner_text()

    for page in (first, second):
        page.goto(ADDRESS)
        expect(page.get_by_role("heading", name="needs a code")).to_be_visible()
        page.goto(link)
        page.get_by_role("button", name="Join").click()
        expect(page.get_by_role("timer")).to_have_text(re.compile(r"Starts in 0:2\d:\d\d"))
        expect(page.get_by_text("The problems appear at the start")).to_be_visible()
    expect(first.locator(".terms time").first).to_have_text(re.compile(" E[SD]T$"))

    move(starts_at=from_now(seconds=2))
    for page in (first, second):
        page.get_by_role("link", name="Stones").click()
    host.get_by_role("link", name="Scoreboard").click()
    host.get_by_role("link", name="Projector").click()
    submit(first, WRONG)
    expect_verdict(first, "Wrong answer")
    expect(first.get_by_role("region", name="The smallest failing input")).to_have_count(0)
    submit(first, RIGHT)
    expect_ranking(host, f"^1{first.username}12\\d★ \\d 2 tries", f"^2{second.username}00$")
    assert_no_serious_barrier(host)

    second.get_by_role("link", name="Messages").click()
    second.get_by_label("Text").fill("May a pile be <empty>?")
    second.get_by_role("button", name="Ask").click()
    host.get_by_role("link", name="1 to answer").click()
    host.get_by_label("Your answer").fill("Yes, any of them.")
    assert_no_serious_barrier(host)
    host.get_by_role("button", name="Answer to everyone").click()
    expect(second.locator("#messages")).to_contain_text("Yes, any of them.")
    expect(first.locator(".news")).to_contain_text("“May a pile be <empty>?” Yes, any of them.")
    host.get_by_label("Text").fill("The board freezes now.")
    host.get_by_role("button", name="Announce").click()
    expect(first.locator(".news")).to_contain_text("Announcement: The board freezes now.")
    assert_no_serious_barrier(first)

    move(freeze_at=from_now())
    first.get_by_role("link", name="Scoreboard").click()
    second.goto("/problems/stones/")
    submit(second, RIGHT)
    expect_verdict(second, "Accepted")
    frozen = (f"^1{first.username}", f"^2{second.username}00\\? 1 pending")
    expect_ranking(first, *frozen)

    move(ends_at=from_now(seconds=1))
    expect(first.locator(".clock")).to_have_text("Over")
    expect_ranking(first, *frozen)
    host.goto(f"{ADDRESS}scoreboard/?projector")
    host.get_by_role("button", name="Reveal the next").click()
    for page in (host, first):
        expect_ranking(page, f"^1{second.username}1\\d\\d 1 try", f"^2{first.username}")
        expect(page.get_by_text("Frozen")).to_have_count(0)

    move(starts_at=from_now(hours=-1))
    late = newcomer()
    late.goto(link)
    late.get_by_role("button", name="Join").click()
    late.get_by_role("button", name="Start a virtual contest").click()
    late.get_by_role("link", name="Stones").click()
    submit(late, RIGHT)
    late.get_by_role("link", name="Scoreboard").click()
    expect_ranking(late, f"^1{late.username}10", "^2.*00$", "^2.*00$")
    first.reload()
    expect(first.locator(".board tbody tr")).to_have_count(2)
