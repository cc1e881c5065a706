"""The database that this run of the tests is on: SQLite, unless TEST_DATABASE is postgresql."""

import atexit
import functools
import os
from contextlib import ExitStack

from tests.support.postgres import private_postgres

IS_POSTGRESQL = os.environ.get("TEST_DATABASE") == "postgresql"


@functools.cache
def server():
    stack = ExitStack()
    atexit.register(stack.close)
    return stack.enter_context(private_postgres())


@functools.cache
def settings_for(data_folder):
    return {"DATABASE_URL": server().new_database()} if IS_POSTGRESQL else {}
