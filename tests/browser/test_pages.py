import re

import pytest
from playwright.sync_api import expect

from tests.support.barriers import assert_no_serious_barrier
from tests.support.editor import expect_verdict, submit
from tests.support.factories import PASSWORD
from tests.support.site import BARE_MACHINE, Site, library_solution

PATHS = (
    "/",
    "/tracks/",
    "/tracks/games/",
    "/problems/",
    "/problems/stones/",
    "/problems/shell-game/",
    "/submissions/",
    "/grading/",
    "/accounts/password/change/",
    "/accounts/privacy/",
    "/nothing/",
)


@pytest.mark.parametrize(("scheme", "width"), [("light", 1440), ("dark", 390)])
def test_pages_fit_the_screen_and_have_no_serious_barrier(page, scheme, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 900})
    page.goto("/problems/stones/")
    submit(page, f"# a comment\nprint(len('{'wide' * 60}'), 1 / 0)")
    expect_verdict(page, "Runtime error")
    for path in (*PATHS, page.locator(".costs a").get_attribute("href")):
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth") == width, path
        assert_no_serious_barrier(page)


@pytest.mark.parametrize(("width", "side_by_side"), [(1440, True), (390, False)])
def test_the_editor_is_beside_the_statement_or_under_it(open_page, width, side_by_side):
    page = open_page(viewport={"width": width, "height": 900})
    page.goto("/problems/shell-game/")
    statement, editor = (page.locator(each).bounding_box() for each in (".statement", ".editor"))
    assert (editor["x"] >= statement["width"]) is side_by_side
    assert (editor["y"] >= statement["height"]) is not side_by_side
    assert page.locator(".statement img").evaluate("picture => picture.naturalWidth") > 0


def test_a_phone_has_every_link_and_a_long_name_hides_no_column(site, page):
    token = site.token("W" * 150, "--create")
    assert site.state(token, site.submit(token, library_solution("stones")))["verdict"] == "AC"
    page.set_viewport_size({"width": 390, "height": 800})
    header = page.get_by_role("navigation", name="Site")
    for name in ("Problems", "Tracks", "Contests", "Classes", "Leaderboard"):
        expect(header.get_by_role("link", name=name)).to_be_in_viewport(ratio=1)
    header.get_by_role("link", name="Leaderboard").click()
    expect(page.locator("tbody")).to_contain_text("W" * 150)
    expect(page.get_by_role("columnheader", name="Solved")).to_be_in_viewport(ratio=1)


@pytest.fixture
def new_site(tmp_path):
    with Site(tmp_path, **BARE_MACHINE) as site:
        yield site


def test_the_printed_link_makes_the_admin(new_site, open_page):
    page = open_page()
    page.goto(link := re.search(r"http\S+/setup/\w+/", new_site.log)[0])
    page.get_by_label("Username").fill("teacher")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password (again)").fill(PASSWORD)
    page.get_by_role("button", name="Create admin").click()
    expect(page.get_by_text("You are this site's admin")).to_be_visible()
    assert page.goto(link).status == 404


def test_the_openapi_page_works_under_the_content_policy(open_page):
    page = open_page()
    page.goto("/api/v1/docs")
    expect(page.get_by_text("Submit a solution")).to_be_visible()
