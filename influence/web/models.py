from django.db import models

from influence.characters.models import Character
from influence.columns import InstantField
from influence.prepared import PreparedModel


class WebLink(PreparedModel):
    """A way in for a character who has no Evennia login. Only its token's hash is kept."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="+")
    digest = models.TextField(unique=True)
    role = models.SmallIntegerField()
    is_owner = models.BooleanField()
    expires = InstantField()
