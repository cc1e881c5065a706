"""Asks before something is removed, replaced or exposed, and offers to undo it afterwards."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from judge.changes.models import Change
from judge.changes.questions import Ask, Question
from judge.web.saving.sent import CONFIRMED, fields_of, way_back


class Unconfirmed(Exception):
    """Raised to stop a request until the user has said yes to the question."""

    def __init__(self, question: Question) -> None:
        self.question = question


def confirm(request: HttpRequest, question: Question) -> None:
    """Raises Unconfirmed unless the request carries a yes to this very question."""
    if request.POST.get(CONFIRMED) != question.stamp:
        raise Unconfirmed(question)


def asker(request: HttpRequest) -> Ask:
    return lambda question: confirm(request, question)


def offer_undo(request: HttpRequest, change: Change) -> None:
    """Shows the change's summary as a message with an Undo button."""
    messages.success(request, change.summary, extra_tags=str(change.pk))


class Confirmations(MiddlewareMixin):
    """Turns Unconfirmed into a page that asks the question, and resends the form with a yes."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Unconfirmed):
            return None
        context = {
            "question": exception.question,
            "fields": [each for each in fields_of(request) if each[0] != CONFIRMED],
            "is_repeated": CONFIRMED in request.POST,
            "way_back": way_back(request),
        }
        return render(request, "saving/confirm.html", context)
