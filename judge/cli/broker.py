"""Chooses the broker: the Redis that is named, a private one, or the embedded one."""

import shutil
import time
from pathlib import Path
from urllib.parse import urlsplit

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from judge.cli.failure import CommandFailed
from judge.infra import redis_options
from judge.infra.config import ConfigError

SERVERS = ("redis-server", "valkey-server")
START_TIMEOUT_S = 10
EMBEDDED = "embedded (no Redis is installed)"


def installed_server() -> str | None:
    return next(filter(None, map(shutil.which, SERVERS)), None)


def private_server_command(server: str, socket_path: Path) -> list[str]:
    """The command that starts a Redis for this site alone.

    It has no port and saves nothing: the database is the record, and messages only wake workers.
    """
    options = {
        "port": "0",
        "unixsocket": str(socket_path),
        "unixsocketperm": "700",
        "dir": str(socket_path.parent),
        "save": "",
        "logfile": str(socket_path.with_suffix(".log")),
    }
    return [server, *(word for name, value in options.items() for word in (f"--{name}", value))]


def describe(url: str) -> str:
    """Names the Redis at this URL, leaving out the password."""
    parts = urlsplit(url)
    return f"Redis at {parts.netloc.rpartition('@')[2] or parts.path}"


def trouble_with(url: str) -> str:
    try:
        with redis_options.client(url, retry=Retry(NoBackoff(), 0)) as client:
            client.ping()
    except (ConfigError, redis.RedisError, ValueError, TypeError) as error:
        return str(error)
    return ""


def require_answer(url: str) -> None:
    redis_options.read(url)  # A bad option is no fault of the server's.
    if trouble := trouble_with(url):
        raise CommandFailed(f"the {describe(url)} (REDIS_URL) does not answer: {trouble}")


def wait_for_private_server(url: str, server: str) -> None:
    deadline = time.monotonic() + START_TIMEOUT_S
    while trouble := trouble_with(url):
        if time.monotonic() > deadline:
            raise CommandFailed(f"{server} was started but does not answer: {trouble}")
        time.sleep(0.01)
