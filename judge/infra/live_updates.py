"""Tells web processes, through Redis, that a judging or a contest has changed."""

import functools
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

import redis
from django.conf import settings

from judge.infra import redis_options

CHANNEL = "cairn:judgings"
RECONNECT_PAUSE_S = 1


@functools.cache
def client() -> redis.Redis:
    return redis_options.client(settings.CAIRN.redis_url)


def announce() -> None:
    """Wakes every web process's watcher. Losing this only delays pages, as watchers also poll."""
    if settings.CAIRN.redis_url:
        with suppress(redis.RedisError):
            client().publish(CHANNEL, b"")


def listen(on_change: Callable[[], None]) -> NoReturn:
    while True:
        with suppress(redis.RedisError, OSError), client().pubsub() as subscription:
            subscription.subscribe(CHANNEL)
            while True:
                if subscription.get_message(timeout=60):
                    on_change()
        time.sleep(RECONNECT_PAUSE_S)
