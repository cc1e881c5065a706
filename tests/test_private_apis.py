"""The private parts of Django, Kombu and uvicorn that Cairn uses are where it expects them."""

import inspect
import re

import pytest
from django.core.handlers.asgi import ASGIHandler, ASGIRequest
from django.core.handlers.base import BaseHandler
from kombu.transport import filesystem, redis, virtual
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from tests.support.site import CHECKOUT

# Each with its first parameters, and with what calls it if Cairn overrides it.
PARTS = [
    (ASGIHandler.handle, "self scope receive send", None),
    (ASGIHandler.create_request, "self scope body_file", ASGIHandler.handle),
    (ASGIHandler.get_response_async, "self request", ASGIHandler.run_get_response),
    (ASGIRequest.__init__, "self scope body_file", None),
    (BaseHandler.load_middleware, "self", None),
    (BaseHandler.get_response, "self request", None),
    (HttpToolsProtocol.on_headers_complete, "self", None),
    (HttpToolsProtocol.on_response_complete, "self", None),
    (filesystem.Channel._put, "self queue payload", virtual.Channel.basic_publish),
    (filesystem.Channel._get, "self queue", virtual.AbstractChannel._get_and_deliver),
    (filesystem.Channel._queue_bind, "self exchange", virtual.Channel.queue_bind),
    (redis.Channel._connparams, "self asynchronous", redis.Channel._get_pool),
]


@pytest.mark.parametrize(("part", "parameters", "caller"), PARTS)
def test_a_private_part_has_not_moved(part, parameters, caller):
    assert " ".join(inspect.signature(part).parameters).startswith(parameters)
    assert caller is None or f"self.{part.__name__}(" in inspect.getsource(caller)


def test_only_three_modules_use_them():
    private = re.compile(
        r"^from (django\.core\.handlers|kombu\.transport|uvicorn\.protocols)", re.MULTILINE
    )
    users = [
        each for each in (CHECKOUT / "judge").rglob("*.py") if private.search(each.read_text())
    ]
    assert sorted(each.name for each in users) == ["connections.py", "handler.py", "transports.py"]
