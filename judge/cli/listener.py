"""The web server's socket, and the addresses at which people reach it."""

import errno
import ipaddress
import os
import socket

from judge.cli.failure import CommandFailed
from judge.infra import config, network

BACKLOG = 2048
# A connection ends once its other side has taken nothing for this long.
SEND_TIMEOUT_MS = 120_000


def listen(host: str, port: int) -> socket.socket:
    """Opens the web server's socket.

    It also sets CAIRN_ALLOWED_HOSTS to suit the address, unless the operator has named the hosts.
    """
    try:
        found = socket.getaddrinfo(
            host.strip("[]") or None, port, type=socket.SOCK_STREAM, flags=socket.AI_PASSIVE
        )
        family, _, _, _, address = min(found, key=lambda entry: entry[0])
        listener = socket.create_server(
            address, family=family, backlog=BACKLOG, dualstack_ipv6=address[0] == "::"
        )
    except (OSError, ValueError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CommandFailed(
                f"port {port} is already in use; choose another with --port"
            ) from None
        reason = getattr(error, "strerror", None) or error
        raise CommandFailed(f"cannot listen on {host}, port {port}: {reason}") from None
    # Inherited by connections. asyncio sets it only on sockets that it made itself.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, SEND_TIMEOUT_MS)
    if not (config.setting("CAIRN_ALLOWED_HOSTS") or config.setting("CAIRN_URL")):
        own = listener.getsockname()[0]
        # On loopback, other names are refused so that no web page can reach in by DNS rebinding.
        is_local = ipaddress.ip_address(own).is_loopback
        os.environ["CAIRN_ALLOWED_HOSTS"] = own if is_local else "*"
    return listener


def addresses_of(listener: socket.socket) -> list[str]:
    """The site's URLs. The first works from this machine; any others are for the local network."""
    host, port = listener.getsockname()[:2]
    hosts = [f"[{host}]" if ":" in host else host]
    if ipaddress.ip_address(host).is_unspecified:
        hosts = ["127.0.0.1", *network.interface_addresses()]
    return [f"http://{each}:{port}" for each in hosts]
