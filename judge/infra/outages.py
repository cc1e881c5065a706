"""Tells a fault of the machines, which will pass, from a fault in what was asked of them."""

import errno
import sqlite3

from django.db import Error as DatabaseError
from django.db import OperationalError

from problems.storage.store import DamagedFile, StoreUnreachable

RETRY_AFTER_S = 5

FULL = "the disk is full"
SILENT = "the database does not answer"
BUSY = "the database is busy"
READ_ONLY = "the database cannot be written to"

# By code, as both drivers also raise OperationalError for statements that can never work.
SQLITE_OUTAGES = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_BUSY: BUSY,
    sqlite3.SQLITE_PROTOCOL: BUSY,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: SILENT,
    sqlite3.SQLITE_IOERR: SILENT,
}
# By SQLSTATE, or by its first two characters, which are its class.
POSTGRESQL_OUTAGES = {
    "53100": FULL,
    "25006": READ_ONLY,  # A standby, as during a failover.
    "40001": BUSY,  # Serialisation failure.
    "40P01": BUSY,  # Deadlock.
    "55P03": BUSY,  # Lock timeout.
    "57014": "",  # Statement timeout: it would take as long again.
    "08": SILENT,  # Connection.
    "53": SILENT,  # Resources.
    "57": SILENT,  # Shutdown.
    "58": SILENT,  # Input and output.
}


def outage_behind(error: BaseException | None) -> str:
    """The outage that caused an error, in words that anyone may read, or "" if none did."""
    while error:
        if isinstance(error, DamagedFile):
            return "a stored file is damaged or missing"
        if isinstance(error, StoreUnreachable):
            return "the file store does not answer"
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            return FULL
        if isinstance(error, DatabaseError) and (outage := database_outage(error)):
            return outage
        error = error.__cause__
    return ""


def database_outage(error: DatabaseError) -> str:
    from_driver = error.__cause__
    if isinstance(from_driver, sqlite3.Error):
        # The low byte of an extended code is its primary code.
        return SQLITE_OUTAGES.get(getattr(from_driver, "sqlite_errorcode", 0) & 0xFF, "")
    if state := getattr(from_driver, "sqlstate", None):
        return POSTGRESQL_OUTAGES.get(state, POSTGRESQL_OUTAGES.get(state[:2], ""))
    # With no state, the server said nothing: there was no connection, or it broke.
    return SILENT if isinstance(error, OperationalError) else ""
