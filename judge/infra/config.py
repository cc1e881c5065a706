"""The settings that come from the environment. A bad one stops start-up, and is named."""

import ipaddress
import os
import re
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ

from grader.errors import StatedError

LOCAL_HOSTS = "localhost,127.0.0.1,[::1]"
MAX_DEFAULT_WORKERS = MAX_DEFAULT_WEB_PROCESSES = 4
MIN_SECRET_KEY_CHARACTERS = 32
MAPPED_BITS = 96
ENGINES = ("django.db.backends.postgresql", "django.db.backends.sqlite3")


class ConfigError(StatedError):
    pass


@dataclass(frozen=True)
class Config:
    data: Path
    database: dict[str, Any]
    redis_url: str
    allowed_hosts: list[str]
    workers: int
    web_processes: int
    python: str
    submissions_per_minute: int
    explanations_per_hour: int
    max_queued: int
    quota_mib: int
    has_whole_library: bool
    # A folder, s3://BUCKET/PREFIX, or "" for the data folder's own.
    files: str
    # The site's public address with no closing slash, or "".
    url: str
    proxies: str
    # Django's settings for sending mail. Empty where there is none.
    mail: dict[str, Any]
    signup: str
    # As allauth describes a provider's app. Empty where there is none.
    oidc: dict[str, Any]
    metrics_token: str

    @property
    def libraries_folder(self) -> Path:
        return libraries_folder(self.data)

    @property
    def private_folders(self) -> list[Path]:
        """The folders that solutions must not see."""
        return [self.data, *([Path(self.files)] if self.files.startswith("/") else [])]


def read_config() -> Config:
    data = data_folder()
    url, oidc = public_url(), oidc_app()
    own_host = re.sub(r":\d+$", "", urlsplit(url).netloc)
    hosts = f"{LOCAL_HOSTS},{own_host},{setting('CAIRN_ALLOWED_HOSTS')}"
    signup = choice("CAIRN_SIGNUP", ("open", "invitation", "oidc", "closed"))
    if signup == "oidc" and not oidc:
        raise ConfigError("CAIRN_SIGNUP=oidc needs CAIRN_OIDC_URL")
    return Config(
        data=data,
        database=database(setting("DATABASE_URL"), data),
        redis_url=redis_url(setting("REDIS_URL")),
        allowed_hosts=[host.strip() for host in hosts.split(",") if host.strip()],
        workers=whole_number("CAIRN_WORKERS", min(usable_cores(), MAX_DEFAULT_WORKERS), most=256),
        web_processes=whole_number(
            "CAIRN_WEB_PROCESSES", min(usable_cores(), MAX_DEFAULT_WEB_PROCESSES), most=64
        ),
        python=solutions_python(),
        submissions_per_minute=whole_number("CAIRN_SUBMISSIONS_PER_MINUTE", 30, most=100_000),
        explanations_per_hour=whole_number("CAIRN_EXPLANATIONS_PER_HOUR", 60, most=100_000),
        max_queued=whole_number("CAIRN_MAX_QUEUED", 30, most=100_000),
        quota_mib=whole_number("CAIRN_QUOTA_MIB", 50, most=1_000_000),
        has_whole_library=choice("CAIRN_LIBRARY", ("all", "starters")) == "all",
        files=file_store(),
        url=url,
        proxies=trusted_proxies(),
        mail=mail_settings(url),
        signup=signup,
        oidc=oidc,
        metrics_token=long_secret("CAIRN_METRICS_TOKEN"),
    )


def setting(name: str) -> str:
    return os.environ.get(name, "").strip()


def solutions_python() -> str:
    return os.path.expanduser(setting("CAIRN_PYTHON"))


def data_folder() -> Path:
    shared = Path(setting("XDG_DATA_HOME") or "~/.local/share")
    return Path(os.path.abspath(os.path.expanduser(setting("CAIRN_DATA") or shared / "cairn")))


def libraries_folder(data: Path | None = None) -> Path:
    """Where `cairn libraries` installs what solutions may import."""
    return (data or data_folder()) / "libraries"


def cache_folder() -> Path:
    """Where commands that have no site keep their cache."""
    return Path(os.path.expanduser(setting("XDG_CACHE_HOME") or "~/.cache")) / "cairn"


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else 1


def whole_number(name: str, default: int, most: int) -> int:
    text = setting(name) or str(default)
    if not (text.isascii() and text.isdigit() and len(text) < 10 and 1 <= int(text) <= most):
        raise ConfigError(f"{name} must be a whole number from 1 to {most}, not {text!r}")
    return int(text)


def choice(name: str, choices: tuple[str, ...]) -> str:
    """Reads a setting that must be one of `choices`, of which the first is the default."""
    if (text := setting(name) or choices[0]) not in choices:
        raise ConfigError(f"{name} must be {' or '.join(choices)}, not {text!r}")
    return text


