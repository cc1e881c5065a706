import re
import shutil

import pytest
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.test import Client
from prometheus_client.parser import text_string_to_metric_families

from judge.accounts.models import Invitation, User
from judge.judging.models import Job, Worker
from judge.judging.queue import leases
from judge.judging.submit import submit
from judge.judging.worker import runner
from tests.support.factories import DOUBLER, PASSWORD, make_user
from tests.support.forms import say_yes
from tests.support.groups import at, person

NEW_PASSWORD = {"password1": "stones-in-a-heap", "password2": "stones-in-a-heap"}


@pytest.fixture
def admin(db):
    client = Client()
    client.force_login(person("admin", is_superuser=True))
    return client


@pytest.fixture
def troubled(user, problem):
    """One judge error, and two submissions that have waited for ten minutes."""
    for _ in range(3):
        submit(user, problem, "python", DOUBLER)
    job = leases.claim(["python"])
    job.attempts = runner.MAX_ATTEMPTS
    runner.fail(job, "the checker <crashed>", runner.RETRY_DELAY)
    Job.objects.update(created_at=at(-10))
    Worker.objects.create(name="1@attic", layers=["seccomp", "Landlock"])


def test_the_status_page_tells_of_workers_the_queue_and_judge_errors(admin, troubled):
    words = " ".join(re.sub("<[^>]*>", " ", admin.get("/status/").text).split())
    for expected in (
        "Practice 2 0 10 min",
        "1@attic Alive seccomp, Landlock",
        "Double the checker &lt;crashed&gt;",
    ):
        assert expected in words
    Worker.objects.update(seen_at=at(-1))
    assert "No worker is alive" in admin.get("/status/").text


def test_metrics_need_their_token(client, troubled, configure):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 401
    configure(metrics_token="t" * 32)
    assert client.get("/metrics", headers={"Authorization": "Bearer wrong"}).status_code == 401
    text = client.get("/metrics", headers={"Authorization": f"Bearer {'t' * 32}"}).text
    samples = (each for family in text_string_to_metric_families(text) for each in family.samples)
    values = {(each.name, *each.labels.values()): each.value for each in samples}
    assert (values["cairn_workers",], values["cairn_judge_errors",]) == (1, 1)
    assert values["cairn_jobs_waiting", "practice"] == 2
    assert values["cairn_oldest_wait_seconds", "practice"] >= 600


def sign_up(client, name):
    client.post("/accounts/signup/", {"username": name} | NEW_PASSWORD)
    return User.objects.filter(username=name).exists()


def test_an_invitation_lets_in_as_many_as_it_says(admin, configure):
    configure(signup="invitation")
    assert not sign_up(Client(), "uninvited")
    assert "Sign up" not in Client().get("/problems/").text
    link = re.search(
        r"/invited/\w+/", admin.post("/accounts/invitations/", {"note": "club", "uses": 2}).text
    )[0]
    guests = [Client() for _ in range(3)]
    assert [each.get(link).status_code for each in guests] == [302] * 3
    assert [sign_up(each, f"guest{at}") for at, each in enumerate(guests)] == [True, True, False]
    assert Client().get(link).status_code == 404
    Invitation.objects.update(uses_left=1)
    configure(signup="closed")
    assert not sign_up(guests[2], "guest2")
    assert Client().get("/accounts/signup/").status_code == 403


def test_with_no_mail_an_admins_link_resets_a_password_but_skips_no_second_factor(admin, client):
    user = make_user()
    TOTP.activate(user, generate_totp_secret())
    assert "ask an admin" in client.get("/accounts/password/reset/").text

    def act(action):
        return admin.post(
            "/admin/accounts/user/", {"action": action, "_selected_action": user.pk}, follow=True
        )

    link = re.search(r"/welcome/[-\w]+/", act("make_password_links").text)[0]
    assert client.post(link, NEW_PASSWORD).url == "/accounts/two-factor/authenticate/"
    assert client.get("/submissions/").status_code == 302
    say_yes(act("turn_off_two_factor"))
    client.cookies.clear()
    client.post("/accounts/login/", {"login": "learner", "password": NEW_PASSWORD["password1"]})
    assert client.get("/submissions/").status_code == 200


@pytest.mark.parametrize(
    ("action", "path"), [("signup", "/accounts/signup/"), ("login", "/accounts/login/")]
)
def test_too_many_from_one_address_get_429_and_the_wait(db, settings, action, path):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {action: "2/m/ip"}
    replies = [Client().post(path) for _ in range(3)]
    assert [(each.status_code, each.get("Retry-After")) for each in replies] == [
        (200, None),
        (200, None),
        (429, "60"),
    ]


def test_guessing_one_password_gets_429_and_locks_out_no_classmate(user):
    make_user("classmate")
    replies = [
        Client().post("/accounts/login/", {"login": "learner", "password": "guess"})
        for _ in range(11)
    ]
    assert (replies[9].status_code, replies[10].status_code, replies[10]["Retry-After"]) == (
        200,
        429,
        "300",
    )
    assert "5 minutes" in replies[10].text
    assert (
        Client().post("/accounts/login/", {"login": "classmate", "password": PASSWORD}).status_code
        == 302
    )


@pytest.mark.parametrize(
    ("total_gib", "free_gib", "is_low"),
    [(10, 0.9, True), (10, 1.1, False), (100, 4, True), (100, 6, False), (4000, 21, False)],
)
def test_the_status_page_warns_before_the_disk_is_full(
    admin, monkeypatch, total_gib, free_gib, is_low
):
    usage = shutil.disk_usage("/")._replace(total=total_gib << 30, free=int(free_gib * (1 << 30)))
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: usage)
    assert ("is nearly full" in admin.get("/status/").text) == is_low
