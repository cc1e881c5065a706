import argparse
import os
import socket

from grader.grading import self_test
from grader.languages import PYTHON
from grader.sandbox.detect import detect_host
from grader.sandbox.launch import Host
from grader.sandbox.profile import SYSTEM_FILES
from grader.slot import Slot
from judge import config
from judge.cli import broker
from judge.cli.failure import ALL_WELL, CHECK_FAILED, CommandFailed
from judge.cli.site import database_errors_explained, load_site, site_module


def run(arguments: argparse.Namespace) -> int:
    if arguments.check:
        return check()
    settings = config.read_config()
    host = proven_host(settings)
    load_site()
    if settings.redis_url:
        broker.require_answer(settings.redis_url)
    print(f"Cairn worker, sandboxed by {', '.join(host.layers)}", flush=True)
    work(host)
    return ALL_WELL


def check() -> int:
    load_site()
    with database_errors_explained():
        is_alive = site_module("judge.judging.capacity").any_worker_alive(socket.gethostname())
    print("a worker on this host is alive" if is_alive else "no worker on this host is alive")
    return ALL_WELL if is_alive else CHECK_FAILED


def proven_host(settings: config.Config) -> Host:
    """Raises SandboxError unless a Python program really runs in the sandbox."""
    host = detect_host(settings.python, [settings.data])
    for tree in (*SYSTEM_FILES, *host.interpreter.files):
        # Its files would be hidden there, but without namespaces not their names.
        if settings.data.resolve().is_relative_to(os.path.realpath(tree)):
            raise CommandFailed(
                f"solutions may list {tree}, so set CAIRN_DATA to a folder outside it"
            )
    config.make_data_folder(settings.data)
    with Slot(host) as slot:
        self_test(slot, PYTHON.key)
    return host


def work(host: Host) -> None:
    site_module("judge.judging.worker").run_worker(host)
