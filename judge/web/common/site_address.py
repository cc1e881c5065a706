"""The site's address for links that are printed or copied, and so are opened on other machines."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.http.request import validate_host

from judge.infra import network

ONLY_HERE = "This address works only on the machine that runs the site."
LISTENS_LOCALLY = (
    f"{ONLY_HERE} For others to reach it, start it with `--host 0.0.0.0`, "
    "or put it behind a proxy and set `CAIRN_URL`."
)
NAME_UNKNOWN = (
    f"{ONLY_HERE} Open this page by the address that others use, "
    "or start the site with `CAIRN_URL` set to that address."
)
SET_TO_LOOPBACK = f"{ONLY_HERE} Start the site with `CAIRN_URL` set to the address that others use."


@dataclass(frozen=True)
class SiteAddress:
    # With no closing slash.
    url: str
    # If others cannot reach the address: why, and what to do. Commands are in backticks.
    warning: str = ""


def site_address(request: HttpRequest) -> SiteAddress:
    if url := settings.CAIRN.url:
        return SiteAddress(url, SET_TO_LOOPBACK * is_local(url))
    own = f"{request.scheme}://{request.get_host()}"
    if not is_local(own):
        return SiteAddress(own)
    hosts = network.outside_hosts(network.binding.host)
    if not hosts:
        return SiteAddress(own, LISTENS_LOCALLY)
    # A request sent to loopback that arrived at another address came through a forwarded port, as
    # into a container. This machine's own addresses are then of no use to others.
    is_forwarded = not network.is_loopback(request.META.get("SERVER_NAME", ""))
    listed = [each for each in settings.ALLOWED_HOSTS if not each.startswith((".", "*"))]
    names = [each for each in listed if not network.is_loopback(each)]
    answered = [each for each in hosts if validate_host(each, settings.ALLOWED_HOSTS)]
    if usable := names if is_forwarded else answered + names:
        port = (urlsplit(own).port or 80) if is_forwarded else network.binding.port
        return SiteAddress(f"http://{usable[0]}:{port}".removesuffix(":80"))
    return SiteAddress(own, NAME_UNKNOWN)


def is_local(url: str) -> bool:
    return network.is_loopback(urlsplit(url).hostname or "")
