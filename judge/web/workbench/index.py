"""The workbench's first page: an author's problems, and making a new one."""

from django.db import IntegrityError, transaction
from django.db.models import Exists, F, OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify

from grader.kinds import PROGRAM
from judge.judging.authoring import problem_changes
from judge.web.common.requests import page_of, signed_in_user
from judge.web.workbench.forms.statement import NewProblemForm
from problems.models import Revision
from problems.storage import drafts


def index(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    form = NewProblemForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        title = form.cleaned_data["title"]
        slug = slugify(form.cleaned_data["slug"] or title)[:100]
        try:
            if slug and not drafts.is_reserved(slug):
                with transaction.atomic():
                    kind_key = form.cleaned_data["kind"] or PROGRAM.key
                    problem_changes.entrust(drafts.create_problem(slug, title, kind_key), user)
                return redirect("workbench:statement", slug)
        except IntegrityError:
            pass
        form.add_error(
            "slug", f"The address {slug} is taken." if slug else "Give an address in Latin letters."
        )
    own = Revision.objects.filter(problem=OuterRef("pk"))
    is_archive = "archived" in request.GET
    problems = (
        user.problems_to_edit()
        .filter(is_archived=is_archive)
        .select_related("current")
        .annotate(
            title=Subquery(own.order_by(F("number").desc(nulls_first=True)).values("title")[:1]),
            has_draft=Exists(own.filter(published_at=None)),
        )
    )
    context = {
        "form": form,
        "page": page_of(request, problems.order_by("-pk")),
        "is_archive": is_archive,
        "archived": user.problems_to_edit().filter(is_archived=True).count(),
    }
    return render(request, "workbench/index.html", context, status=422 if form.errors else 200)
