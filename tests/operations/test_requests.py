"""What reaches the real web server from proxies, monitors and clients that are broken."""

import http.client
import io
import ipaddress
import json
import socket
import ssl
from contextlib import closing
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from judge.cli.listener import addresses_of, listen
from judge.infra import config
from judge.web.server.handler import Handler
from tests.support.factories import MINIMAL, zipped
from tests.support.nginx import nginx
from tests.support.services import free_ports
from tests.support.site import BARE_MACHINE, Site

METRICS_TOKEN, CSRF_TOKEN = "m" * 32, "c" * 32
PUBLIC = {"Host": "judge.test"}
FORWARDED = PUBLIC | {"X-Forwarded-Proto": "https"}
MULTIPART, FORM = "multipart/form-data; boundary=B", "application/x-www-form-urlencoded"
FIELD = b'--B\r\nContent-Disposition: form-data; name="file"'
FILE, END = FIELD + b'; filename="double.zip"', b"\r\n--B--\r\n"
MALFORMED = {
    "no boundary": ("multipart/form-data", b"x", "boundary"),
    "empty boundary": ("multipart/form-data; boundary=", b"x", "boundary"),
    "boundary beyond ASCII": ("multipart/form-data; boundary=é", b"x", "ASCII"),
    "bad base64": (MULTIPART, FILE + b"\r\nContent-Transfer-Encoding: base64\r\n\r\na" + END, "64"),
    "long header": (MULTIPART, FILE + b"; a=" + b"a" * 3000 + b"\r\n\r\nx" + END, "header size"),
    "many files": (MULTIPART, (FILE + b"\r\n\r\nx\r\n") * 501 + b"--B--", "more than 500 files"),
    "many parts": (MULTIPART, (FIELD + b"\r\n\r\nx\r\n") * 12_100 + b"--B--", "12000 fields"),
    "many fields": (FORM, b"a=1&" * 12_100, "12000 fields"),
    "form not in UTF-8": (f"{FORM}; charset=latin-1", b"a=\xe9", "UTF-8"),
    "unknown encoding of a parameter": (f"{FORM}; a*=nonsense''%41", b"a=1", "Content-Type"),
    "NUL in the charset": (f"{FORM}; charset*=utf-8''%00", b"a=1", "Content-Type"),
    **{
        name: (f"{MULTIPART}; charset={name}", FIELD + b"\r\n\r\n+2AA-\xff" + END, "charset")
        for name in ("hex", "idna", "utf-7", "unicode_escape")
    },
}

pytestmark = pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="there is no IPv6")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("requests")
    settings = BARE_MACHINE | {"CAIRN_URL": "https://judge.test"}
    settings["CAIRN_METRICS_TOKEN"] = METRICS_TOKEN
    with Site(folder, "--host", "::", subcommand="web", **settings) as site:
        site.bearer = {"Authorization": f"Bearer {site.token('bot', '--create', '--admin')}"}
        yield site
        assert "Traceback" not in site.log


def ask(connection, path, headers, body=None):
    with closing(connection):
        connection.request("GET" if body is None else "POST", path, body, headers)
        reply = connection.getresponse()
        return SimpleNamespace(
            status=reply.status, headers=reply.headers, text=reply.read().decode()
        )


def directly(site, source="127.0.0.1"):
    return http.client.HTTPConnection(urlsplit(site.url).netloc, source_address=(source, 0))


def test_behind_nginx_a_page_is_served_and_hsts_binds_no_other_host(site, tmp_path):
    [port] = free_ports(1)
    with nginx(tmp_path, port, site):
        trust = ssl.create_default_context(cafile=tmp_path / "judge.crt")
        reply = ask(http.client.HTTPSConnection("127.0.0.1", port, context=trust), "/", PUBLIC)
    assert (reply.status, reply.headers["Strict-Transport-Security"]) == (200, "max-age=2592000")


