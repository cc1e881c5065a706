"""`cairn pull`: saves a problem's statement and samples from a site."""

import argparse
import re
from pathlib import Path
from typing import Any
from urllib.parse import quote

from judge.cli.client import Client
from judge.cli.failure import ALL_WELL, CommandFailed
from judge.cli.texts import printable

# What could lead out of the folder, or is no name on Windows.
UNFIT = re.compile(r"""\A\.+\Z|[\x00-\x1f\\:*?"<>|]""")
SAMPLE_MARKER = re.compile(r"^\{\{(nextsample|remainingsamples)\}\}\n?", re.MULTILINE)


def run(arguments: argparse.Namespace) -> int:
    client, address = Client(arguments), f"problems/{quote(arguments.slug, safe='')}"
    problem = client.json(address)
    files = {Path("statement.md"): statement_of(problem).encode()}
    for number, sample in enumerate(problem["samples"], 1):
        files[Path("samples", f"{number}.in")] = sample["input"].encode()
        files[Path("samples", f"{number}.ans")] = sample["answer"].encode()
    for part in ("starter", "given"):
        if problem.get(part):
            files[Path(f"{part}.py")] = problem[part].encode()
    for name in problem["files"]:
        # Pictures go beside the statement, where its links look for them.
        # Data files go where a solution that is run in this folder looks for them.
        own = re.sub(r"\A(statement|data_files)/", "", name)
        path = Path(*(UNFIT.sub("_", part) for part in own.split("/")))
        files.setdefault(path, client.fetch(f"{address}/files/{quote(name)}"))
    folder = Path(arguments.into or UNFIT.sub("_", arguments.slug))
    for path, content in files.items():
        if (folder / path).exists() and (folder / path).read_bytes() != content:
            raise CommandFailed(
                f"{printable(str(folder / path))} differs from the site's, so nothing was saved; "
                "move it away, or choose another folder with --into"
            )
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)
        print(printable(str(folder / path)))
    return ALL_WELL


def statement_of(problem: dict[str, Any]) -> str:
    limits = f"{problem['time_limit_ms'] / 1000:g} s, {problem['memory_limit_mib']} MiB"
    limits += "".join(f". The code {rule}" for rule in problem.get("rules", ()))
    text = SAMPLE_MARKER.sub("", problem["statement"]).strip()
    return f"# {problem['title']}\n\nLimits: {limits}\n\n{text}\n"
