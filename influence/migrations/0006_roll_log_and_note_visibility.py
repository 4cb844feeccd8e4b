import django.db.models.deletion
from django.db import migrations, models

import influence.columns


class Migration(migrations.Migration):
    dependencies = [
        ("influence", "0005_past_turns"),
    ]

    operations = [
        migrations.CreateModel(
            name="SeenRoll",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("roller_name", models.TextField()),
                ("at", influence.columns.InstantField(db_index=True)),
                ("pool", models.TextField()),
                ("result", models.TextField()),
                ("reason", models.TextField()),
                ("audience", models.TextField()),
            ],
        ),
        migrations.AddField(
            model_name="note",
            name="visibility",
            field=models.TextField(default=""),
        ),
        migrations.AddIndex(
            model_name="note",
            index=models.Index(
                condition=models.Q(("visibility", "public")),
                fields=["written_at"],
                name="influence_note_public",
            ),
        ),
        migrations.AddField(
            model_name="seenroll",
            name="reader",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="influence.character",
            ),
        ),
        migrations.AddField(
            model_name="seenroll",
            name="roller",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="influence.character",
            ),
        ),
    ]
