from django.db import models

from influence.characters.models import Character
from influence.columns import InstantField


class Subscriber(models.Model):
    """How one character's player has asked to be reached."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="+")
    # Who chose all this. If the character changes hands, none of it applies.
    account_id = models.BigIntegerField(null=True)
    email = models.TextField(default="")  # confirmed
    stop_token = models.TextField(default="", db_index=True)
    whole_reports = models.BooleanField(default=False)
    discord_id = models.TextField(default="")
    muted = models.JSONField(default=list)  # kinds
    unconfirmed_email = models.TextField(default="")
    code = models.TextField(default="")
    codes_sent = models.JSONField(default=list)  # when the latest were, in seconds since 1970


class Message(models.Model):
    """A message that is yet to be sent. It holds no words: they are written as it goes out."""

    route = models.TextField()  # "mail", or a place in INFLUENCE_NOTIFY such as "city 1"
    event = models.TextField()  # an Event, or for mail a NoticeKind or CODE
    about = models.BigIntegerField(default=0)  # the cycle's number, or the entry's or notice's id
    reader = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    created = InstantField()
    due = InstantField()
    parts_sent = models.IntegerField(default=0)
    refusals = models.IntegerField(default=0)  # by a mail server that is otherwise working

    CODE = "code"

    class Meta:
        indexes = [models.Index(fields=["route", "due"], name="influence_message_due")]


class Outage(models.Model):
    """A route that staff have been told is failing. The row goes when it next works."""

    route = models.TextField(primary_key=True)
    since = InstantField()
    fault = models.TextField()
