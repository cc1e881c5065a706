"""The file store in S3: on a real server, and on one that is as naive as some are."""

import hashlib
import io
import ssl
import threading
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from random import Random

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from judge.infra.outages import outage_behind
from judge.judging.long_jobs import checkpoints
from judge.judging.models import Job
from judge.judging.submit import submit
from judge.judging.worker import runner
from judge.operations import status
from problems.storage import store
from tests.support.factories import DOUBLER, make_problem, make_user, work_off
from tests.support.services import certify, private_bucket
from tests.support.site import BARE_MACHINE, cairn

LARGE = bytes(range(256)) * (40 << 10)


@pytest.fixture
def use(settings, monkeypatch, tmp_path, db):
    def use(environment, bucket="cairn"):
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        options = {"bucket_name": bucket, "location": tmp_path.name}
        backend = {"BACKEND": "problems.storage.s3.BucketStorage", "OPTIONS": options}
        settings.STORAGES = settings.STORAGES | {"default": backend}
        settings.FILE_CACHE = tmp_path / "cache"

    return use


@pytest.fixture(scope="module")
def real_server(tmp_path_factory):
    with private_bucket(tmp_path_factory.mktemp("s3")) as environment:
        yield environment


class Naive(BaseHTTPRequestHandler):
    """Keeps each body as it was sent, whatever its Content-Encoding."""

    protocol_version = "HTTP/1.1"

    def do_PUT(self):
        body = b""
        if "Content-Length" in self.headers:
            body = self.rfile.read(int(self.headers["Content-Length"]))
        else:
            while size := int(self.rfile.readline(), 16):
                body += self.rfile.read(size + 2)[:size]
            self.rfile.readline()
        self.server.objects[self.path] = body
        self.start_reply(0)

    def do_HEAD(self):
        self.start_reply(len(self.server.objects[self.path]))

    def do_GET(self):
        self.do_HEAD()
        self.close_connection = self.server.breaks_off
        self.wfile.write(self.server.objects[self.path][: 1 if self.server.breaks_off else None])

    def start_reply(self, length):
        self.send_response(200)
        self.send_header("Content-Length", str(length))
        self.send_header("ETag", '"1"')
        self.end_headers()

    def log_message(self, *details):
        pass


@pytest.fixture
def naive_server(use, tmp_path):
    """With TLS, as only then does botocore put a checksum in the body."""
    certify(tmp_path, "s3")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "s3.crt", tmp_path / "s3.key")
    with ThreadingHTTPServer(("127.0.0.1", 0), Naive) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        server.objects, server.breaks_off = {}, False
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        use(
            {
                "AWS_ENDPOINT_URL": f"https://127.0.0.1:{server.server_port}",
                "AWS_CA_BUNDLE": str(tmp_path / "s3.crt"),
                "AWS_ACCESS_KEY_ID": "any",
                "AWS_SECRET_ACCESS_KEY": "any",
                "AWS_DEFAULT_REGION": "us-east-1",
                "AWS_EC2_METADATA_DISABLED": "true",
                "no_proxy": "*",
            }
        )
        yield server
        server.shutdown()


def test_a_server_that_knows_no_checksums_gets_only_the_content(naive_server):
    store.put_bytes(b"1 2\n")
    assert list(naive_server.objects.values()) == [b"1 2\n"]


def test_a_download_that_breaks_off_is_an_outage_and_no_damage(naive_server):
    digest = store.put_bytes(b"1 2\n")
    naive_server.breaks_off = True
    for fetch in (store.local_path, lambda digest: store.start_of(digest, 99)):
        with pytest.raises(store.StoreUnreachable) as raised:
            fetch(digest)
        assert outage_behind(raised.value) == "the file store does not answer"
    naive_server.breaks_off = False
    assert store.local_path(digest).read_bytes() == b"1 2\n"


def test_a_preview_fetches_only_what_it_shows(use, real_server):
    use(real_server)
    digest, lengths = store.put_bytes(LARGE), []
    default_storage.connection.meta.client.meta.events.register(
        "after-call.s3.GetObject",
        lambda parsed, **rest: lengths.append(parsed.get("ContentLength")),
    )
    assert (store.read(digest, 100), lengths) == (LARGE[:100], [101])
    assert store.start_of(store.put_bytes(b""), 100) == ""
    # It is large enough to be sent in parts.
    assert hashlib.sha256(store.local_path(digest).read_bytes()).hexdigest() == digest


@pytest.mark.parametrize("harm", ["cut short", "missing"])
def test_a_download_is_checked_and_storing_it_again_mends_it(
    use, real_server, slot, monkeypatch, harm
):
    monkeypatch.setattr(runner, "RETRY_DELAY", timedelta())
    use(real_server)
    problem, user = make_problem(), make_user()
    name = store.name_of(problem.revision.tests.first().answer_digest)
    default_storage.delete(name)
    if harm == "cut short":
        default_storage.save(name, ContentFile(b"4"))

    def verdict(source):
        submission = submit(user, problem, "python", source)
        work_off(slot)
        return submission.judgings.get().verdict

    assert (verdict(DOUBLER), len(status.losses()), Job.objects.count()) == ("JE", 1, 0)
    store.put_bytes(b"42\n")
    assert (verdict(DOUBLER + "\n"), status.losses()) == ("AC", [])


def test_a_damaged_copy_in_a_workers_cache_is_fetched_again(use, real_server):
    use(real_server)
    path = store.local_path(store.put_bytes(b"1 2\n"))
    path.write_bytes(b"1")
    assert store.local_path(path.name).read_bytes() == b"1 2\n"


def test_a_bucket_that_is_gone_is_not_taken_for_a_missing_file(use, real_server):
    use(real_server, bucket="another")
    with pytest.raises(store.StoreUnreachable, match="NoSuchBucket"):
        store.local_path(store.EMPTY)


def test_the_doctor_tries_the_bucket_before_the_first_start(real_server, tmp_path):
    settings = real_server | BARE_MACHINE | {"CAIRN_DATA": tmp_path / "data"}
    assert "the store answers" in cairn("doctor", **settings).stdout
    done = cairn("doctor", **settings | {"AWS_SECRET_ACCESS_KEY": "wrong"})
    assert done.returncode == 1 and "cannot use the bucket" in done.stdout
    assert not (tmp_path / "data").exists()


def test_a_long_jobs_checkpoints_pass_through_the_bucket(use, real_server):
    use(real_server)
    kept, cancelled = (Job.objects.create(kind="verify", priority=30) for _ in range(2))
    content, rows = Random(0).randbytes(2 * checkpoints.MAX_IN_ROW_BYTES), []
    for job in (kept, cancelled):
        (writer := checkpoints.Writer(job)).add("step", [io.BytesIO(content)])
        rows.append(writer.finished())
        rows[-1].save()
    cancelled.delete()
    checkpoints.delete_abandoned()
    with checkpoints.Reader() as reader:
        reader.copy(rows[0], "step", [read := io.BytesIO()])
    assert read.getvalue() == content
    assert [default_storage.exists(each.file) for each in rows] == [True, False]
    checkpoints.delete(kept)
    assert not default_storage.exists(rows[0].file)
