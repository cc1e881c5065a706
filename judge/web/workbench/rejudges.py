from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache

from grader.verdicts import Verdict
from judge.access.classes import taught_by
from judge.access.people import people_for
from judge.access.problems import editable_by
from judge.accounts.models import User
from judge.contests.models import Assignment, Contest
from judge.judging import rejudges as rejudging
from judge.standings import gradebook
from judge.submissions.models import Rejudge, Submission, sent_to
from judge.web.common.requests import page_of, signed_in_user
from judge.web.saving.confirmation import offer_undo
from problems.models import Problem


class RejudgeForm(forms.Form):
    problem = forms.ModelChoiceField(
        Problem.objects.none(), to_field_name="slug", required=False, empty_label="All of yours"
    )
    within = forms.ChoiceField(label="Sent to", required=False)
    user = forms.CharField(
        label="Username", required=False, help_text="Leave it empty for everyone."
    )
    verdict = forms.ChoiceField(
        required=False, choices=[("", "Any"), *((each, each.label) for each in Verdict)]
    )

    def __init__(self, author: User, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.people = people_for(author)
        self.reach = rejudging.within_reach(author)
        contests = Contest.objects.filter(**{} if author.is_admin else {"organiser": author})
        assignments = Assignment.objects.filter(classroom__in=taught_by(author))
        self.events: dict[str, Contest | Assignment] = {
            **{f"contest-{each.pk}": each for each in contests.order_by("-pk")},
            **{f"assignment-{each.pk}": each for each in assignments.order_by("-pk")},
        }
        problems = Problem.objects.filter(
            Q(pk__in=editable_by(author))
            | Q(pk__in=contests.values("entries__problem"))
            | Q(pk__in=assignments.values("exercises__problem"))
        )
        self.fields["problem"].queryset = problems.exclude(current=None).order_by("slug")  # type: ignore[attr-defined]
        self.fields["within"].choices = [  # type: ignore[attr-defined]
            ("", "Anything of yours"),
            *((key, name_of(each)) for key, each in self.events.items()),
        ]

    def clean_user(self) -> User | None:
        name = self.cleaned_data["user"]
        found = (self.people & User.objects.named(name)).first()
        if name and not found:
            raise forms.ValidationError("There is no such user, or their account is private.")
        return found

    def submissions(self) -> QuerySet[Submission]:
        lookups = {"problem": "problem", "user": "user", "verdict": "current__verdict"}
        chosen = {lookups[name]: value for name in lookups if (value := self.cleaned_data[name])}
        if event := self.events.get(self.cleaned_data["within"]):
            sent = sent_to(event) if isinstance(event, Contest) else gradebook.sent_for(event)
            chosen["pk__in"] = sent.values("pk")
        return self.reach.filter(**chosen)

    def description(self) -> str:
        words = {
            "verdict": "{} submissions",
            "problem": "to {}",
            "within": "in {}",
            "user": "by {}",
        }
        values = self.cleaned_data | {"verdict": self.cleaned_data["verdict"] or "All"}
        values["within"] = self.events.get(values["within"])
        return " ".join(text.format(values[name]) for name, text in words.items() if values[name])


def name_of(event: Contest | Assignment) -> str:
    return str(event) if isinstance(event, Contest) else f"{event} ({event.classroom})"


def for_staff(request: HttpRequest) -> User:
    user = signed_in_user(request)
    if not (user.may_author or user.may_host):
        raise PermissionDenied("Rejudges are started by authors and teachers.")
    return user


@never_cache
@login_required
def rejudges(request: HttpRequest) -> HttpResponse:
    user = for_staff(request)
    form = RejudgeForm(
        user, request.POST if request.method == "POST" else None, initial=request.GET.dict()
    )
    if form.is_valid():
        try:
            return redirect(rejudging.start(user, form.submissions(), form.description()))
        except rejudging.RejudgeRefused as refusal:
            form.add_error(None, str(refusal))
    own = Rejudge.objects.all() if user.is_admin else Rejudge.objects.filter(created_by=user)
    context = {
        "form": form,
        "page": page_of(request, own.select_related("created_by").order_by("-pk")),
    }
    return render(request, "workbench/rejudges.html", context, status=422 if form.errors else 200)


@never_cache
@login_required
def rejudge(request: HttpRequest, rejudge_id: int) -> HttpResponse:
    user, found = for_staff(request), get_object_or_404(Rejudge, pk=rejudge_id)
    rejudging.check_owner(user, found)
    if request.method == "POST":
        try:
            if "discard" in request.POST:
                rejudging.discard(found)
                return redirect("workbench:rejudges")
            offer_undo(request, rejudging.apply(user, found))
        except rejudging.RejudgeRefused as refusal:
            messages.error(request, str(refusal))
        return redirect(found)
    changes = rejudging.changes(found).select_related("submission__user", "submission__problem")
    total = found.judgings.count()
    context = {
        "rejudge": found,
        "total": total,
        "done": total - rejudging.unfinished(found).count(),
        "failed": found.judgings.filter(verdict=Verdict.JE).count(),
        "outdated": 0 if found.applied_at else rejudging.outdated(found).count(),
        "page": page_of(request, changes),
    }
    return render(request, "workbench/rejudge.html", context)
