"""A whole site as one zip, which is the same for every kind of database and file store."""

import json
import shutil
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import IO

from django.apps.registry import Apps
from django.conf import settings
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model
from django.utils import timezone

from grader.errors import StatedError
from judge.judging.authoring import damage
from judge.judging.models import Offer
from judge.operations import health, schema
from judge.submissions.models import Explanation, TestResult
from problems.storage import store

FORMAT = 1
MANIFEST, SECRET_KEY = "cairn-backup.json", "secret_key"
BATCH_ROWS = 500
# These tables describe only the machines, the store and the open pages at the time of the backup,
# or hold what a job can work out again.
LEFT_OUT = {
    "judging_worker",
    "judging_damage",
    "judging_checkpoint",
    "changes_receipt",
    "accounts_ratecount",
}


@dataclass
class Report:
    # How many rows each table has, and how many "files" there are.
    counts: Counter[str] = field(default_factory=Counter)
    losses: list[damage.Loss] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    mended: int = 0


def tables_in(apps: Apps) -> dict[str, type[Model]]:
    every = apps.get_models(include_auto_created=True)
    return {each._meta.db_table: each for each in every if each._meta.db_table not in LEFT_OUT}


def columns_of(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


@contextmanager
def snapshot() -> Iterator[None]:
    """A transaction that reads one moment of the database.

    Django's own would keep SQLite's writers waiting.
    """
    mode = (
        "DEFERRED" if connection.vendor == "sqlite" else "ISOLATION LEVEL REPEATABLE READ READ ONLY"
    )
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN {mode}")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def write(file: IO[bytes]) -> Report:
    """Writes a backup of the site. A stored file that is damaged or missing is only reported."""
    report = Report()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        with snapshot():
            schema.refuse_if_half_restored()
            loader = MigrationExecutor(connection).loader
            applied = sorted(key for key in loader.applied_migrations if key in loader.graph.nodes)
            if not applied:
                raise StatedError(
                    "there is no site in this database; are CAIRN_DATA and DATABASE_URL set?"
                )
            for table, model in tables_in(loader.project_state(applied).apps).items():
                with archive.open(f"tables/{table}.jsonl", "w", force_zip64=True) as member:
                    report.counts[table] = write_table(model, member)
            needed, outputs = damage.needed_files(), saved_outputs()
        # After the rows, as a file is always stored before any row names it.
        wanted = needed | outputs | set(store.digests())
        faults = write_files(archive, wanted)
        report.counts["files"] = len(wanted) - len(faults)
        report.losses = damage.losses_of(faults)
        # These cannot be made again, and a backup that failed for ever would hide worse damage.
        report.notes = [
            f"the stored file {digest[:12]}, a download beside a verdict, {faults[digest]}"
            for digest in sorted(faults.keys() & outputs - needed)
        ]
        archive.writestr(SECRET_KEY, settings.SECRET_KEY)
        manifest = {
            "format": FORMAT,
            "made_at": timezone.now().isoformat(),
            "migrations": applied,
            "lacks": sorted(loss.digest for loss in report.losses),
        }
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
    if not health.trouble_with_files():
        damage.update_alerts(wanted, {loss.digest: loss.fault for loss in report.losses})
    return report


def saved_outputs() -> set[str]:
    """The files that reports and explanations offer for download, and offered tests."""
    places = (
        TestResult.objects.filter(evidence__isnull=False).values_list("evidence__downloads"),
        Explanation.objects.values_list("result__failing__evidence__downloads"),
    )
    # A site is also backed up before it is migrated.
    has_offers = Offer._meta.db_table in connection.introspection.table_names()
    return set(Offer.objects.values_list("digest", flat=True) if has_offers else ()) | {
        digest for rows in places for (each,) in rows.iterator() for digest in (each or {}).values()
    }


def write_files(archive: zipfile.ZipFile, digests: set[str]) -> dict[str, str]:
    """Copies stored files into the zip. Returns the fault of each one that is left out."""
    faults = {}
    for digest in sorted(digests):
        try:
            stored = store.checked(digest)
        except store.DamagedFile as error:
            faults[digest] = error.fault
            continue
        with stored, archive.open(f"files/{digest}", "w", force_zip64=True) as member:
            shutil.copyfileobj(stored, member)
    return faults


def write_table(model: type[Model], member: IO[bytes]) -> int:
    columns, count = columns_of(model), 0
    member.write(f"{json.dumps(columns)}\n".encode())
    for row in model._base_manager.order_by("pk").values_list(*columns).iterator(BATCH_ROWS):
        member.write(f"{json.dumps(row, default=lambda moment: moment.isoformat())}\n".encode())
        count += 1
    return count
