import argparse
import os
import sys
import tempfile
from pathlib import Path

from judge.cli.failure import ALL_WELL, CommandFailed
from judge.cli.site import database_errors_explained, load_site, site_module
from judge.cli.texts import printable
from problems.packages.exporting.writing import export


def run(arguments: argparse.Namespace) -> int:
    load_site()
    slug, target = arguments.slug.encode(errors="replace").decode(), Path(arguments.zip)
    if target.is_dir():
        raise CommandFailed(f"{target} is a folder; name the zip to write")
    with database_errors_explained():
        problem = site_module("problems.models").Problem.objects.filter(slug=slug).first()
        if problem is None:
            raise CommandFailed(f"this site has no problem {slug!r}")
        revision = problem.current or problem.revisions.get()
        definition = site_module("problems.revisions").whole_definition(revision)
    try:
        # Whole or not at all, so that a failure cannot spoil an earlier export.
        with tempfile.TemporaryDirectory(prefix=".cairn-", dir=target.parent) as folder:
            with open(partial := Path(folder, "partial"), "wb") as file:
                notes = export(definition, file, target.stem)
            os.replace(partial, target)
    except OSError as error:
        raise CommandFailed(f"cannot write {target}: {error.strerror}") from None
    for note in notes:
        print(f"note: {printable(note)}", file=sys.stderr)
    print(printable(f"{target}: {revision} of {slug}, with {len(definition.cases)} tests"))
    return ALL_WELL
