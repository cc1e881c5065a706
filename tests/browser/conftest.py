import re
import secrets

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import needs
from tests.support.factories import PASSWORD
from tests.support.site import Site

# To the browser this is another machine on plain HTTP, with none of localhost's privileges.
CLASSROOM = "classroom.test"
expect.set_options(timeout=30_000)


# Not for the whole session: it would idle beside all the other tests.
@pytest.fixture(scope="package")
def site(tmp_path_factory):
    needs.chromium()
    needs.redis()
    with Site(tmp_path_factory.mktemp("site"), "--host", "0.0.0.0") as running:
        yield running.ready()
        assert "Traceback" not in running.log


# Not for the whole session: Django refuses queries while Playwright's event loop is running.
@pytest.fixture(scope="module")
def browser():
    flags = [
        f"--host-resolver-rules=MAP {CLASSROOM} 127.0.0.1, MAP localhost 127.0.0.1, "
        "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "--no-proxy-server",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=needs.chromium(), args=flags)


@pytest.fixture
def open_page(site, browser):
    contexts, faults = [], []

    def note(message):
        # A refusal's status is logged too; what matters is scripts, styles and the policy.
        if message.type == "error" and not re.search("(status of|Error Code) 4", message.text):
            faults.append(message.text)

    def open_page(**options):
        base_url = site.url.replace("127.0.0.1", CLASSROOM)
        contexts.append(browser.new_context(base_url=base_url, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", note)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def sign_up():
    def sign_up(page):
        page.get_by_role("link", name="Sign up").click()
        page.get_by_label("Username").fill(name := f"learner-{secrets.token_hex(3)}")
        page.get_by_label("Password", exact=True).fill(PASSWORD)
        page.get_by_label("Password (again)").fill(PASSWORD)
        page.get_by_role("button", name="Sign up").click()
        expect(page.locator(".username")).to_have_text(name)
        return name

    return sign_up


@pytest.fixture
def newcomer(open_page, sign_up):
    """A page on which someone new is signed in. Their name is its `username`."""

    def newcomer(**options):
        page = open_page(viewport={"width": 1440, "height": 900}, **options)
        page.goto("/")
        page.username = sign_up(page)
        return page

    return newcomer


@pytest.fixture
def page(newcomer):
    return newcomer()
