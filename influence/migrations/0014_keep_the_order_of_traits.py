from django.db import migrations

import influence.columns


class Migration(migrations.Migration):
    dependencies = [
        ("influence", "0013_games_own_notes_and_jobs"),
    ]

    operations = [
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
            model_name="profile",
            name="specialties",
            field=influence.columns.MappingField(default=dict),
        ),
    ]
