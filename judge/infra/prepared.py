"""Queries that Django turns into SQL only once. Their results are never kept.

Building a query takes several times as long as running it, which tells on the few that every
submission needs.
"""

import copy
from collections.abc import Callable
from datetime import datetime
from typing import Any, Generic, TypeVar, TypeVarTuple

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, QuerySet

Arguments = TypeVarTuple("Arguments")
Row = TypeVar("Row")


class Blank(Expression):
    """Stands for an argument, in the query and then among its SQL's parameters."""

    def __init__(self, position: int) -> None:
        super().__init__()
        self.position = position

    def as_sql(self, compiler: object, connection: object) -> tuple[str, list[Any]]:
        return "%s", [self]


def fits_a_blank(value: object) -> bool:
    """Django writes other SQL for None, and for a number that no column can hold."""
    return abs(value) < 1 << 63 if isinstance(value, int) else isinstance(value, str | datetime)


class Prepared(Generic[*Arguments, Row]):
    """Decorates a function that does nothing with its arguments but compare columns to them."""

    def __init__(self, build: Callable[[*Arguments], QuerySet[Any, Row]]) -> None:
        self.build = build
        self.by_vendor: dict[str, tuple[QuerySet[Any, Row], Any, str, tuple[object, ...]]] = {}

    def __call__(self, *arguments: *Arguments) -> list[Row]:
        if not all(map(fits_a_blank, arguments)):
            return list(self.build(*arguments))
        connection = connections[DEFAULT_DB_ALIAS]
        if connection.vendor not in self.by_vendor:
            self.by_vendor[connection.vendor] = self.compile(len(arguments))
        template, compiler, sql, parameters = self.by_vendor[connection.vendor]
        values = [
            connection.ops.adapt_datetimefield_value(each) if isinstance(each, datetime) else each
            for each in arguments
        ]
        filled = [values[each.position] if isinstance(each, Blank) else each for each in parameters]
        # Copies, as other threads use the same query with connections of their own.
        compiler, rows = copy.copy(compiler), template.all()
        vars(compiler).update(connection=connection, as_sql=lambda: (sql, filled))
        vars(rows.query).update(get_compiler=lambda *_, **__: compiler)
        return list(rows)

    def first(self, *arguments: *Arguments) -> Row | None:
        return next(iter(self(*arguments)), None)

    def compile(self, count: int) -> tuple[QuerySet[Any, Row], Any, str, tuple[object, ...]]:
        blanks: Any = [Blank(position) for position in range(count)]
        template = self.build(*blanks)
        compiler = template.all().query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        if parameters != self.build(*blanks).query.sql_with_params()[1]:
            raise TypeError(f"{self.build.__name__} must take what changes as an argument")
        return template, compiler, sql, parameters
