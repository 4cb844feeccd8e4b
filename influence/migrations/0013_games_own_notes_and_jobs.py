from typing import Any

import django.db.models.deletion
from django.db import migrations, models


def link_jobs(apps: Any, schema_editor: Any) -> None:
    """Gives each of the game's open jobs the request of its player's submission.

    What the request already holds is not news, so the job is not told of it.
    """
    submissions = apps.get_model("influence", "Submission").objects
    entries = apps.get_model("influence", "RequestEntry").objects.order_by("-pk")
    for job in apps.get_model("influence", "RelayedJob").objects.filter(closed=False):
        filed = submissions.filter(cycle_id=job.cycle_number, character_id=job.player_id)
        job.request_id = filed.values_list("request_id", flat=True).first()
        said = entries.filter(request_id=job.request_id)
        job.last_entry = said.values_list("pk", flat=True).first() or 0
        job.save()


class Migration(migrations.Migration):
    dependencies = [
        ("influence", "0012_scene_calls"),
    ]

    operations = [
        migrations.CreateModel(
            name="BoardPost",
            fields=[
                ("key", models.TextField(primary_key=True, serialize=False)),
            ],
        ),
        migrations.AddField(
            model_name="note",
            name="source",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="note",
            name="source_approver",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="relayedjob",
            name="last_entry",
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name="relayedjob",
            name="number",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="relayedjob",
            name="request",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="influence.request",
            ),
        ),
        migrations.AddField(
            model_name="relayedjob",
            name="text",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="request",
            name="job_number",
            field=models.IntegerField(db_index=True, null=True),
        ),
        migrations.AddField(
            model_name="softcodeplayer",
            name="last_mailed",
            field=models.IntegerField(null=True),
        ),
        migrations.AddField(
            model_name="softcodeplayer",
            name="notes_digest",
            field=models.TextField(default=""),
        ),
        migrations.AlterField(
            model_name="letter",
            name="step",
            field=models.TextField(
                choices=[
                    ("say", "Say"),
                    ("comment", "Comment"),
                    ("close", "Close"),
                    ("release", "Release"),
                    ("open", "Open"),
                    ("mail", "Mail"),
                    ("post", "Post"),
                ],
                default="say",
            ),
        ),
        migrations.AlterField(
            model_name="relayedjob",
            name="closed",
            field=models.BooleanField(db_index=True, default=False),
        ),
        migrations.AlterField(
            model_name="relayedjob",
            name="objid",
            field=models.TextField(null=True, unique=True),
        ),
        migrations.RunPython(link_jobs, migrations.RunPython.noop),
    ]
