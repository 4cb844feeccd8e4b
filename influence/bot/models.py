from django.db import models

from influence.characters.models import Character
from influence.columns import InstantField
from influence.requests.models import Request


class SoftcodePlayer(models.Model):
    """`objid` is a dbref and a creation time, so it is never given to anyone else."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="+")
    objid = models.TextField(unique=True)
    dbref = models.BigIntegerField(null=True, unique=True)  # None once the player is destroyed
    sheet = models.JSONField(default=dict)
    notes_digest = models.TextField(default="")  # of the game's notes, as they were last copied
    last_mailed = models.IntegerField(null=True)  # a cycle; None if they want no reports by mail


class RelayedJob(models.Model):
    """A job in the game's own system, whose words are kept here and not in the game."""

    objid = models.TextField(unique=True, null=True)  # None until the game has opened it
    number = models.IntegerField(null=True)
    request = models.ForeignKey(Request, models.SET_NULL, null=True, related_name="+")
    last_entry = models.IntegerField(default=0)  # of the request, that the job has been told of
    text = models.TextField(default="")  # its player's words, while no request holds them
    player = models.ForeignKey(SoftcodePlayer, models.CASCADE, related_name="+")
    title = models.TextField()
    cycle_number = models.IntegerField()
    closed = models.BooleanField(default=False, db_index=True)


class BoardPost(models.Model):
    """Marks an event as posted to the game's board."""

    key = models.TextField(primary_key=True)


class RelayedRequest(models.Model):
    """Something carried out, which a game that rolls back may hand over again."""

    digest = models.TextField(primary_key=True)
    at = InstantField(db_index=True)


class UnsettledForm(models.Model):
    """A form that was typed before `deadline`, and read too late for its player to mend it."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="+")
    text = models.TextField()
    answer = models.TextField()
    refused = models.BooleanField()
    deadline = InstantField()


class Letter(models.Model):
    """One command's worth of softcode, for a player, a job or a board. They go in order of id."""

    class State(models.TextChoices):
        WAITING = "waiting"
        HELD = "held"  # until its reader is online
        DONE = "done"

    class Step(models.TextChoices):
        SAY = "say"
        COMMENT = "comment"
        CLOSE = "close"
        RELEASE = "release"
        OPEN = "open"
        MAIL = "mail"
        POST = "post"

    token = models.TextField(unique=True)
    objid = models.TextField()
    step = models.TextField(choices=Step.choices, default=Step.SAY)
    text = models.TextField()
    staff_only = models.BooleanField(default=False)
    state = models.TextField(choices=State.choices, default=State.WAITING, db_index=True)
    created = InstantField()
