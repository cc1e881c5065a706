"""A page prints another person's name only through `name_of`."""

from django import template

from judge.accounts.models import User
from judge.contests.models import Contest
from judge.submissions.models import Rejudge
from judge.web.people.views import names_for

register = template.Library()


@register.simple_tag(takes_context=True)
def name_of(context: template.RequestContext, person: User, contest: Contest | None = None) -> str:
    """With a `contest`, a hidden person gets the label that they have on its scoreboard."""
    return names_for(context.request).of(person, contest.pk if contest else None)


@register.simple_tag(takes_context=True)
def title_of(context: template.RequestContext, rejudge: Rejudge) -> str:
    """A rejudge's description, whose last word may name someone who has since become hidden."""
    start, by, name = rejudge.description.rpartition(" by ")
    person = User.objects.named(name).first() if by else None
    return f"{start} by {name_of(context, person)}" if person else rejudge.description
