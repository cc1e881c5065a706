import json
import re

import pytest
from playwright.sync_api import expect

from tests.support import needs
from tests.support.editor import choose_file, editor_text, expect_verdict, submit, type_source
from tests.support.factories import PASSWORD
from tests.support.site import library_solution

STONES = library_solution("stones")
TITLES = {"shell-game": "Shell Game", "game-of-stones": "Game of Stones", "stones": "Stones"}
FAILURES = {
    "Wrong answer on sample 1": "print('<b>7</b>')",
    "Time limit exceeded": "while True: pass",
    "Memory limit exceeded": "ballast = b'x' * (300 << 20)",
    "Output limit exceeded": "while True: print('x' * 1000)",
    "Runtime error": "input()\nint(input())",
    "Compile error on line 2": "x = 1\nif x",
}


@pytest.mark.quick
@pytest.mark.each_database
def test_a_newcomer_solves_each_problem_and_sees_each_failure_arrive_live(site, page):
    assert "Broker:  Redis" in site.log
    for slug, title in TITLES.items():
        page.get_by_role("link", name="Problems", exact=True).click()
        page.get_by_role("link", name=title, exact=True).click()
        submit(page, library_solution(slug))
        expect_verdict(page, "Accepted")
    page.evaluate("window.neverReloaded = true")
    for words, source in FAILURES.items():
        submit(page, source)
        expect_verdict(page, words)
        if "Wrong" in words:
            expect(page.locator("#result pre").last).to_have_text("<b>7</b>")
    expect(page.locator(".editor .blamed")).to_be_visible()
    assert page.evaluate("window.neverReloaded")

    page.get_by_role("link", name="Problems", exact=True).click()
    expect(page.locator("tbody").get_by_text("Solved")).to_have_count(3)
    page.get_by_role("link", name="Submissions", exact=True).click()
    expect(page.locator("tbody tr")).to_have_count(9)
    page.get_by_role("link", name="Runtime error").click()
    expect(page.locator(".source .blamed")).to_have_text("int(input())")


def test_tests_arrive_one_by_one_and_a_hidden_tab_catches_up(page):
    page.goto("/problems/stones/")
    submit(page, f"import time\ntime.sleep(0.2)\n{STONES}")
    summary = page.locator("#result [data-summary]")
    expect(summary).to_contain_text(re.compile(r"Running [1-9] of 26"))
    set_hidden = """hidden => {
        Object.defineProperty(document, 'hidden', {value: hidden, configurable: true});
        document.dispatchEvent(new Event('visibilitychange'));
    }"""
    with page.expect_event("requestfailed", lambda request: "events" in request.url):
        page.evaluate(set_hidden, True)
    page.evaluate(set_hidden, False)
    expect(summary).to_contain_text(re.compile(r"Running [12]\d of 26"))
    expect_verdict(page, "Accepted on all 26 tests")


@pytest.mark.each_database
def test_a_double_click_makes_one_submission(page):
    page.goto("/problems/stones/")
    for delay_ms, source in ((0, "print(1)"), (120, STONES)):
        type_source(page, source)
        page.get_by_role("button", name="Submit").dblclick(delay=delay_ms)
        expect_verdict(page, "Accepted" if delay_ms else "Wrong answer")
    page.goto("/submissions/")
    expect(page.locator("tbody tr")).to_have_count(2)


def test_a_bad_file_is_named_and_a_good_one_opens_in_the_editor(page):
    page.goto("/problems/stones/")
    type_source(page, "kept = True")
    bad_files = {
        "empty": b"",
        "binary": bytes(range(256)),
        "Jupyter notebook": json.dumps({"cells": []}).encode(),
        "256 KiB": b"#" * (2 << 20),
    }
    for cause, content in bad_files.items():
        choose_file(page, "mine.py", content)
        expect(page.locator("#refusal")).to_contain_text(cause)
        assert editor_text(page) == "kept = True"
    with_tabs = STONES.replace("    ", "\t")
    choose_file(page, "mine.py", with_tabs.replace("\n", "\r\n").encode("utf-16"))
    expect(page.locator("[name=source]")).to_have_value(with_tabs)
    page.keyboard.press("Control+Shift+Enter")
    expect_verdict(page, "Accepted")


def test_a_file_chooses_its_language(page):
    needs.language("cpp")
    page.goto("/problems/stones/")
    choose_file(page, "a.cpp", b"int main() {\n  return missing;\n}")
    expect(page.get_by_label("Language")).to_have_value("cpp")
    page.get_by_role("button", name="Submit").click()
    expect_verdict(page, "Compile error on line 2")


