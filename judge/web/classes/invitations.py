"""Invitations to a class: the student's answer, and what the teacher can do meanwhile."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from judge.access.classes import attended_by, class_for
from judge.changes.questions import Question
from judge.classes.models import Rank
from judge.classes.rosters import enrolments, invitations, slips
from judge.classes.rosters.models import ClassInvitation
from judge.web.classes.links import slips_page
from judge.web.classes.selections import ticked
from judge.web.classes.views import record
from judge.web.common.requests import signed_in_user
from judge.web.saving.confirmation import confirm

CLOSED = "That invitation is no longer open."


@require_POST
@login_required
def answer(request: HttpRequest) -> HttpResponse:
    """Accepts or declines the user's invitation to a class.

    The form names the class, not the invitation, so a second click still leads to the class.
    """
    user, accepted = signed_in_user(request), ticked(request, "accept")
    own = invitations.open_for(user)
    if declined := own.filter(classroom__in=ticked(request, "decline")).first():
        invitations.decline(declined.classroom, user.pk)
        messages.success(request, "You have declined. The class's link still lets you join.")
        return redirect("classes:list")
    try:
        for each in own.filter(classroom__in=accepted):
            enrolments.join(user, each.classroom)
    except ValidationError as error:
        messages.error(request, error.messages[0])
        return redirect("classes:list")
    if classroom := attended_by(user).filter(pk__in=accepted).first():
        return redirect(classroom)
    messages.error(request, CLOSED)
    return redirect("classes:list")


@require_POST
@login_required
def change(request: HttpRequest, class_id: int) -> HttpResponse:
    classroom = class_for(signed_in_user(request), class_id, Rank.TEACHER)
    try:
        with transaction.atomic():
            enrolments.lock(classroom)
            for button, action in (("withdraw", withdraw), ("new", replace_with_account)):
                if found := classroom.invitations.filter(pk__in=ticked(request, button)).first():
                    return action(request, found)
        messages.error(request, CLOSED)
    except ValidationError as error:
        messages.error(request, error.messages[0])
    return redirect("classes:students", class_id)


def withdraw(request: HttpRequest, invitation: ClassInvitation) -> HttpResponse:
    classroom = invitation.classroom
    effect = "They can no longer accept it. A roster with them on it invites them again."
    confirm(request, Question(f"Withdraw the invitation of {invitation}?", [effect], "Withdraw it"))
    journal = invitations.close(classroom, invitation.user_id)
    link = reverse("classes:students", args=[classroom.pk])
    record(request, classroom, journal, f"The invitation of {invitation} is withdrawn.", link)
    return redirect(link)


def replace_with_account(request: HttpRequest, invitation: ClassInvitation) -> HttpResponse:
    classroom = invitation.classroom
    effect = "The invitation is withdrawn, so the account that exists stays outside the class."
    confirm(request, Question(f"Make a new account for {invitation}?", [effect], "Make it"))
    made, journal = enrolments.replace_with_account(invitation)
    link = reverse("classes:students", args=[classroom.pk])
    record(request, classroom, journal, f"{invitation} is in {classroom} with a new account.", link)
    return slips_page(classroom, slips.issue(classroom, [made.pk]).ids)
