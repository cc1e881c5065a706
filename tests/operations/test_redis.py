"""The start-up check, Celery and the announcements all read REDIS_URL alike."""

import dataclasses
from contextlib import contextmanager
from types import SimpleNamespace
from urllib.parse import quote

import pytest
import redis
from celery import Celery
from kombu.exceptions import OperationalError

from judge.celery import broker_settings
from judge.cli import broker
from judge.infra import live_updates
from tests.support import needs
from tests.support.processes import wait_until
from tests.support.services import QUIET, certify, free_ports, running
from tests.support.site import BARE_MACHINE, Site, library_solution

PASSWORD = "p@ss;w+rd/%41?"
PLAIN = "redis://:{password}@127.0.0.1:{port}"
TLS = "rediss://:{password}@127.0.0.1:{tls_port}"
UNIX = "unix://:{password}@{folder}/r.sock"
OWN_CERTIFICATE = "ssl_certfile={folder}/client.crt&ssl_keyfile={folder}/client.key"
TRUSTED = "ssl_ca_certs={folder}/server.crt&" + OWN_CERTIFICATE
TUNING = "socket_timeout=7&socket_connect_timeout=2&health_check_interval=1&retry_on_timeout=true"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder, (port, tls_port) = tmp_path_factory.mktemp("redis"), free_ports(2)
    for name in ("server", "client"):
        certify(folder, name)
    options = f"--bind 127.0.0.1 127.0.0.2 --port {port} --tls-port {tls_port} --unixsocket r.sock"
    options += " --tls-cert-file server.crt --tls-key-file server.key --tls-ca-cert-file client.crt"
    options += f" --requirepass {PASSWORD} --user judge on >other ~* &* +@all"
    parts = {"folder": folder, "port": port, "tls_port": tls_port, "password": quote(PASSWORD, "")}
    with running([needs.redis(), *options.split(), "--save", ""], tls_port, cwd=folder, **QUIET):
        yield SimpleNamespace(
            url=lambda pattern: pattern.format(**parts),
            client=lambda db: redis.Redis("127.0.0.1", port, db, PASSWORD, decode_responses=True),
        )


@pytest.fixture
def celery_at(settings, server):
    @contextmanager
    def celery_at(pattern):
        settings.CAIRN = dataclasses.replace(settings.CAIRN, redis_url=server.url(pattern))
        live_updates.client.cache_clear()
        app = Celery(set_as_current=False, fixups=[])
        app.conf.update(broker_settings())
        with app, app.connection() as connection:
            yield connection.ensure_connection(max_retries=0)

    yield celery_at
    live_updates.client.cache_clear()


@pytest.mark.parametrize(
    ("pattern", "db"),
    [
        (PLAIN, 0),
        (f"{PLAIN}/1?{TUNING}&socket_keepalive=true&client_name=cairn", 1),
        (f"{PLAIN}/1?db=2&protocol=3", 2),
        (f"{PLAIN}/?protocol=2&max_connections=1&timeout=3&decode_responses=true", 0),
        ("redis://judge:other@127.0.0.1:{port}/3", 3),
        ("redis://127.0.0.1:{port}?username=judge&password=other", 0),
        (f"{UNIX}?{TUNING}&db=4", 4),
        ("unix://{folder}/r.sock?password={password}&db=5", 5),
        (f"{TLS}/6?{TRUSTED}&{TUNING}&ssl_min_version=771", 6),
        (f"{TLS}?{TRUSTED}&ssl_cert_reqs=CERT_REQUIRED", 0),
        (f"{TLS}?{OWN_CERTIFICATE}&ssl_cert_reqs=none", 0),
        (f"{TLS}?{TRUSTED}&ssl_check_hostname=no".replace("127.0.0.1", "127.0.0.2"), 0),
    ],
)
def test_every_client_reaches_the_same_database(server, celery_at, pattern, db):
    assert broker.trouble_with(server.url(pattern)) == ""
    with celery_at(pattern) as connection, connection.SimpleQueue("probe") as queue:
        queue.put("wake up")
        assert server.client(db).llen("probe") == 1
        message = queue.get(timeout=60)
        message.ack()
        assert message.payload == "wake up"
        with live_updates.client().pubsub() as subscription:
            subscription.subscribe(live_updates.CHANNEL)
            assert subscription.get_message(timeout=60)["type"] == "subscribe"
            live_updates.announce()
            assert subscription.get_message(timeout=5)["type"] == "message"


@pytest.mark.parametrize(
    "pattern",
    [
        f"{TLS}?{OWN_CERTIFICATE}",
        f"{TLS}?{TRUSTED}".replace("server.crt", "client.crt"),
        f"{TLS}?{TRUSTED}".replace("127.0.0.1", "127.0.0.2"),
        TLS,
    ],
)
def test_no_client_trusts_a_certificate_that_does_not_check_out(server, celery_at, pattern):
    assert "certificate verify failed" in broker.trouble_with(server.url(pattern))
    with pytest.raises(OperationalError, match="certificate verify failed"), celery_at(pattern):
        pass
    with pytest.raises(redis.ConnectionError, match="certificate verify failed"):
        live_updates.client().ping()


@pytest.mark.parametrize(
    ("pattern", "named"),
    [
        (f"{PLAIN}?colour=red", "cannot have the option colour"),
        (f"{PLAIN}?ssl_cert_reqs=required", "cannot have the option ssl_cert_reqs"),
        (f"{PLAIN}?socket_timeout=soon", "socket_timeout"),
        (f"{PLAIN}?socket_timeout=0", "socket_timeout"),
        (f"{PLAIN}?protocol=4", "protocol"),
        (f"{PLAIN}?retry=3", "cannot have the option retry"),
        (f"{TLS}?ssl_cert_reqs=maybe", "ssl_cert_reqs"),
        (f"{TLS}?ssl_ca_certs={{folder}}/missing.crt", "ssl_ca_certs"),
    ],
)
def test_an_option_that_cannot_work_is_named(server, pattern, named):
    trouble = broker.trouble_with(server.url(pattern))
    assert named in trouble and "p@ss" not in trouble and "p%40ss" not in trouble


def test_a_site_works_over_tls_with_options(server, tmp_path):
    url = server.url(f"{TLS}/7?{TRUSTED}&{TUNING}&client_name=site")

    def commands():
        return {each["cmd"] for each in server.client(0).client_list() if each["name"] == "site"}

    def subscribes_after_a_submission():
        assert site.state(token, site.submit(token, library_solution("stones")))["verdict"] == "AC"
        return "subscribe" in commands()

    with Site(tmp_path, REDIS_URL=url, CAIRN_WORKERS="1", **BARE_MACHINE) as site:
        token = site.ready().token("bot", "--create")
        # The watcher starts with the first request that has to wait, and a verdict may come sooner.
        wait_until(subscribes_after_a_submission, "the watcher listened")
        wait_until(lambda: "brpop" in commands(), "the worker listened")
        assert not any(word in site.log for word in ("Traceback", "WARNING", "ERROR")), site.log