def test_an_empty_editor_is_refused(page):
    page.goto("/problems/stones/")
    page.get_by_role("button", name="Submit").click()
    expect(page.locator("#refusal")).to_have_text("The source is empty.")


def test_a_sample_can_be_copied_over_plain_http(page):
    page.goto("/problems/stones/")
    assert not page.evaluate("isSecureContext")
    page.get_by_role("button", name="Copy input").click()
    page.locator(".editor").click()
    page.keyboard.press("Control+V")
    expect(page.locator("[name=source]")).to_have_value("2\n3 4 5\n1 0 5\n")


def test_tabs_have_addresses_and_sharing_shows_at_once(page):
    def expect_tab(name, path):
        expect(page.locator("#pane .tabs [aria-current]")).to_have_text(name)
        expect(page).to_have_url(re.compile(rf"/problems/stones/{path}\?in=en$"))

    page.set_viewport_size({"width": 1440, "height": 500})
    page.goto("/problems/stones/?hints=1")
    page.goto("/problems/stones/?in=en")
    submit(page, STONES + f"# by {page.username}")
    expect_verdict(page, "Accepted")
    expect(page.locator(".hint")).to_have_count(1)
    assert page.evaluate("[pane.scrollTop, scrollY]") == [0, 0]
    page.evaluate("window.neverReloaded = true")
    page.get_by_role("link", name="Your tries").click()
    expect_tab("Your tries", "submissions/")
    page.get_by_role("link", name="Shared", exact=True).click()
    expect_tab("Shared", "solutions/")

    pane, result = page.locator("#pane"), page.locator("#result")
    share = result.get_by_role("button", name="Share this solution")
    expect(share).to_have_accessible_description(re.compile("Anyone who solves .* will see your"))
    share.click()
    expect(pane).to_contain_text(f"# by {page.username}")
    pane.get_by_role("button", name="Stop sharing").click()
    expect(pane).not_to_contain_text(f"# by {page.username}")
    expect(share).to_be_visible()
    pane.get_by_role("button", name="Share it again").click()
    expect(pane).to_contain_text(f"# by {page.username}")
    result.get_by_role("button", name="Stop sharing").click()
    expect(pane).not_to_contain_text(f"# by {page.username}")

    page.go_back()
    expect_tab("Your tries", "submissions/")
    page.go_back()
    expect_tab("Statement", "")
    page.go_forward()
    expect_tab("Your tries", "submissions/")
    assert page.evaluate("window.neverReloaded")
    page.reload()
    expect_tab("Your tries", "submissions/")


def test_the_keyboard_can_leave_the_editor(page):
    page.goto("/problems/stones/")
    type_source(page, "x")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.get_by_label("Run on my own input")).to_be_focused()


def test_solving_works_without_javascript_and_across_sessions(open_page, sign_up):
    def send_after_signing_in():
        # Signing in has replaced the page's token, so the first try only fetches another.
        for words in ("signed out", "before you last signed in"):
            expect(page.get_by_role("alert")).to_contain_text(words)
            page.get_by_role("button", name="Send it again").click()

    page = open_page(java_script_enabled=False)
    page.goto("/problems/stones/")
    page.get_by_label("Source code").fill("print('first')")
    page.get_by_role("button", name="Sign in to submit").click()
    expect(page.get_by_role("alert")).to_contain_text("signed out")
    other = page.context.new_page()
    other.goto("/")
    name = sign_up(other)
    send_after_signing_in()
    expect_verdict(page, "Wrong answer")

    page.goto("/problems/stones/")
    page.get_by_label("Source code").fill("edited = input()")
    page.locator("#result").get_by_role("button", name="Step through").first.click()
    expect(page.locator("[data-part=source]")).to_have_text("edited = input()")
    page.goto("/problems/stones/")
    page.get_by_label("Source code").fill(STONES)
    page.locator("#result").get_by_role("button", name="Run on this").first.click()
    expect_verdict(page, "Right on your input")

    page.context.clear_cookies()
    page.get_by_role("button", name="Submit").click()
    expect(page.get_by_role("alert")).to_contain_text("signed out")
    other.goto("/accounts/login/")
    other.get_by_label("Username").fill(name)
    other.get_by_label("Password").fill(PASSWORD)
    other.keyboard.press("Enter")
    expect(other.locator(".username")).to_have_text(name)
    send_after_signing_in()
    expect_verdict(page, "Accepted")
