"""Connections that are idle or slow, against the real server with its time limits cut short."""

import asyncio
import socket
import threading
import time

import pytest
import uvicorn

from judge.web.server import body_limit, connections
from tests.support.processes import wait_until

LIMIT_S = 0.3
GET = b"GET /%s HTTP/1.1\r\nHost: a\r\n\r\n"
POST = b"POST / HTTP/1.1\r\nHost: a\r\nContent-Length: %d\r\n\r\n"


async def application(scope, receive, send):
    while (message := await receive()).get("more_body"):
        pass
    if message["type"] == "http.request":
        if scope["path"] == "/slow":
            await asyncio.wait([asyncio.create_task(receive())], timeout=3 * LIMIT_S)
        await send({"type": "http.response.start", "status": 204})
        await send({"type": "http.response.body"})


@pytest.fixture
def client(monkeypatch):
    monkeypatch.setattr(connections, "HEADERS_TIMEOUT_S", LIMIT_S)
    monkeypatch.setattr(body_limit, "STALL_S", LIMIT_S)
    options = {"http": connections.TimedProtocol, "lifespan": "off", "log_config": None}
    limited = body_limit.BodyLimit(application, 1 << 20)
    server = uvicorn.Server(uvicorn.Config(limited, timeout_keep_alive=600, **options))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        (thread := threading.Thread(target=server.run, args=[[listener]])).start()
        wait_until(lambda: server.started, "the server started")
        with socket.create_connection(listener.getsockname(), timeout=30) as connected:
            yield connected
        server.should_exit = True
        thread.join()


def until_closed(client):
    return b"".join(iter(lambda: client.recv(4096), b""))


@pytest.mark.parametrize(
    ("sent", "statuses"),
    [
        (b"", []),
        (b"GET / HTTP/1.1\r\nHo", []),
        (GET % b"" + b"GET / HT", [b"204"]),
        (GET % b"slow", [b"204"]),
        (GET % b"" + GET % b"slow", [b"204", b"204"]),
        (POST % 10 + b"12345", [b"408"]),
    ],
    ids=["nothing", "half a head", "half a second head", "a slow page", "pipelined", "half a body"],
)
def test_a_connection_ends_once_it_is_the_client_that_keeps_it_waiting(client, sent, statuses):
    client.sendall(sent)
    assert [each[:3] for each in until_closed(client).split(b"HTTP/1.1 ")[1:]] == statuses


def test_a_body_that_trickles_is_refused(client):
    client.sendall(POST % 1000)
    with pytest.raises(ConnectionError):
        for _ in range(1000):
            client.sendall(b"x")
            time.sleep(LIMIT_S / 10)
