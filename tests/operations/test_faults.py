"""The fault run. `--fault-submissions` and `--fault-seed` make it longer, or another."""

import http.client
import json
import random
import threading
import time
import zipfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from tests.support import needs
from tests.support.factories import DOUBLER, MINIMAL
from tests.support.faults import Victim
from tests.support.processes import wait_until
from tests.support.site import cairn

PROMISED_S = 60
SUBMISSIONS_FOR_A_ROUND = 330
# Each with its verdict on the first revision, and on later ones.
SOLUTIONS = {
    DOUBLER: ("AC", "AC"),
    # On later revisions, these two take several slices.
    f"import time\ntime.sleep(0.26)\n{DOUBLER}": ("AC", "AC"),
    "import time\ntime.sleep(0.26)\nprint(42)": ("AC", "WA"),
    "print(42)": ("AC", "WA"),
    "import os\nprint(os.urandom(9999).hex())": ("WA", "WA"),
    "print(1 // 0)": ("RTE", "RTE"),
    "print(": ("CE", "CE"),
}

# Importing it takes a few slices.
SLOW_PACKAGE = MINIMAL | {f"data/secret/{n}.in": f"{n}\n" for n in (2, 3, 4)}
SLOW_PACKAGE |= {".timelimit": "1", "submissions/accepted/a.py": list(SOLUTIONS)[1]}


class Sender:
    """Keeps submissions coming for as long as there are faults, and as many as it was told."""

    def __init__(self, victim, token, count, draw):
        self.victim, self.token, self.count, self.draw = victim, token, count, draw
        self.acknowledged, self.allowed, self.imports = {}, 0, {}
        self.is_over = threading.Event()

    def run(self):
        while not self.is_over.is_set():
            # A few at once, so that workers are busy when they are harmed.
            for _ in range(3 if len(self.acknowledged) < self.allowed else 1):
                self.send(self.draw.choice(list(SOLUTIONS)))
            self.is_over.wait(0.15 if len(self.acknowledged) < self.allowed else 0.4)

    def send(self, source):
        with suppress(OSError, http.client.HTTPException):
            body = {"problem": "double", "source": source}
            status, state = self.victim.site.request("/api/v1/submissions", body, self.token)
            assert status in (201, 503), state
            if status == 201:
                assert state["id"] not in self.acknowledged, "a number was given out twice"
                self.acknowledged[state["id"]] = source

    def start_import(self, slug):
        with suppress(OSError, http.client.HTTPException):
            status, state = self.victim.site.start_import(self.token, slug, SLOW_PACKAGE)
            assert status in (201, 503), state
            if status == 201:
                self.imports[state["id"]] = slug

    def are_imports_done(self):
        replies = (
            self.victim.site.request(f"/api/v1/imports/{pk}", token=self.token)
            for pk in self.imports
        )
        return all(status == 200 and state["is_done"] for status, state in replies)


def stored_rows(victim, table):
    with zipfile.ZipFile(victim.folder / "after.zip") as backup:
        columns, *rows = map(json.loads, backup.read(f"tables/{table}.jsonl").splitlines())
    return [dict(zip(columns, row, strict=True)) for row in rows]


def assert_each_import_was_done_once(victim, slugs):
    problems = {each["id"]: each["slug"] for each in stored_rows(victim, "problems_problem")}
    revisions = Counter(problems[x["problem_id"]] for x in stored_rows(victim, "problems_revision"))
    imports = {each["id"]: each for each in stored_rows(victim, "judging_import")}
    assert slugs
    for pk, slug in slugs.items():
        [entry] = imports[pk]["entries"]
        # A package may be what fills a disk, so it is refused and not tried again.
        has_no_room = "No space left" in entry["summary"]
        right = ("refused", 0) if has_no_room else ("published", 1)
        assert (entry["status"], revisions[slug]) == right, entry


@pytest.mark.parametrize("database", ["postgresql", "sqlite"])
def test_every_acknowledged_submission_gets_its_one_right_verdict(tmp_path, request, database):
    needs.redis()
    count, seed = (request.config.getoption(f"--fault-{each}") for each in ("submissions", "seed"))
    with Victim(tmp_path, database, random.Random(seed)) as victim, ThreadPoolExecutor(1) as pool:
        victim.start()
        token = victim.site.token("bot", "--create", "--admin")
        faults = victim.faults() * max(1, count // SUBMISSIONS_FOR_A_ROUND)
        random.Random(seed).shuffle(faults)
        sender = Sender(victim, token, count, random.Random(seed))
        sending = pool.submit(sender.run)
        try:
            for number, fault in enumerate(faults, 1):
                sender.allowed = count * number // len(faults)
                wait_until(
                    lambda: sending.done() or len(sender.acknowledged) >= sender.allowed,
                    "more were taken",
                )
                sender.start_import(f"slow{number}")
                fault()
        finally:
            sender.is_over.set()
        calm_since = time.monotonic()
        sending.result()

        def is_settled():
            with suppress(OSError, http.client.HTTPException):
                pages = (
                    victim.site.request(f"/api/v1/submissions?limit=1000&offset={at}", token=token)
                    for at in range(0, max(sender.acknowledged), 1000)
                )
                return all(
                    status == 200 and all(each["verdict"] for each in page["items"])
                    for status, page in pages
                )

        wait_until(is_settled, "every submission had a verdict", PROMISED_S)
        settled_s = time.monotonic() - calm_since
        wait_until(sender.are_imports_done, "every import was done", PROMISED_S + 5 * len(faults))
        done = cairn(
            "backup", tmp_path / "after.zip", command=victim.site.command, **victim.site.environment
        )
        assert done.returncode == 0, done

    numbers = {each["id"]: each["number"] for each in stored_rows(victim, "problems_revision")}
    submissions = {each["id"]: each for each in stored_rows(victim, "submissions_submission")}
    judgings = {each["id"]: each for each in stored_rows(victim, "submissions_judging")}
    ran = Counter(each["judging_id"] for each in stored_rows(victim, "submissions_testresult"))
    test_counts = Counter(each["revision_id"] for each in stored_rows(victim, "problems_testcase"))
    assert len(sender.acknowledged) >= count
    assert Counter(each["submission_id"] for each in judgings.values()) == Counter(
        submissions.keys()
    )
    for pk, source in sender.acknowledged.items():
        judging = judgings[submissions[pk]["current_id"]]
        right = SOLUTIONS[source][numbers[judging["revision_id"]] > 1]
        assert (submissions[pk]["source"], judging["verdict"]) == (source, right), judging
        assert right != "AC" or ran[judging["id"]] == test_counts[judging["revision_id"]]
    assert not stored_rows(victim, "judging_slice")
    assert_each_import_was_done_once(victim, sender.imports)
    retries = "".join([*victim.logs, victim.site.log]).count("will be tried again")
    print(
        f"\n{database}: {len(sender.acknowledged)} acknowledged, {len(sender.imports)} imports, "
        f"{len(faults)} faults, {retries} retries, settled in {settled_s:.1f} s"
    )
