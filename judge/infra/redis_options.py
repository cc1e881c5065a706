"""Turns REDIS_URL into connection options, so that every Redis client reads it the same way."""

import os
from typing import Any

import redis
from redis.connection import parse_url

from judge.infra.config import ConfigError

# A request must not wait long for a broker that is down.
DEFAULTS = {
    "connection_class": redis.Connection,
    "db": 0,
    "socket_connect_timeout": 1,
    "socket_timeout": 5,
}
# Options on how a program uses its connections, not how to reach the server. Celery sets its own.
IGNORED = {"max_connections", "timeout", "decode_responses", "encoding", "encoding_errors"}
PATHS = {"ssl_ca_certs", "ssl_ca_path", "ssl_certfile", "ssl_keyfile"}
# redis-py leaves as text whatever it has no parser for, even where it needs an object.
TEXTS = PATHS | {
    *("host", "path", "username", "password", "client_name", "lib_name", "lib_version"),
    *("ssl_ca_data", "ssl_cert_reqs", "ssl_ciphers", "ssl_password"),
}


def read(url: str) -> dict[str, Any]:
    """The arguments of a redis.ConnectionPool. No error repeats a value, which may be a secret."""
    try:
        given: dict[str, Any] = parse_url(url)  # type: ignore[no-untyped-call]
    except ValueError as error:
        raise ConfigError(f"REDIS_URL cannot be read: {error}") from None
    options = DEFAULTS | {name: value for name, value in given.items() if name not in IGNORED}
    if "ssl_cert_reqs" in given:  # Celery's manual spells it CERT_REQUIRED.
        options["ssl_cert_reqs"] = given["ssl_cert_reqs"].lower().removeprefix("cert_")
    for name, value in options.items():
        if isinstance(value, str) and name not in TEXTS:
            raise ConfigError(f"REDIS_URL cannot have the option {name}")
    for name in options.keys() - {"connection_class"}:
        check(options["connection_class"], name, options[name])
    return options


def check(connection_class: Any, name: str, value: Any) -> None:
    try:
        connection_class(**{name: value})  # This does not connect.
    except TypeError:
        raise ConfigError(f"REDIS_URL cannot have the option {name} with its scheme") from None
    except (redis.RedisError, ValueError):
        raise ConfigError(f"REDIS_URL has a bad value for {name}") from None
    if name in ("socket_timeout", "socket_connect_timeout") and not 0 < value <= 86_400:
        raise ConfigError(f"REDIS_URL needs {name} to be above 0 s, and at most a day")
    if name in PATHS and not os.access(value, os.R_OK):
        raise ConfigError(f"REDIS_URL has {name}={value}, which this user cannot read")


def client(url: str, **changes: Any) -> redis.Redis:
    return redis.Redis.from_pool(redis.ConnectionPool(**read(url) | changes))
