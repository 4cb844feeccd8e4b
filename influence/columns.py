"""Column types that our tables share."""

import json
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING, Any

from django.db import models

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


class _InstantField(models.BigIntegerField):
    _pyi_lookup_exact_type: Any  # for django-stubs, which looks at the real class

    def from_db_value(self, value: int | None, *_: object) -> datetime | None:
        return None if value is None else _EPOCH + value * _MICROSECOND

    def get_prep_value(self, value: Any) -> Any:
        return (value - _EPOCH) // _MICROSECOND if isinstance(value, datetime) else value

    def to_python(self, value: Any) -> datetime | None:
        return datetime.fromisoformat(value) if isinstance(value, str) else value

    def value_from_object(self, obj: models.Model) -> Any:
        """Gives `dumpdata` text, since it would cut a datetime to the millisecond."""
        instant = getattr(obj, self.attname)
        return instant and instant.isoformat()

    def deconstruct(self) -> Any:
        name, _, args, kwargs = super().deconstruct()
        return name, f"{__name__}.InstantField", args, kwargs


# An aware datetime, stored as microseconds since 1970, so that it means the same instant
# whatever the host's USE_TZ and TIME_ZONE are, now or later.
if TYPE_CHECKING:
    InstantField = models.DateTimeField
else:
    InstantField = _InstantField


class _MappingField(models.TextField):
    _pyi_private_set_type: Any  # for django-stubs, which looks at the real class
    _pyi_private_get_type: Any
    _pyi_lookup_exact_type: Any

    def from_db_value(self, value: str, *_: object) -> Any:
        if value == "{}":  # as most are, and a city loads thousands
            return {}
        return None if value is None else json.loads(value)  # an outer join gives None

    def get_prep_value(self, value: Any) -> str:
        return json.dumps(value)

    def to_python(self, value: Any) -> Any:
        return json.loads(value) if isinstance(value, str) else value

    def value_to_string(self, obj: models.Model) -> str:
        return json.dumps(self.value_from_object(obj))

    def deconstruct(self) -> Any:
        name, _, args, kwargs = super().deconstruct()
        return name, f"{__name__}.MappingField", args, kwargs


# A dict that keeps its order. PostgreSQL would sort the keys of a JSONField by their length.
if TYPE_CHECKING:
    MappingField = models.JSONField
else:
    MappingField = _MappingField
