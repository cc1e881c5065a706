import os
import signal
import subprocess

import pytest

from judge.cli import broker
from tests.support import needs
from tests.support.killing import in_a_query, killed_at
from tests.support.processes import descendants, is_running, wait_until
from tests.support.site import BARE_MACHINE, LAUNCHER, Site, assert_refused, cairn, library_solution

RIGHT = library_solution("stones")
# Right, but long enough in the running to be caught at it.
SLOW = f"import time\ntime.sleep(0.1)\n{RIGHT}"
VERY_SLOW = f"import time\ntime.sleep(2)\n{RIGHT}"


@pytest.fixture(params=["redis", "embedded"])
def either_broker(request, tmp_path):
    if request.param == "embedded":
        return BARE_MACHINE
    (tmp_path / "bin").mkdir()
    server = needs.redis()
    (tmp_path / "bin" / os.path.basename(server)).symlink_to(server)
    return {"PATH": str(tmp_path / "bin")}


def wait_until_running(site, token, number):
    wait_until(lambda: site.state(token, number, wait=0)["status"] == "running", "it was running")


@pytest.mark.quick
@pytest.mark.each_database
def test_the_embedded_broker_grades_and_a_restart_keeps_everything(tmp_path):
    with Site(tmp_path, is_new=True, **BARE_MACHINE) as site:
        site.ready()
        assert "Broker:  embedded" in site.log and f"{site.url}/setup/" in site.log
        token = site.token("teacher", "--create", "--admin")
        numbers = [site.submit(token, source) for source in (RIGHT, "print(0)")]
        assert [site.state(token, number)["verdict"] for number in numbers] == ["AC", "WA"]
        assert site.request("/api/v1/problems")[1]["count"] == 3
        assert site.request("/problems/", headers={"Host": "rebound.test"})[0] == 400
        assert site.request("/api/v1/submissions", b" " * ((16 << 20) + 1), token)[0] == 413
    key = site.data / "secret_key"
    secret = key.read_text()
    assert (site.data.stat().st_mode & 0o777, key.stat().st_mode & 0o777) == (0o700, 0o600)
    with Site(tmp_path, **BARE_MACHINE) as site:
        assert site.ready().state(token, numbers[0])["verdict"] == "AC"
        assert "/setup/" not in site.log and "built" not in site.log
        assert key.read_text() == secret
        assert_refused(cairn("serve", "--port", 0, **site.environment), "another `cairn serve`")


def test_a_named_redis_is_used_and_may_be_lost(tmp_path):
    socket_path = tmp_path / "r.sock"
    url = f"unix://{socket_path}"
    with subprocess.Popen(broker.private_server_command(needs.redis(), socket_path)) as redis:
        try:
            broker.wait_for_private_server(url, "Redis")
            with Site(tmp_path, REDIS_URL=url, **BARE_MACHINE) as site:
                token = site.ready().token("bot", "--create")
                assert site.state(token, site.submit(token, RIGHT))["verdict"] == "AC"
                assert f"Redis at {socket_path}" in site.log
                assert not (site.data / "broker").exists()
                redis.kill()
                redis.wait()
                assert site.state(token, site.submit(token, RIGHT))["verdict"] == "AC"
        finally:
            redis.terminate()


# SIGINT and SIGTERM have one handler, so each broker gets one of them.
@pytest.mark.parametrize(
    ("either_broker", "name"),
    [("redis", "SIGINT"), ("redis", "SIGKILL"), ("embedded", "SIGTERM"), ("embedded", "SIGKILL")],
    indirect=["either_broker"],
)
def test_stopping_leaves_no_process_and_loses_no_submission(tmp_path, either_broker, name):
    stop = signal.Signals[name]
    with Site(tmp_path, **either_broker) as site:
        token = site.ready().token("bot", "--create")
        number = site.submit(token, SLOW)
        wait_until_running(site, token, number)
        processes = descendants(site.process.pid)
        status = site.stop(stop)
        if stop == signal.SIGKILL:
            wait_until(lambda: not any(map(is_running, processes)), "its children ended")
        else:
            assert status == 0
        assert len(processes) > 4
        assert [pid for pid in processes if is_running(pid)] == []
        assert "Traceback" not in site.log
    with Site(tmp_path, **either_broker) as site:
        state = site.state(token, number)
        assert (state["verdict"], len(state["tests"])) == ("AC", state["test_count"])


@pytest.mark.parametrize(
    ("words", "function", "name", "status"),
    [
        ("worker", "WorkerProcess.wait_for_core", "SIGTERM", 0),
        ("worker", "WorkerProcess.wait_for_core", "SIGHUP", 0),
        ("serve --port 0", "open_site", "SIGINT", 0),
        ("web --port 0", "open_site", "SIGTERM", 128 + signal.SIGTERM),
    ],
)
def test_a_signal_that_comes_in_a_query_still_stops(tmp_path, words, function, name, status):
    with Site(tmp_path, subcommand="web", is_new=True, **BARE_MACHINE) as site:
        command = killed_at(function, number=signal.Signals[name], sender=in_a_query)
        done = cairn(*words.split(), command=command, **site.environment)
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr


def test_a_busy_worker_does_not_hold_up_the_next_submission(tmp_path, either_broker):
    with Site(tmp_path, **either_broker) as site:
        token = site.ready().token("bot", "--create")
        slow = site.submit(token, VERY_SLOW)
        wait_until_running(site, token, slow)
        assert {site.state(token, site.submit(token, RIGHT))["verdict"] for _ in range(3)} == {"AC"}
        assert site.state(token, slow, wait=0)["status"] == "running"


def test_killed_children_are_restarted_and_the_submission_is_graded_once(tmp_path):
    needs.redis()
    with Site(tmp_path, CAIRN_WEB_PROCESSES="1") as site:
        token = site.ready().token("bot", "--create")
        number = site.submit(token, SLOW)
        wait_until(lambda: site.state(token, number, wait=0)["tests"], "a test had passed")
        children = [pid for pid, depth in descendants(site.process.pid).items() if depth == 1]
        assert len(children) == 4
        for pid in children:
            os.kill(pid, signal.SIGKILL)
        wait_until(lambda: site.log.count("restarting it") == 4, "all four were restarted")
        state = site.state(token, number)
        assert (state["verdict"], len(state["tests"])) == ("AC", state["test_count"])


@pytest.mark.each_database
def test_web_and_worker_run_apart(tmp_path):
    with Site(tmp_path, subcommand="web", **BARE_MACHINE) as site:
        assert site.request("/healthz") == (503, "no worker is ready\n")
        with subprocess.Popen([*LAUNCHER, "worker"], env=os.environ | site.environment) as worker:
            try:
                token = site.ready().token("bot", "--create")
                assert site.state(token, site.submit(token, RIGHT))["verdict"] == "AC"
                assert cairn("worker", "--check", **site.environment).returncode == 0
            finally:
                worker.terminate()
        assert worker.returncode == 0
        assert cairn("worker", "--check", **site.environment).returncode == 1
        assert site.request("/healthz")[0] == 503


def test_java_may_be_submitted_as_soon_as_the_site_is_up(tmp_path):
    source = "public class Any { public static void main(String[] a) { int x = 1 / a.length; } }"
    with Site(tmp_path, CAIRN_LANGUAGES="", CAIRN_WORKERS="1") as site:
        token = site.ready().token("learner", "--create")
        number = site.submit(token, source, language=needs.language("java"))
        assert site.state(token, number)["verdict"] == "RTE"
