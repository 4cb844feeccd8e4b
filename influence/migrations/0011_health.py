from django.db import migrations, models

import influence.columns


class Migration(migrations.Migration):
    dependencies = [
        ("influence", "0010_remember_sent_forms"),
    ]

    operations = [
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
    ]
