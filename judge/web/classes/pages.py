"""Making a class, joining one, and its first page."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from judge.contests.access.classes import attended_by, class_for, taught_by, teaches
from judge.contests.access.contests import check_hosting
from judge.contests.models import Classroom
from judge.contests.models.classes import new_join_code
from judge.rosters import enrolments
from judge.standings import gradebook
from judge.web.views.planning import form_page
from judge.web.views.requests import posted, signed_in_user


class TitleForm(forms.Form):
    title = forms.CharField(label="Name of the class", max_length=200)


class NameForm(forms.Form):
    name = forms.CharField(label="Your name, as your teacher knows it", max_length=200)


@require_safe
@login_required
@never_cache
def class_list(request: HttpRequest) -> HttpResponse:
    return list_page(request, TitleForm())


def list_page(request: HttpRequest, form: TitleForm) -> HttpResponse:
    user = signed_in_user(request)
    ids = [
        *taught_by(user).values_list("pk", flat=True),
        *attended_by(user).values_list("pk", flat=True),
    ]
    classes = Classroom.objects.filter(pk__in=ids).select_related("teacher").order_by("-pk")
    return form_page(request, "classes/list.html", form, classes=classes)


@require_POST
@login_required
def create(request: HttpRequest) -> HttpResponse:
    user, form = signed_in_user(request), TitleForm(request.POST)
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
    if classroom.teacher_id == user.pk or classroom.enrolments.filter(user=user).exists():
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
    classroom = class_for(user, class_id, as_teacher=False)
    is_teacher = teaches(user, classroom)
    own = [] if is_teacher else [classroom.enrolments.get(user=user)]
    context = {
        "classroom": classroom,
        "is_teacher": is_teacher,
        "tab": "assignments",
        "assignments": [
            (each, own and gradebook.sheets_of(each, own)[0])
            for each in classroom.assignments.all()
            if is_teacher or each.has_opened
        ],
    }
    return render(request, "classes/class.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def change(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = class_for(signed_in_user(request), class_id, as_teacher=True)
    if "link" in request.POST:
        classroom.join_code = new_join_code() if request.POST["link"] == "new" else ""
        classroom.save(update_fields=["join_code"])
        return redirect("classes:students", class_id)
    if "delete" in request.POST:
        classroom.delete()
        messages.success(request, f"{classroom} is deleted. Its students keep their accounts.")
        return redirect("classes:list")
    form = TitleForm(posted(request), initial={"title": classroom.title})
    if form.is_valid():
        classroom.title = form.cleaned_data["title"]
        classroom.save(update_fields=["title"])
        return redirect(classroom)
    return form_page(
        request, "classes/settings.html", form, classroom=classroom, is_teacher=True, tab="settings"
    )
