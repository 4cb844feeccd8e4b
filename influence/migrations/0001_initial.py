import django.db.models.deletion
from django.db import migrations, models

import influence.columns
import influence.rulesets.v20.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("typeclasses", "0016_alter_attribute_id_alter_tag_id"),
    ]

    operations = [
        migrations.CreateModel(
            name="Character",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField()),
                ("key", models.TextField(db_index=True)),
                ("object_id", models.BigIntegerField(null=True, unique=True)),
                ("account_id", models.BigIntegerField(db_index=True, null=True)),
                ("declared_account_id", models.BigIntegerField(db_index=True, null=True)),
                ("last_role", models.SmallIntegerField(default=0)),
                (
                    "status",
                    models.TextField(
                        choices=[
                            ("active", "Active"),
                            ("frozen", "Frozen"),
                            ("retired", "Retired"),
                        ],
                        default="active",
                    ),
                ),
                ("npc", models.BooleanField(default=False)),
                ("traits", models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="Cycle",
            fields=[
                ("number", models.IntegerField(primary_key=True, serialize=False)),
                (
                    "state",
                    models.TextField(
                        choices=[
                            ("open", "Open"),
                            ("closed", "Closed"),
                            ("draft", "Draft"),
                            ("published", "Published"),
                        ],
                        db_index=True,
                        default="open",
                    ),
                ),
                ("held", models.BooleanField(default=False)),
                ("opens_at", influence.columns.InstantField()),
                ("deadline", influence.columns.InstantField()),
                ("resolve_at", influence.columns.InstantField()),
                ("resolved_at", influence.columns.InstantField(null=True)),
                ("publish_at", influence.columns.InstantField(null=True)),
                ("published_at", influence.columns.InstantField(null=True)),
                ("players_reminded", models.BooleanField(default=False)),
                ("staff_reminded", models.BooleanField(default=False)),
                ("delayed", models.BooleanField(default=False)),
                ("action_seed", models.TextField()),
                ("hidden_seed", models.TextField()),
                ("commitment", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="DiceWeek",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("starts", influence.columns.InstantField(unique=True)),
                ("ends", influence.columns.InstantField()),
                ("action_seed", models.TextField()),
                ("hidden_seed", models.TextField()),
                ("commitment", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="Ledger",
            fields=[
                ("ruleset", models.TextField(primary_key=True, serialize=False)),
                ("rolls", models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Letter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("token", models.TextField(unique=True)),
                ("objid", models.TextField()),
                (
                    "step",
                    models.TextField(
                        choices=[
                            ("say", "Say"),
                            ("comment", "Comment"),
                            ("close", "Close"),
                            ("release", "Release"),
                        ],
                        default="say",
                    ),
                ),
                ("text", models.TextField()),
                ("staff_only", models.BooleanField(default=False)),
                (
                    "state",
                    models.TextField(
                        choices=[("waiting", "Waiting"), ("held", "Held"), ("done", "Done")],
                        db_index=True,
                        default="waiting",
                    ),
                ),
                ("created", influence.columns.InstantField()),
            ],
        ),
        migrations.CreateModel(
            name="Order",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.IntegerField()),
                ("receipt", models.TextField()),
                ("text", models.TextField(default="")),
                ("summary", models.TextField()),
                ("standing", models.BooleanField(default=False)),
                ("given", models.JSONField()),
                ("ruled", models.JSONField(null=True)),
                ("desk_summary", models.TextField()),
                ("rulings", models.TextField(default="")),
                ("basis", models.TextField()),
                ("guard", models.BooleanField(default=False)),
                ("unread", models.BooleanField(default=False)),
                ("flags", models.TextField(default="")),
                ("lapsed", models.TextField(default="")),
                ("voided", models.BooleanField(default=False)),
                ("shed", models.BooleanField(default=False)),
                ("seen", models.BooleanField(default=False)),
                ("claimed_at", influence.columns.InstantField(null=True)),
                ("answer", models.TextField(default="")),
                ("answered_by", models.TextField(default="")),
                ("answer_basis", models.TextField(default="")),
                ("answer_gist", models.TextField(default="")),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="influence.character",
                    ),
                ),
                (
                    "claimed_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="influence.character",
                    ),
                ),
                (
                    "cycle",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.cycle",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Organisation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="PlotNote",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("topic", models.TextField(db_index=True)),
                ("label", models.TextField()),
                ("author_name", models.TextField()),
                ("at", influence.columns.InstantField()),
                ("text", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="RelayedRequest",
            fields=[
                ("digest", models.TextField(primary_key=True, serialize=False)),
                ("at", influence.columns.InstantField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Rumour",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("topic", models.TextField(db_index=True)),
                ("text", models.TextField()),
                ("grade", models.IntegerField()),
                ("true", models.BooleanField()),
                ("retired", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="AssetDB",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("db_key", models.CharField(db_index=True, max_length=255, verbose_name="key")),
                (
                    "db_typeclass_path",
                    models.CharField(
                        db_index=True,
                        help_text="this defines what 'type' of entity this is. This variable holds a Python path to a module with a valid Evennia Typeclass.",
                        max_length=255,
                        null=True,
                        verbose_name="typeclass",
                    ),
                ),
                (
                    "db_date_created",
                    models.DateTimeField(auto_now_add=True, verbose_name="creation date"),
                ),
                (
                    "db_lock_storage",
                    models.TextField(
                        blank=True,
                        help_text="locks limit access to an entity. A lock is defined as a 'lock string' on the form 'type:lockfunctions', defining what functionality is locked and how to determine access. Not defining a lock means no access is granted.",
                        verbose_name="locks",
                    ),
                ),
                ("db_status", models.TextField(default="approved")),
                ("db_kind", models.TextField()),
                ("db_level", models.SmallIntegerField()),
                ("db_areas", models.JSONField(default=list)),
                ("db_expertise", models.JSONField(default=list)),
                ("db_merits", models.JSONField(default=dict)),
                ("db_stats", models.JSONField(default=dict)),
                ("db_specialties", models.JSONField(default=dict)),
                ("db_sees_spirits", models.BooleanField(default=False)),
                ("db_animal", models.BooleanField(default=False)),
                ("db_ghoul_age", models.IntegerField(null=True)),
                ("db_hired_from", models.IntegerField(null=True)),
                ("db_hired_until", models.IntegerField(null=True)),
                ("db_renews", models.BooleanField(default=False)),
                (
                    "db_attributes",
                    models.ManyToManyField(
                        help_text="attributes on this object. An attribute can hold any pickle-able python object (see docs for special cases).",
                        to="typeclasses.attribute",
                    ),
                ),
                (
                    "db_tags",
                    models.ManyToManyField(
                        help_text="tags on this object. Tags are simple string markers to identify, group and alias objects.",
                        to="typeclasses.tag",
                    ),
                ),
                (
                    "db_owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="influence.character",
                    ),
                ),
            ],
            options={
                "verbose_name": "asset",
            },
            bases=(influence.rulesets.v20.models._Uncached, models.Model),
        ),
        migrations.CreateModel(
            name="Asset",
            fields=[],
            options={
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("influence.assetdb",),
        ),
        migrations.CreateModel(
            name="KeptForm",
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
                ("text", models.TextField()),
                ("awaits_confirmation", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Paste",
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
                ("command", models.TextField()),
                ("text", models.TextField(default="")),
                ("fault", models.TextField(default="")),
            ],
        ),
        migrations.CreateModel(
            name="Profile",
            fields=[
                (
                    "character",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="v20",
                        serialize=False,
                        to="influence.character",
                    ),
                ),
                ("areas", models.JSONField(default=list)),
                ("specialties", models.JSONField(default=dict)),
                ("stance", models.TextField(default="evade")),
                ("sees_spirits", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="SoftcodePlayer",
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
                ("objid", models.TextField(unique=True)),
                ("dbref", models.BigIntegerField(null=True, unique=True)),
                ("sheet", models.JSONField(default=dict)),
            ],
        ),
        migrations.CreateModel(
            name="UnsettledForm",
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
                ("text", models.TextField()),
                ("answer", models.TextField()),
                ("refused", models.BooleanField()),
                ("deadline", influence.columns.InstantField()),
            ],
        ),
        migrations.CreateModel(
            name="WebLink",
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
                ("digest", models.TextField(unique=True)),
                ("role", models.SmallIntegerField()),
                ("is_owner", models.BooleanField()),
                ("expires", influence.columns.InstantField()),
            ],
        ),
        migrations.CreateModel(
            name="AuditEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", influence.columns.InstantField()),
                ("author_name", models.TextField()),
                ("kind", models.TextField(db_index=True)),
                ("text", models.TextField()),
                ("order_id", models.BigIntegerField(db_index=True, null=True)),
                ("others", models.TextField(default="")),
                (
                    "author",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="influence.character",
                    ),
                ),
                (
                    "subject",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="influence.character",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Snapshot",
            fields=[
                (
                    "cycle",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="influence.cycle",
                    ),
                ),
                ("content", models.TextField()),
            ],
        ),
        migrations.CreateModel(
            name="DossierEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("clue", models.JSONField()),
                ("learned_at", influence.columns.InstantField()),
                ("source", models.TextField()),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.character",
                    ),
                ),
                (
                    "cycle",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.cycle",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Harm",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("destroyed", models.BooleanField()),
                ("starts", influence.columns.InstantField()),
                ("ends", influence.columns.InstantField()),
                ("reversed", models.BooleanField(default=False)),
                (
                    "asset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.assetdb",
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.character",
                    ),
                ),
                (
                    "cycle",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.cycle",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="LedgerRecord",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ruleset", models.TextField()),
                ("kind", models.TextField()),
                ("head", models.TextField()),
                ("key", models.TextField()),
                ("content", models.TextField()),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("ruleset", "kind", "head", "key"), name="influence_one_record"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Note",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("staff_only", models.BooleanField(default=False)),
                ("number", models.IntegerField()),
                ("category", models.TextField()),
                ("title", models.TextField()),
                ("key", models.TextField()),
                ("written_by", models.TextField()),
                ("written_at", influence.columns.InstantField()),
                ("approved_text", models.TextField(null=True)),
                ("approved_by", models.TextField(default="")),
                ("approved_at", influence.columns.InstantField(null=True)),
                ("pending_text", models.TextField(null=True)),
                ("pending_since", influence.columns.InstantField(null=True)),
                ("returned_text", models.TextField(null=True)),
                ("returned_by", models.TextField(default="")),
                ("returned_reason", models.TextField(default="")),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.character",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="assetdb",
            name="db_note",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="influence.note",
            ),
        ),
        migrations.CreateModel(
            name="NoteReading",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField()),
                ("digest", models.TextField()),
                (
                    "owner",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.character",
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
        ),
        migrations.CreateModel(
            name="NoteShowing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField()),
                ("owner_name", models.TextField()),
                ("category", models.TextField()),
                ("title", models.TextField()),
                ("text", models.TextField()),
                ("approved_by", models.TextField()),
                ("approved_at", influence.columns.InstantField(null=True)),
                ("shown_at", influence.columns.InstantField()),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.character",
                    ),
                ),
                (
                    "reader",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.character",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Notice",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                ("role", models.SmallIntegerField(default=0)),
                ("created", influence.columns.InstantField()),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.character",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Result",
            fields=[
                (
                    "order",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="result",
                        serialize=False,
                        to="influence.order",
                    ),
                ),
                ("verdict", models.TextField()),
                ("success", models.BooleanField()),
                ("needs_answer", models.BooleanField()),
                ("doubtful", models.BooleanField()),
                ("gist", models.TextField()),
                ("flags", models.TextField()),
                ("effects", models.TextField()),
                ("details", models.TextField()),
                ("owed", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Addendum",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("author_name", models.TextField()),
                ("at", influence.columns.InstantField()),
                ("text", models.TextField()),
                (
                    "reader",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="influence.character",
                    ),
                ),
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
        migrations.CreateModel(
            name="Membership",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.character",
                    ),
                ),
                (
                    "organisation",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.organisation",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Peek",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.character",
                    ),
                ),
                (
                    "cycle",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.cycle",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PlaceDB",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("db_key", models.CharField(db_index=True, max_length=255, verbose_name="key")),
                (
                    "db_typeclass_path",
                    models.CharField(
                        db_index=True,
                        help_text="this defines what 'type' of entity this is. This variable holds a Python path to a module with a valid Evennia Typeclass.",
                        max_length=255,
                        null=True,
                        verbose_name="typeclass",
                    ),
                ),
                (
                    "db_date_created",
                    models.DateTimeField(auto_now_add=True, verbose_name="creation date"),
                ),
                (
                    "db_lock_storage",
                    models.TextField(
                        blank=True,
                        help_text="locks limit access to an entity. A lock is defined as a 'lock string' on the form 'type:lockfunctions', defining what functionality is locked and how to determine access. Not defining a lock means no access is granted.",
                        verbose_name="locks",
                    ),
                ),
                ("db_size", models.IntegerField(default=0)),
                ("db_countermeasures", models.IntegerField(default=0)),
                ("db_vigilance", models.IntegerField(default=0)),
                ("db_secret", models.BooleanField(default=False)),
                (
                    "db_attributes",
                    models.ManyToManyField(
                        help_text="attributes on this object. An attribute can hold any pickle-able python object (see docs for special cases).",
                        to="typeclasses.attribute",
                    ),
                ),
                (
                    "db_tags",
                    models.ManyToManyField(
                        help_text="tags on this object. Tags are simple string markers to identify, group and alias objects.",
                        to="typeclasses.tag",
                    ),
                ),
            ],
            options={
                "verbose_name": "place",
            },
            bases=(influence.rulesets.v20.models._Uncached, models.Model),
        ),
        migrations.CreateModel(
            name="Domain",
            fields=[],
            options={
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("influence.placedb",),
        ),
        migrations.CreateModel(
            name="PlaceRoom",
            fields=[
                ("room_id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("room_name", models.TextField()),
                (
                    "place",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.placedb",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Report",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("entries", models.TextField()),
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
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="influence.character",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Request",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.TextField(default="")),
                ("owner_name", models.TextField()),
                ("staff_job", models.BooleanField(default=False)),
                ("title", models.TextField()),
                ("bucket", models.TextField()),
                (
                    "status",
                    models.TextField(
                        choices=[
                            ("new", "New"),
                            ("open", "Open"),
                            ("hold", "On hold"),
                            ("approved", "Approved"),
                            ("denied", "Denied"),
                            ("closed", "Closed"),
                            ("withdrawn", "Withdrawn"),
                        ],
                        default="new",
                    ),
                ),
                ("assignee_name", models.TextField(default="")),
                ("created", influence.columns.InstantField()),
                ("due", influence.columns.InstantField(null=True)),
                ("closed", influence.columns.InstantField(null=True)),
                ("text", models.TextField()),
                (
                    "assignee",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="influence.character",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="influence.character",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RequestEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", influence.columns.InstantField()),
                ("author_name", models.TextField()),
                ("private", models.BooleanField(default=False)),
                ("action", models.TextField()),
                ("text", models.TextField(default="")),
                (
                    "request",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="influence.request",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="RequestReader",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.TextField()),
                ("party", models.BooleanField(default=False)),
                ("current", models.BooleanField(default=True)),
                ("unread", models.BooleanField(default=False)),
                ("unread_remarks", models.BooleanField(default=False)),
                (
                    "character",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.character",
                    ),
                ),
                (
                    "request",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="readers",
                        to="influence.request",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ResourceHit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", influence.columns.InstantField()),
                ("dots", models.IntegerField()),
                ("month_days", models.IntegerField()),
                ("reversed", models.BooleanField(default=False)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.character",
                    ),
                ),
                (
                    "cycle",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.cycle",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="RumourHeard",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.character",
                    ),
                ),
                (
                    "cycle",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.cycle",
                    ),
                ),
                (
                    "rumour",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.rumour",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="ShownRoll",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ruleset", models.TextField()),
                ("why", models.TextField()),
                ("receipt", models.TextField()),
                ("sides", models.SmallIntegerField()),
                ("faces", models.TextField()),
                (
                    "roller",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.character",
                    ),
                ),
                (
                    "week",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.diceweek",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Stake",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("owner", models.BooleanField()),
                ("dots", models.IntegerField(default=0)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.character",
                    ),
                ),
                (
                    "place",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.placedb",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Submission",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("active", models.BooleanField(default=True)),
                ("remarks", models.TextField(default="")),
                ("shed", models.JSONField(default=list)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="influence.character",
                    ),
                ),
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
                    "request",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="influence.request",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Topic",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("order_id", models.BigIntegerField(db_index=True)),
                ("cycle_id", models.IntegerField()),
                ("character_id", models.BigIntegerField()),
                ("key", models.TextField()),
                ("label", models.TextField()),
                (
                    "tie",
                    models.TextField(
                        choices=[
                            ("by", "By"),
                            ("aims", "Aims"),
                            ("guards", "Guards"),
                            ("mentions", "Mentions"),
                        ]
                    ),
                ),
                ("current", models.BooleanField(default=True)),
            ],
            options={
                "indexes": [
                    models.Index(fields=["key", "cycle_id"], name="influence_topic_key"),
                    models.Index(fields=["cycle_id"], name="influence_topic_cycle"),
                    models.Index(
                        fields=["character_id", "cycle_id"], name="influence_topic_author"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Wound",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("lethal", models.IntegerField()),
                ("bashing", models.IntegerField()),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.character",
                    ),
                ),
                (
                    "cycle",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.cycle",
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Ally",
            fields=[],
            options={
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("influence.asset",),
        ),
        migrations.CreateModel(
            name="Backup",
            fields=[],
            options={
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("influence.asset",),
        ),
        migrations.CreateModel(
            name="Contact",
            fields=[],
            options={
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("influence.asset",),
        ),
        migrations.CreateModel(
            name="Retainer",
            fields=[],
            options={
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("influence.asset",),
        ),
        migrations.CreateModel(
            name="Spy",
            fields=[],
            options={
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("influence.asset",),
        ),
        migrations.CreateModel(
            name="RelayedJob",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("objid", models.TextField(unique=True)),
                ("title", models.TextField()),
                ("cycle_number", models.IntegerField()),
                ("closed", models.BooleanField(default=False)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.softcodeplayer",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Awaited",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ruleset", models.TextField()),
                ("kind", models.TextField()),
                ("head", models.TextField()),
                ("key", models.TextField()),
                ("content", models.TextField()),
                ("due", influence.columns.InstantField(db_index=True, null=True)),
                ("since", influence.columns.InstantField()),
                ("question", models.TextField(default="")),
                ("options", models.JSONField(default=list)),
                ("default", models.TextField(null=True)),
                ("concerns", models.JSONField(default=list)),
                ("tag", models.TextField(db_index=True, default="")),
                (
                    "asked_of",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.character",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("ruleset", "kind", "head", "key"), name="influence_one_awaited"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Allowance",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("brokering_tried", models.BooleanField(default=False)),
                ("brokered_area", models.TextField(default="")),
                ("brokered_dice", models.IntegerField(default=0)),
                ("spent_in_scenes", models.IntegerField(default=0)),
                ("brokered_spent_in_scenes", models.IntegerField(default=0)),
                (
                    "character",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.character",
                    ),
                ),
                (
                    "cycle",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.cycle",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("cycle", "character"), name="influence_one_allowance"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="JournalEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ruleset", models.TextField()),
                ("at", influence.columns.InstantField()),
                ("heading", models.TextField()),
                ("rows", models.TextField()),
                ("prose", models.TextField()),
                (
                    "reader",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="influence.character",
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["reader", "id"], name="influence_journal_reader")],
            },
        ),
        migrations.AddIndex(
            model_name="note",
            index=models.Index(
                condition=models.Q(("pending_since__isnull", False)),
                fields=["pending_since"],
                name="influence_note_pending",
            ),
        ),
        migrations.AddConstraint(
            model_name="note",
            constraint=models.UniqueConstraint(
                fields=("character", "staff_only", "key"), name="influence_note_title"
            ),
        ),
        migrations.AddConstraint(
            model_name="notereading",
            constraint=models.UniqueConstraint(
                fields=("owner", "key", "reader"), name="influence_note_reading"
            ),
        ),
        migrations.AddConstraint(
            model_name="noteshowing",
            constraint=models.UniqueConstraint(
                fields=("reader", "owner", "key"), name="influence_note_showing"
            ),
        ),
        migrations.AddIndex(
            model_name="result",
            index=models.Index(
                condition=models.Q(("owed", True)), fields=["order"], name="influence_owed"
            ),
        ),
        migrations.AddConstraint(
            model_name="order",
            constraint=models.UniqueConstraint(
                fields=("cycle", "character", "number"), name="influence_order_number"
            ),
        ),
        migrations.AddIndex(
            model_name="addendum",
            index=models.Index(fields=["cycle", "reader"], name="influence_addendum_reader"),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(
                fields=("organisation", "character"), name="influence_member"
            ),
        ),
        migrations.AddConstraint(
            model_name="peek",
            constraint=models.UniqueConstraint(
                fields=("cycle", "character"), name="influence_one_peek"
            ),
        ),
        migrations.AddConstraint(
            model_name="report",
            constraint=models.UniqueConstraint(
                fields=("cycle", "reader"), name="influence_one_report"
            ),
        ),
        migrations.AddIndex(
            model_name="request",
            index=models.Index(
                condition=models.Q(("closed__isnull", True)),
                fields=["id"],
                name="influence_request_open",
            ),
        ),
        migrations.AddIndex(
            model_name="request",
            index=models.Index(
                condition=models.Q(("closed__isnull", True)),
                fields=["owner", "kind"],
                name="influence_request_owner",
            ),
        ),
        migrations.AddIndex(
            model_name="request",
            index=models.Index(
                condition=models.Q(("closed__isnull", True)),
                fields=["bucket", "id"],
                name="influence_request_bucket",
            ),
        ),
        migrations.AddIndex(
            model_name="request",
            index=models.Index(
                condition=models.Q(("closed__isnull", True)),
                fields=["assignee", "id"],
                name="influence_request_taken",
            ),
        ),
        migrations.AddIndex(
            model_name="request",
            index=models.Index(
                condition=models.Q(("closed__isnull", True)),
                fields=["due", "id"],
                name="influence_request_due",
            ),
        ),
        migrations.AddIndex(
            model_name="requestreader",
            index=models.Index(
                condition=models.Q(("party", True)),
                fields=["character", "request"],
                name="influence_reader_party",
            ),
        ),
        migrations.AddIndex(
            model_name="requestreader",
            index=models.Index(
                condition=models.Q(("current", True), ("party", True)),
                fields=["character", "request"],
                name="influence_reader_current",
            ),
        ),
        migrations.AddConstraint(
            model_name="requestreader",
            constraint=models.UniqueConstraint(
                fields=("request", "character"), name="influence_request_reader"
            ),
        ),
        migrations.AddIndex(
            model_name="shownroll",
            index=models.Index(fields=["week", "roller"], name="influence_roll_week"),
        ),
        migrations.AddConstraint(
            model_name="stake",
            constraint=models.UniqueConstraint(
                fields=("place", "character"), name="influence_one_stake"
            ),
        ),
        migrations.AddConstraint(
            model_name="submission",
            constraint=models.UniqueConstraint(
                fields=("cycle", "character"), name="influence_one_submission"
            ),
        ),
        migrations.CreateModel(
            name="Wraith",
            fields=[],
            options={
                "proxy": True,
                "indexes": [],
                "constraints": [],
            },
            bases=("influence.spy",),
        ),
    ]
