"""Finding the API's caller from their bearer token."""

from django.http import HttpRequest
from ninja.errors import AuthenticationError
from ninja.security import HttpBearer

from judge.access.exams import check_request
from judge.accounts.models import User
from judge.accounts.tokens import user_of_api_token, user_of_header


class Token(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        check_request(user := user_of_api_token(token.strip()), request)
        return user


def caller(request: HttpRequest) -> User:
    user = getattr(request, "auth", None)
    assert isinstance(user, User)
    return user


def caller_if_any(request: HttpRequest) -> User | None:
    """The caller of a route that needs no token, or None. A wrong token is still an error."""
    if not (header := request.headers.get("Authorization")):
        return None
    if user := user_of_header(header):
        check_request(user, request)
        return user
    raise AuthenticationError
