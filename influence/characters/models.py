from django.db import models

from influence.columns import InstantField
from influence.prepared import PreparedModel


class Character(PreparedModel):
    """Our record of a character. It outlives the game's object, so history still reads."""

    class Status(models.TextChoices):
        ACTIVE = "active"
        FROZEN = "frozen"
        RETIRED = "retired"

    name = models.TextField()
    key = models.TextField(db_index=True)  # the name, folded
    # Not a foreign key: a key into Evennia's table would outlast the plugin's removal.
    object_id = models.BigIntegerField(null=True, unique=True)
    account_id = models.BigIntegerField(null=True, db_index=True)
    declared_account_id = models.BigIntegerField(null=True, db_index=True)  # whose alt it is
    last_role = models.SmallIntegerField(default=0)  # addresses notices; never grants anything
    status = models.TextField(choices=Status.choices, default=Status.ACTIVE)
    npc = models.BooleanField(default=False)
    traits = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.name


class Notice(PreparedModel):
    """A message that waits until its reader is online."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    text = models.TextField()
    role = models.SmallIntegerField(default=0)  # the least role that may read it
    created = InstantField()


class Paste(PreparedModel):
    """Text arriving over many lines, kept here so that a reload loses none of it."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="+")
    command = models.TextField()
    text = models.TextField(default="")
    fault = models.TextField(default="")
