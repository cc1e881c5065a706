"""What follows a genuine launch: finding the person's account, then their class, then the page."""

from datetime import timedelta
from typing import cast
from urllib.parse import urlsplit

from allauth.account.utils import perform_login
from csp.decorators import csp_replace
from django.contrib.auth import logout
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from judge.access.classes import rank_in, taught_by
from judge.accounts.models import User
from judge.accounts.tokens import digest_of
from judge.classes.models import Assignment, Classroom, Rank
from judge.classes.rosters.usernames import Usernames
from judge.judging.jobs import lms
from judge.lms import courses, scores
from judge.lms.claims import Claims
from judge.lms.models import Column, Course, Launch
from judge.web.common.requests import as_number, viewer
from judge.web.lms.protocol import COOKIE, COOKIE_LIFE_S, keeps_opener, launch_url, refused
from judge.web.saving.repeats import repeatable


@repeatable
@require_http_methods(["GET", "HEAD", "POST"])
@keeps_opener
def arrive(request: HttpRequest, launch_id: int) -> HttpResponse:
    launch = Launch.objects.filter(
        pk=launch_id,
        digest=digest_of(request.COOKIES.get(COOKIE, "")),
        created_at__gt=timezone.now() - timedelta(seconds=COOKIE_LIFE_S),
        platform__is_active=True,
    ).first()
    if launch is None:
        return refused(request, "It has expired, or was begun in another browser.")
    claims = Claims.model_validate(launch.claims)
    try:
        identity = launch.platform.identities.filter(subject=claims.sub).first()
        if identity is None:
            return choose_account(request, launch, claims)
        if identity.user != request.user:
            return sign_in(request, launch, identity.user)
        Launch.objects.filter(pk=launch.pk).update(has_signed_in=True)
        return go_on(request, launch, claims, identity.user)
    except ValidationError as error:
        return refused(request, error.messages[0])
    except IntegrityError:
        # A second click has done it first.
        return redirect(request.path)


def choose_account(request: HttpRequest, launch: Launch, claims: Claims) -> HttpResponse:
    """An account that exists is linked only by someone who is signed in to it, and says so."""
    platform, user, choice = launch.platform, viewer(request), request.POST.get("account")
    may_link = user and not platform.identities.filter(user=user).exists()
    if choice == "other":
        logout(request)
        return redirect_to_login(request.path)
    with transaction.atomic():
        if choice == "new":
            user = courses.make_account(platform, claims.sub, claims, Usernames([]))
        elif user and may_link and choice == str(user.pk):
            platform.identities.create(subject=claims.sub, user=user)
        else:
            context = {"platform": platform, "claims": claims, "may_link": may_link}
            return render(request, "lms/account.html", context)
    return sign_in(request, launch, user) if choice == "new" else redirect(request.path)


def sign_in(request: HttpRequest, launch: Launch, user: User) -> HttpResponse:
    if not user.is_active:
        raise ValidationError("Your account here is deactivated. Ask an admin.")
    # An LMS's own admins can act as anyone in it, which must not make them admins here.
    if user.is_admin:
        logout(request)
        return redirect_to_login(request.path)
    if not Launch.objects.filter(pk=launch.pk, has_signed_in=False).update(has_signed_in=True):
        raise ValidationError("It has been used already.")
    logout(request)
    reply: HttpResponse = perform_login(request, user, redirect_url=f"{request.path}?signed-in")
    return reply


def go_on(request: HttpRequest, launch: Launch, claims: Claims, user: User) -> HttpResponse:
    platform = launch.platform
    if claims.is_instructor and platform.makes_teachers and not user.may_host:
        user.is_teacher = True
        user.save(update_fields=["is_teacher"])
    if (course := courses.course_of(platform, claims)) is None:
        return choose_class(request, launch, claims, user)
    classroom = course.classroom
    if claims.is_learner:
        number = claims.records.person_sourcedid if claims.records else ""
        courses.enrol(classroom, user, claims, number)
    if (rank := rank_in(user, classroom)) is None:
        raise ValidationError(f"Ask the teacher of {classroom} to add you, {user}, to its staff.")
    if claims.deep_linking:
        if rank < Rank.TEACHER:
            raise ValidationError(f"Only the teachers of {classroom} can link to its assignments.")
        return choose_assignment(request, course, claims)
    number_given = as_number(str((claims.custom or {}).get("assignment", "")))
    if (assignment := classroom.assignments.filter(pk=number_given or 0).first()) is None:
        return redirect(classroom)
    if claims.grades and (url := claims.grades.lineitem):
        note_column(course, assignment, url)
    return redirect(assignment if assignment.has_opened or rank.is_staff else classroom)


@transaction.atomic
def note_column(course: Course, assignment: Assignment, url: str) -> None:
    """A link's own column replaces one that is unknown, or that marks fail to reach."""
    column, _ = Column.objects.get_or_create(assignment=assignment, defaults={"course": course})
    if column.url != url and (column.error or not column.url):
        Column.objects.filter(pk=column.pk).update(url=url)
        column.deliveries.all().delete()
    lms.request(assignment)


def choose_class(request: HttpRequest, launch: Launch, claims: Claims, user: User) -> HttpResponse:
    if not claims.is_instructor:
        raise ValidationError(
            "This course has no class here yet. Its teacher has to open it first."
        )
    if not user.may_host:
        raise ValidationError(f"Ask an admin of this site to make you, {user}, a teacher.")
    free = taught_by(user).filter(course=None, archived_at=None).order_by("-pk")
    choice, title = request.POST.get("class", ""), courses.title_of(claims)
    with transaction.atomic():
        if choice == "new":
            classroom = Classroom.objects.create(title=title, teacher=user, join_code="")
        elif found := free.filter(pk=as_number(choice) or 0).first():
            classroom = found
        else:
            return render(request, "lms/class.html", {"title": title, "classes": free})
        courses.connect(launch.platform, claims, classroom)
    return redirect(request.path)


def choose_assignment(request: HttpRequest, course: Course, claims: Claims) -> HttpResponse:
    assert claims.deep_linking
    every, context = course.classroom.assignments.all(), {"course": course}
    chosen = every.filter(pk=as_number(request.POST.get("assignment", "")) or 0).first()
    if chosen is None:
        return render(request, "lms/assignment.html", context | {"assignments": every})
    with transaction.atomic():
        # A link that is added again comes with a column of its own, which has no marks yet.
        Column.objects.filter(assignment=chosen).delete()
        course.columns.create(assignment=chosen)
    address = claims.deep_linking.deep_link_return_url
    answer = scores.link_to(chosen, course.platform, claims, launch_url(request))
    parts = urlsplit(address)

    # Browsers hold a form's redirects to the policy too, and an LMS may lead to other hosts.
    @csp_replace({"form-action": ["https:", f"{parts.scheme}://{parts.netloc}"]})
    def page(request: HttpRequest) -> HttpResponse:
        return render(request, "lms/answer.html", context | {"address": address, "answer": answer})

    return cast(HttpResponse, page(request))
