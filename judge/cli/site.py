"""Loads Django and brings the database up to date, for the commands that need the site."""

import fcntl
import importlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType

import django
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from judge.cli.failure import CommandFailed


def load_site() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "judge.settings"
    # The database and the tests are for this user's eyes only.
    os.umask(0o077)
    django.setup()
    with database_errors_explained(), open(settings.CAIRN.data / "migrate.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        migrate()


def site_module(name: str) -> ModuleType:
    """A module that uses models can be imported only after load_site()."""
    return importlib.import_module(name)


def migrate() -> None:
    executor = MigrationExecutor(connection)
    graph = executor.loader.graph
    own_apps = {app for app, _ in graph.nodes}
    applied = executor.loader.applied_migrations
    if any(key[0] in own_apps and key not in graph.nodes for key in applied):
        raise CommandFailed("the database was made by a newer Cairn; upgrade this one to use it")
    if executor.migration_plan(graph.leaf_nodes()):
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


@contextmanager
def database_errors_explained() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        name = settings.DATABASES["default"]["NAME"]
        reason = str(error).strip().partition("\n")[0]
        raise CommandFailed(f"cannot use the database {name}: {reason}") from error
