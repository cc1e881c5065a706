"""Brings a backup back, all or nothing.

No one transaction can hold a schema, rows and files. So the database is marked first, and until
the mark goes, every command but another restore refuses it.
"""

import io
import json
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import DateTimeField, Model

from grader.errors import StatedError
from judge.judging.authoring import damage
from judge.operations import schema
from judge.operations.backups import BATCH_ROWS, FORMAT, MANIFEST, SECRET_KEY, Report, tables_in
from problems.storage import store

Migrations = list[tuple[str, str]]

# What a zip, its JSON or its rows raise when they are not as a backup wrote them.
MALFORMED = (
    *(zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError),
    *(KeyError, ValueError, TypeError, StopIteration),
    *(ValidationError, IntegrityError, DataError),
)


def restore(path: Path) -> Report:
    """Restores a backup into an empty database. In a site that is in use, it only mends files."""
    try:
        with zipfile.ZipFile(path) as archive, schema.alone():
            manifest = json.loads(archive.read(MANIFEST))
            migrations = migrations_in(manifest)
            if not schema.is_half_restored() and is_in_use():
                return mend(archive)
            with marked_as_unfinished():
                # Only a backup that lists what it lacks has checked its files.
                return fill(archive, migrations, is_checked="lacks" in manifest)
    except MALFORMED as error:
        raise StatedError(f"{path} is damaged, or is not a backup of Cairn: {error}") from None


def migrations_in(manifest: dict[str, Any]) -> Migrations:
    known = MigrationLoader(None).graph.nodes
    migrations = [(app, name) for app, name in manifest["migrations"]]
    if manifest["format"] != FORMAT or any(each not in known for each in migrations):
        raise StatedError("this backup was made by a newer Cairn; upgrade this one to restore it")
    return migrations


def is_in_use() -> bool:
    loader = MigrationLoader(connection)
    with connection.cursor() as cursor:
        for table in set(connection.introspection.table_names()) - {"django_migrations"}:
            cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(table)} LIMIT 1")
            if cursor.fetchone():
                return True
    return any(each not in loader.graph.nodes for each in loader.applied_migrations)


@contextmanager
def marked_as_unfinished() -> Iterator[None]:
    """Marks the database as half restored while the block runs.

    A refused backup leaves the database as it was. Any other failure leaves it marked.
    """
    was_marked, unmark = schema.is_half_restored(), f"DROP TABLE {schema.RESTORING}"
    connection.cursor().execute(f"CREATE TABLE IF NOT EXISTS {schema.RESTORING} (id integer)")
    (settings.CAIRN.data / schema.RESTORE_BEGUN).unlink(missing_ok=True)
    drop_tables()
    try:
        yield
    except MALFORMED:
        drop_tables()
        if not was_marked:
            connection.cursor().execute(unmark)
        raise
    connection.cursor().execute(unmark)


def drop_tables() -> None:
    """Drops the tables of Cairn's apps, which are empty or hold an unfinished restore."""
    prefixes = tuple(f"{app}_" for app in ("django", *MigrationLoader(None).migrated_apps))
    with connection.schema_editor() as editor:
        for table in connection.introspection.table_names():
            if table.startswith(prefixes):
                editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})


def fill(archive: zipfile.ZipFile, migrations: Migrations, is_checked: bool) -> Report:
    """Builds the schema that the backup had, fills it, and then upgrades it like any database."""
    report, key = Report(), archive.read(SECRET_KEY)
    restored = set()
    for digest in digests_in(archive):
        if restore_file(archive, digest):
            restored.add(digest)
        elif is_checked:
            raise ValueError(f"files/{digest} has another content than its name says")
    report.counts["files"] = len(restored)
    executor = MigrationExecutor(connection)
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    wanted = [step for step in plan if (step[0].app_label, step[0].name) in migrations]
    if len(wanted) == len(executor.loader.graph.nodes):
        schema.create_tables(executor)
    else:
        executor.migrate(None, wanted)
    tables = tables_in(executor.loader.project_state(migrations).apps)
    with transaction.atomic():
        for table, model in tables.items():
            with archive.open(f"tables/{table}.jsonl") as member:
                report.counts[table] = restore_table(model, member)
        for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
            connection.cursor().execute(statement)
    schema.migrate()
    faults = damage.faults_in(damage.needed_files() - restored)
    damage.update_alerts([], faults)
    report.losses = damage.losses_of(faults)
    store.write_whole(settings.CAIRN.data / SECRET_KEY, io.BytesIO(key))
    return report


def mend(archive: zipfile.ZipFile) -> Report:
    """Replaces damaged files from a backup. Files are named by content, so any backup will do."""
    faults = damage.faults_in(damage.needed_files()) if schema.has_a_site() else {}
    mended = {each for each in faults.keys() & digests_in(archive) if restore_file(archive, each)}
    if not mended:
        in_vain = " and the backup has none of its damaged files," if faults else ""
        raise StatedError(
            f"this database is in use,{in_vain} so nothing was restored; give a new data folder "
            "or database with CAIRN_DATA or DATABASE_URL"
        )
    left = {digest: faults[digest] for digest in faults.keys() - mended}
    return Report(losses=damage.losses_of(left), mended=len(mended))


def digests_in(archive: zipfile.ZipFile) -> list[str]:
    names = (
        name.removeprefix("files/") for name in archive.namelist() if name.startswith("files/")
    )
    return list(filter(store.DIGEST.fullmatch, names))


def restore_file(archive: zipfile.ZipFile, digest: str) -> bool:
    """Stores a file from the backup if it matches its digest, and returns whether it did."""
    with (
        archive.open(f"files/{digest}") as member,
        tempfile.TemporaryFile(dir=settings.CAIRN.data) as copy,
    ):
        shutil.copyfileobj(member, copy)
        if is_sound := store.digest_of(copy) == digest:
            store.put_file(copy)
    return is_sound


def restore_table(model: type[Model], member: IO[bytes]) -> int:
    """Inserts a table's rows and counts them.

    It uses SQL, as save() would reset some timestamps.
    """
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    fields, quoted = [by_name[name] for name in json.loads(next(member))], connection.ops.quote_name
    columns, slots = ", ".join(quoted(str(each.column)) for each in fields), ["%s"] * len(fields)
    statement = (
        f"INSERT INTO {quoted(model._meta.db_table)} ({columns}) VALUES ({', '.join(slots)})"
    )

    def prepared(line: bytes) -> list[Any]:
        return [
            field.get_db_prep_save(
                field.to_python(value) if isinstance(field, DateTimeField) else value, connection
            )
            for field, value in zip(fields, json.loads(line), strict=True)
        ]

    count = 0
    with connection.cursor() as cursor:
        while rows := list(map(prepared, islice(member, BATCH_ROWS))):
            cursor.executemany(statement, rows)
            count += len(rows)
    return count
