import argparse
from pathlib import Path

from judge.cli.backup import list_losses, summary_of
from judge.cli.failure import ALL_WELL, CHECK_FAILED, CommandFailed
from judge.cli.site import database_errors_explained, load_site, site_module


def run(arguments: argparse.Namespace) -> int:
    if not (path := Path(arguments.zip)).is_file():
        raise CommandFailed(f"there is no file {path}")
    load_site(migrates=False)
    with database_errors_explained():
        report = site_module("judge.operating.restores").restore(path)
    if report.mended:
        print(f"Files mended: {report.mended}. The database is in use, and is left as it is.")
    elif report.losses:
        print(f"Restored, except for files that the backup lacks: {summary_of(report.counts)}")
    else:
        print(f"Restored: {summary_of(report.counts)}")
    list_losses(report.losses)
    return CHECK_FAILED if report.losses else ALL_WELL
