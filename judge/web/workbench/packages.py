"""Packages in and out."""

import tempfile

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from judge.downloads import attachment
from judge.judging import damage, imports
from judge.web.body_limit import LARGE_BODY_BYTES, pass_for_large_body
from judge.web.templatetags.cairn import sentence
from judge.web.views.requests import signed_in_user
from judge.web.workbench.editing import back_to
from problems import revisions
from problems.definition import ProblemError
from problems.models import Problem
from problems.packages.archives import MAX_FILES
from problems.packages.exporting.writing import export
from problems.store import DamagedFile

SHOWN_IMPORTS = 10


@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    user, error = signed_in_user(request), ""
    if request.method == "POST":
        try:
            files = request.FILES.getlist("files")
            return redirect(imports.start_with_files(user, files, "publish" in request.POST))
        except ValidationError as refusal:
            error = refusal.messages[0]
    path = reverse("workbench:imports")
    context = {
        "address": f"{path}?{pass_for_large_body(path)}",
        "error": error,
        "imports": user.imports.defer("entries").order_by("-pk")[:SHOWN_IMPORTS],
        "most_bytes": LARGE_BODY_BYTES,
        "most_files": MAX_FILES,
    }
    return render(request, "workbench/imports.html", context, status=422 if error else 200)


@require_safe
def report(request: HttpRequest, import_id: int) -> HttpResponse:
    found = get_object_or_404(signed_in_user(request).imports, pk=import_id)
    return render(request, "workbench/import.html", {"import": found})


@require_safe
def download(request: HttpRequest, problem: Problem) -> HttpResponseBase:
    """What is published, or else the draft."""
    file = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
    try:
        revision = problem.current or problem.revisions.get()
        export(revisions.whole_definition(revision), file, problem.slug)
    except (ProblemError, DamagedFile) as error:
        file.close()
        reason = damage.describe(error, problem.slug) if isinstance(error, DamagedFile) else error
        messages.error(request, f"It cannot be exported yet. {sentence(reason)}")
        return back_to(request, problem, "revisions")
    file.seek(0)
    return attachment(file, f"{problem.slug}.zip")
