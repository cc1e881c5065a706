"""Where this process listens, and the addresses by which other machines can reach it."""

import fcntl
import ipaddress
import os
import socket
import struct
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

GET_INTERFACE_ADDRESS = 0x8915
ROUTES = Path("/proc/net/route")
# Bridges to this machine's own containers and virtual machines.
INNER_INTERFACES = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vboxnet",
    "lxcbr",
    "lxdbr",
    "podman",
)


@dataclass
class Binding:
    host: str = "127.0.0.1"
    port: int = 0


# Set when the web server starts.
binding = Binding()


def is_loopback(host: str) -> bool:
    """Whether this name or address leads everyone to their own machine."""
    try:
        address = ipaddress.ip_address(host.strip("[]").removeprefix("::ffff:"))
    except ValueError:
        return f".{host}".rstrip(".").endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def outside_hosts(bound: str) -> list[str]:
    """The URL hosts by which other machines reach a socket with this address, likeliest first."""
    if ipaddress.ip_address(bound).is_unspecified:
        return interface_addresses()
    return [] if is_loopback(bound) else [f"[{bound}]" if ":" in bound else bound]


def interface_addresses() -> list[str]:
    found, routed = [], routed_interfaces()
    names = [name for _, name in socket.if_nameindex()]
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        for name in sorted(names, key=lambda name: name not in routed):
            if name in routed or not name.startswith(INNER_INTERFACES):
                with suppress(OSError):  # It has no IPv4 address.
                    request = struct.pack("256s", os.fsencode(name))
                    reply = fcntl.ioctl(probe, GET_INTERFACE_ADDRESS, request)
                    found.append(socket.inet_ntoa(reply[20:24]))
    return [address for address in found if not is_loopback(address)]


def routed_interfaces() -> set[str]:
    """The names of the network interfaces that have a default route."""
    try:
        routes = [line.split() for line in ROUTES.read_text().splitlines()]
    except OSError:
        return set()
    return {route[0] for route in routes if route[1:2] == ["00000000"]}
