import pytest
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.questioner import MigrationQuestioner

from tools.makemigrations import OLDEST_EVENNIA, missing_migrations


@pytest.fixture(autouse=True)
def real_migrations(settings, db):
    settings.MIGRATION_MODULES = {}


def test_no_migration_is_missing():
    missing = missing_migrations(MigrationQuestioner(specified_apps={"influence"}))
    operations = [step.describe() for migration in missing for step in migration.operations]
    assert operations == [], "run tools/makemigrations.py"


def test_migrations_depend_only_on_what_the_oldest_evennia_ships():
    on_disk = MigrationLoader(None).disk_migrations
    dependencies = {
        (app, name)
        for (owner, _), migration in on_disk.items()
        if owner == "influence"
        for app, name in migration.dependencies
        if app != "influence" and name != "__first__"
    }
    assert dependencies <= OLDEST_EVENNIA.items() <= on_disk.keys()