def test_a_proxy_that_is_not_listed_is_named_instead_of_redirected_for_ever(site):
    reply = ask(directly(site, "127.0.0.2"), "/", FORWARDED)
    assert reply.status == 400
    assert " 127.0.0.2 to CAIRN_PROXIES" in reply.text
    assert (
        ask(directly(site, "127.0.0.2"), "/", PUBLIC).headers["Location"] == "https://judge.test/"
    )


@pytest.mark.parametrize("given", ["10.1.0.0/16", "::ffff:10.1.0.0/112"])
def test_a_proxy_is_known_by_either_spelling_of_its_address(monkeypatch, given):
    monkeypatch.setenv("CAIRN_PROXIES", given)
    networks = set(map(ipaddress.ip_network, config.trusted_proxies().split(",")))
    assert networks == set(map(ipaddress.ip_network, ["10.1.0.0/16", "::ffff:10.1.0.0/112"]))


def test_ipv4_visitors_of_an_ipv6_socket_are_not_limited_as_one_network():
    scope = {"method": "GET", "path": "/", "client": ("::ffff:10.1.2.3", 1)}
    request, _ = Handler().create_request(scope, io.BytesIO())
    assert request.META["REMOTE_ADDR"] == "10.1.2.3"


@pytest.mark.parametrize("host", ["::", "[::]", "::0"])
def test_the_address_that_is_printed_answers(monkeypatch, host):
    monkeypatch.setenv("CAIRN_ALLOWED_HOSTS", "judge.test")
    with listen(host, 0) as listener:
        printed = urlsplit(addresses_of(listener)[0])
        with socket.create_connection((printed.hostname, printed.port)) as visitor:
            assert visitor.getpeername()[0] == "127.0.0.1"


@pytest.mark.parametrize("host", ["10.1.2.3:8000", "[fd00::1]:8000", "web:8000", "cairn_web_1"])
def test_monitors_may_call_the_site_by_any_name_and_nobody_else_may(site, host):
    def get(path, **headers):
        return ask(directly(site), path, {"Host": host} | headers)

    assert "cairn_workers" in get("/metrics", Authorization=f"Bearer {METRICS_TOKEN}").text
    assert get("/metrics").status == 401
    assert get("/healthz").text == "no worker is ready\n"
    for path in ("/problems/", "/api/v1/problems", "/metrics/"):
        refusal = get(path, **{"X-Forwarded-Proto": "https"})
        assert refusal.status == 400 and "CAIRN_ALLOWED_HOSTS" in refusal.text


@pytest.mark.parametrize("path", ["/accounts/login/", "/editor/file/", "/api/v1/imports"])
@pytest.mark.parametrize("name", MALFORMED)
def test_a_malformed_body_gets_400_and_its_cause(site, name, path):
    kind, body, cause = MALFORMED[name]
    browser = {"Cookie": f"cairn_csrf={CSRF_TOKEN}", "Origin": "https://judge.test"}
    headers = FORWARDED | site.bearer | browser | {"Content-Type": kind, "X-CSRFToken": CSRF_TOKEN}
    reply = ask(directly(site), path, headers, body)
    assert reply.status == 400
    assert cause in (json.loads(reply.text)["detail"] if "api" in path else reply.text)
    assert "CAIRN_ALLOWED_HOSTS" not in reply.text


@pytest.mark.parametrize(
    "body",
    [b"{", b"\xff\xfe\xfd", b"[" * 100_000, b"9" * 5000, b"[1]", b'{"source": "\\ud800"}', b""],
    ids=["cut short", "no text", "deep", "huge number", "list", "half a character", "empty"],
)
def test_malformed_json_is_the_senders_fault(site, body):
    reply = ask(directly(site), "/api/v1/submissions", FORWARDED | site.bearer, body)
    assert reply.status in (400, 422) and json.loads(reply.text)["detail"]


def test_an_upload_of_unstated_length_is_read(site):
    chunks = iter([FILE + b"\r\n\r\n", zipped(MINIMAL), END])
    headers = FORWARDED | site.bearer | {"Content-Type": MULTIPART}
    assert ask(directly(site), "/api/v1/imports", headers, chunks).status == 201
