from django.db import models

from influence.characters.models import Character
from influence.columns import InstantField


class SeenRoll(models.Model):
    """A roll as one reader was shown it. The roller has a row too."""

    reader = models.ForeignKey(Character, models.CASCADE, related_name="+")
    roller = models.ForeignKey(Character, models.CASCADE, related_name="+", db_index=False)
    roller_name = models.TextField()
    at = InstantField(db_index=True)
    pool = models.TextField()
    result = models.TextField()
    reason = models.TextField()
    audience = models.TextField()
