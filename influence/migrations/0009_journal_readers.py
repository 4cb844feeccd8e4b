from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("influence", "0008_held_actions_and_undo"),
    ]

    operations = [
        migrations.AddField("journalentry", "author_name", models.TextField(default="")),
        # Earlier releases kept no record, and it is safer to tell staff that an entry was read.
        migrations.AddField("journalentry", "read", models.BooleanField(default=True)),
        migrations.AlterField("journalentry", "read", models.BooleanField(default=False)),
    ]
