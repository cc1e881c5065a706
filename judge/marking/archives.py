"""All that a class has submitted, as files in a zip."""

import zipfile
from collections.abc import Iterator
from pathlib import PurePath

from django.utils.text import slugify

from grader.languages.catalog import LANGUAGES
from judge.classes.models import Classroom, Enrolment
from judge.marking import gradebook
from judge.marking.exports import Row, as_csv

HEADERS = ("Assignment", "Name", "Username", "Problem", "Sent (UTC)", "Verdict", "Counts", "File")
COLUMNS = ("pk", "user", "problem__slug", "language", "created_at", "current__verdict", "source")


def write_class(archive: zipfile.ZipFile, classroom: Classroom, students: list[Enrolment]) -> None:
    by_user = {each.user_id: each for each in students}

    def written() -> Iterator[Row]:
        yield HEADERS
        for number, assignment in enumerate(classroom.assignments.all(), start=1):
            sheets = gradebook.sheets_of(assignment, students)
            counting = {mark.submission_id for sheet in sheets for mark in sheet.marks}
            sent = gradebook.sent_for(assignment).filter(user__in=by_user).order_by("pk")
            folder = f"{number:02}-{slugify(assignment.title)[:60]}".rstrip("-")
            for row in sent.values_list(*COLUMNS).iterator(200):
                pk, user_id, slug, language, sent_at, verdict, source = row
                student, ending = by_user[user_id], PurePath(LANGUAGES[language].source_name).suffix
                # With its id, no username is a special name, such as "..".
                person = f"{student.user.username[:60]}-{user_id}"
                name = f"{folder}/{person}/{slug}/{pk}-{verdict or 'queued'}{ending}"
                archive.writestr(name, source)
                who, when = (student.name, student.user.username), f"{sent_at:%Y-%m-%d %H:%M:%S}"
                yield [assignment.title, *who, slug, when, verdict, "yes" * (pk in counting), name]

    archive.writestr("submissions.csv", as_csv(written()))
