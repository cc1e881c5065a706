import dataclasses

import pytest

from judge.classes.models import Classroom
from judge.infra import network
from judge.web.common import site_address as addresses
from tests.support.factories import make_problem
from tests.support.groups import make_contest, person

LAN, HERE = "192.0.2.7", "127.0.0.1:8000"
LOCAL = ["localhost", "127.0.0.1", "[::1]"]


@pytest.fixture
def serve(settings, monkeypatch):
    def serve(bound="0.0.0.0", allowed=("*",), url=""):
        monkeypatch.setattr(network, "binding", network.Binding(bound, 8000))
        monkeypatch.setattr(network, "interface_addresses", lambda: [LAN])
        settings.ALLOWED_HOSTS = [*LOCAL, *allowed]
        settings.CAIRN = dataclasses.replace(settings.CAIRN, url=url)

    return serve


@pytest.mark.parametrize(
    ("site", "host", "arrived_at", "url", "advice"),
    [
        ({"url": "https://judge.test"}, HERE, "127.0.0.1", "https://judge.test", ""),
        ({"url": "http://localhost"}, HERE, "127.0.0.1", "http://localhost", "CAIRN_URL"),
        ({}, "room.test:8000", LAN, "http://room.test:8000", ""),
        ({}, HERE, "127.0.0.1", f"http://{LAN}:8000", ""),
        ({}, "0.0.0.0:8000", "127.0.0.1", f"http://{LAN}:8000", ""),
        ({"bound": "::"}, "[::1]:8000", "::1", f"http://{LAN}:8000", ""),
        ({"bound": "::"}, "localhost:8000", "::ffff:127.0.0.1", f"http://{LAN}:8000", ""),
        ({"allowed": ["room.test"]}, HERE, "127.0.0.1", "http://room.test:8000", ""),
        ({"allowed": [".test"]}, HERE, "127.0.0.1", f"http://{HERE}", "CAIRN_URL"),
        ({"bound": "127.0.0.1"}, HERE, "127.0.0.1", f"http://{HERE}", "--host 0.0.0.0"),
        # A container's published port.
        ({}, "localhost:81", LAN, "http://localhost:81", "CAIRN_URL"),
        ({"allowed": ["room.test"]}, "localhost:81", LAN, "http://room.test:81", ""),
    ],
)
def test_a_link_has_an_address_that_others_reach_or_says_what_to_do(
    rf, serve, site, host, arrived_at, url, advice
):
    serve(**site)
    found = addresses.site_address(rf.get("/", headers={"Host": host}, SERVER_NAME=arrived_at))
    assert (found.url, bool(found.warning)) == (url, bool(advice))
    assert advice in found.warning


@pytest.mark.parametrize(
    ("bound", "expected"), [("0.0.0.0", f"http://{LAN}:8000"), ("127.0.0.1", "--host 0.0.0.0")]
)
def test_every_page_with_a_link_to_pass_on_uses_it(client, db, serve, bound, expected):
    serve(bound)
    client.force_login(admin := person("admin", is_superuser=True))
    client.defaults |= {"HTTP_HOST": HERE, "SERVER_NAME": "127.0.0.1"}
    classroom = Classroom.objects.create(title="Year 11", teacher=admin)
    make_contest(admin, [make_problem()], is_public=False)
    action = {"action": "make_password_links", "_selected_action": person("other").pk}
    pages = [
        client.get(f"/classes/{classroom.pk}/students/"),
        client.get("/contests/round/"),
        client.post("/accounts/tokens/", {"name": "laptop"}, follow=True),
        client.post("/accounts/invitations/", {"note": "Club", "uses": 1}, follow=True),
        client.post("/admin/accounts/user/", action, follow=True),
    ]
    assert [expected in each.text for each in pages] == [True] * len(pages)
