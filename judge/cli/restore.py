import argparse
from pathlib import Path

from judge.cli.backup import summary_of
from judge.cli.failure import ALL_WELL, CommandFailed
from judge.cli.site import database_errors_explained, load_site, site_module


def run(arguments: argparse.Namespace) -> int:
    if not (path := Path(arguments.zip)).is_file():
        raise CommandFailed(f"there is no file {path}")
    load_site(migrates=False)
    with database_errors_explained():
        counts = site_module("judge.operating.backups").restore(path)
    print(f"Restored: {summary_of(counts)}")
    return ALL_WELL
