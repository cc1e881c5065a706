"""`cairn web`: runs only the web server."""

import argparse
import gc
import resource
import socket

import uvicorn
from django.conf import settings
from django.db import connection, connections
from django.urls import reverse

from judge.cli import broker
from judge.cli.failure import ALL_WELL
from judge.cli.listener import addresses_of, listen
from judge.cli.site import database_errors_explained, load_site, require_file_store, site_module
from judge.infra import network

SHUTDOWN_TIMEOUT_S = 3
# To PostgreSQL: for all the web processes of one command, and the least for each.
MAX_CONNECTIONS, MIN_CONNECTIONS = 16, 6
MAX_DESCRIPTORS = 1 << 16
OBJECTS_A_COLLECTION = 20_000


class Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Streams would otherwise keep the server waiting.
        site_module("judge.submissions.watcher").watcher.dismiss_all()
        await super().shutdown(sockets)


def run(arguments: argparse.Namespace) -> int:
    listener = listen(arguments.host, arguments.port)
    load_site()
    url = settings.CAIRN.redis_url
    if url:
        broker.require_answer(url)
    print(
        *open_site(listener, {"Broker": broker.describe(url) if url else "embedded"}),
        sep="\n",
        flush=True,
    )
    serve_pages(listener)
    return ALL_WELL


def open_site(listener: socket.socket, facts: dict[str, str]) -> list[str]:
    """Queues the bundled problems, and returns the lines that say how to reach the site."""
    require_file_store()
    with database_errors_explained():
        site_module("judge.judging.jobs.library").enqueue_missing()
        site_module("judge.judging.authoring.inspections").request_all()
        site_module("judge.judging.jobs.cleanup").schedule()
        site_module("judge.judging.jobs.audit").schedule()
        setup_token = site_module("judge.accounts.tokens").issue_setup_token()
    # A connection must not be shared with a fork.
    connections.close_all()
    local, *others = addresses_of(listener)
    reach = {"Public": settings.CAIRN.url} if settings.CAIRN.url else {"Network": ", ".join(others)}
    facts = {**reach, "Data": str(settings.CAIRN.data), **facts}
    lines = [f"Cairn is at {local}/"]
    lines += [f"  {name + ':':9}{fact}" for name, fact in facts.items() if fact]
    if setup_token:
        link = (settings.CAIRN.url or local) + reverse("setup", args=[setup_token])
        lines += ["Create the first admin with this one-time link:", f"  {link}"]
    return lines


def share_connections(processes: int) -> None:
    """Pools PostgreSQL connections, since one for each request would use them up in a burst."""
    if connection.vendor == "postgresql":
        connection.settings_dict["CONN_HEALTH_CHECKS"] = True
        most = max(MIN_CONNECTIONS, MAX_CONNECTIONS // processes)
        connection.settings_dict["OPTIONS"]["pool"] = {"min_size": 2, "max_size": most}


def serve_pages(listener: socket.socket, processes: int = 1) -> None:
    share_connections(processes)
    # A request makes thousands of objects, so the usual 700 means many collections for each.
    gc.set_threshold(OBJECTS_A_COLLECTION)
    # Each open page is a descriptor, and the usual soft limit is 1,024.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, MAX_DESCRIPTORS)), hard))
    network.binding.host, network.binding.port = listener.getsockname()[:2]
    options = uvicorn.Config(
        "judge.asgi:application",
        interface="asgi3",
        http=site_module("judge.web.server.connections").TimedProtocol,
        lifespan="off",
        ws="none",
        forwarded_allow_ips=settings.CAIRN.proxies,
        log_config=None,
        access_log=False,
        server_header=False,
        timeout_graceful_shutdown=SHUTDOWN_TIMEOUT_S,
    )
    Server(options).run([listener])
