import re
from pathlib import PurePath

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from judge.web.views.assets import asset_response
from judge.web.workbench.editing import (
    MOST_TEXT_CHARACTERS,
    DraftForm,
    Text,
    Values,
    back_to,
    changing,
    edit,
    show,
)
from problems import drafts, statements, store
from problems.bounded.runner import for_staff
from problems.models import Problem, Revision, Tag
from problems.packages.limits import MAX_MEMORY_MIB, MAX_TIME_LIMIT_S
from problems.packages.writings import PICTURE_SUFFIXES, safe_name
from problems.samples import samples_of

HINT_BREAK = re.compile(r"^---+[ \t]*$", re.MULTILINE)
MOST_TAGS = 20
MOST_PICTURES = 100
MOST_PICTURE_BYTES = 5 << 20
PICTURE_SIGNS = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF")
# The editorial's pictures are kept apart, as they may give the solution away.
FOLDERS = {"statement": "statement", "editorial": "solution"}


class StatementForm(DraftForm):
    title = forms.CharField(max_length=200)
    time_limit_s = forms.FloatField(
        label="Time limit (s)", min_value=0.01, max_value=MAX_TIME_LIMIT_S
    )
    memory_limit_mib = forms.IntegerField(
        label="Memory limit (MiB)", min_value=32, max_value=MAX_MEMORY_MIB
    )
    rating = forms.IntegerField(required=False, min_value=1, max_value=10_000)
    tags = forms.CharField(required=False, max_length=1000, help_text="Separated by commas.")
    source = forms.CharField(label="Task from", required=False, max_length=1000)
    author = forms.CharField(required=False, max_length=1000)
    licence = forms.CharField(required=False, max_length=100, help_text="Such as cc by-sa, or cc0.")
    hides_tests = forms.BooleanField(
        label="Hide the tests",
        required=False,
        help_text="Otherwise a solver is shown the first test that they fail, with its answer.",
    )
    hides_explanations = forms.BooleanField(
        label="Turn explanations off",
        required=False,
        help_text="The smallest failing input, stepping through, and where the time goes.",
    )
    statement = Text(
        18,
        help_text="Markdown, with $math$. Samples go last, or where {{remainingsamples}} stands.",
    )
    hints = Text(4, help_text="Markdown. Put a line of --- between two hints.")
    editorial = Text(8, help_text="Markdown.")

    def clean_tags(self) -> str:
        tags = sorted({tag.strip().lower() for tag in self.cleaned_data["tags"].split(",")} - {""})
        if len(tags) > MOST_TAGS or any(len(tag) > 50 for tag in tags):
            raise forms.ValidationError(f"Give at most {MOST_TAGS} tags, of up to 50 characters.")
        return ", ".join(tags)


PLAIN_FIELDS = (
    "title",
    "memory_limit_mib",
    "rating",
    "hides_tests",
    "hides_explanations",
    "source",
    "author",
    "licence",
    "statement",
    "editorial",
)


def read(revision: Revision) -> Values:
    return {name: getattr(revision, name) for name in (*PLAIN_FIELDS, "time_limit_s")} | {
        "tags": ", ".join(tag.name for tag in revision.tags.all()),
        "hints": "\n---\n".join(revision.hints),
    }


def write(draft: Revision, values: Values) -> None:
    for name in PLAIN_FIELDS:
        setattr(draft, name, values[name])
    draft.time_limit_ms = round(values["time_limit_s"] * 1000)
    draft.hints = split_hints(values["hints"])
    draft.save()
    draft.tags.all().delete()
    Tag.objects.bulk_create(
        Tag(revision=draft, name=tag) for tag in values["tags"].split(", ") if tag
    )


def split_hints(text: str) -> list[str]:
    return [hint.strip() for hint in HINT_BREAK.split(text) if hint.strip()]


def statement(request: HttpRequest, problem: Problem) -> HttpResponse:
    form = edit(request, problem, StatementForm, read, write)
    if form is None:
        return back_to(request, problem, "statement", "Saved in the draft.")
    texts = {
        name: str(form[name].value() or "") for name in ("title", "statement", "hints", "editorial")
    }
    return show(request, problem, "statement", "statement", form=form, **rendered(problem, texts))


