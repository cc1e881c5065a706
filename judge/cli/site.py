"""Loads Django and brings the database up to date, for the commands that need the site."""

import atexit
import importlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType

import django
from django.conf import settings
from django.db import DatabaseError, connections

from judge.cli.failure import CommandFailed
from judge.operations import schema
from problems.storage.store import DamagedFile


def load_site(*, migrates: bool = True) -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "judge.settings"
    # The database and the tests are for this user's eyes only.
    os.umask(0o077)
    django.setup()
    # Closing is what makes SQLite fold its log into the database file.
    atexit.register(connections.close_all)
    if migrates:
        with database_errors_explained(), schema.alone():
            schema.bring_up_to_date()


def site_module(name: str) -> ModuleType:
    """Imports a module that uses models, which is possible only after load_site()."""
    return importlib.import_module(name)


def file_store_trouble() -> str:
    with database_errors_explained():
        trouble = site_module("judge.operations.health").trouble_with_files()
    return trouble and f"{trouble}; is CAIRN_FILES the same as for the rest of the site?"


def require_file_store() -> None:
    """Stops the command if the file store is not this site's, or does not answer.

    A worker would otherwise end every submission as a judge error.
    """
    if trouble := file_store_trouble():
        raise CommandFailed(trouble)


@contextmanager
def database_errors_explained() -> Iterator[None]:
    try:
        yield
    except DamagedFile as error:
        raise CommandFailed(site_module("judge.judging.authoring.damage").describe(error)) from None
    except DatabaseError as error:
        name = settings.DATABASES["default"]["NAME"]
        reason = str(error).strip().partition("\n")[0]
        raise CommandFailed(f"cannot use the database {name}: {reason}") from error
