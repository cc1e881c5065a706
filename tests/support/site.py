"""The real `cairn` command, and sites started with it."""

import atexit
import functools
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import urllib.error
import urllib.request
from contextlib import suppress
from pathlib import Path
from shutil import ignore_patterns

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from problems.bundled import LIBRARY
from tests.support import database
from tests.support.factories import zipped
from tests.support.processes import wait_until

CHECKOUT = Path(__file__).resolve().parents[2]
LAUNCHER = [sys.executable, str(CHECKOUT / "cairn")]
# With nothing on PATH there is no Redis, and no language but Python.
BARE_MACHINE = {"PATH": "/nonexistent"}
direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def cairn(*arguments, command=LAUNCHER, cwd="/", **environment):
    if arguments[:1] == ("doctor",) and "PATH" not in environment:
        environment.setdefault("CAIRN_LANGUAGES", without_slow_languages())
    return subprocess.run(
        [*command, *map(str, arguments)],
        env=os.environ | {name: str(value) for name, value in environment.items()},
        cwd=cwd,
        capture_output=True,
        text=True,
        timeout=120,
    )


def cairn_at(data, *arguments, **options):
    """With this data folder, and this run's kind of database."""
    return cairn(*arguments, CAIRN_DATA=data, **database.settings_for(data), **options)


def assert_refused(done, *words):
    assert (done.returncode, done.stdout) == (2, "")
    assert len(done.stderr.splitlines()) == 1, done.stderr
    for word in words:
        assert word in done.stderr


def library_solution(slug, label="accepted"):
    return min((LIBRARY / slug / "submissions" / label).glob("*.py")).read_text()


def folder_until_exit(parent=None):
    folder = Path(tempfile.mkdtemp(prefix="cairn-tests-", dir=parent))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


@functools.cache
def after_a_first_start():
    with Site(folder_until_exit(), is_new=True, **BARE_MACHINE) as site:
        return site.ready().data


@functools.cache
def without_slow_languages():
    """Their self-tests would cost each worker, and each `doctor`, some seconds."""
    folder = folder_until_exit("/tmp")
    folder.chmod(0o755)
    for key in ("java", "rust", "javascript"):
        (folder / f"{key}.toml").write_text(f'extends = "{key}"\nenabled = false\n')
        (folder / f"{key}.toml").chmod(0o644)
    return str(folder)


class Site:
    def __init__(
        self, folder, *arguments, command=LAUNCHER, subcommand="serve", is_new=False, **environment
    ):
        """Unless it `is_new`, it starts with the starter problems already built."""
        self.command = command
        self.data = folder / "data"
        self.environment = {"CAIRN_DATA": str(self.data), "CAIRN_WORKERS": "2"}
        self.environment["CAIRN_LANGUAGES"] = without_slow_languages()
        is_plain, model = not (environment.get("DATABASE_URL") or "CAIRN_DATA" in environment), None
        if is_plain and not (is_new or self.data.exists()):
            model = after_a_first_start()
            shutil.copytree(model, self.data, ignore=ignore_patterns("broker"))
        self.environment |= database.settings_for(self.data, model) | environment
        self.log_file = folder / f"{subcommand}.log"
        with self.log_file.open("w") as log:
            self.process = subprocess.Popen(
                [*command, subcommand, "--port", "0", *arguments],
                env=os.environ | self.environment,
                cwd=folder,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    @classmethod
    def already_running(cls, url, log_file, command, environment):
        site = cls.__new__(cls)
        site.url, site.log_file, site.command, site.environment = (
            url,
            log_file,
            command,
            environment,
        )
        return site

    def __enter__(self):
        try:
            self.url = wait_until(self.printed_address, "the site printed its address")
        except BaseException:
            self.stop()
            raise
        return self

    def __exit__(self, *details):
        self.stop()

    def printed_address(self):
        assert self.process.poll() is None, self.log
        found = re.search(r"Cairn is at (\S+)/\n", self.log)
        return found and found[1]

    @property
    def log(self):
        return self.log_file.read_text()

    def ready(self):
        wait_until(lambda: self.request("/healthz")[0] == 200, "/healthz said 200")
        return self

    def request(self, path, body=None, token=None, headers=None, method=None):
        headers = (headers or {}) | ({"Authorization": f"Bearer {token}"} if token else {})
        data = body if isinstance(body, bytes | None) else json.dumps(body).encode()
        try:
            reply = direct.open(
                urllib.request.Request(self.url + path, data, headers, method=method), timeout=90
            )
        except urllib.error.HTTPError as error:
            reply = error
        with reply:
            text = reply.read().decode(errors="replace")
            is_json = reply.headers.get_content_type() == "application/json"
            return reply.status, json.loads(text) if is_json else text

    def token(self, *arguments):
        done = cairn("token", *arguments, command=self.command, **self.environment)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def submit(self, token, source, problem="stones", language="python"):
        body = {"problem": problem, "language": language, "source": source}
        status, state = self.request("/api/v1/submissions", body, token)
        assert status == 201, state
        return state["id"]

    def start_import(self, token, name, files):
        package = SimpleUploadedFile(f"{name}.zip", zipped(files))
        body, kind = encode_multipart(BOUNDARY, {"file": package}), MULTIPART_CONTENT
        return self.request("/api/v1/imports?publish=true", body, token, {"Content-Type": kind})

    def state(self, token, submission_id, wait=60):
        return self.request(f"/api/v1/submissions/{submission_id}?wait={wait}", token=token)[1]

    def stop(self, number=signal.SIGTERM):
        if self.process.poll() is None:
            # As a terminal does, to the whole foreground group.
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, number)
        return self.process.wait(60)
