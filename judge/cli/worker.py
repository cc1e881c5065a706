"""`cairn worker`: runs one worker, or checks whether one on this host is alive."""

import argparse
import os
import socket

from grader.grade import self_test
from grader.languages.catalog import PYTHON
from grader.sandbox.detect import detect_host
from grader.sandbox.launch import Host
from grader.sandbox.profile import SYSTEM_FILES
from grader.slot import Slot
from judge.cli import broker
from judge.cli.failure import ALL_WELL, CHECK_FAILED, CommandFailed
from judge.cli.site import database_errors_explained, load_site, require_file_store, site_module
from judge.infra import config
from judge.infra.data_folder import make_data_folder


def run(arguments: argparse.Namespace) -> int:
    if arguments.check:
        return check()
    settings = config.read_config()
    host = proven_host(settings)
    load_site()
    require_file_store()
    if settings.redis_url:
        broker.require_answer(settings.redis_url)
    print(f"Cairn worker, sandboxed by {', '.join(host.layers)}", flush=True)
    work(host)
    return ALL_WELL


def check() -> int:
    load_site()
    with database_errors_explained():
        is_alive = site_module("judge.judging.queue.capacity").any_worker_alive(
            socket.gethostname()
        )
    print("a worker on this host is alive" if is_alive else "no worker on this host is alive")
    return ALL_WELL if is_alive else CHECK_FAILED


def proven_host(settings: config.Config) -> Host:
    """Detects the host, and raises SandboxError unless Python really runs in its sandbox."""
    host = detect_host(settings.python, settings.private_folders, settings.libraries_folder)
    for tree in (*SYSTEM_FILES, *host.interpreter.files):
        for name, folder in zip(
            ("CAIRN_DATA", "CAIRN_FILES"), settings.private_folders, strict=False
        ):
            # Its files would be hidden there, but without namespaces not their names.
            if folder.resolve().is_relative_to(os.path.realpath(tree)):
                raise CommandFailed(
                    f"solutions may list {tree}, so set {name} to a folder outside it"
                )
    make_data_folder(settings.data)
    with Slot(host) as slot:
        self_test(slot, PYTHON.key)
    return host


def work(host: Host, lends_core: bool = False) -> None:
    site_module("judge.judging.worker.process").run_worker(host, lends_core)
