"""`cairn submit`: sends a solution to a site, and waits for its verdict."""

import argparse
import base64
import json
import sys
import time
from typing import Any

from grader.verdicts import Verdict
from judge.cli.client import Client, Unreachable
from judge.cli.failure import ALL_WELL, CHECK_FAILED, CommandFailed
from judge.cli.texts import printable, read_solution

POLL_S = 0.5
PATIENCE_S = 60


def run(arguments: argparse.Namespace) -> int:
    client = Client(arguments)
    language, content = read_solution(arguments.file, arguments.language)
    # The site decodes it, so that this command needs nothing installed.
    file = base64.b64encode(content).decode()
    solution = {"problem": arguments.slug, "language": language.key, "file": file}
    state = client.json("submissions", solution | {"contest": arguments.contest})
    page = f"{client.site}/submissions/{state['id']}/"
    place = f" to the contest {state['contest']}" if state["contest"] else ""
    print(printable(f"Sent{place}: {page}"), file=sys.stderr, flush=True)
    try:
        state = followed(client, state)
    except Unreachable:
        raise CommandFailed(
            f"the site stopped answering, but it has the submission: {page}"
        ) from None
    print(json.dumps(state) if arguments.json else "\n".join(map(printable, report_of(state))))
    if state["verdict"] == Verdict.JE:
        raise CommandFailed("the judge failed, which does not count against you")
    return ALL_WELL if state["verdict"] == Verdict.AC else CHECK_FAILED


def followed(client: Client, state: dict[str, Any]) -> dict[str, Any]:
    shown, heard_at = "", time.monotonic()
    while state["status"] != "done":
        if shown != (line := progress_of(state).ljust(len(shown) * sys.stderr.isatty())):
            print(
                shown := line,
                end="\r" if sys.stderr.isatty() else "\n",
                file=sys.stderr,
                flush=True,
            )
        try:
            state = client.json(f"submissions/{state['id']}?wait={POLL_S}")
            heard_at = time.monotonic()
        except Unreachable:
            if time.monotonic() - heard_at > PATIENCE_S:
                raise
            time.sleep(POLL_S)
    if sys.stderr.isatty():
        print(" " * len(shown), end="\r", file=sys.stderr, flush=True)
    return state


def progress_of(state: dict[str, Any]) -> str:
    if state["status"] == "running":
        return f"Running: {len(state['tests'])} of {state['test_count']} tests"
    if not state["has_worker"]:
        return "Queued, but no worker is running"
    return f"Queued: number {int(state['queue_place'] or 1)} in line"


def report_of(state: dict[str, Any]) -> list[str]:
    verdict = Verdict(state["verdict"])
    summary, details = f"{verdict} {verdict.label}", []
    failed = next(
        (test for test in state["tests"] if test["verdict"] == verdict != Verdict.AC), None
    )
    if failed:
        summary += f" on test {failed['number']} of {state['test_count']}"
        details = failed["explanation"].splitlines()
    if state["score"] and not (verdict is Verdict.AC and state["score"] == 100):
        summary += f", {state['score']:g} points"
    if state["tests"]:
        summary += f" ({state['cpu_ms']} ms, {state['memory_kib'] / 1024:.1f} MiB)"
    if error := state["compile_error"]:
        details = (
            (f"Line {error['line']}: " if error["line"] else "") + error["message"]
        ).splitlines()
    return [summary, *(f"  {line}" for line in details)]
