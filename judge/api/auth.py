from asgiref.sync import sync_to_async
from django.http import HttpRequest
from ninja.security import HttpBearer

from judge.accounts.models import User
from judge.accounts.tokens import user_of_api_token


class Token(HttpBearer):
    async def authenticate(self, request: HttpRequest, token: str) -> User | None:
        return await sync_to_async(user_of_api_token)(token.strip())


def caller(request: HttpRequest) -> User:
    user = getattr(request, "auth", None)
    assert isinstance(user, User)
    return user
