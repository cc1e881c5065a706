"""The record of the bundled problems as they were when `--whole-library` last passed each."""

import datetime
import fcntl
from pathlib import Path

from problems import bundled

RECORD = Path(__file__).resolve().parents[1] / "problems/library/verified.txt"
DAYS_FOR_ALL = 14


def line_of(slug):
    return f"{slug} {bundled.fingerprint(slug)[-16:]}"


def changed():
    recorded = RECORD.read_text().splitlines()
    return [slug for slug in bundled.bundled_slugs() if line_of(slug) not in recorded]


def todays_share():
    return bundled.bundled_slugs()[datetime.date.today().toordinal() % DAYS_FOR_ALL :: DAYS_FOR_ALL]


def note(slug):
    with RECORD.open("r+") as record:
        fcntl.flock(record, fcntl.LOCK_EX)
        others = (each for each in record.read().splitlines() if each.split()[0] != slug)
        text = "".join(f"{each}\n" for each in sorted([*others, line_of(slug)]))
        record.seek(0)
        record.truncate()
        record.write(text)
