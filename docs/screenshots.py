"""Takes the manual's screenshots again, on a site of its own. It needs Chromium.

.venv/bin/python -m docs.screenshots
"""

import os
import tempfile
from pathlib import Path

from playwright.sync_api import Page

from benchmarks.site import Visitor, page_of, served
from problems.bundled import LIBRARY

DOCS = Path(__file__).parent
WRONG = LIBRARY / "stones/submissions/wrong_answer/greedy_move_1_first.py"
PASS_MARK = "/workbench/problems/pass-mark/"
REFERENCE = 'mark = int(input())\nprint("pass" if mark >= 50 else "fail")\n'
SPEC = "def describe(test):\n    test.line(mark=(0, 100))\n"


def write_code(page: Page, source: str, button: str) -> None:
    page.locator(".editor").first.click()
    page.keyboard.insert_text(source)
    page.get_by_role("button", name=button, exact=True).click()


def of_a_wrong_answer(page: Page) -> None:
    page.goto("/problems/stones/")
    write_code(page, WRONG.read_text(), "Submit")
    smallest = page.get_by_role("region", name="The smallest failing input")
    smallest.get_by_role("button", name="Step through").wait_for()
    page.screenshot(path=DOCS / "screenshot.png")
    smallest.screenshot(path=DOCS / "smallest.png")


def of_a_missed_variant(page: Page) -> None:
    page.goto("/workbench/")
    page.get_by_label("Title").fill("Pass Mark")
    page.get_by_role("button", name="Create").click()
    page.get_by_role("link", name="Solutions").click()
    write_code(page, REFERENCE, "Save")
    page.get_by_role("link", name="Input spec").click()
    write_code(page, SPEC, "Save the spec")
    page.get_by_role("link", name="Tests", exact=True).click()
    page.get_by_label("How many").fill("4")
    page.get_by_role("button", name="Generate").click()
    page.locator("#test-2").wait_for()
    page.goto(f"{PASS_MARK}verify/")
    page.get_by_role("button", name="Measure").click()
    page.locator(".missed", has_text="mark > 50").screenshot(path=DOCS / "strength.png")


def main() -> None:
    with tempfile.TemporaryDirectory() as data, served(data) as (admin, _):
        admin.wait_until_gone("/problems/", "being built")
        learner, password = Visitor(admin.url), os.urandom(12).hex()
        learner.send_form(
            "/accounts/signup/", username="learner", password1=password, password2=password
        )
        for visitor, take in ((learner, of_a_wrong_answer), (admin, of_a_missed_variant)):
            with page_of(visitor) as page:
                page.set_viewport_size({"width": 1440, "height": 860})
                take(page)


if __name__ == "__main__":
    main()
