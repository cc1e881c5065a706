"""A site as it is run for real: behind nginx with TLS, with mail, and with an identity provider."""

import email
import email.policy
import os
import re
import subprocess
import sys
import time
from contextlib import ExitStack

import pytest
from aiosmtpd.controller import Controller
from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value
from playwright.sync_api import expect

from tests.support.barriers import assert_no_serious_barrier
from tests.support.editor import expect_verdict, submit
from tests.support.factories import PASSWORD
from tests.support.nginx import nginx
from tests.support.processes import wait_until
from tests.support.provider import provider
from tests.support.services import QUIET, free_ports, private_redis, running
from tests.support.site import CHECKOUT, LAUNCHER, Site, library_solution


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    def link(self):
        wait_until(lambda: self, "a mail came")
        return re.search(r"https://\S+", self.pop().get_content())[0]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder, (tls_port, mail_port) = tmp_path_factory.mktemp("proxied"), free_ports(2)
    with ExitStack() as stack:
        mail = Controller(inbox := Inbox(), "127.0.0.1", mail_port)
        mail.start()
        stack.callback(mail.stop)
        school = stack.enter_context(provider())
        settings = {
            "CAIRN_URL": f"https://classroom.test:{tls_port}",
            "REDIS_URL": stack.enter_context(private_redis(folder)),
            "EMAIL_URL": f"smtp://127.0.0.1:{mail_port}",
            "CAIRN_OIDC_URL": school.url,
            "CAIRN_OIDC_CLIENT_ID": "cairn",
            "CAIRN_OIDC_SECRET": "secret",
            "CAIRN_OIDC_NAME": "School",
            "no_proxy": "*",
        }
        site = stack.enter_context(Site(folder, subcommand="web", **settings))
        site.inbox, site.school = inbox, school
        stack.enter_context(nginx(folder, tls_port, site))
        yield site
        assert "Traceback" not in site.log


@pytest.fixture
def visitor(site, browser):
    with browser.new_context(
        base_url=site.environment["CAIRN_URL"], ignore_https_errors=True
    ) as context:
        yield context.new_page()


def sign_out(page):
    page.locator(".top .menu summary").click()
    page.get_by_role("button", name="Sign out").click()
    page.get_by_role("link", name="Sign in").click()


def choose(page, item):
    page.locator(".top .menu summary").click()
    page.get_by_role("link", name=item).click()


def test_djangos_checks_for_deployment_find_nothing(site):
    command = [sys.executable, CHECKOUT / "manage.py", "check", "--deploy", "--fail-level=DEBUG"]
    done = subprocess.run(command, env=site.environment, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (
        0,
        "System check identified no issues (2 silenced).\n",
    ), done.stderr


def test_a_live_page_tells_of_a_missing_worker_and_then_gets_its_verdict(site, visitor, sign_up):
    worker = [*LAUNCHER, "worker"], None
    with running(*worker, env=os.environ | site.environment, **QUIET):
        site.ready()
    visitor.goto("/problems/stones/")
    sign_up(visitor)
    assert {
        each["secure"] for each in visitor.context.cookies() if each["name"] != "cairn_zone"
    } == {True}
    submit(visitor, f"import time\ntime.sleep(0.1)\n{library_solution('stones')}")
    expect_verdict(visitor, "No worker is running")
    with running(*worker, env=os.environ | site.environment, **QUIET):
        # A proxy that buffered would show nothing until the verdict.
        visitor.wait_for_function(
            "() => /Running [1-9]/.test(document.querySelector('#result').innerText)"
        )
        expect_verdict(visitor, "Accepted")


@pytest.mark.each_database
def test_a_password_is_reset_by_mail_and_a_second_factor_is_asked_for(site, visitor, sign_up):
    visitor.goto("/")
    name = sign_up(visitor)
    choose(visitor, "Email address")
    visitor.locator("[name=email]").fill("learner@example.org")
    visitor.get_by_role("button", name="Change Email").click()
    visitor.get_by_label("Password").fill(PASSWORD)
    visitor.keyboard.press("Enter")
    expect(visitor.get_by_text("Confirmation email sent")).to_be_visible()
    visitor.goto(site.inbox.link())
    visitor.get_by_role("button", name="Confirm").click()
    choose(visitor, "Two-factor sign-in")
    visitor.get_by_role("link", name="Activate").click()
    secret = visitor.get_by_label("Authenticator secret").input_value()

    def enter_code(step):
        code = format_hotp_value(hotp_value(secret, int(time.time()) // 30 + step))
        visitor.locator("[name=code]").fill(code)
        visitor.keyboard.press("Enter")

    assert_no_serious_barrier(visitor)
    enter_code(0)
    expect(visitor.get_by_role("heading", name="Recovery Codes")).to_be_visible()
    sign_out(visitor)
    visitor.get_by_role("link", name="Forgot it?").click()
    visitor.get_by_label("Email").fill("learner@example.org")
    visitor.keyboard.press("Enter")
    expect(visitor.get_by_text("a link is on its way")).to_be_visible()
    visitor.goto(site.inbox.link())
    for field in ("password1", "password2"):
        visitor.locator(f"[name={field}]").fill(PASSWORD[::-1])
    visitor.keyboard.press("Enter")
    expect(visitor.get_by_text("Your password is now changed")).to_be_visible()
    visitor.get_by_role("link", name="Sign in").click()
    visitor.get_by_label("Username").fill(name)
    visitor.get_by_label("Password").fill(PASSWORD[::-1])
    visitor.keyboard.press("Enter")
    expect(visitor.get_by_role("heading", name="Two-Factor")).to_be_visible()
    expect(visitor.locator(".username")).to_have_count(0)
    enter_code(1)
    expect(visitor.locator(".username")).to_have_text(name)


@pytest.mark.each_database
def test_a_provider_signs_someone_up_and_later_in(site, visitor):
    site.school.person = {"sub": "4711", "preferred_username": "pupil"}
    visitor.goto("/accounts/login/")
    visitor.get_by_role("button", name="Continue with School").click()
    expect(visitor.get_by_label("Username")).to_have_value("pupil")
    visitor.get_by_role("button", name="Sign Up").click()
    expect(visitor.locator(".username")).to_have_text("pupil")
    sign_out(visitor)
    visitor.get_by_role("button", name="Continue with School").click()
    expect(visitor.locator(".username")).to_have_text("pupil")
