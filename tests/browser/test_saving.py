"""A form keeps what was typed when the session has ended, and when the site cannot be reached."""

from playwright.sync_api import expect

from tests.support.barriers import assert_no_serious_barrier
from tests.support.factories import PASSWORD


def test_nothing_typed_is_lost_and_a_double_click_makes_one_thing(site, page):
    site.token(page.username, "--admin")
    page.goto("/classes/")
    page.get_by_label("Name of the class").fill("Saving class")
    page.get_by_role("button", name="Make a class").dblclick()
    page.get_by_role("link", name="Assignments").click()
    page.get_by_role("link", name="New assignment").click()
    address = page.url
    page.get_by_label("Title").fill("Kept title")
    page.get_by_label("Problems", exact=True).fill("stones")
    page.get_by_label("Instructions").fill("Kept\ninstructions")
    page.get_by_label("Hints").uncheck()

    page.route(address, lambda route: route.abort(), times=1)
    with page.expect_event("requestfailed"):
        page.get_by_role("button", name="Save").click()
    page.wait_for_url("chrome-error://chromewebdata/")
    page.goto(address)
    expect(page.get_by_text("It may not have been saved")).to_be_visible()
    expect(page.get_by_label("Instructions")).to_have_value("Kept\ninstructions")
    expect(page.get_by_label("Hints")).not_to_be_checked()

    page.context.clear_cookies(name="cairn_session")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_have_text("You are signed out.")
    assert_no_serious_barrier(page)
    with page.context.expect_page() as opened:
        page.get_by_role("link", name="sign in in a new tab").click()
    other = opened.value
    other.get_by_label("Username").fill(page.username)
    other.get_by_label("Password").fill(PASSWORD)
    other.get_by_role("button", name="Sign in").click()
    expect(other.locator(".username")).to_have_text(page.username)
    page.get_by_role("button", name="Send it again").click()
    expect(page.get_by_role("heading", name="Kept title")).to_be_visible()
    expect(page.locator(".terms")).to_contain_text("Hints.")
    page.goto(address)
    expect(page.get_by_label("Title")).to_have_value("")

    page.goto("/classes/")
    page.get_by_role("link", name="Saving class").click()
    page.get_by_role("link", name="Settings").click()
    page.get_by_role("button", name="Delete this class").click()
    expect(page.get_by_text("Its 1 assignment and all marks go with it")).to_be_visible()
    assert_no_serious_barrier(page)
    page.get_by_role("button", name="Delete the class").dblclick()
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("link", name="Kept title")).to_be_visible()
