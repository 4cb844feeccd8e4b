from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def mark_rolls(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("influence", "RequestEntry").objects
    entries.using(schema_editor.connection.alias).filter(action="rolled dice").update(fixed=True)


class Migration(migrations.Migration):
    dependencies = [
        ("influence", "0014_keep_the_order_of_traits"),
    ]

    operations = [
        migrations.AddField(
            model_name="requestentry",
            name="fixed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="requestentry",
            name="retracted",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="requestreader",
            name="read_through",
            field=models.BigIntegerField(null=True),
        ),
        migrations.CreateModel(
            name="Query",
            fields=[
                (
                    "request",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="influence.request",
                    ),
                ),
                (
                    "cycle",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.cycle",
                    ),
                ),
                (
                    "order",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.order",
                    ),
                ),
            ],
        ),
        migrations.RunPython(mark_rolls, migrations.RunPython.noop),
    ]
