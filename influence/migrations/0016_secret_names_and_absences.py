from django.db import migrations, models

import influence.columns


class Migration(migrations.Migration):
    dependencies = [
        ("influence", "0015_queries_and_retracted_replies"),
    ]

    operations = [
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
            model_name="organisation",
            name="secret",
            field=models.BooleanField(default=False),
        ),
    ]
