from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def sort_waiting_notices(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Earlier releases stored only the words, so those are all there is to go by."""
    notices = apps.get_model("influence", "Notice").objects.using(schema_editor.connection.alias)
    notices.filter(role__gt=0).update(kind="desk")
    notices.filter(text__startswith="Reminder: orders for ").update(kind="reminder")
    notices.filter(text__startswith="Your report").update(kind="report")


class Migration(migrations.Migration):
    dependencies = [
        ("influence", "0002_cycle_wanted"),
    ]

    operations = [
        migrations.AddField(
            model_name="notice",
            name="kind",
            field=models.CharField(default="affairs", max_length=20),
            preserve_default=False,
        ),
        migrations.RunPython(sort_waiting_notices, migrations.RunPython.noop),
    ]
