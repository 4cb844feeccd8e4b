"""Which migrations a database has had."""

from collections.abc import Iterable

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from influence.errors import Refusal


def migrate() -> None:
    call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def ours_applied() -> list[str]:
    applied = MigrationRecorder(connection).applied_migrations()
    return sorted(name for app, name in applied if app == "influence")


def refuse_if_newer(applied: Iterable[str], what: str) -> None:
    known = MigrationLoader(None).disk_migrations
    if any(("influence", name) not in known for name in applied):
        raise Refusal(
            f"{what} comes from a newer release of evennia-influence. Upgrade, then try again."
        )
