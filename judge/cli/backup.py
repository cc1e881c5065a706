"""`cairn backup`: writes the whole site to one zip."""

import argparse
import sys
from collections import Counter
from typing import Any

from judge.cli.failure import ALL_WELL, CHECK_FAILED
from judge.cli.output import whole_output
from judge.cli.site import database_errors_explained, file_store_trouble, load_site, site_module
from judge.cli.texts import printable

MAX_LISTED_LOSSES = 50


def run(arguments: argparse.Namespace) -> int:
    # A backup before an upgrade must be of the database as it was.
    load_site(migrates=False)
    with database_errors_explained(), whole_output(arguments.zip) as output:
        report = site_module("judge.operations.backups").write(output.file)
        if report.losses:
            # An incomplete backup must neither replace a whole one, nor pass for one.
            output.path = output.path.with_stem(f"{output.path.stem}.incomplete")
    for note in report.notes:
        say(f"note: {note}")
    if not report.losses:
        print(printable(f"{output.path}: {summary_of(report.counts)}"))
        return ALL_WELL
    if trouble := file_store_trouble():
        say(f"cairn: {trouble}")
    else:
        list_losses(report.losses)
    say(
        f"cairn: the backup FAILED, and {arguments.zip} was not written. All the rest is in "
        f"{output.path}, which can be restored: {summary_of(report.counts)}"
    )
    return CHECK_FAILED


def say(line: str) -> None:
    print(printable(line), file=sys.stderr)


def list_losses(losses: list[Any]) -> None:
    for loss in losses[:MAX_LISTED_LOSSES]:
        say(f"cairn: {loss}. To mend it, {loss.remedy}")
    if more := losses[MAX_LISTED_LOSSES:]:
        say(f"cairn: and {len(more)} more files, which `cairn doctor` lists")


def summary_of(counts: Counter[str]) -> str:
    tables = {
        "users": "accounts_user",
        "problems": "problems_problem",
        "submissions": "submissions_submission",
    }
    return ", ".join(f"{name} {counts[key]}" for name, key in (tables | {"files": "files"}).items())
