"""`cairn serve`: runs the whole site, with its web server, workers and broker."""

import argparse
import fcntl
import functools
import gc
import os
import socket
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import quote

from grader.sandbox.launch import Host
from judge.cli import broker, web, worker
from judge.cli.failure import ALL_WELL, CommandFailed
from judge.cli.listener import listen
from judge.cli.site import load_site, site_module
from judge.cli.supervisor import Supervisor
from judge.infra import config

# The kernel allows a Unix socket's path 107 bytes.
MAX_SOCKET_PATH_BYTES = 100
# The children of a `serve` that was killed hold its lock for a moment more.
LOCK_PATIENCE_S = 3


def run(arguments: argparse.Namespace) -> int:
    settings = config.read_config()
    with ExitStack() as stack:
        listener = stack.enter_context(listen(arguments.host, arguments.port))
        host = worker.proven_host(settings)
        lock_data_folder(settings.data, stack)
        socket_path = redis_socket_path(settings.data, stack)
        supervisor = stack.enter_context(Supervisor())
        facts = {
            "Broker": start_broker(settings, socket_path, supervisor),
            "Workers": f"{settings.workers}, sandboxed by {', '.join(host.layers)}",
        }
        load_site()
        lines = web.open_site(listener, facts)
        site_module("judge.judging.worker.process")
        site_module("judge.urls")
        # Otherwise the collector, in each fork, would write to every page that the forks share.
        gc.freeze()
        for _ in range(settings.web_processes):
            supervisor.start(
                "web", functools.partial(web.serve_pages, listener, settings.web_processes)
            )
        for number in range(1, settings.workers + 1):
            supervisor.start("worker", functools.partial(work, host, listener, number))
        print(*lines, "Press Ctrl-C to stop.", sep="\n", flush=True)
        supervisor.keep_running()
    return ALL_WELL


def work(host: Host, listener: socket.socket, number: int) -> None:
    listener.close()
    # In a rush, it pauses unless there is a core for it besides those of the web processes.
    web_processes = config.read_config().web_processes
    worker.work(host, lends_core=number > config.usable_cores() - web_processes)


def lock_data_folder(data: Path, stack: ExitStack) -> None:
    lock = stack.enter_context(open(data / "serve.lock", "w"))  # noqa: SIM115
    deadline = time.monotonic() + LOCK_PATIENCE_S
    while True:
        try:
            return fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            if time.monotonic() > deadline:
                raise CommandFailed(f"another `cairn serve` is using {data}") from None
            time.sleep(0.05)


def redis_socket_path(data: Path, stack: ExitStack) -> Path:
    path = data / "redis.sock"
    if len(bytes(path)) <= MAX_SOCKET_PATH_BYTES and quote(bytes(path)) == str(path):
        return path
    return Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="cairn-"))) / path.name


def start_broker(settings: config.Config, socket_path: Path, supervisor: Supervisor) -> str:
    """Starts a private Redis if one is needed and installed.

    Returns the broker in use, in words.
    """
    if settings.redis_url:
        broker.require_answer(settings.redis_url)
        return broker.describe(settings.redis_url)
    server = broker.installed_server()
    if server is None:
        return broker.EMBEDDED
    command = broker.private_server_command(server, socket_path)
    supervisor.start("redis", functools.partial(os.execv, server, command), stops_last=True)
    os.environ["REDIS_URL"] = url = f"unix://{socket_path}"
    broker.wait_for_private_server(url, server)
    return f"Redis (a private {Path(server).name})"
