"""`cairn restore`: brings a backup back as a new site, or mends files from it."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from judge.cli.backup import list_losses, summary_of
from judge.cli.failure import ALL_WELL, CHECK_FAILED, CommandFailed
from judge.cli.site import database_errors_explained, load_site, site_module
from judge.infra import config, ownership
from judge.infra.data_folder import make_data_folder
from judge.operations.schema import RESTORE_BEGUN


@contextmanager
def marked_as_begun(data: Path) -> Iterator[None]:
    """Marks a new data folder as being restored while the block runs.

    Loading the site fills the folder, which must not pass for a site if the command is killed.
    """
    make_data_folder(data)
    if not ownership.is_used(data):
        (data / RESTORE_BEGUN).touch()
    try:
        yield
    except Exception:
        (data / RESTORE_BEGUN).unlink(missing_ok=True)
        raise
    (data / RESTORE_BEGUN).unlink(missing_ok=True)


def run(arguments: argparse.Namespace) -> int:
    if not (path := Path(arguments.zip)).is_file():
        raise CommandFailed(f"there is no file {path}")
    with marked_as_begun(config.data_folder()):
        load_site(migrates=False)
        with database_errors_explained():
            report = site_module("judge.operations.restores").restore(path)
    if report.mended:
        print(f"Files mended: {report.mended}. The database is in use, and is left as it is.")
    elif report.losses:
        print(f"Restored, except for files that the backup lacks: {summary_of(report.counts)}")
    else:
        print(f"Restored: {summary_of(report.counts)}")
    list_losses(report.losses)
    return CHECK_FAILED if report.losses else ALL_WELL
