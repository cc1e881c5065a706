"""The template tag that shows a user their open invitations to classes."""

from typing import Any

from django import template

from judge.accounts.models import User
from judge.classes.rosters import invitations

register = template.Library()


@register.inclusion_tag("classes/invitations.html")
def class_invitations(user: User) -> dict[str, Any]:
    return {"invitations": invitations.open_for(user)}
