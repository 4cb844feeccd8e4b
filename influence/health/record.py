"""Reading and writing the one row of `Health`."""

from influence.health.models import Health
from influence.storage import backups

_ROW = 1


def read() -> Health:
    return Health.objects.filter(pk=_ROW).first() or Health(pk=_ROW)


def write(**values: object) -> None:
    if not Health.objects.filter(pk=_ROW).update(**values):
        Health.objects.update_or_create(pk=_ROW, defaults=values)


def store_backup_outcomes() -> None:
    while backups.outcomes:
        fault = backups.outcomes[0]
        write(backup_fault=fault, backup_fault_told=not fault)
        backups.outcomes.popleft()
