"""The base of our models."""

from collections.abc import Collection
from typing import Any, ClassVar, Self

from django.db import models

from influence.prepared import querysets


class Prepares:
    """For a manager."""

    model: Any

    def get_queryset(self) -> Any:
        return querysets.everything(self.model)


class _Manager(Prepares, models.Manager[Any]):
    pass


class PreparedModel(models.Model):
    """`save` sends no `pre_save` or `post_save`. A game listens to influence.signals instead."""

    objects: ClassVar[models.Manager[Self]] = _Manager()

    class Meta:
        abstract = True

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
