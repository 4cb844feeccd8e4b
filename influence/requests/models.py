from django.db import models

from influence.characters.models import Character
from influence.columns import InstantField

OPEN = models.Q(closed__isnull=True)


class Request(models.Model):
    """A request, keyed by its number. Players see every column, so private remarks change none."""

    class Status(models.TextChoices):
        NEW = "new"
        OPEN = "open"
        HOLD = "hold", "On hold"
        APPROVED = "approved"
        DENIED = "denied"
        CLOSED = "closed"
        WITHDRAWN = "withdrawn"

    kind = models.TextField(default="")  # a RequestKind's key
    owner = models.ForeignKey(Character, models.PROTECT, related_name="+")
    owner_name = models.TextField()
    staff_job = models.BooleanField(default=False)  # its owner filed it as a storyteller
    title = models.TextField()
    bucket = models.TextField()
    status = models.TextField(choices=Status.choices, default=Status.NEW)
    assignee = models.ForeignKey(
        Character, models.PROTECT, null=True, related_name="+", db_index=False
    )
    assignee_name = models.TextField(default="")
    created = InstantField()
    due = InstantField(null=True)
    closed = InstantField(null=True)
    text = models.TextField()
    job_number = models.IntegerField(null=True, db_index=True)  # in the game's own jobs system

    class Meta:
        # Only open requests are indexed, so that history costs the working lists nothing.
        indexes = [
            models.Index(fields=["id"], condition=OPEN, name="influence_request_open"),
            models.Index(fields=["owner", "kind"], condition=OPEN, name="influence_request_owner"),
            models.Index(fields=["bucket", "id"], condition=OPEN, name="influence_request_bucket"),
            models.Index(fields=["assignee", "id"], condition=OPEN, name="influence_request_taken"),
            models.Index(fields=["due", "id"], condition=OPEN, name="influence_request_due"),
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def number(self) -> int:
        """What people call it."""
        return self.job_number or self.pk

    @property
    def is_open(self) -> bool:
        return self.closed is None


class RequestEntry(models.Model):
    """A reply, remark or event. `action` is our own words, and `text` the author's."""

    request = models.ForeignKey(Request, models.CASCADE, related_name="entries")
    at = InstantField()
    author_name = models.TextField()
    private = models.BooleanField(default=False)
    action = models.TextField()
    text = models.TextField(default="")
    fixed = models.BooleanField(default=False)  # a roll or a copy, which no one may take back
    retracted = models.BooleanField(default=False)  # withdrawn, or with `text` replaced


class RequestReader(models.Model):
    """One character's tie to a request. A storyteller who has no row has never read it."""

    request = models.ForeignKey(Request, models.CASCADE, related_name="readers", db_index=False)
    character = models.ForeignKey(Character, models.CASCADE, related_name="+", db_index=False)
    name = models.TextField()
    party = models.BooleanField(default=False)  # the owner or a participant
    current = models.BooleanField(default=True)  # open, or closed with something unread
    unread = models.BooleanField(default=False)
    unread_remarks = models.BooleanField(default=False)
    read_through = models.BigIntegerField(null=True)  # the id of the last entry that they have read

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["request", "character"], name="influence_request_reader"
            )
        ]
        indexes = [
            models.Index(
                fields=["character", "request"],
                condition=models.Q(party=True),
                name="influence_reader_party",
            ),
            models.Index(
                fields=["character", "request"],
                condition=models.Q(party=True, current=True),
                name="influence_reader_current",
            ),
        ]
