"""`cairn export`: writes a problem of the site as an ICPC package."""

import argparse
import sys
from pathlib import Path

from judge.cli.failure import ALL_WELL, CommandFailed
from judge.cli.output import whole_output
from judge.cli.site import database_errors_explained, load_site, site_module
from judge.cli.texts import printable
from problems.packages.export.writer import export


def run(arguments: argparse.Namespace) -> int:
    load_site()
    slug, target = arguments.slug.encode(errors="replace").decode(), Path(arguments.zip)
    with database_errors_explained():
        problem = site_module("problems.models").Problem.objects.filter(slug=slug).first()
        if problem is None:
            raise CommandFailed(f"this site has no problem {slug!r}")
        revision = problem.current or problem.revisions.get()
        definition = site_module("problems.storage.revisions").whole_definition(revision)
    with whole_output(arguments.zip) as output:
        notes = export(definition, output.file, target.stem)
    for note in notes:
        print(f"note: {printable(note)}", file=sys.stderr)
    print(printable(f"{target}: {revision} of {slug}, with {len(definition.cases)} tests"))
    return ALL_WELL
