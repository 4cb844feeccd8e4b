import django.db.models.deletion
from django.db import migrations, models

import influence.columns


class Migration(migrations.Migration):
    dependencies = [
        ("influence", "0017_projects_and_pacts"),
    ]

    operations = [
        migrations.CreateModel(
            name="Outage",
            fields=[
                ("route", models.TextField(primary_key=True, serialize=False)),
                ("since", influence.columns.InstantField()),
                ("fault", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="OwnZone",
            fields=[
                (
                    "character",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="influence.character",
                    ),
                ),
                ("name", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Subscriber",
            fields=[
                (
                    "character",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="influence.character",
                    ),
                ),
                ("account_id", models.BigIntegerField(null=True)),
                ("email", models.TextField(default="")),
                ("stop_token", models.TextField(db_index=True, default="")),
                ("whole_reports", models.BooleanField(default=False)),
                ("discord_id", models.TextField(default="")),
                ("muted", models.JSONField(default=list)),
                ("unconfirmed_email", models.TextField(default="")),
                ("code", models.TextField(default="")),
                ("codes_sent", models.JSONField(default=list)),
            ],
        ),
        migrations.CreateModel(
            name="Message",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("route", models.TextField()),
                ("event", models.TextField()),
                ("about", models.BigIntegerField(default=0)),
                ("created", influence.columns.InstantField()),
                ("due", influence.columns.InstantField()),
                ("parts_sent", models.IntegerField(default=0)),
                ("refusals", models.IntegerField(default=0)),
                (
                    "reader",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.character",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["route", "due"], name="influence_message_due")],
            },
        ),
    ]
