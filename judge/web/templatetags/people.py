"""Template tags that print a person's name, or a label if the viewer may not see the name."""

from django import template

from judge.accounts.models import User
from judge.contests.models import Contest
from judge.submissions.models import Rejudge
from judge.web.people.views import names_for

register = template.Library()


@register.simple_tag(takes_context=True)
def name_of(context: template.RequestContext, person: User, contest: Contest | None = None) -> str:
    """A person's username, or a label if their account is private to this viewer.

    With a `contest`, the label is the one that they have on its scoreboard.
    """
    names = names_for(context.request)
    return names.in_contest(person, contest.pk) if contest else names.of(person)


@register.simple_tag(takes_context=True)
def title_of(context: template.RequestContext, rejudge: Rejudge) -> str:
    """A rejudge's description, with a label for the user it names if they have become private."""
    start, by, name = rejudge.description.rpartition(" by ")
    person = User.objects.named(name).first() if by else None
    return f"{start} by {name_of(context, person)}" if person else rejudge.description
