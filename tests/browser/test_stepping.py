from playwright.sync_api import expect

from judge.web.submissions.streams import RECONNECT_MS
from tests.support.barriers import assert_no_serious_barrier
from tests.support.editor import type_source

SOURCE = """\
word = input()
seen = []
for n in map(int, input().split()):
    seen.append(n)
    print(12 // n)
"""
WORD = "😀<img src=x>"


def step_through(page):
    page.goto("/problems/stones/")
    type_source(page, SOURCE)
    page.get_by_label("Run on my own input").check()
    page.get_by_label("Your own input").fill(f"{WORD}\n3 4 0\n")
    page.get_by_role("button", name="Step through").click()
    expect(page.locator("#stepper")).to_contain_text("Step 1 of 12")


def expect_second_append(page):
    expect(page.locator("[aria-current=step]")).to_have_text("print(12 // n)")
    expect(page.locator(".changed")).to_have_text("seen[3, 4] was [3]")
    expect(page.locator(".changed mark")).to_have_text(", 4")
    expect(page.locator("[data-part=input] .read")).to_have_text(f"{WORD} 3 4 0")
    expect(page.locator("[data-part=output]")).to_have_text("4")


def test_a_learner_steps_forward_and_back_and_reads_the_loop_table(page):
    step_through(page)
    page.keyboard.press("ArrowRight")
    expect(page.locator("[data-part=input] mark")).to_have_text(WORD)
    expect(page.locator(".changed")).to_have_text(f"word'{WORD}' new")

    page.get_by_role("link", name="Last").click()
    expect(page.locator("#stepper [role=status]")).to_contain_text(
        "Line 5 raised ZeroDivisionError"
    )
    expect(page.locator("[data-part=output]")).to_have_text("4 3")
    expect(page.get_by_role("row").nth(3).get_by_role("cell")).to_have_text(["4", "[3, 4]", "3"])

    page.get_by_role("link", name="2", exact=True).click()
    page.keyboard.press("ArrowRight")
    expect_second_append(page)
    assert_no_serious_barrier(page)


def test_stepping_works_without_javascript(page, open_page):
    step_through(page)
    plain = open_page(java_script_enabled=False, storage_state=page.context.storage_state())
    plain.goto(page.url)
    plain.get_by_role("link", name="2", exact=True).click()
    plain.get_by_role("link", name="Next").click()
    expect_second_append(plain)


def test_a_page_that_is_slow_to_reload_stops_following_its_run(page):
    # In this time a stream that was left open would connect again, and find no report to replace.
    def delay(route):
        if streams:
            page.wait_for_timeout(3 * RECONNECT_MS)
        route.continue_()

    streams = []
    page.on("request", lambda request: request.url.endswith("/events") and streams.append(request))
    page.route("**/steps/", delay)
    page.goto("/problems/stones/")
    type_source(page, "import time\ntime.sleep(1)\n")
    page.get_by_role("button", name="Step through").click()
    expect(page.locator("#stepper")).to_contain_text("Step 1 of")
    assert len(streams) <= 1
