"""Importing problem packages, and exporting a problem as one."""

import tempfile
from dataclasses import dataclass

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from judge.access.problems import editable_by
from judge.changes.questions import Question, named
from judge.infra.downloads import attachment
from judge.judging.authoring import audience, damage
from judge.judging.authoring.importer import IfTaken
from judge.judging.jobs import package_import
from judge.judging.models import Import
from judge.web.common.requests import signed_in_user
from judge.web.saving.confirmation import confirm
from judge.web.server.body_limit import LARGE_BODY_BYTES, pass_for_large_body
from judge.web.templatetags.cairn import sentence
from judge.web.workbench.edits import back_to
from problems.definition import ProblemError
from problems.models import Problem
from problems.packages.archives import MAX_FILES
from problems.packages.export.writer import export
from problems.storage import drafts, revisions
from problems.storage.stamps import stamp
from problems.storage.store import DamagedFile

SHOWN_IMPORTS = 10


@require_http_methods(["GET", "HEAD", "POST"])
def upload(request: HttpRequest) -> HttpResponse:
    user, error = signed_in_user(request), ""
    if request.method == "POST":
        try:
            files = request.FILES.getlist("files")
            return redirect(package_import.start_with_files(user, files, "publish" in request.POST))
        except ValidationError as refusal:
            error = refusal.messages[0]
    path = reverse("workbench:imports")
    context = {
        "address": f"{path}?{pass_for_large_body(path)}",
        "error": error,
        "imports": user.imports.defer("entries").order_by("-pk")[:SHOWN_IMPORTS],
        "max_bytes": LARGE_BODY_BYTES,
        "max_files": MAX_FILES,
    }
    return render(request, "workbench/imports.html", context, status=422 if error else 200)


@require_http_methods(["GET", "HEAD", "POST"])
def report(request: HttpRequest, import_id: int) -> HttpResponse:
    user = signed_in_user(request)
    found = get_object_or_404(user.imports, pk=import_id)
    if request.method == "POST":
        try:
            decide(request, import_id)
        except ValidationError as refusal:
            messages.error(request, refusal.messages[0])
        return redirect(found)
    return render(request, "workbench/import.html", {"import": found, "clashes": clashes_in(found)})


@dataclass(frozen=True)
class Clash:
    """A package whose address is another problem's."""

    package: str
    summary: str
    slug: str
    # The problem at that address. None if the user may not edit it, or it has been deleted.
    replaceable: Problem | None

    @property
    def field(self) -> str:
        return f"choice-{stamp(self.package)[:12]}"


def clashes_in(found: Import) -> list[Clash]:
    entries = [each for each in found.entries if each.get("taken") and found.is_done]
    own = editable_by(found.user).in_bulk([each["taken"] for each in entries], field_name="slug")
    return [
        Clash(each["package"], each["summary"], each["taken"], own.get(each["taken"]))
        for each in entries
    ]


@transaction.atomic
def decide(request: HttpRequest, import_id: int) -> None:
    """Resumes an import with the author's choice for each clash: keep both, or replace."""
    found = Import.objects.select_for_update().get(pk=import_id)
    choices, replaced = {}, []
    for clash in clashes_in(found):
        choice = request.POST.get(clash.field)
        if choice == IfTaken.KEEP_BOTH:
            choices[clash.package] = IfTaken.KEEP_BOTH
        elif choice == IfTaken.REPLACE and clash.replaceable:
            choices[clash.package] = IfTaken.REPLACE
            replaced.append(clash.replaceable)
    if replaced:
        effects = [effect for each in replaced for effect in effects_of_replacing(each, found)]
        confirm(request, Question(f"Replace {named(replaced)}?", effects, "Replace"))
    if choices:
        package_import.resume(found, choices)


def effects_of_replacing(problem: Problem, found: Import) -> list[str]:
    live = drafts.working_revision(problem)
    effect = f"The package takes the place of “{live.title}”{', and of its draft' * live.is_draft}"
    if problem.current is None:
        return [f"{effect}."]
    when = "at once if it is sound" if found.publishes else "once you publish it"
    uses = audience.uses_of(problem, found.user)
    kept = (
        [f"The new one inherits {named(uses)}. Whoever solved the old one has solved it."]
        if uses
        else []
    )
    return [f"{effect}. Learners get it {when}.", *kept, *audience.in_use_now(problem, found.user)]


@require_safe
def download(request: HttpRequest, problem: Problem) -> HttpResponseBase:
    """Exports the current revision as a zip, or the draft if nothing is published."""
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
