"""The form that chooses which submissions to rejudge."""

from typing import Any

from django import forms
from django.db.models import Q, QuerySet

from grader.verdicts import Verdict
from judge.access.classes import taught_by
from judge.access.people import people_for
from judge.access.problems import editable_by
from judge.accounts.models import User
from judge.classes.models import Assignment
from judge.contests.models import Contest
from judge.judging import rejudges as rejudging
from judge.marking import gradebook
from judge.submissions.models import Submission, sent_to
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
