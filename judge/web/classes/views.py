"""Making a class, joining one, and its first page."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from judge.access.classes import attended_by, class_for, staffed_by
from judge.access.contests import check_hosting
from judge.changes.journal import Journal
from judge.changes.questions import Question, counted
from judge.classes.models import Classroom, Rank
from judge.classes.rosters import enrolments
from judge.contests.models.classes import new_join_code
from judge.hosting.class_changes import CLASS, changing_class
from judge.marking import gradebook
from judge.web.classes.forms import NameForm, TitleForm
from judge.web.classes.viewpoint import student_viewing
from judge.web.common.forms import form_page
from judge.web.common.requests import posted, signed_in_user
from judge.web.saving.confirmation import confirm, offer_undo


@require_safe
@login_required
@never_cache
def class_list(request: HttpRequest) -> HttpResponse:
    return list_page(request, TitleForm(is_new=True))


def list_page(request: HttpRequest, form: TitleForm) -> HttpResponse:
    user = signed_in_user(request)
    ids = [
        *staffed_by(user).values_list("pk", flat=True),
        *attended_by(user).values_list("pk", flat=True),
    ]
    classes = Classroom.objects.filter(pk__in=ids).select_related("teacher").order_by("-pk")
    current, archived = classes.filter(archived_at=None), classes.exclude(archived_at=None)
    return form_page(request, "classes/list.html", form, classes=current, archived=archived)


@require_POST
@login_required
def create(request: HttpRequest) -> HttpResponse:
    user, form = signed_in_user(request), TitleForm(request.POST, is_new=True)
    check_hosting(user)
    if not form.is_valid():
        return list_page(request, form)
    made = Classroom.objects.create(title=form.cleaned_data["title"], teacher=user)
    return redirect("classes:students", made.pk)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def join(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
    classroom = enrolments.class_with_code(request.GET.get("code", ""))
    if classroom is None:
        messages.error(request, "No class has that code. Ask your teacher for the current link.")
        return redirect("classes:list")
    if enrolments.is_in(classroom, user):
        return redirect(classroom)
    form = NameForm(posted(request))
    if form.is_valid():
        try:
            enrolments.join(user, classroom, form.cleaned_data["name"])
            return redirect(classroom)
        except forms.ValidationError as error:
            form.add_error(None, error)
    return form_page(request, "classes/join.html", form, classroom=classroom)


@require_safe
@login_required
@never_cache
def overview(request: HttpRequest, class_id: int) -> HttpResponse:
    user = signed_in_user(request)
    classroom = class_for(user, class_id, Rank.STUDENT)
    student, is_preview = student_viewing(request, classroom)
    context = {
        "classroom": classroom,
        "student": student,
        "is_preview": is_preview,
        "tab": "assignments",
        "assignments": [
            (each, student and gradebook.sheets_of(each, [student])[0])
            for each in classroom.assignments.all()
            if not student or each.has_opened
        ],
    }
    return render(request, "classes/class.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def change(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = class_for(signed_in_user(request), class_id, Rank.TEACHER)
    if "link" in request.POST:
        return change_link(request, classroom)
    if "delete" in request.POST:
        return delete(request, class_for(signed_in_user(request), class_id, Rank.OWNER))
    with transaction.atomic():
        own = Classroom.objects.select_for_update(no_key=True).filter(pk=class_id)
        form = TitleForm(posted(request), initial={"title": own.get().title})
        if form.is_valid():
            own.update(title=form.cleaned_data["title"])
            return redirect(classroom)
    return form_page(request, "classes/settings.html", form, classroom=classroom, tab="settings")


@transaction.atomic
def change_link(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    is_wanted, journal = request.POST["link"] == "new", Journal()
    if old := classroom.join_code:
        effects = [f"The code {old} and its link will stop working. Those who have joined stay."]
        action = "Replace the link" if is_wanted else "Turn the link off"
        confirm(request, Question(f"{action}?", effects, action))
    code = new_join_code() if is_wanted else ""
    journal.update(Classroom.objects.filter(pk=classroom.pk), join_code=code)
    link = reverse("classes:students", args=[classroom.pk])
    summary = f"{classroom} has {'a new' if is_wanted else 'no'} link to join."
    record(request, classroom, journal, summary, link)
    return redirect(link)


def delete(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    with changing_class(classroom.pk):
        students = counted(classroom.enrolments.count(), "student")
        effects = [
            f"Its {counted(classroom.assignments.count(), 'assignment')} and all marks go with it.",
            f"{students} will be out of it, and will be told. Accounts and submissions are kept."
            if classroom.enrolments.exists()
            else "It has no students.",
        ]
        confirm(request, Question(f"Delete {classroom}?", effects, "Delete the class"))
        journal = Journal()
        journal.delete(Classroom.objects.filter(pk=classroom.pk))
        record(
            request, classroom, journal, f"{classroom} is deleted.", classroom.get_absolute_url()
        )
    return redirect("classes:list")


def record(
    request: HttpRequest, classroom: Classroom, journal: Journal, summary: str, link: str
) -> None:
    user = signed_in_user(request)
    offer_undo(request, CLASS.record(user, classroom.pk, journal, summary, link))
