"""The review queue, bookmarks and private notes."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from judge.access.problems import may_see, problem_for
from judge.judging.queue.admission import lock
from judge.standings import reviews
from judge.web.common.requests import is_htmx, posted, signed_in_user
from judge.web.saving.repeats import repeatable
from judge.web.study.forms import NoteForm


@require_safe
@login_required
@never_cache
def review(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    every = reviews.reviews_of(user)
    notes = user.notes.select_related("problem__current").order_by("-pk")
    context = {
        "due": [each for each in every if each.is_due],
        "ahead": [each for each in every if not each.is_due],
        "dropped": reviews.listed(user.progress.filter(is_dropped=True)),
        "bookmarks": reviews.listed(user.progress.filter(is_bookmarked=True)).order_by("-pk"),
        "notes": [each for each in notes if may_see(user, each.problem)],
    }
    return render(request, "study/review.html", context)


@repeatable
@require_POST
@login_required
def drop_review(request: HttpRequest, slug: str) -> HttpResponse:
    user = signed_in_user(request)
    own = user.progress.filter(problem=problem_for(user, slug))
    own.update(is_dropped=request.POST.get("drop") == "yes")
    return redirect("review")


@repeatable
@require_POST
@login_required
def bookmark(request: HttpRequest, slug: str) -> HttpResponse:
    user = signed_in_user(request)
    problem, wanted = problem_for(user, slug), {"is_bookmarked": request.POST.get("mark") == "yes"}
    user.progress.update_or_create(defaults=wanted, problem=problem)
    if is_htmx(request):
        return render(request, "study/bookmark.html", wanted | {"problem": problem})
    return redirect(problem)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def note(request: HttpRequest, slug: str) -> HttpResponse:
    user = signed_in_user(request)
    problem, is_saved = problem_for(user, slug), False
    stored = user.notes.filter(problem=problem).values_list("text", flat=True)
    form = NoteForm(initial={"text": stored.first() or ""})
    if request.method == "POST":
        with transaction.atomic():
            lock(user)
            form = NoteForm(posted(request), initial={"text": stored.first() or ""})
            if is_saved := form.is_valid():
                saved = {"text": form.cleaned_data["text"]}
                user.notes.filter(problem=problem).delete()
                if saved["text"]:
                    user.notes.create(problem=problem, **saved)
                form = NoteForm(initial=saved)
    context = {"problem": problem, "form": form, "is_saved": is_saved}
    if is_htmx(request):
        return render(request, "study/note_form.html", context | {"is_in_dialog": True})
    if is_saved:
        messages.success(request, "Your note is saved.")
        return redirect("note", slug)
    return render(request, "study/note.html", context)
