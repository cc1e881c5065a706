"""The settings that come from the environment. A bad one stops start-up, and is named."""

import os
import re
import secrets
import tempfile
import warnings
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ

from grader.errors import StatedError

LOCAL_HOSTS = "localhost,127.0.0.1,[::1]"
MOST_DEFAULT_WORKERS = 4
SHORTEST_SECRET_KEY = 32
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
    python: str
    submissions_per_minute: int
    explanations_per_hour: int
    has_whole_library: bool


def read_config() -> Config:
    data = data_folder()
    hosts = f"{LOCAL_HOSTS},{setting('CAIRN_ALLOWED_HOSTS')}"
    return Config(
        data=data,
        database=database(setting("DATABASE_URL"), data),
        redis_url=redis_url(setting("REDIS_URL")),
        allowed_hosts=[host.strip() for host in hosts.split(",") if host.strip()],
        workers=whole_number("CAIRN_WORKERS", min(usable_cores(), MOST_DEFAULT_WORKERS), most=256),
        python=solutions_python(),
        submissions_per_minute=whole_number("CAIRN_SUBMISSIONS_PER_MINUTE", 30, most=100_000),
        explanations_per_hour=whole_number("CAIRN_EXPLANATIONS_PER_HOUR", 60, most=100_000),
        has_whole_library=choice("CAIRN_LIBRARY", ("all", "starters")) == "all",
    )


def setting(name: str) -> str:
    return os.environ.get(name, "").strip()


def solutions_python() -> str:
    return os.path.expanduser(setting("CAIRN_PYTHON"))


def data_folder() -> Path:
    shared = Path(setting("XDG_DATA_HOME") or "~/.local/share")
    return Path(os.path.abspath(os.path.expanduser(setting("CAIRN_DATA") or shared / "cairn")))


def cache_folder() -> Path:
    """For commands that have no site."""
    return Path(os.path.expanduser(setting("XDG_CACHE_HOME") or "~/.cache")) / "cairn"


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else 1


def whole_number(name: str, default: int, most: int) -> int:
    text = setting(name) or str(default)
    if not (text.isascii() and text.isdigit() and len(text) < 10 and 1 <= int(text) <= most):
        raise ConfigError(f"{name} must be a whole number from 1 to {most}, not {text!r}")
    return int(text)


def choice(name: str, choices: tuple[str, ...]) -> str:
    """The first is the default."""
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


def make_data_folder(data: Path) -> None:
    try:
        data.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=data):
            pass
    except OSError as error:
        reason = "it is not a folder" if isinstance(error, FileExistsError) else error.strerror
        raise ConfigError(
            f"cannot write to the data folder {data} ({reason}); set CAIRN_DATA to another"
        ) from None


def unguessable_folder(parent: Path) -> Path:
    """The one folder in `parent`, made with a random name if need be.

    Without namespaces a solution can ask whether a path exists, though it cannot list a folder.
    Files named by their content would let it test guesses at an answer.
    """
    try:
        if not parent.is_dir() or not any(parent.iterdir()):
            parent.parent.mkdir(exist_ok=True)
            with tempfile.TemporaryDirectory(dir=parent.parent) as scratch:
                Path(scratch, "new", secrets.token_hex(16)).mkdir(mode=0o700, parents=True)
                # Of several processes that start at once, only the first rename succeeds.
                with suppress(OSError):
                    os.rename(Path(scratch, "new"), parent)
        found = [path for path in parent.iterdir() if re.fullmatch("[0-9a-f]{32}", path.name)]
    except OSError as error:
        raise ConfigError(f"cannot use the folder {parent}: {error.strerror}") from None
    if len(found) != 1:
        raise ConfigError(f"{parent} should hold one folder of Cairn's, but holds {len(found)}")
    return found[0]


def secret_key(data: Path) -> str:
    if given := setting("CAIRN_SECRET_KEY"):
        if len(given) < SHORTEST_SECRET_KEY:
            raise ConfigError(f"CAIRN_SECRET_KEY needs at least {SHORTEST_SECRET_KEY} characters")
        return given
    path = data / "secret_key"
    try:
        if not path.exists():
            generate_key(path)
        key = path.read_text().strip()
    except OSError as error:
        raise ConfigError(f"cannot use the secret key in {path}: {error.strerror}") from None
    if len(key) < SHORTEST_SECRET_KEY:
        raise ConfigError(
            f"{path} is damaged; delete it to get a new key, which signs everyone out"
        )
    return key


def generate_key(path: Path) -> None:
    """Of several processes that start at once, one wins, and none sees half a key."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent) as file:
        file.write(secrets.token_urlsafe(48))
        file.flush()
        os.fsync(file.fileno())
        try:
            os.link(file.name, path)
        except FileExistsError:
            return
