"""The parser of the command line, with every subcommand and its options."""

import argparse
from typing import NoReturn

from grader.languages.catalog import LANGUAGES
from judge.cli.failure import COULD_NOT
from problems.packages.limits import MAX_TIME_LIMIT_S


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(COULD_NOT, f"{self.prog}: {message} (see {self.prog} --help)\n")


def port(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 5 and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"must be a number from 0 to 65535, not {text!r}")
    return int(text)


def seconds(text: str) -> float:
    value = float(text)
    if not 0.001 <= value <= MAX_TIME_LIMIT_S:
        raise argparse.ArgumentTypeError(f"must be from 0.001 to {MAX_TIME_LIMIT_S} seconds")
    return value


def make_parser() -> Parser:
    parser = Parser(prog="cairn", description="A self-hosted online judge.", allow_abbrev=False)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)

    serve = command("serve", "run the whole site")
    web = command("web", "run only the web server")
    for each in (serve, web):
        each.add_argument("--port", type=port, default=8000, help="default: 8000")
        each.add_argument(
            "--host", default="127.0.0.1", help="default: 127.0.0.1; 0.0.0.0 for the local network"
        )
    worker = command("worker", "run only one worker")
    worker.add_argument(
        "--check", action="store_true", help="only say whether a worker on this host is alive"
    )

    grade = command("grade", "grade solutions here, with no site")
    verify = command("verify", "check a problem's inputs, answers and labelled solutions")
    strength = command("strength", "say how many faulty variants of the reference the tests catch")
    shrink = command("shrink", "find the smallest input that breaks a solution")
    for each in (grade, verify, strength, shrink):
        each.add_argument(
            "problem", help="a package folder, a zip, BANK.xml#NUMBER, or a bundled problem's slug"
        )
    grade.add_argument("files", nargs="+", metavar="file")
    grade.add_argument("--time-limit", type=seconds, metavar="S", help="instead of the problem's")
    shrink.add_argument("file")

    submit = command("submit", "send a solution to a site, and wait for its verdict")
    pull = command("pull", "save a problem's statement and samples from a site")
    for each in (submit, pull):
        each.add_argument("slug", help="the last part of the problem's address")
        each.add_argument("--site", metavar="URL", help="default: $CAIRN_SITE, or a local `serve`")
        each.add_argument("--token", help="default: $CAIRN_TOKEN")
    submit.add_argument("file")
    submit.add_argument("--contest", metavar="SLUG", help="default: one that is running for you")
    pull.add_argument("--into", metavar="FOLDER", help="default: one named after the problem")
    for each in (grade, shrink, submit):
        each.add_argument("--language", choices=LANGUAGES, help="default: by the file's ending")

    companion = command("companion", "save the problems that Competitive Companion sends")
    companion.add_argument("--port", type=port, default=27121, help="default: 27121")
    companion.add_argument("--into", metavar="FOLDER", default=".", help="default: this one")

    importing = command("import", "bring problem packages into the site")
    importing.add_argument(
        "paths", nargs="+", metavar="path", help="a package, or a folder, zip or XML file of many"
    )
    importing.add_argument(
        "--publish", action="store_true", help="publish those with no errors; default: drafts"
    )
    if_taken = importing.add_mutually_exclusive_group()
    for choice, words in (
        ("replace", "replace another problem that has a package's address"),
        ("keep-both", "give such a package a free address; default: refuse it"),
    ):
        if_taken.add_argument(
            f"--{choice}", dest="if_taken", action="store_const", const=choice, help=words
        )
    importing.set_defaults(module="import_packages", if_taken="refuse")
    for each in (grade, verify, strength, shrink, importing, submit):
        each.add_argument("--json", action="store_true", help="print one JSON object a line")
    exporting = command("export", "write a problem of the site as an ICPC package")
    exporting.add_argument("slug")
    exporting.add_argument("zip", metavar="OUT.zip")
    exporting.set_defaults(module="export")

    backup = command("backup", "write the whole site, which may be running, to one zip")
    backup.add_argument("zip", metavar="OUT.zip")
    restore = command("restore", "bring a backup back as a new site, or mend files from it")
    restore.add_argument("zip", metavar="BACKUP.zip")

    token = command("token", "print a new API token")
    token.add_argument("user")
    token.add_argument("--create", action="store_true", help="make the user if there is none")
    token.add_argument("--admin", action="store_true", help="make the user an admin")

    libraries = command("libraries", "list, add or remove the packages that solutions may import")
    libraries.add_argument("action", nargs="?", choices=("list", "add", "remove"), default="list")
    libraries.add_argument(
        "names", nargs="*", metavar="name", help="as for pip: pandas, scipy==1.14.1, or a wheel"
    )

    command("doctor", "say what works on this machine, and how to mend what does not")
    command("test", "in a checkout: run the quick tests, or all with --full, or as pytest would")
    return parser
