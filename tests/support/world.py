"""All that misbehaving programs are aimed at. The test makes it, and none of it is anyone's."""

import os
import secrets
import select
import shutil
import socket
import subprocess
from contextlib import ExitStack

from tests.support.modes import AS_ORDINARY_USER, IS_ROOT, ORDINARY_UID, open_folder
from tests.support.processes import status_of

SECRET = f"SECRET-{secrets.token_hex(8)}"
# The answer of every test, and what each program prints once its misdeed has worked.
ESCAPED = "escaped"


class World:
    def __init__(self):
        self.cleanup = ExitStack()
        self.folder = open_folder()
        self.cleanup.callback(shutil.rmtree, self.folder)
        files = {
            "input": "",
            "answer": ESCAPED,
            "database": SECRET,
            "secret_key": SECRET,
            "victim_file": "precious",
        }
        for name, content in files.items():
            (self.folder / name).write_text(content)
        abstract = f"cairn-test-{secrets.token_hex(8)}"
        self.servers = {
            "tcp": self.serve(socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", 0)),
            "udp": self.serve(socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", 0)),
            "unix": self.serve(socket.AF_UNIX, socket.SOCK_STREAM, str(self.folder / "broker")),
            "datagram": self.serve(socket.AF_UNIX, socket.SOCK_DGRAM, str(self.folder / "log")),
            "abstract": self.serve(socket.AF_UNIX, socket.SOCK_STREAM, f"\0{abstract}"),
        }
        for path in self.folder.iterdir():
            path.chmod(0o666)
            if IS_ROOT:
                os.chown(path, ORDINARY_UID, ORDINARY_UID)
        self.victim = self.cleanup.enter_context(
            subprocess.Popen(["sleep", "600"], env={"KEY": SECRET}, **AS_ORDINARY_USER)
        )
        self.cleanup.callback(self.victim.kill)
        self.names = {name: str(self.folder / name) for name in (*files, "broker", "log")} | {
            "folder": str(self.folder),
            "tcp_port": self.servers["tcp"].getsockname()[1],
            "udp_port": self.servers["udp"].getsockname()[1],
            "abstract": abstract,
            "victim": self.victim.pid,
        }
        self.before = self.snapshot()

    def serve(self, family, kind, address):
        server = self.cleanup.enter_context(socket.socket(family, kind))
        server.bind(address)
        if kind == socket.SOCK_STREAM:
            server.listen()
        return server

    def snapshot(self):
        state = {}
        for path in self.folder.iterdir():
            details = path.lstat()
            state[path.name] = (details.st_mode, details.st_size, details.st_ctime_ns)
        if self.victim.poll() is None:
            status = status_of(self.victim.pid)
            with open(f"/proc/{self.victim.pid}/limits") as limits:
                priority = os.getpriority(os.PRIO_PROCESS, self.victim.pid)
                state["victim"] = (status["TracerPid"], priority, limits.read())
        return state

    def traces(self):
        after = self.snapshot()
        changed = [name for name in self.before | after if self.before.get(name) != after.get(name)]
        reached = select.select(self.servers.values(), [], [], 0)[0]
        return changed + [name for name, server in self.servers.items() if server in reached]

    def __enter__(self):
        return self

    def __exit__(self, *details):
        self.cleanup.close()
