"""Kombu's Redis transport, connected as every other client is.

Kombu reads a URL in its own way: it checks no certificate, and fails on most of redis-py's options.
"""

from typing import Any

from kombu.transport import redis

from judge.infra import redis_options


class Channel(redis.Channel):
    def __init__(self, connection: Any, **details: Any) -> None:
        self.options = redis_options.read(connection.client.transport_options["url"])
        self.connection_class = self.options.pop("connection_class")
        super().__init__(connection, **details)

    def _connparams(self, asynchronous: bool = False) -> dict[str, Any]:
        own = super()._connparams(asynchronous)  # type: ignore[misc]
        # By now the class is Kombu's subclass of ours, which tells its event loop of a hang-up.
        kept = ("connection_class", "max_connections", "health_check_interval")
        return {name: own[name] for name in kept if name in own} | self.options


class Transport(redis.Transport):
    Channel = Channel
