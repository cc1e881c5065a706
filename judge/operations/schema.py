"""Brings the database up to this version's schema."""

import fcntl
import logging
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from grader.errors import StatedError

logger = logging.getLogger(__name__)

ADVISORY_LOCK = int.from_bytes(b"cairn")
# A table that a restore makes first, and drops last.
RESTORING = "cairn_unfinished_restore"
# A file that marks a restore in a new data folder, until that table can be made.
RESTORE_BEGUN = "restore-begun"


@contextmanager
def alone() -> Iterator[None]:
    """Holds the lock for migrating or restoring.

    Several processes may start at once, and with PostgreSQL on several hosts.
    """
    if connection.vendor == "sqlite":
        with open(settings.CAIRN.data / "migrate.lock", "w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield
        return
    connection.cursor().execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
    try:
        yield
    finally:
        connection.close()  # Which lets go of it.


def has_a_site() -> bool:
    return "problems_testcase" in connection.introspection.table_names()


def is_half_restored() -> bool:
    return RESTORING in connection.introspection.table_names()


def refuse_if_half_restored() -> None:
    if is_half_restored() or (settings.CAIRN.data / RESTORE_BEGUN).exists():
        raise StatedError(
            "a restore into this database did not finish; run `cairn restore` again, or give a "
            "new data folder or database"
        )


def create_tables(executor: MigrationExecutor) -> None:
    """Gives an empty database this version's tables, far faster than migrating would."""
    with connection.schema_editor() as editor:
        for model in apps.get_models():
            if model._meta.managed and not model._meta.proxy:
                editor.create_model(model)
        for app, name in executor.loader.disk_migrations:
            executor.recorder.record_applied(app, name)


def migrate() -> None:
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def bring_up_to_date() -> None:
    refuse_if_half_restored()
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    own_apps = {app for app, _ in graph.nodes}
    applied = executor.loader.applied_migrations
    if any(key[0] in own_apps and key not in graph.nodes for key in applied):
        raise StatedError("the database was made by a newer Cairn; upgrade this one to use it")
    if executor.migration_plan(graph.leaf_nodes()):
        if not applied:
            create_tables(executor)
        elif connection.vendor == "sqlite":
            keep_a_copy(len(applied))
        migrate()


def keep_a_copy(applied_count: int) -> None:
    """Copies the SQLite database before an upgrade.

    The copy is named by its schema, so that a start which fails again and again makes only one.
    """
    path = settings.CAIRN.data / "backups" / f"schema-{applied_count}.sqlite3"
    partial = path.with_suffix(".partial")
    try:
        path.parent.mkdir(exist_ok=True)
        with closing(sqlite3.connect(partial)) as copy:
            connection.connection.backup(copy)
        partial.replace(path)
    except (OSError, sqlite3.Error) as error:
        raise StatedError(
            f"the database is not upgraded, as it cannot be copied to {path}: {error}"
        ) from None
    finally:
        if path.parent.is_dir():
            partial.unlink(missing_ok=True)
    logger.info("the database is being upgraded; a copy of it as it was is at %s", path)
