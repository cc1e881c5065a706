"""The first migration imports this function from here. The models are in judge/classes/."""

from judge.accounts.tokens import readable_secret


def new_join_code() -> str:
    return readable_secret(10)
