"""Tells people of what was changed for them."""

from collections.abc import Iterable, Mapping

from judge.changes.models import Notice


def tell(user_ids: Iterable[int], text: str, link: str) -> None:
    tell_each(dict.fromkeys(user_ids, text), link)


def tell_each(texts: Mapping[int, str], link: str) -> None:
    """Gives each user a notice, with `texts` by their id. Call it in the change's transaction."""
    Notice.objects.bulk_create(
        Notice(user_id=user_id, text=text, link=link) for user_id, text in texts.items()
    )
