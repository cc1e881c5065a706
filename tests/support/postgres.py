"""A private PostgreSQL server."""

import os
import secrets
import shutil
import signal
import subprocess
from contextlib import contextmanager
from urllib.parse import urlsplit

import psycopg

from tests.support import needs
from tests.support.modes import open_folder
from tests.support.processes import wait_until


class Postgres:
    """On a Unix socket; or, with a `port`, on loopback and with a password."""

    def __init__(self, max_connections=100, port=None, password=""):
        self.folder = open_folder()
        # PostgreSQL refuses to run as root.
        self.options = {
            "cwd": self.folder,
            "stdout": subprocess.DEVNULL,
            "stderr": subprocess.DEVNULL,
        }
        self.options |= {"user": "nobody"} if os.geteuid() == 0 else {}
        self.place = ["-h", self.folder, "-p", str(port or 5432)]
        self.command = [needs.postgres("postgres"), "-D", "db", "-F", "-N", str(max_connections)]
        self.command += ["-k", self.folder, "-h", "127.0.0.1" if port else "", *self.place[2:]]
        self.url = f"postgres://cairn@/postgres?host={self.folder}&port={port or 5432}"
        (self.folder / "password").write_text(password or "unused")
        (self.folder / "password").chmod(0o644)
        setup = (
            "--no-sync -U cairn -E UTF8 --no-locale --auth-host=scram-sha-256 --pwfile=password db"
        )
        subprocess.run([needs.postgres("initdb"), *setup.split()], check=True, **self.options)

    def start(self):
        self.process = subprocess.Popen(self.command, **self.options)
        is_ready = [needs.postgres("pg_isready"), "-q", *self.place]
        wait_until(lambda: subprocess.call(is_ready) == 0, "PostgreSQL answered")

    def stop(self, number=signal.SIGINT):
        """With SIGQUIT it ends as in a crash, and recovers at the next start."""
        self.process.send_signal(number)
        self.process.wait()

    def new_database(self, name="", copy_of=""):
        """Returns its DATABASE_URL. `copy_of` is another's."""
        template = urlsplit(copy_of).path.strip("/") or "template1"
        name = name or f"site_{secrets.token_hex(4)}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self.url.replace("@/postgres", f"@/{name}")


@contextmanager
def private_postgres(**options):
    server = Postgres(**options)
    server.start()
    try:
        yield server
    finally:
        server.stop()
        shutil.rmtree(server.folder)
