"""The workbench's statement tab, with its preview and the statement's translations."""

import re

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_POST

from judge.changes.questions import Question
from judge.web.saving.confirmation import confirm
from judge.web.workbench.edits import IN_THE_DRAFT, back_to, changing, edit, show
from judge.web.workbench.forms.base import MAX_TEXT_CHARACTERS, Values
from judge.web.workbench.forms.statement import StatementForm, TranslationForm
from judge.web.workbench.pictures import pictures_of
from problems import statements
from problems.bounded.runner import for_staff
from problems.definition import STORED_FIELDS
from problems.models import Problem, Revision, Tag
from problems.storage import drafts
from problems.storage.samples import samples_of

HINT_BREAK = re.compile(r"^---+[ \t]*$", re.MULTILINE)
LANGUAGE = re.compile(r"[\w-]{1,20}")


# The fields that are copied between the form and a revision with no conversion.
PLAIN_FIELDS = StatementForm.base_fields.keys() & STORED_FIELDS.keys() - {"hints"}


def read(revision: Revision) -> Values:
    return {name: getattr(revision, name) for name in (*PLAIN_FIELDS, "time_limit_s")} | {
        "tags": ", ".join(tag.name for tag in revision.tags.all()),
        "hints": "\n---\n".join(revision.hints),
    }


def write(draft: Revision, values: Values) -> None:
    for name in PLAIN_FIELDS:
        setattr(draft, name, values[name])
    draft.time_limit_ms = round(values["time_limit_s"] * 1000)
    # Only if they were edited: a package's hint may hold a line of ---, which would split it.
    if split_hints(values["hints"]) != split_hints(read(draft)["hints"]):
        draft.hints = split_hints(values["hints"])
    draft.save()
    draft.tags.all().delete()
    Tag.objects.bulk_create(
        Tag(revision=draft, name=tag) for tag in values["tags"].split(", ") if tag
    )


def split_hints(text: str) -> list[str]:
    return [hint.strip() for hint in HINT_BREAK.split(text) if hint.strip()]


def statement(request: HttpRequest, problem: Problem) -> HttpResponse:
    form = edit(request, problem, StatementForm, read, write, "statement", "The statement is")
    if form is None:
        return back_to(request, problem, "statement")
    texts = {
        name: str(form[name].value() or "") for name in ("title", "statement", "hints", "editorial")
    }
    return show(request, problem, "statement", "statement", form=form, **rendered(problem, texts))


def translation(request: HttpRequest, problem: Problem, language: str) -> HttpResponse:
    """Edits or deletes a translation of the statement. Translations come from packages."""

    def read(revision: Revision) -> Values:
        for each in revision.translations:
            if each["language"] == language:
                return dict(each)
        if request.method != "POST":
            raise Http404
        return {}

    def write(draft: Revision, values: Values) -> None:
        texts = {name: values[name] for name in ("title", "statement")}
        known = {each["language"]: each for each in draft.translations}
        known[language] = {"language": language} | texts
        draft.translations = list(known.values())
        draft.save()

    if not LANGUAGE.fullmatch(language):
        raise Http404
    if "delete" in request.POST:
        return delete_translation(request, problem, language)
    what = f"The translation ({language}) is"
    form = edit(request, problem, TranslationForm, read, write, "statement", what)
    if form is None:
        return back_to(request, problem, "statement")
    shown = rendered(problem, {name: str(form[name].value() or "") for name in form.fields})
    return show(request, problem, "statement", "translation", form=form, language=language, **shown)


def delete_translation(request: HttpRequest, problem: Problem, language: str) -> HttpResponse:
    summary = f"The translation ({language}) is deleted."
    with changing(request, problem, "statement", summary) as action:
        draft = action.revision
        for each in draft.translations:
            if each["language"] == language:
                effect = f"Its readers will get the statement in {draft.language} instead."
                title = f"Delete the translation “{each['title']}” ({language})?"
                confirm(request, Question(title, [effect, IN_THE_DRAFT], "Delete the translation"))
        draft.translations = [each for each in draft.translations if each["language"] != language]
        draft.save()
    return back_to(request, problem, "statement")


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
        [(text[:MAX_TEXT_CHARACTERS], f"{base}pictures/{folder}/") for text, folder in parts],
        for_staff,
    )
    return {
        "title": texts.get("title", ""),
        "pieces": statements.with_samples(page, samples_of(revision)),
        "hints": hints,
        "editorial": editorial,
        "pictures": pictures_of(revision),
    }
