"""`cairn token`: prints a new API token for a user."""

import argparse

from django.contrib.auth import get_user_model
from django.core.exceptions import ValidationError
from django.db import transaction

from judge.cli.failure import ALL_WELL, CommandFailed
from judge.cli.site import database_errors_explained, load_site, site_module


def run(arguments: argparse.Namespace) -> int:
    load_site()
    users = get_user_model()
    name = arguments.user.encode(errors="replace").decode()
    with database_errors_explained(), transaction.atomic():
        user = users.objects.named(name).first()
        if user is None:
            if not arguments.create:
                raise CommandFailed(f"there is no user {name!r}; add --create to make one")
            user = users(username=name)
            user.set_unusable_password()
            try:
                user.full_clean()
            except ValidationError as error:
                raise CommandFailed(f"{name!r} cannot be a username: {error.messages[0]}") from None
            user.save()
        if not user.is_active:
            raise CommandFailed(f"the user {name!r} is deactivated")
        if arguments.admin:
            user.make_admin()
        token = site_module("judge.accounts.tokens").issue_api_token(user)
    print(token)
    return ALL_WELL
