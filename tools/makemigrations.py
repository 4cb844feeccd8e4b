"""Write the plugin's next migration: `.venv/bin/python tools/makemigrations.py [--fresh]`.

Use this in place of `evennia makemigrations`, which also writes migrations for Evennia's own
apps into site-packages and makes ours depend on them.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

import django
from django.apps import apps
from django.db.migrations import Migration
from django.db.migrations.autodetector import MigrationAutodetector
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.questioner import InteractiveMigrationQuestioner, MigrationQuestioner
from django.db.migrations.state import ProjectState
from django.db.migrations.writer import MigrationWriter

ROOT = Path(__file__).resolve().parents[1]
MIGRATIONS = ROOT / "influence" / "migrations"
APP = "influence"

# The last migration of each app in Evennia 4.2, the oldest release that we support.
OLDEST_EVENNIA = {
    "accounts": "0012_defaultaccount_alter_accountdb_id_account_bot_and_more",
    "objects": "0013_defaultobject_alter_objectdb_id_defaultcharacter_and_more",
    "scripts": "0016_scriptbase_alter_scriptdb_id_defaultscript_and_more",
    "typeclasses": "0016_alter_attribute_id_alter_tag_id",
}


def missing_migrations(questioner: MigrationQuestioner, name: str | None = None) -> list[Migration]:
    """What our models need, with Evennia's apps taken to be as their migrations left them."""
    loader = MigrationLoader(None, ignore_no_migrations=True)
    before, after = loader.project_state(), loader.project_state()
    after.models = {key: model for key, model in after.models.items() if key[0] != APP}
    ours = ProjectState.from_apps(apps).models
    after.models.update({key: model for key, model in ours.items() if key[0] == APP})

    detector = MigrationAutodetector(before, after, questioner)
    migrations = detector.changes(loader.graph, migration_name=name).get(APP, [])
    for migration in migrations:
        migration.dependencies = [_on_oldest_evennia(each) for each in migration.dependencies]
    return migrations


def _on_oldest_evennia(dependency: tuple[str, str]) -> tuple[str, str]:
    app = dependency[0]
    return (app, OLDEST_EVENNIA[app]) if app in OLDEST_EVENNIA else dependency


def _write(migration: Migration) -> None:
    writer = MigrationWriter(migration, include_header=False)
    path = MIGRATIONS / writer.filename
    path.write_text(writer.as_string(), encoding="utf-8")
    for fix in (["check", "--fix-only"], ["format"]):
        subprocess.run([sys.executable, "-m", "ruff", *fix, "--quiet", path], check=True)
    print(f"Wrote {path.relative_to(ROOT)}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Write the plugin's next migration.")
    parser.add_argument("--name", help="a name for the migration")
    parser.add_argument(
        "--fresh",
        action="store_true",
        help="replace all migrations with a new first one; existing games cannot follow",
    )
    options = parser.parse_args()

    MIGRATIONS.mkdir(exist_ok=True)
    (MIGRATIONS / "__init__.py").touch()
    os.environ["DJANGO_SETTINGS_MODULE"] = "server.conf.defaults"
    django.setup()
    if options.fresh:
        for path in MIGRATIONS.glob("[0-9]*.py"):
            path.unlink()

    questioner = InteractiveMigrationQuestioner(specified_apps={APP})
    migrations = missing_migrations(questioner, options.name)
    for migration in migrations:
        _write(migration)
    if not migrations:
        print("No changes.")


if __name__ == "__main__":
    main()
