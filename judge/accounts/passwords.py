"""Ends an account's other means of access when its password changes."""

from allauth.account.models import EmailAddress
from django.db import transaction

from judge.accounts.models import ApiToken, SignInLink, User

# The kind of change by which a revoked token could be brought back.
TOKEN_CHANGES = "token"
NEW_PASSWORD_WARNING = (
    "A new password ends the account's other sessions, its API tokens, and any other link "
    "to choose a password."
)


class EndsOtherAccess:
    """Revokes an account's API tokens and sign-in links when its password changes.

    It poses as a validator, since Django tells those of each new password, however it is set.
    Sessions and mailed reset links end by themselves, as they are signed with the old password.
    """

    def validate(self, password: str, user: User | None = None) -> None:
        """Any password will do."""

    def get_help_text(self) -> str:
        return NEW_PASSWORD_WARNING

    @transaction.atomic
    def password_changed(self, password: str, user: User) -> None:
        ApiToken.objects.filter(user=user).delete()
        user.changes.filter(kind=TOKEN_CHANGES).delete()
        SignInLink.objects.filter(user=user).delete()
        # Whoever began a change of address could have the next reset mailed to them.
        addresses = EmailAddress.objects.filter(user=user)
        if addresses.filter(verified=True).exists():
            addresses.filter(verified=False, primary=False).delete()
