"""Column types that our tables share."""

from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING, Any

from django.db import models

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


def microseconds(instant: datetime) -> int:
    return (instant - _EPOCH) // _MICROSECOND


class _InstantField(models.BigIntegerField):
    _pyi_lookup_exact_type: Any  # for django-stubs, which looks at the real class

    def from_db_value(self, value: int | None, *_: object) -> datetime | None:
        return None if value is None else _EPOCH + value * _MICROSECOND

    def get_prep_value(self, value: Any) -> Any:
        return microseconds(value) if isinstance(value, datetime) else value

    def deconstruct(self) -> Any:
        name, _, args, kwargs = super().deconstruct()
        return name, f"{__name__}.InstantField", args, kwargs


# An aware datetime, stored as microseconds since 1970, so that it means the same instant
# whatever the host's USE_TZ and TIME_ZONE are, now or later.
if TYPE_CHECKING:
    InstantField = models.DateTimeField
else:
    InstantField = _InstantField
