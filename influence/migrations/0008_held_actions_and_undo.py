import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("influence", "0007_amendments"),
    ]

    operations = [
        migrations.AddField(
            model_name="keptform",
            name="filed_in",
            field=models.IntegerField(default=0),
        ),
        migrations.AddField(
            model_name="submission",
            name="held",
            field=models.JSONField(default=list),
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
    ]
