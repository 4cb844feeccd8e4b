from django.db import models

from influence.columns import InstantField, MappingField


class Character(models.Model):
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
    secret = models.BooleanField(default=False)  # an NPC whose name players must first learn
    away_until = InstantField(null=True)
    traits = MappingField(default=dict)

    def __str__(self) -> str:
        return self.name


class Paste(models.Model):
    """Text arriving over many lines, kept here so that a reload loses none of it."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="+")
    command = models.TextField()
    text = models.TextField(default="")
    fault = models.TextField(default="")
