from django.db import models

from influence.characters.models import Character
from influence.columns import InstantField


class Visibility(models.TextChoices):
    USUAL = ""  # its owner and storytellers read it, and it needs approval
    PUBLIC = "public"  # anyone may read it
    PRIVATE = "private"  # it is never put up for approval, so its text stays in `pending_text`


class Note(models.Model):
    """Up to two texts: the one in force, and a newer one that waits or was sent back.

    Staff-only notes have titles and numbers of their own, so the owner meets no clash or gap.
    """

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    staff_only = models.BooleanField(default=False)
    visibility = models.TextField(default="")
    number = models.IntegerField()
    category = models.TextField()
    title = models.TextField()
    key = models.TextField()  # the title, folded
    written_by = models.TextField()
    written_at = InstantField()

    approved_text = models.TextField(null=True)
    approved_by = models.TextField(default="")
    approved_at = InstantField(null=True)

    pending_text = models.TextField(null=True)
    pending_since = InstantField(null=True)

    returned_text = models.TextField(null=True)
    returned_by = models.TextField(default="")
    returned_reason = models.TextField(default="")

    # A copy of a note in the game's own system: what it is called there, and who approved it.
    source = models.TextField(default="")
    source_approver = models.TextField(default="")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["character", "staff_only", "key"], name="influence_note_title"
            )
        ]
        indexes = [
            models.Index(
                fields=["pending_since"],
                condition=models.Q(pending_since__isnull=False),
                name="influence_note_pending",
            ),
            models.Index(
                fields=["written_at"],
                condition=models.Q(visibility="public"),
                name="influence_note_public",
            ),
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def label(self) -> str:
        return f"S{self.number}" if self.staff_only else str(self.number)

    @property
    def draft(self) -> str | None:
        """The text that is not in force, if there is one."""
        return self.pending_text or self.returned_text

    @property
    def latest_text(self) -> str:
        return self.draft or self.approved_text or ""


class NoteReading(models.Model):
    """Which waiting text someone last saw. Kept by title, to outlast a delete and rewrite."""

    reader = models.ForeignKey(Character, models.CASCADE, related_name="+")
    owner = models.ForeignKey(Character, models.CASCADE, related_name="+", db_index=False)
    key = models.TextField()
    digest = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["owner", "key", "reader"], name="influence_note_reading"
            )
        ]


class NoteShowing(models.Model):
    """A copy of a note as it stood when shown, so that later edits stay private."""

    reader = models.ForeignKey(Character, models.CASCADE, related_name="+", db_index=False)
    owner = models.ForeignKey(Character, models.CASCADE, related_name="+")
    key = models.TextField()
    owner_name = models.TextField()
    category = models.TextField()
    title = models.TextField()
    text = models.TextField()
    approved_by = models.TextField()
    approved_at = InstantField(null=True)
    shown_at = InstantField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["reader", "owner", "key"], name="influence_note_showing"
            )
        ]
