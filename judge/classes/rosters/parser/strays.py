"""Finds the titles, totals and trial accounts that stand among a roster's students."""

import dataclasses
import re
from collections import Counter

from judge.classes.rosters.parser import cells, names
from judge.classes.rosters.parser.columns import NAME_FIELDS
from judge.classes.rosters.parser.entry import Entry
from judge.classes.rosters.parser.layout import MAX_TITLES_ABOVE_LIST, Layout
from judge.classes.rosters.parser.table import Row, Table

LABEL = re.compile(
    r"(points? possible|(max(imum)?|total) (points?|score|marks?)|points?|(due )?date|out of"
    r"|(class |overall |grand )?(average|mean|median|total)s?|(total|number of) students|count"
    r"|muted|manual posting|fecha|puntos|promedio|moyenne|datum|punkte|summe|durchschnitt"
    r"|合计|总计|平均分?|合計)( ?: ?.*| [\d ]+)?"
)
TRIAL_NAME = re.compile(r"test student|student test|(zz)?demo (zz)?student|.*_?previewuser")
# Canvas gives its test student a hash for a login, in every language.
TRIAL_LOGIN = re.compile(r"[0-9a-f]{32,40}")
TITLE = re.compile(
    r"^#|^//|[:\uff1a]|名单|名單|\b(roster|report|students|class ?list|student list|list of)\b"
    r"|^(period|section|group|class|year|grade|block|room|form) (\d\w*|[a-z])$",
    re.IGNORECASE,
)
NOT_A_STUDENT = "It does not look like a student."
TRIAL = "It looks like a test account."


def with_doubts(entries: list[Entry], rows: list[Row], layout: Layout, table: Table) -> list[Entry]:
    survey = Survey(entries, rows, layout, table)
    return [
        dataclasses.replace(each, doubt=each.doubt or survey.doubt_of(each, row))
        for each, row in zip(entries, rows, strict=True)
    ]


class Survey:
    """What is usual in one roster, against which a row stands out."""

    def __init__(self, entries: list[Entry], rows: list[Row], layout: Layout, table: Table) -> None:
        self.has_header, self.is_drawn = bool(layout.header_row), table.delimiter == "|"
        self.named = [at for at, field in enumerate(layout.fields) if field in NAME_FIELDS]
        self.identified = [each.row for each in entries if each.is_identified]
        self.has_ids = any(each.student_id for each in entries)
        hashes = sum(bool(TRIAL_LOGIN.fullmatch(each.username)) for each in entries)
        self.has_few_hashes = hashes == 1 or 2 * hashes < len(entries)
        self.has_few_digits = 2 * sum(cells.has_digit(each.name) for each in entries) < len(entries)
        self.titles = set() if self.has_header else self.titles_in(rows)

    def titles_in(self, rows: list[Row]) -> set[int]:
        """The numbers of the title rows: single cells at the top, above a gap and fuller rows."""

        def parts_of(row: Row) -> int:
            return sum(bool(each) + each.count(",") for each in row.cells)

        for end in range(1, min(len(rows) - 1, MAX_TITLES_ABOVE_LIST + 1)):
            if rows[end].number > rows[end - 1].number + 1:
                usual = Counter(map(parts_of, rows[end:])).most_common(1)[0][0]
                return {each.number for each in rows[:end] if parts_of(each) == 1 < usual}
        return set()

    def doubt_of(self, entry: Entry, row: Row) -> str:
        words = " ".join(names.words_of(entry.name))
        if self.is_trial(entry, words):
            return TRIAL
        if entry.email or entry.username:
            return ""
        is_stray = LABEL.fullmatch(words) or (not entry.student_id and self.is_odd(entry, row))
        return NOT_A_STUDENT if is_stray else ""

    def is_trial(self, entry: Entry, words: str) -> bool:
        if self.has_few_hashes and TRIAL_LOGIN.fullmatch(entry.username):
            return True
        is_like_the_rest = entry.email and (entry.student_id or not self.has_ids)
        if words == "test student" and is_like_the_rest:
            return False
        return bool(TRIAL_NAME.fullmatch(words)) or entry.username.endswith("_previewuser")

    def is_odd(self, entry: Entry, row: Row) -> bool:
        if entry.row in self.titles or TITLE.search(entry.name):
            return True
        if self.has_few_digits and re.search(r"\d{4}" if self.has_header else r"\d", entry.name):
            return True
        if self.is_drawn and len(row.cells) == 1 and self.has_header and self.identified:
            return True
        # Such as Google Classroom's dates and points, in any language.
        is_outside = self.identified and not self.identified[0] < entry.row < self.identified[-1]
        is_half_named = not all(row.at(at) for at in self.named)
        return bool(is_outside) and is_half_named and any(map(cells.has_digit, row.cells))
