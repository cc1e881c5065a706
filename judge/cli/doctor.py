"""`cairn doctor`: says what works on this machine, and how to mend what does not."""

import argparse
import os
import resource
import shlex
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from django.db import DatabaseError, connection
from rich.console import Console
from rich.text import Text

from grader.errors import StatedError
from grader.grade import self_test
from grader.languages.catalog import LANGUAGES, PYTHON
from grader.languages.toolchains import LanguageUnavailable, NotInstalled, OutOfReach, TurnedOff
from grader.sandbox.detect import survey_host
from grader.sandbox.errors import SandboxError
from grader.sandbox.launch import Host
from grader.sandbox.libraries import added_libraries, listed
from grader.slot import Slot
from judge.cli import broker
from judge.cli.failure import ALL_WELL, CHECK_FAILED
from judge.cli.site import database_errors_explained, file_store_trouble, load_site, site_module
from judge.cli.texts import printable
from judge.infra import config, ownership
from judge.infra.data_folder import disk_warning
from judge.operations import schema

STYLES = {"ok": "green", "note": "yellow", "FAIL": "bold red"}
MEND_LANDLOCK = "use Linux 5.13 or newer, with landlock in the lsm= boot option"
MEND_NAMESPACES = (
    "default Docker refuses them; on Ubuntu, set kernel.apparmor_restrict_unprivileged_userns=0; "
    "elsewhere, set user.max_user_namespaces above 0"
)


@dataclass(frozen=True)
class Finding:
    # A note is something that Cairn can do without.
    level: Literal["ok", "note", "FAIL"]
    subject: str
    fact: str
    remedy: str = ""


def run(arguments: argparse.Namespace) -> int:
    console = Console(highlight=False, soft_wrap=True)
    status = ALL_WELL
    for finding in (*check_grading(), *check_services()):
        level = (f"{finding.level:6}", STYLES[finding.level])
        console.print(Text.assemble(level, f"{finding.subject:12}", finding.fact))
        if finding.remedy:
            console.print(Text(f"{'':18}To mend: {finding.remedy}.", "dim"))
        if finding.level == "FAIL":
            status = CHECK_FAILED
    return status


def check_grading() -> Iterator[Finding]:
    try:
        host = survey_host(
            config.solutions_python(), [config.data_folder()], config.libraries_folder()
        )
        yield from check_optional_layers(host)
        host.require_containment()
        with Slot(host) as slot:
            python = self_test(slot, PYTHON.key)
            yield Finding("ok", "seccomp", "a program ran under the allow-list and the rlimits")
            yield Finding("ok", PYTHON.name, f"{python.description} with {listed(host.libraries)}")
            yield from check_python(host)
            yield from check_other_languages(slot)
    except SandboxError as error:
        yield Finding("FAIL", "sandbox", str(error))


def check_optional_layers(host: Host) -> Iterator[Finding]:
    if host.landlock_version:
        yield Finding("ok", "Landlock", f"version {host.landlock_version}")
    else:
        yield Finding("note", "Landlock", "this kernel does not offer it", MEND_LANDLOCK)
    if host.namespaces:
        yield Finding("ok", "namespaces", "private files, processes and network")
    else:
        yield Finding("note", "namespaces", f"refused ({host.namespaces_refusal})", MEND_NAMESPACES)


def check_python(host: Host) -> Iterator[Finding]:
    python = host.interpreter
    if not python.numpy_folder:
        remedy = "install numpy for the Python that CAIRN_PYTHON names"
        yield Finding("note", "numpy", "solutions cannot import it", remedy)
    added = added_libraries(config.libraries_folder())[0]
    if stale := [each.name for each in added if each not in host.libraries]:
        fact = f"installed for another version of Python: {', '.join(stale)}"
        yield Finding("note", "libraries", fact, f"run `cairn libraries add {' '.join(stale)}`")
    stack_bytes = resource.getrlimit(resource.RLIMIT_STACK)[1]
    if stack_bytes != resource.RLIM_INFINITY:
        fact = f"a solution's stack cannot grow past {stack_bytes >> 20} MiB"
        yield Finding("note", "stack", fact, "start Cairn with no hard stack limit (ulimit -Hs)")


