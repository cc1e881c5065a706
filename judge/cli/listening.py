"""The web server's socket, and the addresses at which people reach it."""

import errno
import fcntl
import ipaddress
import os
import socket
import struct
from contextlib import suppress

from judge import config
from judge.cli.failure import CommandFailed

GET_INTERFACE_ADDRESS = 0x8915
BACKLOG = 2048


def listen(host: str, port: int) -> socket.socket:
    """Also allows the names that reach this address, unless the operator has listed some."""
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
    if not (config.setting("CAIRN_ALLOWED_HOSTS") or config.setting("CAIRN_URL")):
        own = listener.getsockname()[0]
        # On loopback, other names are refused so that no web page can reach in by DNS rebinding.
        is_local = ipaddress.ip_address(own).is_loopback
        os.environ["CAIRN_ALLOWED_HOSTS"] = own if is_local else "*"
    return listener


def addresses_of(listener: socket.socket) -> list[str]:
    """The first works from this machine; any others are for the local network."""
    host, port = listener.getsockname()[:2]
    hosts = [f"[{host}]" if ":" in host else host]
    if ipaddress.ip_address(host).is_unspecified:
        hosts = ["127.0.0.1", *network_addresses()]
    return [f"http://{each}:{port}" for each in hosts]


def network_addresses() -> list[str]:
    found = []
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        for _, name in socket.if_nameindex():
            with suppress(OSError):  # It has no IPv4 address.
                request = struct.pack("256s", os.fsencode(name))
                found.append(
                    socket.inet_ntoa(fcntl.ioctl(probe, GET_INTERFACE_ADDRESS, request)[20:24])
                )
    return [address for address in found if not ipaddress.ip_address(address).is_loopback]
