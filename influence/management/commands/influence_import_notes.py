"""`evennia influence_import_notes [--dry-run]`."""

from typing import Any

import evennia
from django.core.management.base import BaseCommand, CommandParser

from influence.text.words import counted


class Command(BaseCommand):
    help = "Copies every character's db.notes into the influence plugin's notes."
    # Django would load the game's URLs for these, before Evennia is ready.
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--dry-run", action="store_true", help="Only say what would be done.")

    def handle(self, *args: Any, dry_run: bool, **options: Any) -> None:
        # The launcher leaves this to us, and a game's typeclasses cannot load without it.
        evennia._init()

        from influence.host import old_notes

        outcome = old_notes.copy_all(dry_run=dry_run)
        for line in (*outcome.copied, *(f"Skipped {line}" for line in outcome.skipped)):
            self.stdout.write(line)
        copied = counted(len(outcome.copied), "note")
        tally = f"{copied}; {outcome.already_here} already here, {len(outcome.skipped)} skipped."
        self.stdout.write(
            f"Would copy {tally} Nothing was changed." if dry_run else f"Copied {tally}"
        )
