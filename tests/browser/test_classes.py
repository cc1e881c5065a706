import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.barriers import assert_no_serious_barrier
from tests.support.editor import expect_verdict, submit
from tests.support.factories import PASSWORD
from tests.support.site import library_solution

RIGHT = library_solution("stones")
ROSTER = (
    "Year 11;;\r\n;;\r\nFIRST NAME;Last name;E-mail\r\nZoë;One;z@example.org\r\nBad;Row;nowhere\r\n"
)


def typed(**span):
    return f"{datetime.now(UTC) + timedelta(**span):%Y-%m-%dT%H:%M}"


@pytest.mark.each_database
def test_a_whole_assignment(site, newcomer, open_page):
    teacher, by_link, by_roster = newcomer(timezone_id="UTC"), newcomer(), open_page()
    site.token(teacher.username, "--admin")
    teacher.get_by_role("link", name="Classes", exact=True).click()
    teacher.get_by_label("Name of the class").fill("Year 11")
    teacher.get_by_role("button", name="Make a class").click()
    link = teacher.locator(".link pre").inner_text()
    file = {"name": "class.csv", "mimeType": "text/csv", "buffer": ROSTER.encode("utf-8-sig")}
    teacher.get_by_label("A CSV file").set_input_files(file)
    teacher.get_by_role("button", name="Preview").click()
    expect(teacher.locator("tbody tr")).to_contain_text(
        ["New account", "email address is not valid"]
    )
    assert_no_serious_barrier(teacher)
    for field, result in (("Student ID", "New account bad.row"), ("Email", "is not valid")):
        teacher.get_by_label("E-mail").select_option(label=field)
        expect(teacher.locator("tbody")).to_contain_text(result)
    teacher.get_by_role("button", name="Add those ticked").click()
    printed = teacher.locator(".slips code").inner_text()
    teacher.reload()

    by_roster.goto(printed)
    by_roster.get_by_label("Password", exact=True).fill(PASSWORD)
    by_roster.get_by_label("Password (again)").fill(PASSWORD)
    by_roster.get_by_role("button", name="Sign in").click()
    expect(by_roster.locator(".username")).to_have_text("zoe.one")
    by_link.goto(link)
    by_link.get_by_label("Your name").fill("=Two")
    by_link.get_by_role("button", name="Join").click()

    teacher.get_by_role("link", name="Back to the students").click()
    assert_no_serious_barrier(teacher)
    teacher.get_by_role("link", name="Assignments").click()
    teacher.get_by_role("link", name="New assignment").click()
    teacher.get_by_label("Title").fill("Week 1")
    teacher.get_by_label("Problems").fill("stones")
    teacher.get_by_label("Opens").fill(typed(days=-7))
    teacher.get_by_label("Due").fill(typed(hours=-1))
    teacher.get_by_label("Days for which late work counts").fill("3")
    teacher.get_by_label("Percent off").fill("20")
    teacher.get_by_label("Hints").uncheck()
    assert_no_serious_barrier(teacher)
    teacher.get_by_role("button", name="Save").click()
    teacher.get_by_role("link", name="Extensions").click()
    teacher.get_by_label("Student").select_option(label="Zoë One (zoe.one)")
    teacher.get_by_role("button", name="Give the extension").click()

    for page, source in ((by_roster, RIGHT), (by_link, f"# My own work\n{RIGHT}")):
        page.goto("/classes/")
        for name in ("Year 11", "Week 1", "Stones"):
            page.get_by_role("link", name=name).click()
        expect(page.get_by_text("Set in Week 1")).to_be_visible()
        expect(page.get_by_text(re.compile("hint", re.I))).to_have_count(0)
        submit(page, "print(0)")
        expect_verdict(page, "Wrong answer")
        submit(page, source)
        expect_verdict(page, "Accepted")
    by_link.get_by_role("link", name="Back to Week 1").click()
    expect(by_link.locator("tbody")).to_contain_text("1 day late 80 of 100")

    teacher.get_by_role("link", name="Gradebook").click()
    expect(teacher.locator(".marks tbody tr")).to_contain_text(
        ["80 AC, 2 tries, 1 d late", "100 AC"]
    )
    expect(teacher.get_by_role("region", name="fail most often").locator("tbody")).to_contain_text(
        "1 sample22"
    )
    assert_no_serious_barrier(teacher)
    with teacher.expect_download() as download:
        teacher.get_by_role("link", name="Export as CSV").click()
    assert download.value.path().read_text("utf-8-sig").splitlines()[1:] == [
        f"'=Two,{by_link.username},,,80,80",
        "Zoë One,zoe.one,,z@example.org,100,100",
    ]
    teacher.get_by_role("link", name="80 AC").click()
    expect(teacher.get_by_role("region", name="Source")).to_contain_text("# My own work")
    teacher.go_back()
    teacher.get_by_role("link", name="Similarity").click()
    teacher.get_by_role("link", name="Side by side").click()
    expect(teacher.locator(".alike").first).to_be_visible()
    assert_no_serious_barrier(teacher)
