"""`cairn import`: brings problem packages into the site."""

import argparse
import dataclasses
import itertools
import json
import os
from collections import Counter
from collections.abc import Generator
from contextlib import closing
from pathlib import Path
from typing import Any

from judge.cli.failure import ALL_WELL, CHECK_FAILED, CommandFailed
from judge.cli.local import local_slot, progress_bar
from judge.cli.site import database_errors_explained, load_site, site_module
from judge.cli.texts import printable

LISTS = {"errors": "error", "warnings": "warning", "changed": "changed", "skipped": "skipped"}
IF_TAKEN = "; repeat with --keep-both to give it a free address, or with --replace"


def run(arguments: argparse.Namespace) -> int:
    load_site()
    counts: Counter[str] = Counter()
    has_failed = False
    with closing(imported(arguments)) as entries:
        first = [next(entries)]
        if first[0]["status"] == "refused":
            first += itertools.islice(entries, 1)
            if len(first) == 1:
                raise CommandFailed(printable("{package} is refused: {summary}".format(**first[0])))
        for entry in itertools.chain(first, entries):
            counts[entry["status"]] += 1
            has_failed |= entry["status"] == "refused" or bool(entry["errors"])
            lines = [json.dumps(entry)] if arguments.json else map(printable, lines_of(entry))
            print(*lines, sep="\n", flush=True)
    if not arguments.json:
        print(", ".join(f"{status}: {count}" for status, count in counts.items()).capitalize())
        if counts["draft"]:
            other_way = "" if arguments.publish else ", or repeat with --publish"
            print(f"Publish drafts in the workbench{other_way}.")
    return CHECK_FAILED if has_failed else ALL_WELL


def imported(arguments: argparse.Namespace) -> Generator[dict[str, Any], None, None]:
    importing = site_module("judge.judging.authoring.importer")
    with database_errors_explained(), local_slot(arguments.paths) as slot, progress_bar() as bar:
        choice = importing.IfTaken(arguments.if_taken)
        importer = importing.Importer(slot, arguments.publish, bar, if_taken=lambda place: choice)
        for name in dict.fromkeys(arguments.paths):
            place = os.fsencode(name).decode(errors="replace")
            for entry in map(dataclasses.asdict, importer.import_path(Path(name), place)):
                entry["summary"] += IF_TAKEN * bool(entry.pop("taken"))
                yield entry


def lines_of(entry: dict[str, Any]) -> list[str]:
    name = (entry["slug"] or entry["package"]) + f" ({entry['title']})" * bool(entry["title"])
    details = (f"  {label}: {text}" for key, label in LISTS.items() for text in entry[key])
    return [f"{name}: {entry['status']}: {entry['summary']}", *details]
