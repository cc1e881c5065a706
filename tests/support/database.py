"""The database that this run of the tests is on: SQLite, unless TEST_DATABASE is postgresql."""

import atexit
import functools
import os
import sqlite3
from contextlib import ExitStack, closing

import psycopg

from tests.support.postgres import private_postgres

IS_POSTGRESQL = os.environ.get("TEST_DATABASE") == "postgresql"
# By the data folder.
urls = {}


@functools.cache
def server():
    stack = ExitStack()
    atexit.register(stack.close)
    return stack.enter_context(private_postgres())


def settings_for(data_folder, copy_of=None):
    """`copy_of` is another data folder, whose database a new one starts as."""
    if not IS_POSTGRESQL:
        return {}
    if (key := str(data_folder)) not in urls:
        urls[key] = server().new_database(copy_of=urls[str(copy_of)] if copy_of else "")
    return {"DATABASE_URL": urls[key]}


def execute(data_folder, statement):
    """In that site's database. Returns the rows, if there are any."""
    if IS_POSTGRESQL:
        connection = psycopg.connect(urls[str(data_folder)])
    else:
        connection = sqlite3.connect(data_folder / "cairn.sqlite3")
    with closing(connection), connection:
        cursor = connection.execute(statement)
        return cursor.description and cursor.fetchall()
