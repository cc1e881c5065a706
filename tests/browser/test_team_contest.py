"""A team contest, from the team file to the exported results."""

import base64
import json
import re
import urllib.request

import pytest
from playwright.sync_api import expect

from tests.browser.test_a_term import click, fill, press
from tests.browser.test_contests import RIGHT, WRONG, expect_ranking, from_now
from tests.support.barriers import assert_no_serious_barrier
from tests.support.editor import editor_text, expect_verdict, submit
from tests.support.factories import PASSWORD
from tests.support.site import direct

TEAMS = """Team name;University;Division;Members;ICPC ID
Null Pointers;North College;University;Member One, Member Two;101
Off By One;South School;School;;102
Late Binding;South School;School;;103
"""
ADDRESS = "/contests/regional/"


def downloaded(page, name):
    with page.expect_download() as download:
        click(page, name)
    return download.value.path().read_text("utf-8-sig").splitlines()


def feed_of(site, name="", token=""):
    secret = base64.b64encode(f"{name}:{token}".encode()).decode()
    headers = {"Authorization": f"Basic {secret}"} if token else {}
    address = f"{site.url}/api/clics/contests/regional/event-feed"
    return direct.open(urllib.request.Request(address, headers=headers), timeout=60)


def verdicts_until(feed, state):
    """The verdicts that a feed tells of before this part of the contest's state is set."""
    verdicts = []
    for event in map(json.loads, filter(bytes.strip, feed)):
        if event["type"] == "judgements" and event["data"]:
            verdicts.append(event["data"]["judgement_type_id"])
        if event["type"] == "state" and event["data"][state]:
            return verdicts
    raise AssertionError("the feed has ended")


@pytest.mark.each_database
def test_a_team_contest(site, newcomer, open_page):
    host = newcomer()
    token = site.token(host.username, "--admin")
    plan = {"slug": "regional", "title": "Regional", "rule": "icpc", "problems": ["stones"]}
    times = {"starts_at": from_now(minutes=-10), "ends_at": from_now(hours=1)}
    assert site.request("/api/v1/contests", plan | times, token)[0] == 201
    public_feed, jurys_feed = feed_of(site), feed_of(site, host.username, token)

    def move(**times):
        assert site.request("/api/v1/contests/regional", times, token, method="PATCH")[0] == 200

    host.goto(ADDRESS)
    click(host, "Teams")
    file = {"name": "teams.csv", "mimeType": "text/csv", "buffer": TEAMS.encode("utf-8-sig")}
    host.get_by_label("Or choose a file").set_input_files(file)
    press(host, "Preview")
    assert_no_serious_barrier(host)
    host.get_by_role("button", name="Add the teams").dblclick()
    expect(host.locator(".entrants tbody tr")).to_have_count(3)
    press(host, "Print sign-ins")
    expect(host.locator(".slips code")).to_have_count(4)
    one, two, rival = pages = [open_page(viewport={"width": 1440, "height": 900}) for _ in range(3)]
    for page, link in zip(pages, host.locator(".slips code").all_inner_texts(), strict=False):
        page.goto(link)
        fill(page, password1=PASSWORD, password2=PASSWORD)
        press(page, "Sign in")
        click(page, "Stones")

    submit(one, WRONG)
    expect_verdict(one, "Wrong answer")
    click(two, "Your tries", "Wrong answer", "Open in the editor")
    assert editor_text(two).strip() == WRONG
    submit(two, RIGHT)
    expect_verdict(two, "Accepted")

    click(host, "Back to the teams", "Jury's desk")
    press(host, "Pause")
    expect(rival.get_by_role("timer")).to_contain_text("Paused")
    submit(rival, RIGHT)
    expect(rival.locator("#refusal")).to_contain_text("is paused")
    assert_no_serious_barrier(host)
    press(host, "Resume")
    expect(rival.get_by_role("timer")).to_contain_text("Ends in")
    move(freeze_at=from_now())
    press(rival, "Submit")
    expect_verdict(rival, "Accepted")

    click(host, "All submissions")
    host.get_by_label("Team", exact=True).select_option(label="Null Pointers")
    host.get_by_label("Verdict").select_option(label="Wrong answer")
    press(host, "Filter")
    expect(host.locator("#submissions tbody tr")).to_have_count(1)
    assert_no_serious_barrier(host)
    click(host, "Wrong answer", "Ignore it")
    fill(host, reason="Sent at our request")
    press(host, "Ignore it", "Ignore it")
    click(host, "Teams", "Late Binding")
    fill(host, reason="Absent")
    press(host, "Disqualify", "Disqualify")
    expect(host.get_by_text("Disqualified: Absent", exact=True)).to_be_visible()
    assert_no_serious_barrier(host)

    click(one, "Scoreboard")
    expect_ranking(one, r"^1Null Pointers North College11\d★ 1\d 1 try", "^2Off By One.*1 pending")
    assert_no_serious_barrier(one)
    click(one, "School")
    expect_ranking(one, "^1Off By One")
    move(ends_at=from_now(seconds=1))
    with public_feed, jurys_feed:
        assert verdicts_until(public_feed, "ended") == ["WA", "AC"]
        assert verdicts_until(jurys_feed, "finalized") == ["WA", "AC", "AC"]

    click(host, "Jury's desk")
    expect(host.locator("#log")).to_contain_text("Late Binding is disqualified: Absent")
    rows = [each.split(",") for each in downloaded(host, "Results as CSV")[1:]]
    assert [(x[0], x[1], x[6], x[7]) for x in rows] == [
        ("1", "Null Pointers", "", "1"),
        ("1" if rows[0][8] == rows[1][8] else "2", "Off By One", "", "1"),
        ("", "Late Binding", "disqualified", ""),
    ]
    assert re.fullmatch(
        r"101\t1\tGold Medal\t1\t1\d\t1\d\tUniversity", downloaded(host, "results.tsv")[1]
    )
    click(host, "Booklet")
    expect(host.get_by_role("heading", name="A. Stones")).to_be_visible()
    assert_no_serious_barrier(host)
    assert len(re.findall(rb"/Type /Page\b", host.pdf())) >= 2
