"""The base of our models."""

from collections.abc import Collection
from typing import Any, ClassVar, Self

from django.db import models
from django.db.models.base import ModelState

from influence.prepared import querysets


class Prepares:
    """For a manager."""

    model: Any

    def get_queryset(self) -> Any:
        return querysets.everything(self.model)


class _Manager(Prepares, models.Manager[Any]):
    pass


class PreparedModel(models.Model):
    """Loading and saving send none of Django's signals. A game listens to influence.signals."""

    objects: ClassVar[models.Manager[Self]] = _Manager()

    class Meta:
        abstract = True

    @classmethod
    def from_db(cls, db: str | None, names: Collection[str], values: Collection[Any]) -> Self:  # type: ignore[override]
        made = cls.__new__(cls)
        made.__dict__.update(zip(names, values, strict=True))
        made._state = ModelState()
        made._state.adding, made._state.db = False, db
        return made

    def save(self, *, update_fields: Collection[str] | None = None, **options: Any) -> None:  # type: ignore[override]
        table = querysets.everything(type(self))
        if self._state.adding and (self.pk is None or options.get("force_insert")):
            table.bulk_create([self])
            return
        self._prepare_related_fields_for_save(operation_name="save")  # type: ignore[attr-defined]
        meta: Any = self._meta
        fields = meta.fields if update_fields is None else map(meta.get_field, update_fields)
        new = {each.attname: getattr(self, each.attname) for each in fields if not each.primary_key}
        if table.filter(pk=self.pk).update(**new):
            self._state.adding = False
        elif self._state.adding:
            table.bulk_create([self])
        else:
            super().save(update_fields=update_fields, **options)
