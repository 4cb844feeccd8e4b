from typing import Any

import django.db.models.deletion
from django.db import migrations, models

import influence.columns


def assume_read(apps: Any, schema_editor: Any) -> None:
    """Earlier releases kept no record, and it is safer to tell staff that a report was read."""

    def rows(model: str) -> Any:
        return apps.get_model("influence", model).objects.using(schema_editor.connection.alias)

    published = {"cycle__state": "published"}
    readers = {
        *rows("Report").filter(**published).values_list("cycle_id", "reader_id"),
        *rows("Addendum").filter(**published).values_list("cycle_id", "reader_id"),
        *rows("Submission").filter(**published).values_list("cycle_id", "character_id"),
    }
    through = max(rows("Addendum").values_list("pk", flat=True), default=0)
    reads = rows("ReportRead")
    reads.bulk_create(
        reads.model(cycle_id=cycle, reader_id=reader, through=through)
        for cycle, reader in readers
        if reader
    )


class Migration(migrations.Migration):
    dependencies = [
        ("influence", "0006_roll_log_and_note_visibility"),
    ]

    operations = [
        migrations.CreateModel(
            name="Amendment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ruling", models.TextField()),
                ("digest", models.TextField()),
                ("applied_at", influence.columns.InstantField(null=True)),
                ("corrected", models.JSONField(default=list)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="influence.character",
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
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.order",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ReportRead",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("through", models.BigIntegerField(default=0)),
                (
                    "cycle",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.cycle",
                    ),
                ),
                (
                    "reader",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.character",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("cycle", "reader"), name="influence_one_report_read"
                    )
                ],
            },
        ),
        migrations.RunPython(assume_read, migrations.RunPython.noop),
    ]
