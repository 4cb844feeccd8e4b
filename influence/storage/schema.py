"""Which migrations a database has had."""

import pkgutil
from collections.abc import Iterable

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.recorder import MigrationRecorder

from influence import migrations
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
    # Not Django's loader: importing Evennia's migrations reads the database, which may be damaged.
    known = {module.name for module in pkgutil.iter_modules(migrations.__path__)}
    if not known.issuperset(applied):
        raise Refusal(
            f"{what} comes from a newer release of evennia-influence. Upgrade, then try again."
        )
