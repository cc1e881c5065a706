import os
import re
import socket
import subprocess
import sys

import pytest
from django.db import connection

from tests.support import database
from tests.support.factories import write_files
from tests.support.hosts import without
from tests.support.site import (
    BARE_MACHINE,
    CHECKOUT,
    LAUNCHER,
    Site,
    assert_refused,
    cairn,
    cairn_at,
    library_solution,
)


@pytest.mark.each_database
def test_token_prints_a_token_and_stores_only_its_hash(tmp_path):
    assert_refused(cairn_at(tmp_path, "token", "bot"), "no user 'bot'", "--create")
    assert_refused(cairn_at(tmp_path, "token", "a b", "--create"), "cannot be a username")
    first = cairn_at(tmp_path, "token", "bot", "--create")
    second = cairn_at(tmp_path, "token", "bot", "--create", "--admin")
    assert re.fullmatch(r"cairn_[\w-]{43}\n", first.stdout)
    assert second.stdout != first.stdout
    tables = connection.introspection.django_table_names()
    stored = [database.execute(tmp_path, f"select * from {table}") for table in tables]
    assert "'bot'" in str(stored) and first.stdout.strip() not in str(stored)
    users = database.execute(tmp_path, "select username, is_superuser from accounts_user")
    assert users == [("bot", True)]


def test_after_a_command_the_sqlite_file_holds_everything(tmp_path):
    assert cairn("token", "bot", "--create", CAIRN_DATA=tmp_path).returncode == 0
    assert [each.name for each in tmp_path.glob("*.sqlite3*")] == ["cairn.sqlite3"]


@pytest.mark.each_database
def test_a_database_from_a_newer_version_is_left_alone(tmp_path):
    cairn_at(tmp_path, "token", "bot", "--create")
    database.execute(
        tmp_path, "insert into django_migrations values (999, 'problems', '9999_x', '2030-01-01')"
    )
    assert_refused(cairn_at(tmp_path, "token", "bot"), "newer Cairn")


def test_doctor_says_what_works_and_how_to_mend_the_rest(tmp_path):
    done = cairn("doctor", CAIRN_DATA=tmp_path / "new", **BARE_MACHINE)
    assert done.returncode == 0
    assert re.search(r"ok +Python +CPython 3\.\d+\.\d+ with numpy", done.stdout)
    assert "install the package g++" in done.stdout and "install redis-server" in done.stdout
    for package in ("default-jdk-headless", "rustc", "nodejs"):
        assert f"install the package {package}" in done.stdout
    assert not (tmp_path / "new").exists()


@pytest.mark.each_database
def test_doctor_reaches_the_database(tmp_path):
    cairn_at(tmp_path, "token", "bot", "--create")
    # The tests' own would otherwise stand in for the site's.
    done = cairn_at(tmp_path, "doctor", DJANGO_SETTINGS_MODULE="", **BARE_MACHINE)
    assert done.returncode == 0, done.stdout + done.stderr
    assert re.search(r"ok +database +(SQLite|PostgreSQL), ", done.stdout)


def test_doctor_fails_on_a_host_that_cannot_sandbox():
    done = cairn("doctor", command=without("namespaces", "landlock") + LAUNCHER)
    assert done.returncode == 1
    assert re.search("FAIL +sandbox +this host cannot contain solutions", done.stdout)
    assert "Linux 5.13" in done.stdout


def test_a_taken_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = cairn("serve", "--port", port, CAIRN_DATA=tmp_path)
    assert_refused(done, f"port {port} is already in use")


def test_a_host_that_cannot_sandbox_gets_one_line(tmp_path):
    command = without("namespaces", "landlock") + LAUNCHER
    done = cairn("serve", "--port", 0, command=command, CAIRN_DATA=tmp_path)
    assert_refused(done, "no Landlock", "refuses namespaces")


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("CAIRN_DATA", "/proc/cairn", "cannot write to the data folder /proc/cairn"),
        ("CAIRN_DATA", "/dev/null", "not a folder"),
        ("CAIRN_DATA", "/usr/lib/os-release/cairn", "solutions may list"),
        ("CAIRN_WORKERS", "many", "CAIRN_WORKERS must be a whole number"),
        ("CAIRN_WORKERS", "0", "CAIRN_WORKERS must be a whole number"),
        ("CAIRN_SECRET_KEY", "short", "CAIRN_SECRET_KEY needs at least"),
        ("CAIRN_PYTHON", "/nonexistent/python", "cannot run the Python at /nonexistent/python"),
        ("CAIRN_PYTHON", "/bin/true", "not a working Python"),
        ("DATABASE_URL", "mysql://user:hunter2@localhost/x", "DATABASE_URL must look like"),
        ("DATABASE_URL", "postgres://user:hunter2@127.0.0.1:{port}/x", "cannot use the database"),
        ("REDIS_URL", "localhost:6379", "REDIS_URL must look like"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:{port}", "does not answer"),
    ],
)
def test_a_bad_setting_gets_one_line_without_its_password(tmp_path, name, value, cause):
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        setting = {name: value.format(port=not_listening.getsockname()[1])}
        done = cairn("serve", "--port", 0, **{"CAIRN_DATA": tmp_path} | setting)
    assert_refused(done, cause)
    assert "hunter2" not in done.stderr


def test_a_damaged_database_gets_one_line(tmp_path):
    write_files(tmp_path, {"cairn.sqlite3": "not a database, but long enough to have a header"})
    assert_refused(cairn("serve", "--port", 0, CAIRN_DATA=tmp_path), "cannot use the database")


def test_the_launcher_is_not_misled_by_the_working_directory(tmp_path):
    write_files(tmp_path, {"judge.py": "raise SystemExit(9)", "yaml.py": "raise SystemExit(9)"})
    assert cairn("--help", cwd=tmp_path).stdout.startswith("usage: cairn")


@pytest.mark.parametrize(("ci", "status"), [("", 0), ("true", 1)])
def test_a_skip_is_named_and_in_ci_is_a_failure(ci, status):
    pytest_command = [sys.executable, "-m", "pytest", "-p", "no:cacheprovider"]
    test = "tests/judge/cli/test_serve.py::test_a_named_redis_is_used_and_may_be_lost"
    done = cairn(test, command=pytest_command, cwd=CHECKOUT, CI=ci, **BARE_MACHINE)
    assert done.returncode == status
    assert "redis-server is not installed" in done.stdout


def test_installed_from_a_wheel_it_serves_and_hides_its_own_problems(tmp_path):
    python = [sys.executable, "-m"]
    subprocess.run(
        [*python, "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=CHECKOUT, check=True
    )
    target = tmp_path / "installed"
    install = ["uv", "pip", "install", "--no-deps", "--no-cache", "--python", sys.executable]
    subprocess.run([*python, *install, "--target", target, *tmp_path.glob("*.whl")], check=True)
    command = [str(target / "bin" / "cairn")]
    with Site(
        tmp_path, command=command, is_new=True, PYTHONPATH=str(target), **BARE_MACHINE
    ) as site:
        token = site.ready().token("bot", "--create")
        for path in ("/problems/stones/", "/static/cairn/editor.js", "/problems/shell-game/"):
            assert site.request(path)[0] == 200
        reference = target / "problems/library/stones/submissions/accepted/greedy.py"
        assert os.path.exists(reference)
        sources = (library_solution("stones"), f"exec(open({str(reference)!r}).read())")
        verdicts = [site.state(token, site.submit(token, each))["verdict"] for each in sources]
        assert verdicts == ["AC", "RTE"]
        assert_refused(cairn("test", command=command, PYTHONPATH=target), "in a checkout")
