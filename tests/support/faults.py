"""A `cairn serve` on a small disk of its own, and the harm that can be done to it."""

import os
import signal
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pytest
import redis

from tests.support import needs
from tests.support.factories import MINIMAL, write_files
from tests.support.modes import IS_ROOT
from tests.support.postgres import private_postgres
from tests.support.processes import descendants, is_running, status_of, wait_until
from tests.support.services import free_ports
from tests.support.site import LAUNCHER, Site, cairn

DISK_MIB = 64
PAST_THE_LEASE_S = 13
OUTAGE_S = 2


@contextmanager
def small_disk(folder):
    """Yields the words to put before a command for it to see `folder` as a small file system."""
    folder.mkdir()
    as_user = [] if IS_ROOT else ["--map-current-user", "--keep-caps"]
    script = f'mount -t tmpfs -o size={DISK_MIB}m,mode=700 disk "$0" && echo mounted && read line'
    command = [needs.program("unshare"), *as_user, "--mount", "sh", "-c", script, folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("this host allows no mount namespace")
        enter = [needs.program("nsenter"), f"--target={holder.pid}", "--mount"]
        yield enter + ([] if IS_ROOT else ["--user", "--preserve-credentials"])


def send(number, pids):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)


class Victim(ExitStack):
    """Each fault is a method. It returns once the harm has ended, and mends nothing in the site."""

    def __init__(self, folder, database, draw):
        super().__init__()
        self.folder, self.database, self.draw = folder, database, draw
        self.logs, self.revision = [], 0

    def start(self):
        self.enter = self.enter_context(small_disk(self.folder / "data"))
        self.postgres = self.database == "postgresql" and self.enter_context(private_postgres())
        self.settings = {"DATABASE_URL": self.postgres.url if self.postgres else ""}
        [self.port] = free_ports(1)
        self.start_serve()
        self.site.ready()
        self.publish_a_revision()

    def start_serve(self):
        command = [*self.enter, *LAUNCHER]
        self.site = self.enter_context(
            Site(self.folder, "--port", str(self.port), command=command, **self.settings)
        )

    def children(self, name):
        def found():
            own = (pid for pid, depth in descendants(self.site.process.pid).items() if depth == 1)
            return [
                pid for pid in own if is_running(pid) and name in status_of(pid).get("Name", "")
            ]

        return wait_until(found, f"there was a {name} to harm")

    def broker(self):
        """Whichever socket `serve` gave its Redis, as seen from outside its mount namespace."""
        [pid] = self.children("redis")
        arguments = Path(f"/proc/{pid}/cmdline").read_text().replace("\0", " ")
        path = next(each for each in arguments.split() if each.endswith("redis.sock"))
        return redis.Redis(unix_socket_path=f"/proc/{pid}/root{path.removeprefix('unixsocket:')}")

    def kill_a_worker(self):
        send(signal.SIGKILL, [self.draw.choice(self.children("worker"))])

    def kill_the_web_process(self):
        send(signal.SIGKILL, self.children("web"))

    def kill_warm_interpreters(self):
        def found():
            below = {
                pid: depth
                for each in self.children("worker")
                for pid, depth in descendants(each).items()
            }
            # With namespaces it is the first process in them. Below it are solutions.
            inside = [
                pid for pid in below if status_of(pid).get("NSpid", "").split()[1:][-1:] == ["1"]
            ]
            return inside or [pid for pid, depth in below.items() if depth == 1]

        send(signal.SIGKILL, wait_until(found, "an interpreter was warm"))

    def restart_redis(self):
        send(signal.SIGKILL, self.children("redis"))

    def with_broker(self, act):
        def attempt():
            with suppress(redis.ConnectionError, OSError), self.broker() as client:
                return act(client)

        return wait_until(attempt, "Redis could be harmed")

    def flush_redis(self):
        self.with_broker(lambda client: client.flushall())

    def deliver_messages_twice(self):
        def repeat(client):
            with client.monitor() as seen:
                sent = next(
                    each["command"]
                    for each in seen.listen()
                    if each["command"].startswith("LPUSH cairn ")
                )
            return client.lpush("cairn", *[sent.removeprefix("LPUSH cairn ")] * 20)

        self.with_broker(repeat)

    def crash_postgresql(self):
        self.postgres.stop(signal.SIGQUIT)
        time.sleep(OUTAGE_S)
        self.postgres.start()

    def pause_a_worker(self):
        """With all that it runs, as when its machine is suspended."""
        worker = self.draw.choice(self.children("worker"))
        paused = [worker, *descendants(worker)]
        send(signal.SIGSTOP, paused)
        try:
            time.sleep(PAST_THE_LEASE_S)
        finally:
            send(signal.SIGCONT, paused)

    def fill_the_disk(self):
        script = f'for i in $(seq {10 * OUTAGE_S}); do yes >>"$0"; sleep 0.1; done; rm "$0"'
        done = subprocess.run(
            [*self.enter, "sh", "-c", script, self.site.data / "ballast"],
            capture_output=True,
            env=os.environ | {"LC_ALL": "C"},
        )
        assert b"No space left" in done.stderr

    def publish_a_revision(self):
        """From the second on, it has a test that a solution which prints 42 fails."""
        self.revision += 1
        more = {
            "data/secret/2.in": f"{self.revision}\n",
            "data/secret/2.ans": f"{2 * self.revision}\n",
        }
        package = write_files(
            self.folder / "double",
            MINIMAL | {".timelimit": "1"} | (more if self.revision > 1 else {}),
        )
        done = cairn(
            "import", package, "--publish", command=self.site.command, **self.site.environment
        )
        assert done.returncode == 0, done

    def kill_everything(self):
        pids = [self.site.process.pid, *descendants(self.site.process.pid)]
        send(signal.SIGKILL, pids)
        self.site.process.wait()
        self.logs.append(self.site.log)
        self.start_serve()

    def faults(self):
        every = [
            self.kill_a_worker, self.kill_the_web_process, self.kill_warm_interpreters,
            self.restart_redis, self.flush_redis, self.deliver_messages_twice, self.pause_a_worker,
            self.fill_the_disk, self.publish_a_revision, self.kill_everything,
        ]  # fmt: skip
        return every + [self.crash_postgresql] * bool(self.postgres)
