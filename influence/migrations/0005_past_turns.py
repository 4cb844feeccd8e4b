import django.db.models.deletion
from django.db import migrations, models

import influence.columns


class Migration(migrations.Migration):
    dependencies = [
        ("influence", "0004_codes_for_words"),
    ]

    operations = [
        migrations.AddField(
            model_name="shownroll",
            name="spare",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="PastTurn",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ruleset", models.TextField()),
                ("at", influence.columns.InstantField(db_index=True)),
                ("tag", models.TextField(db_index=True)),
                ("is_ruling", models.BooleanField()),
                ("line", models.TextField()),
                ("concerns", models.JSONField()),
                ("before", models.TextField()),
                ("after", models.TextField()),
                ("read", models.JSONField()),
                ("rolled", models.BooleanField()),
                ("rolled_unseen", models.BooleanField()),
                ("told_others", models.BooleanField()),
                ("told_staff", models.BooleanField()),
                ("final", models.BooleanField()),
                ("undone_by", models.TextField()),
                ("undone", models.BooleanField(default=False)),
                (
                    "actor",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.character",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="journalentry",
            name="turn",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="influence.pastturn",
            ),
        ),
        migrations.AddField(
            model_name="shownroll",
            name="turn",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="influence.pastturn",
            ),
        ),
        migrations.AddIndex(
            model_name="shownroll",
            index=models.Index(
                condition=models.Q(("spare", True)), fields=["ruleset"], name="influence_spare"
            ),
        ),
    ]
