"""`cairn submit` and `cairn pull`, and the API's runs and uploads, against a real site."""

import json
import os
import socket
import sys

import pytest

from tests.support.factories import DOUBLER, MINIMAL, zipped
from tests.support.processes import wait_until
from tests.support.site import CHECKOUT, Site, assert_refused, cairn, library_solution

# With no installed package, and none of the modules that Windows lacks.
LIKE_WINDOWS = f"""
import runpy, signal, sys
sys.modules.update(dict.fromkeys(["fcntl", "resource", "pwd", "grp", "termios"]))
del signal.SIGPIPE, signal.SIGKILL
runpy.run_path({str(CHECKOUT / "cairn")!r}, run_name="__main__")
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")) as running:
        running.admin = running.ready().token("admin", "--create", "--admin")
        yield running


@pytest.fixture
def terminal(site, tmp_path):
    def terminal(*words, **environment):
        environment = {
            "CAIRN_SITE": site.url,
            "CAIRN_TOKEN": site.admin,
            "no_proxy": "*",
        } | environment
        return cairn(
            *words, command=[sys.executable, "-S", "-c", LIKE_WINDOWS], cwd=tmp_path, **environment
        )

    return terminal


@pytest.mark.parametrize(
    ("source", "status", "words"),
    [
        (library_solution("stones"), 0, "AC Accepted ("),
        ("print('é')", 1, "WA Wrong answer on test 1 of"),
        ("x = 1\nprint(", 1, "Line 2"),
    ],
    ids=["right", "wrong", "broken"],
)
def test_submit_exits_by_the_verdict(terminal, site, tmp_path, source, status, words):
    (tmp_path / "my stones.py").write_bytes(source.replace("\n", "\r\n").encode("utf-16"))
    done = terminal("submit", "stones", "my stones.py")
    assert (done.returncode, words in done.stdout) == (status, True), done
    assert f"Sent: {site.url}/submissions/" in done.stderr


def test_submit_shows_progress_and_can_print_json(terminal, tmp_path):
    (tmp_path / "slow.py").write_text("while True: pass")
    done = terminal("submit", "stones", "slow.py", "--json")
    assert json.loads(done.stdout)["verdict"] == "TLE"
    assert "Running: 0 of" in done.stderr


def test_what_cannot_be_sent_is_refused_in_one_line(terminal, tmp_path):
    (tmp_path / "a.py").write_text(DOUBLER)
    (tmp_path / "empty.py").touch()
    assert_refused(terminal("submit", "stones", "a.py", CAIRN_TOKEN=""), "/accounts/tokens/")
    assert_refused(terminal("submit", "nothing", "a.py"), "no problem 'nothing'")
    assert_refused(terminal("submit", "stones", "a.py", "--contest", "x"), "no contest 'x'")
    assert_refused(terminal("submit", "stones", "empty.py"), "empty")
    assert_refused(terminal("pull", "stones", "--site", "judge"), "http://")
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{unused.getsockname()[1]}"
        assert_refused(terminal("pull", "stones", "--site", address), "cannot reach")


def upload(site, name, content, token):
    head = f'--edge\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'
    body = head.encode() + content + b"\r\n--edge--\r\n"
    headers = {"Content-Type": "multipart/form-data; boundary=edge"}
    return site.request("/api/v1/imports?publish=true", body, token, headers)


def test_a_large_package_goes_up_by_the_api_and_comes_down_by_pull(site, terminal, tmp_path):
    sample, attached = "1" * 40_000 + "\n", os.urandom(1000)
    files = {
        "data/sample/1.in": sample,
        "data/sample/1.ans": "2\n",
        "attachments/big.bin": attached,
        "data/secret/2.in": "1" * (17 << 20),
        "data/secret/2.ans": "2",
    }
    package = zipped(
        MINIMAL | files | {"statement/problem.en.md": "Print twice $n$.", ".timelimit": "1"}
    )
    status, started = upload(site, "twice.zip", package, site.admin)
    assert status == 201, started

    def finished():
        state = site.request(f"/api/v1/imports/{started['id']}", token=site.admin)[1]
        return state["is_done"] and state

    assert [each["status"] for each in wait_until(finished, "the import ended")["entries"]] == [
        "published"
    ]
    assert upload(site, "a.zip", zipped(MINIMAL), site.token("learner", "--create"))[0] == 403
    for _ in range(2):
        assert terminal("pull", "twice", CAIRN_TOKEN="").returncode == 0
    folder = tmp_path / "twice"
    assert (folder / "samples/1.in").read_text() == sample
    assert (folder / "attachments/big.bin").read_bytes() == attached
    assert (folder / "statement.md").read_text().startswith("# Double\n")
    (folder / "samples/1.in").write_text("mine")
    assert_refused(terminal("pull", "twice"), "1.in differs")
    assert (folder / "samples/1.in").read_text() == "mine"


def test_a_run_through_the_api_is_compared_with_the_reference(site):
    body = {"problem": "stones", "source": "print(5)", "input": "1\n1 2 4\n"}
    status, started = site.request("/api/v1/runs", body, site.admin)
    run = site.request(f"/api/v1/runs/{started['id']}?wait=60", token=site.admin)[1]
    [test] = run["tests"]
    assert (status, run["verdict"], test["output"].strip(), test["expected"].strip()) == (
        201,
        "WA",
        "5",
        "6",
    )
