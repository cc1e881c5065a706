"""Each error here is a real one, raised by a real database."""

import sqlite3
from contextlib import closing

import pytest
from django.db import Error, connection, transaction
from django.db.utils import ConnectionHandler

from judge.infra import config
from judge.infra.outages import outage_behind
from judge.operations import health
from tests.support.postgres import private_postgres

FULL, SILENT = "the disk is full", "the database does not answer"
BUSY, READ_ONLY = "the database is busy", "the database cannot be written to"


@pytest.fixture
def outage_after(django_db_blocker, tmp_path):
    def outage_after(url, statements):
        database = config.database(url, tmp_path)
        own = ConnectionHandler({"default": database})["default"]
        with django_db_blocker.unblock(), closing(own), pytest.raises(Error) as raised:
            for statement in statements.split("; "):
                own.cursor().execute(statement)
        return outage_behind(raised.value)

    return outage_after


@pytest.fixture(scope="module")
def postgres():
    with private_postgres() as server:
        yield server


@pytest.mark.parametrize(
    ("statements", "outage"),
    [
        ("CREATE TABLE t (a); SELECT b FROM t", ""),
        ("SELECT * FROM missing", ""),
        ('SELECT "disk is full".a', ""),
        ("SELEC 1", ""),
        ("SELECT abs(-9223372036854775807 - 1)", ""),
        ("SELECT json('{')", ""),
        ("PRAGMA max_page_count = 5; CREATE TABLE t AS SELECT zeroblob(99999)", FULL),
        ("PRAGMA query_only = 1; CREATE TABLE t (a)", READ_ONLY),
        ("ATTACH '/nonexistent/db' AS other", SILENT),
    ],
)
def test_sqlite(outage_after, tmp_path, statements, outage):
    assert outage_after(f"sqlite:///{tmp_path}/db", statements) == outage


def test_sqlite_locked_by_another_writer(outage_after, tmp_path):
    with closing(sqlite3.connect(tmp_path / "db")) as other:
        other.executescript("PRAGMA journal_mode=WAL; BEGIN IMMEDIATE")
        statements = "PRAGMA busy_timeout = 0; CREATE TABLE t (a)"
        assert outage_after(f"sqlite:///{tmp_path}/db", statements) == BUSY


def raising(condition):
    return f"DO $$ BEGIN RAISE {condition};END $$"


@pytest.mark.parametrize(
    ("statements", "outage"),
    [
        ("SELECT missing", ""),
        (f"SELECT {'1,' * 2000} 1", ""),
        ("SELECT array_fill(1, ARRAY[1,1,1,1,1,1,1])", ""),
        ("CREATE TEMP SEQUENCE s; SELECT currval('s')", ""),
        ("SET statement_timeout = 1; SELECT pg_sleep(60)", ""),
        ("SELECT pg_terminate_backend(pg_backend_pid()), pg_sleep(60)", SILENT),
        ("SET default_transaction_read_only = on; CREATE TABLE t ()", READ_ONLY),
        (raising("disk_full"), FULL),
        (raising("too_many_connections"), SILENT),
        (raising("deadlock_detected"), BUSY),
    ],
    ids=lambda value: value[:40],
)
def test_postgresql(outage_after, postgres, statements, outage):
    assert outage_after(postgres.url, statements) == outage


def test_postgresql_that_is_down(outage_after, tmp_path):
    assert outage_after(f"postgres://cairn@/cairn?host={tmp_path}", "SELECT 1") == SILENT


def test_a_wrong_schema_is_an_error_on_our_side_and_no_reason_to_wait(db, client):
    connection.cursor().execute("ALTER TABLE judging_worker RENAME seen_at TO other")
    client.raise_request_exception = False
    with transaction.atomic():  # On PostgreSQL nothing else could follow the error.
        assert client.get("/grading/").status_code == 500
        transaction.set_rollback(True)
    assert health.trouble() == "the database refuses Cairn's queries"
