from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("influence", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="cycle",
            name="wanted",
            field=models.TextField(
                choices=[
                    ("open", "Open"),
                    ("closed", "Closed"),
                    ("draft", "Draft"),
                    ("published", "Published"),
                ],
                default="",
            ),
        ),
    ]
