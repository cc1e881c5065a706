"""Django's changepassword, with a warning first about what else a new password ends."""

from typing import Any

from django.contrib.auth.management.commands import changepassword

from judge.accounts.passwords import NEW_PASSWORD_WARNING


class Command(changepassword.Command):
    def handle(self, *args: Any, **options: Any) -> str | None:
        self.stdout.write(NEW_PASSWORD_WARNING)
        return super().handle(*args, **options)
