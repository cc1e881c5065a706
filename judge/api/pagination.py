"""The `limit` and `offset` parameters of the API's lists, and the page that they return."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from django.db.models import Model, QuerySet
from ninja import Field, Schema

Item = TypeVar("Item")
Row = TypeVar("Row", bound=Model)


class Page(Schema, Generic[Item]):
    items: list[Item]
    count: int = Field(description="How many there are on all pages")


class Window(Schema):
    limit: int = Field(100, ge=1, le=1000)
    offset: int = Field(0, ge=0, le=1 << 31)

    def page_of(self, rows: QuerySet[Row], shown: Callable[[Row], object]) -> dict[str, Any]:
        items = map(shown, rows[self.offset : self.offset + self.limit])
        return {"items": list(items), "count": rows.count()}
