from django.db import models

from influence.characters.models import Character
from influence.columns import InstantField


class AuditEntry(models.Model):
    """Names are copied into `author_name` and `text`, so renames do not rewrite history."""

    at = InstantField()
    author = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    author_name = models.TextField()
    kind = models.TextField()
    text = models.TextField()
    subject = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    order_id = models.BigIntegerField(null=True, db_index=True)