class TranslationForm(DraftForm):
    title = forms.CharField(max_length=200)
    statement = Text(24)


def translation(request: HttpRequest, problem: Problem, language: str) -> HttpResponse:
    """One that came with a package."""

    def read(revision: Revision) -> Values:
        for each in revision.translations:
            if each["language"] == language:
                return dict(each)
        raise Http404

    def write(draft: Revision, values: Values) -> None:
        texts = {name: values[name] for name in ("title", "statement")}
        draft.translations = [
            each | texts if each["language"] == language else each
            for each in draft.translations
            if each["language"] != language or "delete" not in request.POST
        ]
        draft.save()

    form = edit(request, problem, TranslationForm, read, write)
    if form is None:
        return back_to(request, problem, "statement", "Saved in the draft.")
    shown = rendered(problem, {name: str(form[name].value() or "") for name in form.fields})
    return show(request, problem, "statement", "translation", form=form, language=language, **shown)


@require_POST
def preview(request: HttpRequest, problem: Problem) -> HttpResponse:
    return render(request, "workbench/preview.html", rendered(problem, request.POST.dict()))


def rendered(problem: Problem, texts: Values) -> Values:
    revision = drafts.working_revision(problem)
    base = reverse("workbench:statement", args=[problem.slug])
    parts = [
        (texts.get("statement", ""), "statement"),
        (texts.get("editorial", ""), "solution"),
        *((hint, "statement") for hint in split_hints(texts.get("hints", ""))[:50]),
    ]
    page, editorial, *hints = statements.render_all(
        [(text[:MOST_TEXT_CHARACTERS], f"{base}pictures/{folder}/") for text, folder in parts],
        for_staff,
    )
    return {
        "title": texts.get("title", ""),
        "pieces": statements.with_samples(page, samples_of(revision)),
        "hints": hints,
        "editorial": editorial,
        "pictures": [
            (each.name, PurePath(each.name).name, each.digest)
            for each in revision.assets.order_by("name")
        ],
    }


@require_safe
def picture(request: HttpRequest, problem: Problem, folder: str, name: str) -> HttpResponseBase:
    return asset_response(drafts.working_revision(problem), f"{folder}/{name}")


@require_POST
def change_pictures(request: HttpRequest, problem: Problem) -> HttpResponse:
    """Answers with the list of pictures alone, so that unsaved text on the page stays."""
    error = ""
    if unwanted := request.POST.get("remove"):
        with changing(problem) as draft:
            for each in draft.assets.all():
                if f"{each.name}:{each.digest}" == unwanted:
                    each.delete()
    elif upload := request.FILES.get("picture"):
        folder = FOLDERS.get(request.POST.get("for", ""), "statement")
        error = add_picture(problem, folder, upload.name or "", upload.read(MOST_PICTURE_BYTES + 1))
    else:
        error = "Choose a picture first."
    if getattr(request, "htmx", False):
        context = rendered(problem, {}) | {"problem": problem, "picture_error": error}
        return render(request, "workbench/pictures.html", context)
    if error:
        messages.error(request, error)
    return back_to(request, problem, "statement")


def add_picture(problem: Problem, folder: str, file_name: str, content: bytes) -> str:
    name = safe_name(file_name)
    is_picture = content.startswith(PICTURE_SIGNS) or b"<svg" in content[:4096]
    if PurePath(name).suffix.lower() not in PICTURE_SUFFIXES or not is_picture:
        return f"{name} is not a PNG, JPEG, GIF, WebP or SVG picture."
    if len(content) > MOST_PICTURE_BYTES:
        return f"{name} is larger than {MOST_PICTURE_BYTES >> 20} MiB."
    digest = store.put_bytes(content)
    with changing(problem) as draft:
        if draft.assets.count() >= MOST_PICTURES:
            return f"A problem may have {MOST_PICTURES} pictures."
        kept, _ = draft.assets.get_or_create(name=f"{folder}/{name}", defaults={"digest": digest})
    return (
        "" if kept.digest == digest else f"There is another picture named {name}. Remove it first."
    )
