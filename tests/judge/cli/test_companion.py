"""`cairn companion`, sent what the extension sends."""

import json
import re
import subprocess
import urllib.error
import urllib.request
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support.site import LAUNCHER, cairn, direct

MESSAGE = {
    "name": "G. Twice: the <Sequel>",
    "group": "A judge - A round",
    "url": "https://judge.example/problem/G",
    "interactive": False,
    "memoryLimit": 64,
    "timeLimit": 1500,
    "tests": [{"input": "21\n", "output": "42\n"}, {"input": "1\n", "output": "2\n"}],
    "testType": "single",
    "input": {"type": "stdin"},
    "output": {"type": "stdout"},
    "languages": {"java": {"mainClass": "Main", "taskClass": "GTwice"}},
    "batch": {"id": "1", "size": 1},
}
EXTENSION = {"Content-Type": "application/json", "Origin": "chrome-extension://abcdef"}


@pytest.fixture(scope="module")
def listener(tmp_path_factory):
    folder, pipes = tmp_path_factory.mktemp("companion"), dict.fromkeys(("stdout", "stderr"), -1)
    command = [*LAUNCHER, "companion", "--port", "0"]
    with subprocess.Popen(command, cwd=folder, text=True, **pipes) as process:
        port = int(re.search(r"port (\d+)", process.stderr.readline())[1])

        def send(headers=EXTENSION, body=None, **changes):
            """Returns the status, and the line that was printed."""
            data = body or json.dumps(MESSAGE | changes).encode()
            try:
                direct.open(
                    urllib.request.Request(f"http://127.0.0.1:{port}/", data, headers)
                ).close()
            except urllib.error.HTTPError as error:
                with error:
                    return error.status, process.stderr.readline()
            return 200, next(line for line in process.stdout if "cairn grade" in line).split()[-2]

        yield SimpleNamespace(folder=folder, port=port, send=send)
        process.terminate()


def verdicts(listener, place, *sources):
    names = [listener.folder / place / f"try{at}.py" for at in range(len(sources))]
    for name, source in zip(names, sources, strict=True):
        name.write_text(source)
    done = cairn("grade", place, *names, "--json", cwd=listener.folder)
    assert done.stderr == ""
    return [json.loads(line)["verdict"] for line in done.stdout.splitlines()]


def test_a_message_becomes_a_problem_with_its_limits_and_overwrites_nothing(listener):
    assert listener.send() == (200, "./g-twice-the-sequel")
    sources = ("print(2 * int(input()))", "print(42)", "x = b'x' * (100 << 20)")
    assert verdicts(listener, "./g-twice-the-sequel", *sources) == ["AC", "WA", "MLE"]
    assert listener.send() == (200, "./g-twice-the-sequel")
    assert listener.send(timeLimit=2000) == (200, "./g-twice-the-sequel-2")
    assert listener.send(name="../../Задача") == (200, "./zadacha")


def test_named_files_and_decimals(listener):
    files = {side: {"type": "file", "fileName": f"a.{side}"} for side in ("input", "output")}
    _, place = listener.send(name="A", tests=[{"input": "3\n", "output": "0.3333333\n"}], **files)
    right = "open('a.output', 'w').write(str(1 / int(open('a.input').read())))"
    assert verdicts(listener, place, right, "print(0.33)") == ["AC", "WA"]


@pytest.mark.parametrize(
    ("sent", "status", "words"),
    [
        ({"headers": {"Origin": "https://page.example"}}, 403, "web page"),
        ({"headers": {"Origin": "null"}}, 403, "web page"),
        ({"headers": {"Host": "page.example"}}, 403, "web page"),
        ({"body": b"{"}, 422, "not JSON"),
        ({"body": b"[]"}, 422, "name must be text"),
        ({"tests": []}, 422, "no samples"),
        ({"tests": [{"input": 1}]}, 422, "input must be text"),
        ({"interactive": True}, 422, "interactive"),
        ({"timeLimit": -1}, 422, "timeLimit"),
        ({"input": {"type": "file", "fileName": "../x"}}, 422, "plain name"),
    ],
)
def test_a_refusal_says_why_and_saves_nothing(listener, sent, status, words):
    before = set(listener.folder.iterdir())
    got, line = listener.send(**sent)
    assert (got, words in line, set(listener.folder.iterdir())) == (status, True, before)


def test_it_listens_on_loopback_alone_and_says_if_the_port_is_taken(listener):
    sockets = (each.split() for each in Path("/proc/net/tcp").read_text().splitlines())
    own = [x[1] for x in sockets if x[1].endswith(f":{listener.port:04X}") and x[3] == "0A"]
    assert own == [f"0100007F:{listener.port:04X}"]
    assert "--port 10043" in cairn("companion", "--port", listener.port).stderr
