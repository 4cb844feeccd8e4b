"""`evennia influence_remove [--yes] [--no-backup]`."""

from pathlib import Path
from typing import Any

import evennia
from django.apps import apps
from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection, transaction
from evennia.scripts.models import ScriptDB
from evennia.typeclasses.attributes import Attribute
from evennia.typeclasses.models import TypedObject

from influence.errors import Refusal
from influence.storage.backups import Backup


class Command(BaseCommand):
    help = "Deletes all that the influence plugin has put in this game's database."
    # Django would load the game's URLs for these, before Evennia is ready.
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--yes", action="store_true", help="Really delete it.")
        parser.add_argument("--no-backup", action="store_true", help="Take no backup first.")

    def handle(self, *args: Any, yes: bool, no_backup: bool, **options: Any) -> None:
        pid_file = Path(settings.GAME_DIR) / "server" / "server.pid"
        if pid_file.exists():
            raise CommandError(
                f"The game is running: `evennia stop` first. If it is not, delete {pid_file}."
            )
        if not yes:
            self.stdout.write(
                "This deletes every influence order, report, asset, note and request.\n"
                "To take a backup and do that, run it again with --yes. Nothing was changed."
            )
            return
        if not no_backup:
            self.stdout.write(f"The game as it stood is in {_back_up()}")
        evennia._init()
        _delete_rows_in_evennias_tables()
        call_command("migrate", "influence", "zero", verbosity=0)
        # Last, since every `migrate` makes them anew. Their permissions go with them.
        ContentType.objects.filter(app_label="influence").delete()
        self.stdout.write('Removed. Take "influence" out of INSTALLED_APPS before the next start.')


def _back_up() -> Path:
    try:
        return Backup().file("before-remove")
    except Refusal as refusal:
        raise CommandError(
            f"{refusal} Nothing was changed. If you have a copy already, add --no-backup."
        ) from None


@transaction.atomic
def _delete_rows_in_evennias_tables() -> None:
    for script in ScriptDB.objects.filter(db_typeclass_path__startswith="influence."):
        script.delete()
    ours: Any = apps.get_app_config("influence").get_models()
    tables = connection.introspection.table_names()
    for model in ours:
        if issubclass(model, TypedObject) and model._meta.db_table in tables:
            links = model.db_attributes.through.objects.values("attribute_id")
            Attribute.objects.filter(pk__in=links).delete()
