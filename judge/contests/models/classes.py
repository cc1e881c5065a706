"""Makes join codes. It stays here for the first migration; classes are in judge/classes/."""

from judge.accounts.tokens import readable_secret


def new_join_code() -> str:
    return readable_secret(10)
