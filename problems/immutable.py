"""Rows that cannot change once they belong to a published revision."""

from collections.abc import Iterable
from typing import Any, ClassVar, TypeVar

from django.db import models

Row = TypeVar("Row", bound="FrozenWhenPublished")


class PublishedRevisionError(Exception):
    def __init__(self) -> None:
        super().__init__("A published revision cannot be changed; make a new one.")


class GuardedQuerySet(models.QuerySet[Row]):
    def refuse_if_published(self) -> None:
        if self.filter(**{f"{self.model.published_at_path}__isnull": False}).exists():
            raise PublishedRevisionError

    def update(self, **values: Any) -> int:
        self.refuse_if_published()
        return super().update(**values)

    def delete(self) -> tuple[int, dict[str, int]]:
        self.refuse_if_published()
        return super().delete()

    def bulk_create(self, objs: Iterable[Row], *args: Any, **options: Any) -> list[Row]:
        rows = list(objs)
        for row in {getattr(row, "revision_id", None): row for row in rows}.values():
            row.refuse_if_published()
        return super().bulk_create(rows, *args, **options)


class FrozenWhenPublished(models.Model):
    # The lookup that leads from this model to its revision's published_at.
    published_at_path: ClassVar[str] = "revision__published_at"

    objects = GuardedQuerySet.as_manager()

    class Meta:
        abstract = True

    def save(self, *args: Any, **options: Any) -> None:
        self.refuse_if_published()
        super().save(*args, **options)

    def delete(self, *args: Any, **options: Any) -> tuple[int, dict[str, int]]:
        self.refuse_if_published()
        return super().delete(*args, **options)

    def refuse_if_published(self) -> None:
        """Raises if the row is published. It must ask the database, as this copy may be stale."""
        raise NotImplementedError
