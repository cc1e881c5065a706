import re
import subprocess
import sys

from playwright.sync_api import expect

from tests.support.editor import editor_text, expect_verdict, submit, type_source
from tests.support.site import CHECKOUT, library_solution

PROBLEM = "/problems/stones/"
LINES = """() => {
    const { container, renderer } = ace.edit(document.querySelector(".editor"));
    return Math.floor(container.clientHeight / renderer.lineHeight);
}"""


def width_of(page):
    return page.locator("#pane").bounding_box()["width"]


def test_it_completes_marks_errors_and_replaces(page):
    page.goto(PROBLEM)
    expect(page.get_by_role("textbox", name="Your own input")).to_be_hidden()
    type_source(page, "pebble_count = 1\n")
    suggestions = page.locator(".ace_autocomplete")
    for start, word in (("peb", "pebble_count"), (" = enu", "enumerate")):
        page.keyboard.type(start)
        expect(suggestions).to_contain_text(word)
        page.keyboard.press("ArrowDown")
        page.keyboard.press("Enter")
    page.keyboard.type("\nx = pe")
    expect(suggestions).to_be_visible()
    page.keyboard.type("\nif x\n")
    assert editor_text(page) == "pebble_count = 1\npebble_count = enumerate\nx = pe\nif x\n"
    expect(page.locator("#syntax")).to_have_text("Line 4: expected ':'")
    expect(page.locator(".syntax-fault")).to_be_visible()
    page.locator("#syntax").click()
    page.keyboard.type(": pass")
    expect(page.locator(".syntax-fault")).to_have_count(0)

    page.keyboard.press("Control+H")
    page.get_by_placeholder("Search for").fill("pebble_count")
    page.get_by_placeholder("Replace with").fill("n")
    page.locator("[action=replaceAll]").click()
    assert editor_text(page).startswith("n = 1\nn = enumerate\n")
    page.get_by_role("button", name="Run", exact=True).click()
    expect_verdict(page, "Runtime error")
    expect(page.locator(".editor .blamed")).to_be_visible()


def test_completion_keeps_up_with_keys_that_come_before_any_timer(page):
    """A busy browser hands over all waiting keys first."""
    page.clock.install(time=0)
    page.goto(PROBLEM)
    type_source(page, "")
    page.clock.pause_at(3600)
    typed = []
    for keys in ("p e b", "p e Backspace", "p e x"):
        page.keyboard.press("Control+A")
        page.keyboard.insert_text("pebble = 1\n1+")
        for key in (*keys.split(), "ArrowDown", "Enter"):
            page.keyboard.press(key)
        typed.append(editor_text(page).removeprefix("pebble = 1\n"))
    assert typed == ["1+pebble", "1+pebble", "1+pex\n"]


def test_enter_is_a_new_line_again_after_asking_for_a_completion(page):
    page.goto(PROBLEM)
    type_source(page, "pebble = 1\np")
    page.keyboard.press("Control+Space")
    page.keyboard.type("eb\n = pe")
    expect(page.locator(".ace_autocomplete")).to_be_visible()
    page.keyboard.press("Enter")
    assert editor_text(page) == "pebble = 1\npebble = pe\n"


def test_its_settings_and_the_panes_are_remembered(page):
    page.set_viewport_size({"width": 1366, "height": 660})
    page.goto(PROBLEM)
    submit(page, "print(0)\n")
    expect_verdict(page, "Wrong answer")
    assert page.evaluate(LINES) >= 20
    page.get_by_role("separator", name="Height of the editor").press("ArrowUp")
    assert page.evaluate(LINES) < 20
    page.mouse.move(before := width_of(page), 300)
    page.mouse.down()
    page.mouse.move(before - 200, 300)
    page.mouse.up()
    page.get_by_text("Editor", exact=True).click()
    page.get_by_label("Font size").select_option("18")
    page.get_by_label("Indent").select_option("2 spaces")
    page.get_by_label("Vim keys").check()

    page.reload()
    expect(page.locator(".editor")).to_have_css("font-size", "18px")
    assert abs(width_of(page) - (before - 200)) < 3
    page.wait_for_selector(".editor.normal-mode")
    page.locator(".editor").click()
    page.keyboard.type("ggdGiif 1:\n0")
    page.keyboard.press("Escape")
    page.keyboard.type("yyp")
    assert editor_text(page).strip() == "if 1:\n  0\n  0"
    page.keyboard.press("Shift+Escape")
    expect(page.get_by_text("Editor", exact=True)).to_be_focused()
    page.get_by_role("separator", name="Width of the statement").press("Enter")
    assert width_of(page) == before


def move_back(site, username, days):
    script = f"""
from datetime import timedelta
from django.db.models import F
from judge.cli.site import load_site, site_module
load_site()
user = site_module("judge.accounts.models").User.objects.get(username={username!r})
past = timedelta({days})
user.submissions.update(created_at=F("created_at") - past)
user.progress.update(solved_at=F("solved_at") - past)
"""
    subprocess.run([sys.executable, "-c", script], cwd=CHECKOUT, env=site.environment, check=True)


def test_a_problem_that_took_a_hint_comes_back_with_its_note_and_bookmark(site, page):
    page.goto(f"{PROBLEM}?hints=1")
    page.get_by_role("button", name="Bookmark").click()
    expect(page.get_by_role("button", name="Bookmark")).to_have_attribute("aria-pressed", "true")
    page.get_by_role("link", name="Note").click()
    page.get_by_role("textbox", name="Your note").fill("Take from the last pile first.")
    page.keyboard.press("Escape")
    expect(page.get_by_role("link", name="Note")).to_have_class(re.compile("has-note"))
    submit(page, library_solution("stones"))
    expect_verdict(page, "Accepted")
    expect(page.locator("#accepted")).to_contain_text("Next: ")

    move_back(site, page.username, 3)
    page.goto("/")
    page.get_by_role("link", name="1 problem to review").click()
    expect(page.get_by_role("region", name="Notes")).to_contain_text("Take from the last pile")
    expect(page.get_by_role("region", name="Bookmarks")).to_contain_text("Stones")
    page.get_by_role("region", name="Due now").get_by_role("link", name="Stones").click()
    assert editor_text(page) == ""
    expect(page.locator(".hint")).to_have_count(0)
    page.set_viewport_size({"width": 390, "height": 800})
    page.get_by_text("Editor", exact=True).click()
    page.keyboard.press("Escape")
    submit(page, library_solution("stones"))
    expect_verdict(page, "Accepted")
    page.goto("/review/")
    expect(page.get_by_role("region", name="Later")).to_contain_text("In 6")
