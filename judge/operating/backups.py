"""A whole site as one zip, which is the same for every kind of database and file store."""

import hashlib
import io
import json
import shutil
import tempfile
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import IO, Any

from django.apps.registry import Apps
from django.conf import settings
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import DateTimeField, Model
from django.utils import timezone

from grader.errors import StatedError
from judge.operating import migrating
from problems import store

FORMAT = 1
MANIFEST, SECRET_KEY = "cairn-backup.json", "secret_key"
BATCH_ROWS = 500
# Those that were alive are not where the backup is restored.
LEFT_OUT = {"judging_worker"}

Migrations = list[tuple[str, str]]


def tables_in(apps: Apps) -> dict[str, type[Model]]:
    every = apps.get_models(include_auto_created=True)
    return {each._meta.db_table: each for each in every if each._meta.db_table not in LEFT_OUT}


def columns_of(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


@contextmanager
def snapshot() -> Iterator[None]:
    """One moment of the database. Django's own transaction would keep SQLite's writers waiting."""
    mode = (
        "DEFERRED" if connection.vendor == "sqlite" else "ISOLATION LEVEL REPEATABLE READ READ ONLY"
    )
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN {mode}")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def write(file: IO[bytes]) -> Counter[str]:
    """Returns how many rows each table has, and how many "files" there are."""
    counts: Counter[str] = Counter()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        with snapshot():
            loader = MigrationExecutor(connection).loader
            applied = sorted(key for key in loader.applied_migrations if key in loader.graph.nodes)
            if not applied:
                raise StatedError(
                    "there is no site in this database; are CAIRN_DATA and DATABASE_URL set?"
                )
            for table, model in tables_in(loader.project_state(applied).apps).items():
                with archive.open(f"tables/{table}.jsonl", "w", force_zip64=True) as member:
                    counts[table] = write_table(model, member)
        # After the rows, as a file is always stored before any row names it.
        for digest in store.digests():
            with (
                suppress(FileNotFoundError),  # It was unused, and has just been cleaned up.
                store.opened(digest) as stored,
                archive.open(f"files/{digest}", "w", force_zip64=True) as member,
            ):
                shutil.copyfileobj(stored, member)
                counts["files"] += 1
        archive.writestr(SECRET_KEY, settings.SECRET_KEY)
        manifest = {"format": FORMAT, "made_at": timezone.now().isoformat(), "migrations": applied}
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
    return counts


def write_table(model: type[Model], member: IO[bytes]) -> int:
    columns, count = columns_of(model), 0
    member.write(f"{json.dumps(columns)}\n".encode())
    for row in model._base_manager.order_by("pk").values_list(*columns).iterator(BATCH_ROWS):
        member.write(f"{json.dumps(row, default=lambda moment: moment.isoformat())}\n".encode())
        count += 1
    return count


def restore(path: Path) -> Counter[str]:
    """Builds the schema that the backup had, fills it, and then upgrades it like any database."""
    try:
        with zipfile.ZipFile(path) as archive, migrating.alone():
            executor, migrations = MigrationExecutor(connection), migrations_in(archive)
            check_target(executor, migrations)
            counts = Counter(files=restore_files(archive))
            plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
            executor.migrate(
                None, [step for step in plan if (step[0].app_label, step[0].name) in migrations]
            )
            tables = tables_in(executor.loader.project_state(migrations).apps)
            with transaction.atomic():
                for table, model in tables.items():
                    with archive.open(f"tables/{table}.jsonl") as member:
                        counts[table] = restore_table(model, member)
                for statement in connection.ops.sequence_reset_sql(
                    no_style(), list(tables.values())
                ):
                    connection.cursor().execute(statement)
                store.write_whole(
                    settings.CAIRN.data / SECRET_KEY, io.BytesIO(archive.read(SECRET_KEY))
                )
            migrating.bring_up_to_date()
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError) as error:
        raise StatedError(f"{path} is damaged, or is not a backup of Cairn: {error}") from None
    return counts


def migrations_in(archive: zipfile.ZipFile) -> Migrations:
    manifest = json.loads(archive.read(MANIFEST))
    known = MigrationExecutor(connection).loader.graph.nodes
    migrations = [(app, name) for app, name in manifest["migrations"]]
    if manifest["format"] != FORMAT or any(each not in known for each in migrations):
        raise StatedError("this backup was made by a newer Cairn; upgrade this one to restore it")
    return migrations


def check_target(executor: MigrationExecutor, migrations: Migrations) -> None:
    """Empty tables are what a restore that failed leaves, so they are no obstacle."""
    with connection.cursor() as cursor:
        for table in set(connection.introspection.table_names()) - {"django_migrations"}:
            cursor.execute(f"SELECT 1 FROM {connection.ops.quote_name(table)} LIMIT 1")
            if cursor.fetchone() or not set(executor.loader.applied_migrations) <= set(migrations):
                raise StatedError(
                    "this database is in use, so nothing was restored; give a new data folder "
                    "or database with CAIRN_DATA or DATABASE_URL"
                )


def restore_files(archive: zipfile.ZipFile) -> int:
    names = [each for each in archive.namelist() if each.startswith("files/")]
    for name in names:
        with (
            archive.open(name) as member,
            tempfile.NamedTemporaryFile(dir=settings.CAIRN.data) as copy,
        ):
            shutil.copyfileobj(member, copy)
            copy.flush()
            with open(copy.name, "rb") as written:
                if f"files/{hashlib.file_digest(written, 'sha256').hexdigest()}" != name:
                    raise ValueError(f"{name!a} has another content than its name says")
            store.put(Path(copy.name))
    return len(names)


def restore_table(model: type[Model], member: IO[bytes]) -> int:
    """By plain SQL, as saving a model would stamp some of its times anew."""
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
