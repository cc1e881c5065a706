"""Writes to the database, and notes how to take each write back."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any

from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import IntegrityError, models, transaction
from django.db.models import Model, QuerySet

# Small enough for SQLite's limit on the parameters of a statement.
BATCH_ROWS = 500
CHANGED_SINCE = "This has been changed again since. Undo the later change first."
GONE_SINCE = "Something that it belongs to has been deleted since. Undo that first."
IN_USE = "It is in use by now, so it has to stay."

Row = dict[str, Any]
# What was done, the model's label, and the rows: as they were, unless they were made.
Step = tuple[str, str, list[Row]]


def plain(row: Row) -> Row:
    """The row in a form that JSON can hold. Django's own encoder would drop microseconds."""
    return {
        name: value.isoformat() if isinstance(value, datetime) else value
        for name, value in row.items()
    }


def columns_of(model: type[Model]) -> dict[str, Any]:
    return {field.attname: field for field in model._meta.concrete_fields}


def loaded(model: type[Model], row: Row) -> Row:
    """Turns a stored row back into field values, without columns that an upgrade has dropped."""
    fields = columns_of(model)
    return {name: fields[name].to_python(value) for name, value in row.items() if name in fields}


def having(model: type[Model], ids: Iterable[Any]) -> list[QuerySet[Any]]:
    ids = list(ids)
    batches = (ids[at : at + BATCH_ROWS] for at in range(0, len(ids), BATCH_ROWS))
    return [model._base_manager.filter(pk__in=batch) for batch in batches]


class Journal:
    """Makes writes, and notes the steps that would undo them. Use it in a transaction."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.deleted: set[tuple[type[Model], Any]] = set()

    def note(self, done: str, model: type[Model], rows: list[Row]) -> None:
        if rows:
            self.steps.append((done, model._meta.label, rows))

    def made(self, *things: Model) -> None:
        """Notes rows of one model that the caller has just saved."""
        if things:
            self.note("made", type(things[0]), [{"pk": each.pk} for each in things])

    def update(self, rows: QuerySet[Any], **values: Any) -> None:
        """Updates the rows, noting their old values.

        Name a foreign key by its column: `problem_id`.
        """
        after, changed = plain(values), []
        for pk, *old in rows.values_list("pk", *values):
            before = plain(dict(zip(values, old, strict=True)))
            if names := [name for name in values if before[name] != after[name]]:
                changed.append({"pk": pk} | {name: [before[name], after[name]] for name in names})
        self.note("updated", rows.model, changed)
        if changed:
            rows.update(**values)

    def delete(self, rows: QuerySet[Any]) -> None:
        """Deletes and notes the rows and all that cascades.

        Raises ProtectedError as Django does.
        """
        ids = list(rows.values_list("pk", flat=True))
        for batch in having(rows.model, ids):
            self.note_deleting(batch)
            self.erase(batch)

    def erase(self, rows: QuerySet[Any]) -> None:
        """Deletes rows without noting them, through the model's own manager, which may refuse."""
        rows.model._default_manager.filter(pk__in=rows).delete()

    def note_deleting(self, rows: QuerySet[Any]) -> None:
        if not (own := list(rows.values())):
            return
        for field in rows.model._meta.get_fields(include_hidden=True):
            if isinstance(field, models.ManyToOneRel):
                model, name = field.field.model, field.field.attname
                dependent = model._base_manager.filter(**{f"{name}__in": rows})
                if field.on_delete is models.CASCADE:
                    self.note_deleting(dependent)
                elif field.on_delete is models.SET_NULL:
                    self.update(dependent, **{name: None})
        # A row with two deleted owners is noted before both, and so is put back after both.
        by_key = {(rows.model, row[rows.model._meta.pk.attname]): row for row in own}
        new = [plain(row) for key, row in by_key.items() if key not in self.deleted]
        self.deleted.update(by_key)
        self.note("deleted", rows.model, new)

    def opposites(self) -> dict[str, Callable[[type[Model], list[Row]], None]]:
        """What takes back each kind of step. A subclass may add kinds of its own."""
        return {"made": self.unmake, "updated": self.revert, "deleted": self.put_back}

    def take_back(self, steps: list[Step]) -> None:
        """Undoes the steps, last first.

        Raises ValidationError if later changes stand in the way.
        """
        actions = self.opposites()
        try:
            with transaction.atomic():
                for done, label, rows in reversed(steps):
                    actions[done](apps.get_model(label), rows)
        except models.ProtectedError:
            raise ValidationError(IN_USE) from None
        except IntegrityError:
            raise ValidationError(CHANGED_SINCE) from None

    def unmake(self, model: type[Model], rows: list[Row]) -> None:
        batches = having(model, (row["pk"] for row in rows))
        if sum(batch.count() for batch in batches) < len(rows):
            raise ValidationError(CHANGED_SINCE)
        for batch in batches:
            self.delete(batch)

    def revert(self, model: type[Model], rows: list[Row]) -> None:
        for row in rows:
            own = model._base_manager.filter(pk=row["pk"])
            pairs = {name: pair for name, pair in row.items() if name in columns_of(model)}
            if (now := own.values(*pairs).first()) is None:
                raise ValidationError(GONE_SINCE)
            if any(value not in pairs[name] for name, value in plain(now).items()):
                raise ValidationError(CHANGED_SINCE)
            before = loaded(model, {name: old for name, (old, _) in pairs.items()})
            check_owners(model, [before])
            self.update(own, **before)

    def put_back(self, model: type[Model], rows: list[Row]) -> None:
        wanted = [loaded(model, row) for row in rows]
        check_owners(model, wanted)
        self.made(*model._base_manager.bulk_create(model(**row) for row in wanted))


def check_owners(model: type[Model], rows: list[Row]) -> None:
    """Raises if the rows refer to a deleted row. The database would notice only at the commit."""
    for name, field in columns_of(model).items():
        if field.is_relation:
            ids = {row.get(name) for row in rows} - {None}
            if sum(batch.count() for batch in having(field.related_model, ids)) < len(ids):
                raise ValidationError(GONE_SINCE)


def without(steps: list[Step], lost: set[tuple[str, Any]]) -> tuple[list[Any], list[Row]]:
    """Steps as if these rows, by label and id, had never been. Also returns the rows left out."""
    lost, kept, dropped = set(lost), [], []
    # An owner is noted after what belongs to it.
    for done, label, rows in reversed(steps):
        model, left = apps.get_model(label), []
        links = {name: x for name, x in columns_of(model).items() if x.is_relation}
        for row in rows:
            key = label, row.get("pk", row.get(model._meta.pk.attname))
            broken = [
                name
                for name, field in links.items()
                if done == "deleted" and (field.related_model._meta.label, row.get(name)) in lost
            ]
            if key in lost or any(
                links[x].remote_field.on_delete is not models.SET_NULL for x in broken
            ):
                lost.add(key)
                dropped.append(row)
            else:
                left.append(row | dict.fromkeys(broken))
        if left:
            kept.append([done, label, left])
    return kept[::-1], dropped
