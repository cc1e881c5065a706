import argparse
from collections import Counter

from judge.cli.failure import ALL_WELL
from judge.cli.site import database_errors_explained, load_site, require_file_store, site_module
from judge.cli.texts import printable
from judge.cli.writing import whole_file


def run(arguments: argparse.Namespace) -> int:
    # A backup before an upgrade must be of the database as it was.
    load_site(migrates=False)
    with database_errors_explained(), whole_file(arguments.zip) as file:
        counts = site_module("judge.operating.backups").write(file)
        require_file_store()
    print(printable(f"{arguments.zip}: {summary_of(counts)}"))
    return ALL_WELL


def summary_of(counts: Counter[str]) -> str:
    tables = {
        "users": "accounts_user",
        "problems": "problems_problem",
        "submissions": "submissions_submission",
    }
    return ", ".join(f"{name} {counts[key]}" for name, key in (tables | {"files": "files"}).items())
