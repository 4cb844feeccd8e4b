from django.db import models

from influence.characters.models import Character
from influence.columns import InstantField


class NoticeKind(models.TextChoices):
    """What a notice is about. Code tells notices apart by this, and never by their words.

    Only CALENDAR is public. For any other kind, even who was sent one may be a secret.
    """

    CALENDAR = "calendar", "a window opens, or a deadline moves"
    REMINDER = "reminder", "orders are due"
    ORDERS = "orders", "an order of yours lapsed, was admitted or needs you"
    REPORT = "report", "a report is ready, added to or corrected"
    AFFAIRS = "affairs", "your sheet, assets, domains or dossier changed"
    NOTE = "note", "a note was approved, changed or shown to you"
    REQUEST = "request", "a request was filed or answered"
    DESK = "desk", "work waits for a storyteller"
    FAILURE = "failure", "something went wrong that staff must mend"


class Notice(models.Model):
    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=20)  # a NoticeKind
    text = models.TextField()
    role = models.SmallIntegerField(default=0)  # the least role that may read it
    created = InstantField()
