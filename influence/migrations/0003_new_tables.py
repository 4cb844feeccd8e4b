import django.db.models.deletion
from django.db import migrations, models

import influence.columns


class Migration(migrations.Migration):
    dependencies = [
        ("influence", "0002_cycle_wanted"),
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
            ],
        ),
        migrations.CreateModel(
            name="BoardPost",
            fields=[
                ("key", models.TextField(primary_key=True, serialize=False)),
            ],
        ),
        migrations.CreateModel(
            name="EarlierOrders",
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
                ("orders", models.JSONField()),
                ("held", models.JSONField()),
                ("remarks", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Health",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seen", influence.columns.InstantField(null=True)),
                ("ticked", influence.columns.InstantField(null=True)),
                ("crashed", influence.columns.InstantField(null=True)),
                ("set_back_from", influence.columns.InstantField(null=True)),
                ("set_back_to", influence.columns.InstantField(null=True)),
                ("backup_fault", models.TextField(default="")),
                ("backup_fault_told", models.BooleanField(default=True)),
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
            ],
        ),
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
            name="Pact",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.TextField(
                        choices=[
                            ("offered", "Offered"),
                            ("agreed", "Agreed"),
                            ("allowed", "Allowed"),
                            ("ended", "Ended"),
                        ],
                        default="offered",
                    ),
                ),
            ],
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
            ],
        ),
        migrations.CreateModel(
            name="Project",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField()),
                ("text", models.TextField(default="")),
                ("needed", models.IntegerField(default=0)),
                ("veiled", models.BooleanField(default=False)),
                ("closed", models.BooleanField(default=False)),
                ("concerns", models.JSONField(default=list)),
            ],
        ),
        migrations.CreateModel(
            name="ProjectStep",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("turn", models.IntegerField()),
                ("successes", models.IntegerField()),
                ("order", models.IntegerField(null=True)),
            ],
            options={
                "abstract": False,
            },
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
            ],
        ),
        migrations.CreateModel(
            name="Rival",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SceneCall",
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
                ("settled", models.BooleanField(default=False)),
            ],
        ),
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
        migrations.CreateModel(
            name="SentForm",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("at", influence.columns.InstantField(db_index=True)),
                ("address", models.TextField()),
                ("reply", models.TextField()),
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
        migrations.RemoveField(
            model_name="order",
            name="voided",
        ),
        migrations.AddField(
            model_name="character",
            name="away_until",
            field=influence.columns.InstantField(null=True),
        ),
        migrations.AddField(
            model_name="character",
            name="secret",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="cycle",
            name="revision",
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name="journalentry",
            name="author_name",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="journalentry",
            name="read",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="keptform",
            name="filed_in",
            field=models.IntegerField(default=0),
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
            model_name="note",
            name="visibility",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="notice",
            name="kind",
            field=models.CharField(default="affairs", max_length=20),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="order",
            name="asset_name",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="order",
            name="lapse_reason",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="organisation",
            name="secret",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="peek",
            name="flagged",
            field=models.BooleanField(default=False),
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
            model_name="report",
            name="facts",
            field=models.TextField(default=""),
        ),
        migrations.AddField(
            model_name="request",
            name="job_number",
            field=models.IntegerField(db_index=True, null=True),
        ),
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
        migrations.AddField(
            model_name="shownroll",
            name="spare",
            field=models.BooleanField(default=False),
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
        migrations.AddField(
            model_name="submission",
            name="held",
            field=models.JSONField(default=list),
        ),
        migrations.AlterField(
            model_name="assetdb",
            name="db_merits",
            field=influence.columns.MappingField(default=dict),
        ),
        migrations.AlterField(
            model_name="assetdb",
            name="db_specialties",
            field=influence.columns.MappingField(default=dict),
        ),
        migrations.AlterField(
            model_name="assetdb",
            name="db_stats",
            field=influence.columns.MappingField(default=dict),
        ),
        migrations.AlterField(
            model_name="character",
            name="traits",
            field=influence.columns.MappingField(default=dict),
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
            model_name="profile",
            name="specialties",
            field=influence.columns.MappingField(default=dict),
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
        migrations.AlterField(
            model_name="report",
            name="entries",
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
            model_name="amendment",
            name="author",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="influence.character",
            ),
        ),
        migrations.AddField(
            model_name="amendment",
            name="cycle",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="influence.cycle"
            ),
        ),
        migrations.AddField(
            model_name="amendment",
            name="order",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="influence.order"
            ),
        ),
        migrations.AddField(
            model_name="earlierorders",
            name="cycle",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="influence.cycle",
            ),
        ),
        migrations.AddField(
            model_name="message",
            name="reader",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="influence.character",
            ),
        ),
        migrations.AddField(
            model_name="pact",
            name="asset",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="influence.assetdb",
            ),
        ),
        migrations.AddField(
            model_name="pact",
            name="giver",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="influence.character",
            ),
        ),
        migrations.AddField(
            model_name="pact",
            name="taker",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="influence.character",
            ),
        ),
        migrations.AddField(
            model_name="pastturn",
            name="actor",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="influence.character",
            ),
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
        migrations.AddField(
            model_name="project",
            name="owner",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="influence.character",
            ),
        ),
        migrations.AddField(
            model_name="pact",
            name="project",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="influence.project",
            ),
        ),
        migrations.AddField(
            model_name="projectstep",
            name="character",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="influence.character",
            ),
        ),
        migrations.AddField(
            model_name="projectstep",
            name="cycle",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="influence.cycle",
            ),
        ),
        migrations.AddField(
            model_name="projectstep",
            name="project",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="influence.project",
            ),
        ),
        migrations.AddField(
            model_name="query",
            name="cycle",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="influence.cycle"
            ),
        ),
        migrations.AddField(
            model_name="query",
            name="order",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="influence.order",
            ),
        ),
        migrations.AddField(
            model_name="reportread",
            name="cycle",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="influence.cycle",
            ),
        ),
        migrations.AddField(
            model_name="reportread",
            name="reader",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="influence.character",
            ),
        ),
        migrations.AddField(
            model_name="rival",
            name="character",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="influence.character",
            ),
        ),
        migrations.AddField(
            model_name="rival",
            name="project",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="influence.project",
            ),
        ),
        migrations.AddField(
            model_name="scenecall",
            name="order",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="influence.order"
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
        migrations.AddIndex(
            model_name="message",
            index=models.Index(fields=["route", "due"], name="influence_message_due"),
        ),
        migrations.AddConstraint(
            model_name="reportread",
            constraint=models.UniqueConstraint(
                fields=("cycle", "reader"), name="influence_one_report_read"
            ),
        ),
        migrations.AddConstraint(
            model_name="rival",
            constraint=models.UniqueConstraint(
                fields=("project", "character"), name="influence_one_rival"
            ),
        ),
    ]
