"""A new password shuts out whoever had the old one, and what is said of mail is true."""

import dataclasses
import re
from unittest import mock

import pytest
from allauth.account.models import EmailAddress
from django.contrib.auth.hashers import MD5PasswordHasher
from django.core.management import call_command
from django.test import Client

from judge.accounts.models import User
from judge.accounts.tokens import issue_sign_in_token
from tests.support.factories import PASSWORD
from tests.support.groups import bearer, person
from tests.support.services import free_ports

NEW = {"password1": "stones-in-a-heap", "password2": "stones-in-a-heap"}
ADDRESS, RESET = "learner@example.org", "/accounts/password/reset/"
WARNING = "A new password ends"


@pytest.fixture
def mail(settings, user, mailoutbox):
    settings.CAIRN = dataclasses.replace(settings.CAIRN, mail={"EMAIL_HOST": "127.0.0.1"})
    EmailAddress.objects.create(user=user, email=ADDRESS, verified=True, primary=True)
    return mailoutbox


@pytest.fixture
def broken_mail(settings, mail):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, [settings.EMAIL_PORT] = "127.0.0.1", free_ports(1)


def browser_of(user):
    client = Client()
    client.force_login(user)
    return client


def mailed_link(mail):
    Client().post(RESET, {"email": ADDRESS})
    return re.search(f"{RESET}\\S+", mail.pop().body)[0]


def fill_in(client, path, **more):
    page = client.get(path, follow=True)
    assert WARNING in page.text
    assert client.post(page.request["PATH_INFO"], NEW | more).status_code == 302


def by_changing(user, mail):
    client = browser_of(user)
    fill_in(client, "/accounts/password/change/", oldpassword=PASSWORD)
    assert client.get("/submissions/").status_code == 200


def by_mail(user, mail):
    fill_in(Client(), mailed_link(mail))


def by_a_link(user, mail):
    fill_in(Client(), f"/welcome/{issue_sign_in_token(user)}/")


def by_an_admin(user, mail):
    admin = browser_of(person("admin", is_superuser=True))
    fill_in(admin, f"/admin/accounts/user/{user.pk}/password/", usable_password="true")


def by_the_command(user, mail):
    with mock.patch("getpass.getpass", return_value=NEW["password1"]):
        call_command("changepassword", user.username)


@pytest.mark.parametrize("way", [by_changing, by_mail, by_a_link, by_an_admin, by_the_command])
def test_a_new_password_ends_every_other_way_in(way, user, mail):
    session, token, others_token = browser_of(user), bearer(user), bearer(person("other"))
    EmailAddress.objects.create(user=user, email="pending@example.org")
    link, reset = f"/welcome/{issue_sign_in_token(user)}/", mailed_link(mail)

    def ways_in():
        return {
            "session": session.get("/submissions/").status_code == 200,
            "token": Client().get("/api/v1/submissions", headers=token).status_code == 200,
            "link": Client().get(link).status_code == 200,
            "reset": "password1" in Client().get(reset, follow=True).text,
            "pending address": EmailAddress.objects.filter(verified=False).exists(),
        }

    assert all(ways_in().values())
    way(user, mail)
    assert User.objects.get(pk=user.pk).check_password(NEW["password1"])
    assert [name for name, works in ways_in().items() if works] == []
    assert Client().get("/api/v1/submissions", headers=others_token).status_code == 200
    assert EmailAddress.objects.get().email == ADDRESS


def test_hashing_the_same_password_anew_ends_nothing(user, client):
    User.objects.update(password=(old := MD5PasswordHasher().encode(PASSWORD, "short")))
    token = bearer(user)
    client.post("/accounts/login/", {"login": "learner", "password": PASSWORD})
    assert User.objects.get().password != old
    assert client.get("/api/v1/submissions", headers=token).status_code == 200


def test_with_no_mail_the_way_back_in_is_a_teachers_link(client, db):
    page = client.get(RESET)
    assert page.status_code == 200
    assert "sends no mail" in page.text and "your teacher" in page.text


def test_nobody_is_promised_a_mail_that_is_not_sent(client, mail):
    assert "your teacher" in client.get(RESET).text
    known, unknown = (
        client.post(RESET, {"email": each}, follow=True).text
        for each in (ADDRESS, "on.a.roster@example.org")
    )
    assert [each.to for each in mail] == [[ADDRESS]]
    assert known == unknown
    assert "Otherwise no mail was sent" in unknown and "your teacher" in unknown


@pytest.mark.parametrize("address", [ADDRESS, "unknown@example.org"])
def test_a_reset_that_could_not_be_mailed_says_so_and_keeps_the_address(
    address, client, broken_mail
):
    page = client.post(RESET, {"email": address}, follow=True)
    assert page.status_code == 503
    assert "could not be sent" in page.text and f'value="{address}"' in page.text


def test_a_confirmation_that_could_not_be_mailed_is_not_called_sent(client, broken_mail):
    client.force_login(User.objects.get())
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    form = {"email": "new@example.org"}
    page = client.post("/accounts/email/", form | {"action_add": ""}, follow=True).text
    assert "could not be sent" in page and "email sent" not in page
    again = client.post("/accounts/email/", form | {"action_send": ""}, follow=True).text
    assert "No mail was sent" in again


def test_a_deactivated_account_is_called_so_but_only_to_its_owner(client, user):
    link = f"/welcome/{issue_sign_in_token(user)}/"
    User.objects.update(is_active=False)
    right, wrong = (
        client.post("/accounts/login/", {"login": "learner", "password": each}, follow=True).text
        for each in (PASSWORD, "a guess")
    )
    assert "deactivated" in right and "deactivated" not in wrong
    assert "deactivated" in client.post(link, NEW).text
    assert client.get("/submissions/").status_code == 302
    assert User.objects.get().check_password(PASSWORD)
    action = {"action": "make_password_links", "_selected_action": user.pk}
    admin = browser_of(person("admin", is_superuser=True))
    page = admin.post("/admin/accounts/user/", action, follow=True).text
    assert "No link for learner" in page and "/welcome/" not in page
