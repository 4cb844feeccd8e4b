from django.db import models

from influence.characters.models import Character
from influence.columns import InstantField


class WebLink(models.Model):
    """A way in for a character who has no Evennia login. Only its token's hash is kept."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="+")
    digest = models.TextField(unique=True)
    role = models.SmallIntegerField()
    is_owner = models.BooleanField()
    expires = InstantField()


class SentForm(models.Model):
    """A form that was acted on, with the answer to give if it comes again."""

    digest = models.CharField(max_length=64, primary_key=True)
    at = InstantField(db_index=True)
    address = models.TextField()
    reply = models.TextField()  # HTML
