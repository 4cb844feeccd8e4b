from django.db import models

from influence.characters.models import Character
from influence.columns import InstantField
from influence.prepared import PreparedModel


class SoftcodePlayer(PreparedModel):
    """`objid` is a dbref and a creation time, so it is never given to anyone else."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="+")
    objid = models.TextField(unique=True)
    dbref = models.BigIntegerField(null=True, unique=True)  # None once the player is destroyed
    sheet = models.JSONField(default=dict)


class RelayedJob(PreparedModel):
    """A job in the game's own system that holds a submission."""

    objid = models.TextField(unique=True)
    player = models.ForeignKey(SoftcodePlayer, models.CASCADE, related_name="+")
    title = models.TextField()
    cycle_number = models.IntegerField()
    closed = models.BooleanField(default=False)


class RelayedRequest(PreparedModel):
    """Something carried out, which a game that rolls back may hand over again."""

    digest = models.TextField(primary_key=True)
    at = InstantField(db_index=True)


class UnsettledForm(PreparedModel):
    """It was typed before `deadline`, and read too late for its player to put it right."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="+")
    text = models.TextField()
    answer = models.TextField()
    refused = models.BooleanField()
    deadline = InstantField()


class Letter(PreparedModel):
    """One command's worth of softcode, for a player or a job. They go in order of id."""

    class State(models.TextChoices):
        WAITING = "waiting"
        HELD = "held"  # until its reader is online
        DONE = "done"

    class Step(models.TextChoices):
        SAY = "say"
        COMMENT = "comment"
        CLOSE = "close"
        RELEASE = "release"

    token = models.TextField(unique=True)
    objid = models.TextField()
    step = models.TextField(choices=Step.choices, default=Step.SAY)
    text = models.TextField()
    staff_only = models.BooleanField(default=False)
    state = models.TextField(choices=State.choices, default=State.WAITING, db_index=True)
    created = InstantField()
