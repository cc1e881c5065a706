from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from grader.verdicts import Verdict
from judge.accounts.models import User
from judge.contests.access.people import people_for
from judge.contests.access.problems import editable_by
from judge.judging import rejudging
from judge.submissions.models import Rejudge, Submission
from judge.web.views.requests import page_of, signed_in_user
from problems.models import Problem


class RejudgeForm(forms.Form):
    problem = forms.ModelChoiceField(
        Problem.objects.none(), to_field_name="slug", required=False, empty_label="All of yours"
    )
    user = forms.CharField(
        label="Username", required=False, help_text="Leave it empty for everyone."
    )
    verdict = forms.ChoiceField(
        required=False, choices=[("", "Any"), *((each, each.label) for each in Verdict)]
    )

    def __init__(self, author: User, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.people = people_for(author)
        self.problems = editable_by(author).exclude(current=None).order_by("slug")
        self.fields["problem"].queryset = self.problems  # type: ignore[attr-defined]

    def clean_user(self) -> User | None:
        name = self.cleaned_data["user"]
        found = (self.people & User.objects.named(name)).first()
        if name and not found:
            raise forms.ValidationError("There is no such user, or their account is private.")
        return found

    def submissions(self) -> QuerySet[Submission]:
        lookups = {"problem": "problem", "user": "user", "verdict": "current__verdict"}
        chosen = {lookups[name]: value for name, value in self.cleaned_data.items() if value}
        return Submission.objects.filter(problem__in=self.problems, **chosen)

    def description(self) -> str:
        words = {"verdict": "{} submissions", "problem": "to {}", "user": "by {}"}
        values = self.cleaned_data | {"verdict": self.cleaned_data["verdict"] or "All"}
        return " ".join(text.format(values[name]) for name, text in words.items() if values[name])


def rejudges(request: HttpRequest) -> HttpResponse:
    user = signed_in_user(request)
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


def rejudge(request: HttpRequest, rejudge_id: int) -> HttpResponse:
    user, found = signed_in_user(request), get_object_or_404(Rejudge, pk=rejudge_id)
    beyond_reach = found.judgings.exclude(submission__problem__in=editable_by(user))
    if not user.is_admin and (found.created_by != user or beyond_reach.exists()):
        raise PermissionDenied("This rejudge is someone else's.")
    if request.method == "POST":
        try:
            if "discard" in request.POST:
                rejudging.discard(found)
                return redirect("workbench:rejudges")
            rejudging.apply(found)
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
        "page": page_of(request, changes),
    }
    return render(request, "workbench/rejudge.html", context)