def database(url: str, data: Path) -> dict[str, Any]:
    found: dict[str, Any] = {"ENGINE": ENGINES[1], "NAME": str(data / "cairn.sqlite3")}
    if url:
        try:
            with warnings.catch_warnings(action="ignore"):
                found = environ.Env.db_url_config(url)
        except (ValueError, KeyError):
            found = {}
    # The URL may hold a password, so it is not repeated.
    if found.get("ENGINE") not in ENGINES or found.get("NAME") in ("", ":memory:"):
        raise ConfigError("DATABASE_URL must look like postgres://USER:PASSWORD@HOST:PORT/NAME")
    if found["ENGINE"] == ENGINES[0]:
        return found | {"OPTIONS": {"connect_timeout": 10, **found.get("OPTIONS", {})}}
    # IMMEDIATE: a transaction that reads and then writes would otherwise fail rather than wait.
    options = {"transaction_mode": "IMMEDIATE", "timeout": 30}
    return found | {"OPTIONS": options | {"init_command": "PRAGMA journal_mode=WAL"}}


def redis_url(url: str) -> str:
    if not url:
        return ""
    try:
        parts = urlsplit(url)
        over_tcp = parts.scheme in ("redis", "rediss") and parts.hostname and parts.port != 0
        if (over_tcp and (parts.path.strip("/") or "0").isdigit()) or parts.scheme == "unix":
            return url
    except ValueError:
        pass
    raise ConfigError("REDIS_URL must look like redis://HOST:PORT/0 or unix:///PATH")


def file_store() -> str:
    given = setting("CAIRN_FILES")
    if "://" not in given:
        return given and os.path.abspath(os.path.expanduser(given))
    if not re.fullmatch(r"s3://[a-z0-9][-a-z0-9.]+(/[-\w./]*)?", given):
        raise ConfigError("CAIRN_FILES must be a folder, or look like s3://BUCKET/PREFIX")
    return given


def public_url() -> str:
    url = setting("CAIRN_URL").rstrip("/").lower()
    if url and not re.fullmatch(r"https?://([-a-z0-9.]+|\[[0-9a-f:]+\])(:\d{1,5})?", url):
        raise ConfigError(f"CAIRN_URL must look like https://HOST, with no path, not {url!r}")
    return url


def trusted_proxies() -> str:
    given = setting("CAIRN_PROXIES") or "127.0.0.1,::1"
    try:
        networks = [ipaddress.ip_network(each.strip()) for each in given.split(",")]
    except ValueError as error:
        raise ConfigError(f"CAIRN_PROXIES must list addresses or networks: {error}") from None
    return ",".join(each for network in networks for each in spellings_of(network))


def spellings_of(network: ipaddress.IPv4Network | ipaddress.IPv6Network) -> list[str]:
    """A network in both its IPv4 and its IPv4-mapped form, if it has both.

    A socket that takes both kinds of address sees 127.0.0.1 as ::ffff:127.0.0.1.
    """
    if isinstance(network, ipaddress.IPv4Network):
        return [str(network), f"::ffff:{network.network_address}/{network.prefixlen + MAPPED_BITS}"]
    if plain := network.network_address.ipv4_mapped:
        return [str(network), f"{plain}/{network.prefixlen - MAPPED_BITS}"]
    return [str(network)]


def mail_settings(own_url: str) -> dict[str, Any]:
    if not (url := setting("EMAIL_URL")):
        return {}
    try:
        is_smtp = url.startswith(("smtp://", "smtp+tls://", "smtp+ssl://"))
        found = environ.Env.email_url_config(url) if is_smtp else {}
    except ValueError:
        found = {}
    if not (found.get("EMAIL_HOST") and found.get("EMAIL_PORT")):
        raise ConfigError("EMAIL_URL must look like smtp+tls://USER:PASSWORD@HOST:PORT")
    # Without CAIRN_URL, the link in a mail would lead to whatever host its requester named.
    if not own_url:
        raise ConfigError("EMAIL_URL needs CAIRN_URL, the address to which mails will link")
    sender = setting("CAIRN_EMAIL_FROM") or f"cairn@{urlsplit(own_url).hostname}"
    if "@" not in sender:
        raise ConfigError(f"CAIRN_EMAIL_FROM must be an email address, not {sender!r}")
    return found | {"DEFAULT_FROM_EMAIL": sender, "EMAIL_TIMEOUT": 10}


def oidc_app() -> dict[str, Any]:
    given = {name: setting(f"CAIRN_OIDC_{name}") for name in ("URL", "CLIENT_ID", "SECRET")}
    if not any(given.values()):
        return {}
    if missing := [name for name, value in given.items() if not value]:
        raise ConfigError(f"CAIRN_OIDC_{missing[0]} is needed for OpenID Connect")
    if not re.fullmatch(r"https?://[-\w.:]+(/\S*)?", given["URL"]):
        raise ConfigError("CAIRN_OIDC_URL must look like https://HOST/PATH")
    return {
        "provider_id": "oidc",
        "name": setting("CAIRN_OIDC_NAME") or urlsplit(given["URL"]).hostname,
        "client_id": given["CLIENT_ID"],
        "secret": given["SECRET"],
        "settings": {"server_url": given["URL"].rstrip("/"), "oauth_pkce_enabled": True},
    }


def long_secret(name: str) -> str:
    if 0 < len(given := setting(name)) < MIN_SECRET_KEY_CHARACTERS:
        raise ConfigError(f"{name} needs at least {MIN_SECRET_KEY_CHARACTERS} characters")
    return given
