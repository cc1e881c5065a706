import re

import pytest
from playwright.sync_api import expect

from tests.support.barriers import assert_no_serious_barrier
from tests.support.editor import editor_text, expect_verdict, submit, type_source
from tests.support.site import library_solution

RIGHT = library_solution("stones")
WRONG_LATER = RIGHT.replace("print(", "print(1 if a == 100 else ")
CRASHING = "def read():\n    return int(input())\n\nread()\nread()"


def tab_to(page, target):
    for _ in range(80):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"the keyboard does not reach {target}")


def press(page, role, name, key="Enter"):
    tab_to(page, page.get_by_role(role, name=name).first)
    page.keyboard.press(key)


def rewrite(page, source):
    """The cursor has to be in the editor."""
    page.keyboard.press("Control+A")
    page.keyboard.insert_text(source)


@pytest.mark.each_database
def test_an_evening_by_keyboard(page):
    press(page, "link", "Greedy and brute force")
    press(page, "link", "Start with Stones")
    tab_to(page, page.locator(".editor .ace_scroller"))
    page.keyboard.press("Enter")
    rewrite(page, CRASHING)
    page.keyboard.press("Control+Enter")
    expect_verdict(page, "Runtime error on sample 1")
    expect(page.locator(".advice")).to_contain_text("was given a whole line")

    page.keyboard.press("Escape")
    press(page, "link", "Line 5")
    assert page.evaluate("ace.edit(document.querySelector('.editor')).getCursorPosition().row") == 4
    rewrite(page, WRONG_LATER)
    page.keyboard.press("Control+Enter")
    expect_verdict(page, "Right on the sample")
    page.keyboard.press("Control+Shift+Enter")
    expect_verdict(page, "Wrong answer on test")
    expect(page.locator("#result mark").last).to_have_text("1")

    page.keyboard.press("Escape")
    press(page, "button", "Run on this")
    expect_verdict(page, "Wrong answer on your input")
    rewrite(page, "1\n101 0 0")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#result .error")).to_contain_text("a = 101 is above its upper bound 100")

    for number in (1, 2):
        press(page, "link", f"Show hint {number} of 3")
        expect(page.locator(".hint")).to_have_count(number)
    expect(page.locator(".hint").last).to_be_focused()
    press(page, "link", "Editorial")
    press(page, "link", "Show the editorial anyway")
    expect(page.get_by_role("heading", name="Only the counts matter")).to_be_visible()
    assert editor_text(page) == WRONG_LATER

    tab_to(page, page.locator(".editor .ace_scroller"))
    page.keyboard.press("Enter")
    rewrite(page, RIGHT)
    page.keyboard.press("Control+Shift+Enter")
    expect(page.locator(".plot .own").first).to_be_visible()
    page.keyboard.press("Escape")
    press(page, "button", "Share this solution")
    expect(page.get_by_role("button", name="Stop sharing")).to_be_focused()
    press(page, "link", re.compile("hared solution"))
    expect(page.locator("#to-solutions")).to_have_attribute("aria-current", "true")
    expect(page.locator("#pane .code").first).to_contain_text("y = min(b, c // 2)")

    press(page, "link", "Your tries")
    expect(page.get_by_role("checkbox", name="Compare")).to_have_count(2)
    for box in page.get_by_role("checkbox", name="Compare").all():
        tab_to(page, box)
        page.keyboard.press("Space")
    press(page, "button", "Compare")
    expect(page.locator(".removed")).to_contain_text("a == 100")
    press(page, "link", "Cairn")
    expect(page.get_by_text("You solved Stones.")).to_be_visible()
    press(page, "link", "1 solved")
    expect(page.locator(".calendar .shade-1")).to_have_count(1)


