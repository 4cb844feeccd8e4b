from django.db import migrations, models

import influence.columns


class Migration(migrations.Migration):
    dependencies = [
        ("influence", "0009_journal_readers"),
    ]

    operations = [
        migrations.CreateModel(
            name="SentForm",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("at", influence.columns.InstantField(db_index=True)),
                ("address", models.TextField()),
                ("reply", models.TextField()),
            ],
        ),
    ]
