from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest

from judge.accounts.models import User, fold


class AccountAdapter(DefaultAccountAdapter):
    def clean_username(self, username: str, shallow: bool = False) -> str:
        super().clean_username(username, shallow=True)
        if not shallow and User.objects.named(username).exists():
            raise self.validation_error("username_taken")
        return username

    def is_safe_url(self, url: str) -> bool:
        try:
            return bool(super().is_safe_url(url))
        except ValueError:
            return False

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        """By address as well as by name, or any student could keep the teacher locked out."""
        return f"{self.get_client_ip(request)}:{fold(credentials.get('username', ''))}"