def check_other_languages(slot: Slot) -> Iterator[Finding]:
    for language in LANGUAGES.values():
        if language is not PYTHON:
            try:
                yield Finding("ok", language.name, self_test(slot, language.key).description)
            except TurnedOff as error:
                yield Finding("note", language.name, str(error))
            except LanguageUnavailable as error:
                verb = "install" if isinstance(error, NotInstalled | OutOfReach) else "reinstall"
                remedy = f"{verb} the package {language.debian_package or language.key}"
                yield Finding("note", language.name, str(error), remedy)
            except SandboxError as error:
                # The host is at fault, and not the package.
                yield Finding("note", language.name, str(error))


def check_services() -> Iterator[Finding]:
    try:
        settings = config.read_config()
    except config.ConfigError as error:
        yield Finding("FAIL", "settings", str(error))
        return
    yield check_data_folder(settings)
    yield from check_owners(settings)
    try:
        yield from check_site(settings)
    except (StatedError, OSError) as error:
        yield Finding("FAIL", "site", str(error))
    yield check_broker(settings)


def check_data_folder(settings: config.Config) -> Finding:
    """Checks that the data folder could be written to, without making it.

    One made by `sudo cairn doctor` would belong to the wrong user.
    """
    nearest = next(path for path in (settings.data, *settings.data.parents) if os.path.exists(path))
    if nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK):
        if warning := disk_warning(nearest):
            return Finding("note", "data", warning, "make room, or move to a larger disk")
        return Finding("ok", "data", str(settings.data))
    return Finding(
        "FAIL", "data", f"cannot write to {settings.data}", "set CAIRN_DATA to another folder"
    )


def check_owners(settings: config.Config) -> Iterator[Finding]:
    for folder in settings.private_folders:
        if stray := next(ownership.strays_in(folder), None):
            owner = ownership.owner_of(folder)
            fact = printable(f"{stray} is root's, but the site is run by {owner}")
            remedy = f"as root, run `chown -R {owner.uid}:{owner.gid} {shlex.quote(str(folder))}`"
            yield Finding("FAIL", "owner", fact, remedy)


def check_site(settings: config.Config) -> Iterator[Finding]:
    ownership.become_owner_of(settings.data)  # First, or the stand-in would be root's.
    name = settings.database["NAME"]
    is_new = "sqlite" in settings.database["ENGINE"] and not os.path.exists(name)
    with tempfile.TemporaryDirectory(prefix="cairn-doctor-") as stand_in:
        # Loading the site makes whichever of its folders and its database are not there.
        if is_new or not ownership.is_used(settings.data):
            os.environ["CAIRN_DATA"] = stand_in
        if is_new:
            os.environ["DATABASE_URL"] = ""
        if settings.files.startswith("/") and not os.path.exists(f"{settings.files}/files"):
            os.environ["CAIRN_FILES"] = stand_in
        load_site(migrates=False)
        yield (database := check_database(is_new))
        if database.level == "ok":
            with database_errors_explained():
                yield from check_files()


def check_database(is_new: bool) -> Finding:
    if is_new:
        return Finding("ok", "database", "SQLite, to be made at the first start")
    try:
        connection.ensure_connection()
    except DatabaseError as error:
        reason = str(error).strip().partition("\n")[0]
        return Finding("FAIL", "database", reason, "start the server, or correct DATABASE_URL")
    name = connection.settings_dict["NAME"]
    return Finding("ok", "database", f"{connection.display_name}, {name}")


def check_files() -> Iterator[Finding]:
    schema.refuse_if_half_restored()
    if not schema.has_a_site():
        next(site_module("problems.storage.store").digests(), None)
        yield Finding("ok", "files", "the store answers")
    elif trouble := file_store_trouble():
        remedy = "correct the settings; if the files are lost, run `cairn restore` with a backup"
        yield Finding("FAIL", "files", trouble, remedy)
    else:
        damage = site_module("judge.judging.authoring.damage")
        needed = damage.needed_files()
        damage.update_alerts(needed, faults := damage.faults_in(needed))
        for loss in damage.losses_of(faults):
            yield Finding("FAIL", "files", printable(str(loss)), printable(loss.remedy))
        if not faults:
            yield Finding("ok", "files", f"each of {len(needed)} matches its hash")


def check_broker(settings: config.Config) -> Finding:
    if settings.redis_url:
        if trouble := broker.trouble_with(settings.redis_url):
            return Finding("FAIL", "broker", trouble, "start Redis, or correct REDIS_URL")
        return Finding("ok", "broker", broker.describe(settings.redis_url))
    if server := broker.installed_server():
        return Finding("ok", "broker", f"Redis (a private {server} is started with the site)")
    return Finding("note", "broker", broker.EMBEDDED, "install redis-server for quicker verdicts")