def test_a_run_and_its_input_survive_a_reload(page):
    page.goto("/problems/stones/")
    type_source(page, RIGHT)
    page.get_by_label("Run on my own input").check()
    page.get_by_label("Your own input").fill("1\n10 10 10")
    page.get_by_role("button", name="Run", exact=True).click()
    expect_verdict(page, "Right on your input")
    expect(page.locator("#result pre")).to_have_text(["1\n10 10 10", "21", "21"])
    page.reload()
    assert editor_text(page) == RIGHT
    expect(page.get_by_label("Your own input")).to_have_value("1\n10 10 10")


def test_filters_apply_as_they_are_typed_and_live_in_the_address(open_page):
    page = open_page()
    page.goto("/problems/")
    page.get_by_label("Search").fill("stones")
    page.get_by_label("Order").select_option("Hardest first")
    expect(page).to_have_url(re.compile(r"\?q=stones&sort=-rating$"))
    page.get_by_role("button", name="Hide tags").click()
    expect(page.get_by_role("button", name="Show all tags")).to_be_visible()
    expect(page.locator("tbody th")).to_have_text(["Game of Stones", "Stones"])
    expect(page.locator("tbody .tag")).to_have_count(0)


def test_the_editorials_solvers_are_in_tabs_by_language(open_page):
    page = open_page()
    page.goto("/problems/shell-game/editorial/?spoil")
    shown = page.locator(".solvers .text-title span:visible")
    expect(shown.first).to_contain_text(".py")
    page.get_by_role("radio", name="Python").focus()
    page.keyboard.press("ArrowRight")
    expect(shown.first).to_contain_text(".cpp")
    assert page.locator("#editorial img").evaluate("picture => picture.naturalWidth") > 0


@pytest.mark.parametrize(("scheme", "width"), [("light", 390), ("dark", 1440)])
def test_each_state_of_the_problem_page_has_no_serious_barrier(page, scheme, width):
    def check(shown):
        expect(page.locator(shown).first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") == width, shown
        assert_no_serious_barrier(page)

    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 900})
    page.goto("/problems/stones/?hints=1")
    type_source(page, "print('9 \\t', 7)")
    page.get_by_label("Run on my own input").check()
    page.keyboard.press("Control+Enter")
    check("#result .odd")
    page.get_by_role("link", name="Editorial").click()
    check("#pane .empty")
    submit(page, WRONG_LATER)
    expect_verdict(page, "Wrong answer on test")
    submit(page, RIGHT)
    page.get_by_role("button", name="Share this solution").click()
    check(".solvers")
    page.get_by_role("link", name="Shared", exact=True).click()
    check("#pane p a[href^='/users/']")
    page.get_by_role("link", name="Your tries").click()
    check("#compare")
    page.locator(".costs a").click()
    page.get_by_role("link", name="Compare with the one before").click()
    check(".compared")
    page.goto("/")
    check(".lead")
    page.get_by_role("link", name="1 solved").click()
    check(".bars")
    page.goto("/leaderboard/")
    check(".rows .own")


def test_running_works_without_javascript(open_page, sign_up):
    page = open_page(java_script_enabled=False)
    page.goto("/problems/stones/")
    sign_up(page)
    page.get_by_label("Source code").fill(f"import time\ntime.sleep(0.5)\n{RIGHT}")
    page.get_by_role("button", name="Run").click()
    expect_verdict(page, "Right on the sample")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_an_admin_makes_a_track(site, page, scheme):
    site.token(page.locator(".username").inner_text(), "--admin")
    page.emulate_media(color_scheme=scheme)
    page.goto("/tracks/")
    page.get_by_role("link", name="New track").click()
    page.get_by_label("Title").fill(f"Homework, {scheme}")
    page.get_by_label("Problems").fill("shell-game\nstone")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_have_text("There is no problem “stone”.")
    assert_no_serious_barrier(page)
    page.get_by_label("Problems").fill("shell-game\ngame-of-stones")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("tbody th")).to_have_text(["Shell Game", "Game of Stones"])
    assert_no_serious_barrier(page)
