"""A draft's pictures. With htmx only their panel is replaced, so unsaved text on the page stays."""

from pathlib import PurePath

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST, require_safe

from judge.changes import undo
from judge.changes.questions import Question
from judge.judging.authoring.problem_changes import PROBLEM
from judge.web.common.requests import as_number, is_htmx, signed_in_user
from judge.web.problems.assets import asset_response
from judge.web.saving.confirmation import Unconfirmed, asker, confirm
from judge.web.templatetags.cairn import sentence
from judge.web.workbench.edits import IN_THE_DRAFT, Action, back_to, changing
from judge.web.workbench.forms.base import Values
from problems.definition import DATA_FILES, ProblemError
from problems.models import Problem, Revision
from problems.packages.texts import PICTURE_SUFFIXES, safe_name
from problems.statements.pictures import missing_pictures
from problems.storage import drafts, store

MAX_PICTURES = 100
MAX_PICTURE_BYTES = 5 << 20
PICTURE_SIGNS = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF")
# The editorial's pictures are kept apart, as they may give the solution away.
FOLDERS = {"statement": "statement", "editorial": "solution"}


def pictures_of(revision: Revision) -> list[tuple[str, str, str]]:
    assets = revision.assets.exclude(name__startswith=DATA_FILES).order_by("name")
    return [(each.name, PurePath(each.name).name, each.digest) for each in assets]


def pictures_missing_from(revision: Revision) -> list[str]:
    names = set(revision.assets.values_list("name", flat=True))
    texts = (revision.statements, revision.hints, revision.editorial)
    return list(dict.fromkeys(missing_pictures(*texts, names)))


@require_safe
def picture(request: HttpRequest, problem: Problem, folder: str, name: str) -> HttpResponseBase:
    return asset_response(drafts.working_revision(problem), f"{folder}/{name}")


@require_POST
def change_pictures(request: HttpRequest, problem: Problem) -> HttpResponse:
    panel: Values = {}
    try:
        if "undone" in request.POST:
            take_back(request, problem)
        elif "kept" in request.POST:
            pass
        elif "unwanted" in request.POST:
            panel["removal"] = remove(request, problem, request.POST["unwanted"]).change
        else:
            add(request, problem)
    except ProblemError as error:
        panel["picture_error"] = sentence(error)
    except ValidationError as refusal:
        panel["picture_error"] = refusal.messages[0]
    except Unconfirmed as unconfirmed:
        if not is_htmx(request) or "undone" in request.POST:
            raise
        panel = {"question": unconfirmed.question, "unwanted": request.POST["unwanted"]}
    if is_htmx(request):
        panel |= {"problem": problem, "pictures": pictures_of(drafts.working_revision(problem))}
        reply = render(request, "workbench/pictures.html", panel)
        reply["HX-Trigger"] = "pictures"
        return reply
    if "picture_error" in panel:
        messages.error(request, panel["picture_error"])
    return back_to(request, problem, "statement")


def add(request: HttpRequest, problem: Problem) -> None:
    if not (upload := request.FILES.get("picture")):
        raise ProblemError("choose a picture first")
    name, content = safe_name(upload.name or ""), upload.read(MAX_PICTURE_BYTES + 1)
    is_picture = content.startswith(PICTURE_SIGNS) or b"<svg" in content[:4096]
    if PurePath(name).suffix.lower() not in PICTURE_SUFFIXES or not is_picture:
        raise ProblemError(f"the file {name} is not a PNG, JPEG, GIF, WebP or SVG picture")
    if len(content) > MAX_PICTURE_BYTES:
        raise ProblemError(f"the file {name} is larger than {MAX_PICTURE_BYTES >> 20} MiB")
    digest, folder = store.put_bytes(content), FOLDERS.get(request.POST.get("for", ""), "statement")
    with changing(request, problem, "statement", f"The picture {name} is added.") as action:
        assets = action.revision.assets
        kept, is_new = assets.get_or_create(name=f"{folder}/{name}", defaults={"digest": digest})
        if is_new and assets.count() > MAX_PICTURES:
            raise ProblemError(f"a problem may have {MAX_PICTURES} pictures")
        if kept.digest != digest:
            raise ProblemError(f"there is another picture named {name}; remove it first")


def remove(request: HttpRequest, problem: Problem, unwanted: str) -> Action:
    with changing(request, problem, "statement") as action:
        draft = action.revision
        missing = pictures_missing_from(draft)
        for each in draft.assets.all():
            if f"{each.name}:{each.digest}" == unwanted:
                each.delete()
                name = PurePath(each.name).name
                broken = [gap for gap in pictures_missing_from(draft) if gap not in missing]
                effects = [f"{sentence(gap)} Mend that before you publish." for gap in broken]
                confirm(request, Question(f"Remove {name}?", [*effects, IN_THE_DRAFT], "Remove it"))
                action.summary = f"{name} is removed."
    return action


def take_back(request: HttpRequest, problem: Problem) -> None:
    """Undoes a picture's removal, from the Undo button in the pictures' panel."""
    user, change_id = signed_in_user(request), as_number(request.POST["undone"]) or 0
    change = get_object_or_404(user.changes, pk=change_id, kind=PROBLEM.name, subject_id=problem.pk)
    undo.set_undone(user, change.pk, True, asker(request))
