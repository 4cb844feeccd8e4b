from typing import Literal, get_args

from django.db import models

from influence.characters.models import Character
from influence.columns import InstantField

Kind = Literal[
    "ruling", "answer", "approval", "change", "read", "calendar", "scene", "flag", "correction"
]


class AuditEntry(models.Model):
    """Names are copied into `author_name` and `text`, so renames do not rewrite history."""

    at = InstantField()
    author = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    author_name = models.TextField()
    kind = models.TextField(db_index=True)
    text = models.TextField()
    subject = models.ForeignKey(Character, models.PROTECT, null=True, related_name="+")
    order_id = models.BigIntegerField(null=True, db_index=True)
    others = models.TextField(default="")  # more characters whom it concerns, as " 3 17 "

    @staticmethod
    def kind_called(typed: str) -> str | None:
        word = typed.lower().removesuffix("s")
        return word if word in get_args(Kind) else None
