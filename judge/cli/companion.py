"""`cairn companion`: saves the problems that the extension Competitive Companion sends."""

import argparse
import os
import shlex
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Lock
from typing import Any

from judge.cli.failure import ALL_WELL, CommandFailed
from judge.cli.local import say
from judge.cli.texts import printable
from problems.definition import ProblemError
from problems.packages import companion

LOOPBACK = "127.0.0.1"
MAX_MESSAGE_MIB = 64
saving = Lock()


class Receiver(BaseHTTPRequestHandler):
    into: Path
    timeout = 30

    def do_POST(self) -> None:
        self.send_response(self.take())
        self.send_header("Content-Length", "0")
        self.end_headers()

    def is_from_a_page(self) -> bool:
        """Any open page can post to loopback. Unlike the extension, it must not write files."""
        host = self.headers.get("Host", "").partition(":")[0]
        origin = self.headers.get("Origin", "-extension://")
        return host not in ("localhost", LOOPBACK) or "-extension://" not in origin

    def take(self) -> HTTPStatus:
        if self.is_from_a_page():
            say("a message was refused, as it came from a web page")
            return HTTPStatus.FORBIDDEN
        size = self.headers.get("Content-Length", "")
        if not (size.isdecimal() and len(size) < 10 and int(size) <= MAX_MESSAGE_MIB << 20):
            say(f"a message was refused: it must state its size, of at most {MAX_MESSAGE_MIB} MiB")
            return HTTPStatus.REQUEST_ENTITY_TOO_LARGE
        try:
            name, files, assumed = companion.package_for(self.rfile.read(int(size)))
            with saving:
                folder = companion.save(name, files, self.into)
        except (ProblemError, OSError) as error:
            say(f"a message was refused: {error}")
            return HTTPStatus.UNPROCESSABLE_ENTITY
        # With a folder before it, it cannot be taken for a bundled problem.
        place = shlex.quote(os.path.join(".", folder))
        lines = [f"{name}: cairn grade {place} SOLUTION", *(f"  {each}" for each in assumed)]
        print(*map(printable, lines), sep="\n", flush=True)
        return HTTPStatus.OK

    def log_message(self, *details: Any) -> None:
        """Each message gets a line of its own words."""


def run(arguments: argparse.Namespace) -> int:
    Receiver.into = Path(arguments.into)
    Receiver.into.mkdir(parents=True, exist_ok=True)
    try:
        server = ThreadingHTTPServer((LOOPBACK, arguments.port), Receiver)
    except OSError as error:
        raise CommandFailed(
            f"cannot listen on port {arguments.port}: {error.strerror}. If an editor has it, "
            "use --port 10043 or 10045, which the extension also sends to"
        ) from None
    with server:
        say(f"listening on port {server.server_port}. Click the extension on a problem's page")
        server.serve_forever()
    return ALL_WELL
