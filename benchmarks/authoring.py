"""What an author waits for, against a real `cairn serve`.

.venv/bin/python -m benchmarks.authoring
"""

import html
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.report import Figure, print_figures
from benchmarks.site import CAIRN, Visitor, served
from problems.bundled import STARTERS

TESTS = "/workbench/problems/stones/tests/"
UPLOAD_MB = 200


def answer_time(author: Visitor) -> Figure:
    times = []
    for number in range(11):
        piles = f"7 8 {number + 20}"
        author.send_form(TESTS, opened_as="", input=f"1\n{piles}\n")
        author.wait_until_gone(TESTS, "spinner")
        times.append(time.perf_counter() - author.started)
        assert piles in author.ask(TESTS)
    # The first makes the draft, and so has every test inspected.
    return Figure(
        "a typed input's answer, seconds", median(times[1:]), 1, f"slowest {max(times[1:]):.2f}"
    )


def peak_mib(pid: int) -> float:
    peak = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
    assert peak
    return int(peak[1]) / 1024


def upload_memory(author: Visitor, serve_pid: int) -> Figure:
    children = Path(f"/proc/{serve_pid}/task/{serve_pid}/children").read_text().split()
    webs = [int(pid) for pid in children if Path(f"/proc/{pid}/comm").read_text() == "cairn-web\n"]
    address = re.search(r'action="([^"]+/upload\?[^"]+)"', author.ask(TESTS))
    assert address
    head = b'--cut\r\nContent-Disposition: form-data; name="files"; filename="1.in"\r\n\r\n'
    parts = [head, *[b"12345678\r\n" * 100_000] * UPLOAD_MB, b"\r\n--cut--\r\n"]
    headers = {
        "Content-Type": "multipart/form-data; boundary=cut",
        "Content-Length": str(sum(map(len, parts))),
    }
    before_mib, started = sum(map(peak_mib, webs)), time.perf_counter()
    assert "1 test found" in author.ask(html.unescape(address[1]), parts, **headers)
    took = f"{time.perf_counter() - started:.1f} s"
    extra_mib = sum(map(peak_mib, webs)) - before_mib
    return Figure(f"uploading {UPLOAD_MB} MB, extra MiB", extra_mib, 100, took)


def on_a_site(data: str) -> Iterator[Figure]:
    with served(data) as (author, serve_pid):
        author.wait_until_gone("/problems/", "being built")
        yield answer_time(author)
        yield upload_memory(author, serve_pid)


def strength_times() -> Iterator[Figure]:
    for slug in STARTERS:
        started = time.perf_counter()
        report = subprocess.check_output([*CAIRN, "strength", slug], text=True)
        took_s = time.perf_counter() - started
        yield Figure(f"strength of {slug}, seconds", took_s, 20, report.strip().rpartition(": ")[2])


def figures() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as data:
        yield from on_a_site(data)
    yield from strength_times()


if __name__ == "__main__":
    sys.exit(print_figures(figures()))
