"""A zip of all that someone has submitted and noted, and of all else that is stored about them."""

import csv
import io
import json
import tempfile
import zipfile
from pathlib import PurePath

from django.contrib.auth.decorators import login_required
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpRequest, HttpResponseBase
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from grader.languages.catalog import LANGUAGES
from judge.accounts.models import User
from judge.infra.downloads import as_cell, attachment
from judge.operations.personal_data import data_of
from judge.web.common.requests import signed_in_user

COLUMNS = {
    "Submission": "pk",
    "Problem": "problem__slug",
    "Language": "language",
    "Verdict": "current__verdict",
    "Score": "current__score",
    "Sent (UTC)": "created_at",
}


def write_work(user: User, archive: zipfile.ZipFile) -> None:
    index = io.StringIO()
    writer = csv.writer(index)
    writer.writerow([*COLUMNS, "File"])
    rows = user.submissions.order_by("pk").values_list(*COLUMNS.values(), "source")
    for pk, slug, language, verdict, score, sent_at, source in rows.iterator(200):
        name = (
            f"{slug}/{pk}-{verdict or 'queued'}{PurePath(LANGUAGES[language].source_name).suffix}"
        )
        archive.writestr(name, source)
        points = "" if score is None else f"{score:g}"
        when = f"{sent_at:%Y-%m-%d %H:%M:%S}"
        writer.writerow([pk, as_cell(slug), language, verdict, points, when, as_cell(name)])
    archive.writestr("submissions.csv", index.getvalue().encode("utf-8-sig"))
    for slug, text in user.notes.values_list("problem__slug", "text"):
        archive.writestr(f"{slug}/note.txt", f"{text}\n")
    data = json.dumps(data_of(user), cls=DjangoJSONEncoder, indent=2, ensure_ascii=False)
    archive.writestr("account.json", data)


@require_safe
@login_required
@never_cache
def own_work(request: HttpRequest) -> HttpResponseBase:
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        write_work(signed_in_user(request), archive)
    file.seek(0)
    return attachment(file, "cairn-work.zip")
