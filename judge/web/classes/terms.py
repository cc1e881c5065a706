"""The end of a term: copying a class for the next, and archiving it."""

from datetime import timedelta

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from judge.access.classes import class_for
from judge.classes.models import Classroom, Rank
from judge.hosting import terms
from judge.infra import clock
from judge.web.classes.views import record
from judge.web.common.forms import form_page
from judge.web.common.requests import posted, signed_in_user
from judge.web.saving.confirmation import asker
from judge.web.saving.forms import EditForm

# Whole weeks, so that each assignment keeps its weekday.
HALF_A_YEAR = timedelta(weeks=26)


class CopyForm(EditForm):
    title = forms.CharField(label="Name of the new class", max_length=200)
    first_day = forms.DateField(
        label="Its first assignment opens on",
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        help_text="All other dates move by as many days, and keep their time of day.",
    )
    keeps_staff = forms.BooleanField(label="With the same staff", required=False)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def next_term(request: HttpRequest, class_id: int) -> HttpResponse:
    user = signed_in_user(request)
    classroom = class_for(user, class_id, Rank.TEACHER)
    if "archive" in request.POST:
        return archive(request, classroom)
    today = clock.now().date()
    suggested = (terms.first_day_of(classroom) or today) + HALF_A_YEAR
    while suggested < today:
        suggested += HALF_A_YEAR
    form = CopyForm(posted(request), initial={"first_day": suggested}, is_new=True)
    if form.is_valid():
        with form.saving():
            wanted = {
                name: form.cleaned_data[name] for name in ("title", "first_day", "keeps_staff")
            }
            made = terms.copy_class(user, classroom, **wanted)
            messages.success(request, "This is the copy. Check its dates, then add its students.")
            return redirect(made)
    return form_page(request, "classes/next_term.html", form, classroom=classroom, tab="next_term")


def archive(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    is_archived = request.POST["archive"] == "yes"
    try:
        with transaction.atomic():
            if (journal := terms.set_archived(classroom, is_archived, asker(request))).steps:
                summary = (
                    f"{classroom} is {'archived' if is_archived else 'back from the archive'}."
                )
                record(request, classroom, journal, summary, request.path)
    except forms.ValidationError as error:
        messages.error(request, error.messages[0])
    return redirect(request.path)
